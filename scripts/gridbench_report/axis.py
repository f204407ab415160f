"""The logarithmic axis of ratios, on which each is a dot with its interval."""

import functools
import math
from collections.abc import Iterable

from matplotlib.ticker import MaxNLocator

from .model import Interval

FEWEST_TICKS = 3
MOST_TICKS = 6


def log_ticks(low: float, high: float) -> list[float]:
    """The roundest numbers of which there are enough, and not too many."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stride = math.ceil(math.log10(high / low) / MOST_TICKS)
    choices = [[10.0**power for power in powers if power % stride == 0]]
    choices += [[step * 10.0**power for power in powers for step in steps] for steps in ((1, 3), (1, 2, 5))]
    choices.append([step * 10.0**power for power in powers for step in (1, 1.5, 2, 3, 5, 7)])
    even = list(MaxNLocator(MOST_TICKS - 1, steps=[1, 2, 5, 10], min_n_ticks=FEWEST_TICKS).tick_values(low, high))
    inside = [[float(tick) for tick in ticks if low <= tick <= high] for ticks in (*choices, even)]
    return next((ticks for ticks in inside if FEWEST_TICKS <= len(ticks) <= MOST_TICKS), inside[-1])


class RatioAxis:
    def __init__(self, intervals: Iterable[Interval], threshold: float = 0) -> None:
        """It always holds 1, and the ratios that tie with 1."""
        self.level = (1 / (1 + threshold), 1 + threshold)
        ends = [*self.level, *(end for interval in intervals for end in interval)]
        margin = max((max(ends) / min(ends)) ** 0.07, 1.005)
        self.low, self.high = min(ends) / margin, max(ends) * margin

    def percent(self, ratio: float) -> str:
        return f"{100 * math.log(ratio / self.low) / math.log(self.high / self.low):.1f}%"

    def width(self, low: float, high: float) -> str:
        return self.percent(self.low * high / low)

    @functools.cached_property
    def ticks(self) -> list[float]:
        return log_ticks(self.low, self.high)
