"""Gathers what the data supports, and fills in the page."""

import math
from pathlib import Path

import jinja2
from markupsafe import Markup

from . import catalogue, trends, wording
from .axis import RatioAxis
from .duels import Pair, duels
from .figures import BY_LENGTH, COLUMNS
from .heaps import heap_advice
from .model import COUNTS, Race, Results, grouped
from .winners import winner


def shade(slowdown: float) -> str:
    """The same in every table, and light enough to read through: deepest at a thousand."""
    return f"{min(1, math.log10(max(slowdown, 1)) / 3) ** 0.7 * 55:.0f}%"


def by_family(races: list[Race]) -> list[list[Race]]:
    rivalled = [race for race in races if len(race.timings) > 1]
    groups = grouped(
        rivalled, lambda race: (race.source.machine, race.problem, race.size, race.key, race.workers, race.suffix)
    )
    return [group for group in groups if len(group) > 1]


def families_in(results: Results) -> dict[str, dict[str, None]]:
    """By problem, in the order met."""
    compared = [case.workload.split("/")[:2] for one in results.comparisons for case in one.cases]
    found: dict[str, dict[str, None]] = {}
    for problem, family in [[race.problem, race.family] for race in results.races] + compared:
        found.setdefault(problem, {})[family] = None
    return found


def shown(value: object) -> object:
    return wording.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def render(results: Results, versus: list[Pair] | None = None) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        finalize=shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(seconds=wording.seconds_text, ratio=wording.ratio_text, times=wording.times_text)
    environment.filters.update(shade=shade)
    environment.globals.update(catalogue=catalogue, RatioAxis=RatioAxis, COLUMNS=COLUMNS, BY_LENGTH=BY_LENGTH)
    races = sorted(results.races, key=lambda race: (race.problem, race.extent, race.workers))
    once_each = [group[0] for group in grouped(races, lambda race: (race.source, race.workload))]
    families = families_in(results)
    runs = grouped(results.sources, lambda source: source.machine)
    return environment.get_template("page.html").render(
        results=results,
        runs=runs,
        kinds=[kind for kind in catalogue.KINDS if any(kernel.kind == kind for kernel in results.kernels.values())],
        races=races,
        anchors={race: f"race-{number}" for number, race in enumerate(races, 1)},
        winners=[winner(race) for race in races],
        advice=heap_advice(once_each),
        total_charts=trends.total_charts(results),
        timed_by_length=[race for race in races if BY_LENGTH.keys() & race.timings[0].figures.keys()],
        duels=duels(once_each, versus),
        by_family=by_family(races),
        size_charts=trends.size_charts(results, queues=False),
        queue_charts=trends.size_charts(results, queues=True),
        history_charts=trends.history_charts(results),
        thread_charts=trends.thread_charts(results),
        counted=[race for race in once_each if race.unit == "grid" and any(one.counts for one in race.timings)],
        count_names=COUNTS,
        problems=list(families),
        families={
            (family, text): catalogue.picture(problem, family)
            for problem, names in families.items()
            for family in names
            if (text := catalogue.family_text(problem, family))
        },
    )
