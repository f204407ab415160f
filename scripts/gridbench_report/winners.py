"""Who leads a race, and by how much, in words."""

from dataclasses import dataclass

from .model import Lead, Race, Timing
from .wording import ratio_text, times_text


@dataclass
class Winner:
    race: Race
    leaders: list[Timing]  # more than one if they tie, and none if the race has no ranks
    margin: str
    speed_up: str


def margin_text(lead: Lead) -> str:
    """Where all tie, the margin is over the second of them."""
    best, *tied = lead.leaders
    remarks = ["a tie"] if tied else []
    if behind := lead.runner_up or (tied and (tied[0].name, tied[0].over(best))):
        name, (low, ratio, high) = behind
        remarks.append(f"{times_text(ratio)} over {name} ({ratio_text(low)} to {ratio_text(high)})")
    return "; ".join(remarks) or "no rival"


def winner(race: Race) -> Winner:
    if not race.fastest:
        first, *others = race.timings
        seen = [f"{first.name} measured {times_text(one.over(first).ratio)} over {one.name}." for one in others[:1]]
        return Winner(race, [], " ".join([*seen, race.doubt]), "")
    best, base = race.fastest.leaders[0], race.timing_of(race.baseline)
    margin = ". ".join(filter(None, [margin_text(race.fastest), race.doubt]))
    speed_up = f"{times_text(base.over(best).ratio)} over {base.name}" if base and base is not best else ""
    return Winner(race, race.fastest.leaders, margin, speed_up)
