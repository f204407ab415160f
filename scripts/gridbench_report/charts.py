"""Line charts. Each is narrow enough for a phone, names its lines at their ends, and follows the page's theme."""

import io
import math
import re
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

from .catalogue import KINDS
from .model import Kernel
from .wording import size_text

WIDTH = 4.4  # inches, as are the rest
LINE_HEIGHT = 0.15
DIGIT_WIDTH = 0.08
PLOT_RIGHT = 2.95  # the lines' names stand beyond it
MARKERS = "os^DvPX*h<>"
INK, RULE = "#1c1c1c", "#e2e2e2"
THEMED = {INK: "ink", RULE: "rule"} | {light: kind for kind, (_, light, _) in KINDS.items()}

Lines = dict[Kernel, list[tuple[float, float]]]

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "svg.fonttype": "none",
        "svg.hashsalt": "gridbench",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": RULE,
        **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    }
)


def colour_of(kernel: Kernel) -> str:
    return KINDS[kernel.kind][1]


def label(text: str, most: int = 24) -> str:
    """Short, and safe from matplotlib, which reads what lies between dollar signs as a formula."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return (text if len(text) <= most else text[: most - 8] + "…" + text[-7:]).replace("$", r"\$")


def svg(figure: Figure) -> str:
    stream = io.StringIO()
    figure.savefig(
        stream, format="svg", transparent=True, metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    text = stream.getvalue()
    in_a_tag = f"(?:{'|'.join(THEMED)})(?=[^<>]*>)"
    return re.sub(in_a_tag, lambda colour: f"var(--{THEMED[colour[0]]})", text[text.index("<svg") :])


def spread(heights: list[float], gap: float) -> list[float]:
    """Rising heights, moved to be `gap` apart and to stay at most 1."""
    placed = list(heights)
    for index in range(1, len(placed)):
        placed[index] = max(placed[index], placed[index - 1] + gap)
    return [min(height, 1 - gap * (len(placed) - 1 - index)) for index, height in enumerate(placed)]


def name_lines(axes: Any, lines: Lines, gap: float) -> None:
    axes.autoscale_view()
    to_fraction = axes.transScale + axes.transLimits
    kernels = sorted(lines, key=lambda kernel: max(lines[kernel])[1])
    heights = spread([to_fraction.transform(max(lines[kernel]))[1] for kernel in kernels], gap)
    for kernel, height in zip(kernels, heights):
        axes.annotate(
            label(kernel.name, 19),
            max(lines[kernel]),
            xytext=(1.07, height),
            textcoords="axes fraction",
            va="center",
            fontsize=8,
            color=colour_of(kernel),
            arrowprops={"arrowstyle": "-", "color": colour_of(kernel), "linewidth": 0.4, "relpos": (0, 0.5)},
        )


def line_chart(
    lines: Lines, names: tuple[str, str], *, log_x: bool, log_y: bool, ticks: dict[float, str] | None = None
) -> str:
    plot_height, below = max(2.2, LINE_HEIGHT * (len(lines) + 1)), 1.0 if ticks else 0.5
    height = plot_height + below + 0.35
    figure: Any = Figure(figsize=(WIDTH, height))
    axes = figure.add_subplot()
    for index, (kernel, points) in enumerate(sorted(lines.items(), key=lambda line: (line[0].kind, line[0].name))):
        axes.plot(
            *zip(*sorted(points)),
            color=colour_of(kernel),
            marker=MARKERS[index % len(MARKERS)],
            markersize=4,
            linewidth=1.1,
        )
    axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
    low, high = axes.get_ylim()
    if log_y:
        axes.yaxis.set_major_locator(LogLocator(subs=(1,) if high / low > 100 else (1, 2, 5)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.minorticks_off()
    if ticks:
        shown = list(ticks)[:: math.ceil(len(ticks) / 10)]
        axes.set_xticks(shown, [label(ticks[place], 12) for place in shown], rotation=50, ha="right")
    else:
        places = sorted({x for points in lines.values() for x, _ in points})
        axes.set_xticks(places, [size_text(place) for place in places])
    axes.set_xlabel(names[0] + " (log scale)" * log_x)
    figure.text(0.01, 1 - 0.18 / height, label(names[1], 28) + " (log scale)" * log_y)
    left = 0.15 + DIGIT_WIDTH * max(4, *(len(f"{tick:g}") for tick in axes.get_yticks()))
    axes.set_position((left / WIDTH, below / height, (PLOT_RIGHT - left) / WIDTH, plot_height / height))
    axes.grid(axis="y")
    name_lines(axes, lines, LINE_HEIGHT / plot_height)
    return svg(figure)
