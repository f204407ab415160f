"""Who leads a race, and by how much, in words."""

from dataclasses import dataclass

from .model import Lead, Race, Timing
from .wording import listed, ratio_text, times_text


@dataclass
class Winner:
    race: Race
    leaders: list[Timing]  # more than one if they tie, and none if the race has no ranks
    margin: str
    speed_up: str
    heap: str


def margin_text(lead: Lead) -> str:
    remarks = ["a tie"] if len(lead.leaders) > 1 else []
    if lead.runner_up:
        name, (low, ratio, high) = lead.runner_up
        remarks.append(f"{times_text(ratio)} over {name} ({ratio_text(low)} to {ratio_text(high)})")
    return "; ".join(remarks) or "no rival"


def heap_text(lead: Lead | None) -> str:
    return f"{listed([timing.name for timing in lead.leaders])}: {margin_text(lead)}" if lead else ""


def winner(race: Race) -> Winner:
    if not race.fastest:
        return Winner(race, [], race.doubt, "", "")
    best, base = race.fastest.leaders[0], race.timing_of(race.baseline)
    margin = "; ".join(filter(None, [margin_text(race.fastest), race.doubt]))
    speed_up = f"{times_text(base.over(best).ratio)} {base.name}" if base and base is not best else ""
    return Winner(race, race.fastest.leaders, margin, speed_up, heap_text(race.fastest_heap))
