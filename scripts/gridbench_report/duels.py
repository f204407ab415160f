"""Two kernels head to head: which is faster, and where that changes."""

import itertools
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from .axis import RatioAxis
from .model import Interval, Kernel, Race, grouped
from .results import BadFile
from .wording import stretches_text, times_text

Pair = tuple[str, str]

# A pairing heap and a 4-ary heap, those that are most alike first.
USUAL_PAIRS = [
    ("boost-pairing", "boost-dary4"),
    ("boost-pairing", "boost-dary4-mutable"),
    ("pbds-pairing", "lemon-quad"),
    ("pbds-pairing", "boost-dary4"),
    ("pbds-pairing", "boost-dary4-mutable"),
    ("boost-pairing", "lemon-quad"),
]


def outcome_text(faster: str | None) -> str:
    return f"{faster} is faster" if faster else "they tie"


@dataclass
class Bout:
    race: Race
    interval: Interval  # the first kernel's time over the second's
    faster: str | None  # neither, in a tie


@dataclass
class Duel:
    first: Kernel
    second: Kernel
    bouts: list[Bout]  # of one machine; a series is together, smallest first

    @property
    def axis(self) -> RatioAxis:
        return RatioAxis((bout.interval for bout in self.bouts), max(bout.race.threshold for bout in self.bouts))

    @property
    def outcomes(self) -> list[str | None]:
        """The commonest first."""
        return [faster for faster, _ in Counter(bout.faster for bout in self.bouts).most_common()]

    @property
    def answer(self) -> str:
        sentences = []
        for faster in self.outcomes:
            gains = sorted(
                max(bout.interval.ratio, 1 / bout.interval.ratio) for bout in self.bouts if bout.faster == faster
            )
            share = f"{'all' if len(gains) == len(self.bouts) else f'{len(gains)} of'} {len(self.bouts)} workloads"
            if len(self.bouts) == 1:
                share = self.bouts[0].race.title
            span = " to ".join(dict.fromkeys([times_text(gains[0]), times_text(gains[-1])]))
            sentences.append(f"{faster} is faster on {share}, by {span}." if faster else f"They tie on {share}.")
        if len(self.outcomes) == 1 and len(self.bouts) > 1:
            sentences.append("No workload or size here changes that.")
        if doubtful := sum(bool(bout.race.doubt) for bout in self.bouts):
            sentences.append(f"There were too few samples, or too few free CPUs, to be sure on {doubtful}.")
        return " ".join(sentences)

    @property
    def changes(self) -> list[str]:
        """A line for each series that departs from the commonest outcome."""
        return [
            stretches_text([(bout.race, outcome_text(bout.faster)) for bout in series])
            for series in grouped(self.bouts, lambda bout: bout.race.series)
            if any(bout.faster != self.outcomes[0] for bout in series)
        ]


def duels_of(pair: Pair, races: list[Race]) -> list[Duel]:
    """One for each machine on which the two ran together."""
    duels: dict[tuple[str, ...], Duel] = {}
    for race in sorted(races, key=lambda one: (one.problem, one.family, one.key, one.workers, one.suffix, one.extent)):
        first, second = map(race.timing_of, pair)
        if first and second:
            faster = (
                pair[1] if race.surely_slower(first, second) else pair[0] if race.surely_slower(second, first) else None
            )
            duel = duels.setdefault(race.source.machine, Duel(first.kernel, second.kernel, []))
            duel.bouts.append(Bout(race, first.over(second), faster))
    return list(duels.values())


def best_first(races: list[Race]) -> list[Kernel]:
    slowdowns: dict[Kernel, list[float]] = defaultdict(list)
    for race in races:
        for timing in race.timings:
            slowdowns[timing.kernel].append(timing.seconds / race.timings[0].seconds)
    return sorted(slowdowns, key=lambda kernel: statistics.geometric_mean(slowdowns[kernel]))


def usual_pairs(races: list[Race]) -> list[Pair]:
    """A user's kernel and the best of its likely rivals; each pairing heap and each 4-ary one; or else the two best."""
    kernels = best_first(races)
    rivals = sorted(kernels, key=lambda kernel: (kernel.kind != "heap", kernel.kind == "yours"))
    pairs: list[Pair] = []

    def add_first_that_met(choices: list[Pair]) -> None:
        new = (pair for pair in choices if not set(pair) <= {name for taken in pairs for name in taken})
        pairs.extend(itertools.islice((pair for pair in new if duels_of(pair, races)), 1))

    for own in kernels:
        if own.kind == "yours":
            add_first_that_met([(own.name, rival.name) for rival in rivals if rival.name != own.name])
    pairs += [pair for pair in USUAL_PAIRS if duels_of(pair, races)]
    if not pairs:
        both = itertools.combinations(kernels, 2)
        add_first_that_met([(one.name, other.name) for one, other in both if not one.is_related_to(other)])
    return pairs


def duels(races: list[Race], wanted: list[Pair] | None) -> list[Duel]:
    for pair in wanted or []:
        if not duels_of(pair, races):
            names = ", ".join(sorted({kernel.name for kernel in best_first(races)})) or "none"
            raise BadFile(f"--versus: no workload has times of both {pair[0]} and {pair[1]}; the kernels are: {names}")
    return [duel for pair in dict.fromkeys(wanted or usual_pairs(races)) for duel in duels_of(pair, races)]
