"""What the problems, families and built-in kernels are. scripts/gallery writes the list and the pictures."""

import base64
import functools
import json
from pathlib import Path
from typing import Any

from .model import Kernel

HERE = Path(__file__).resolve().parent
# Installed, and in a checkout.
GALLERIES = (HERE / "gallery", HERE.parents[1] / "docs" / "gallery")

# In the legend's order, with a colour for a light page and one for a dark page.
KINDS = {
    "textbook": ("the textbook method", "#6b6b6b", "#a8a8a8"),
    "heap": ("a comparison heap", "#0072b2", "#56b4e9"),
    "buckets": ("a bucket queue", "#b87800", "#f0b93b"),
    "special": ("made for grids or maps", "#00875f", "#35d0a0"),
    "library": ("a graph library", "#a3508f", "#e29acd"),
    "yours": ("your own", "#d1360f", "#ff8a65"),
}

# In a line chart each kernel has one of these to itself. Likewise for a light page and a dark one.
LINE_COLOURS = [
    ("#0b61b5", "#5aaaff"),
    ("#c43c00", "#ff8f5a"),
    ("#00794f", "#3ad6a0"),
    ("#8e2fb0", "#d99aff"),
    ("#8a6d00", "#e8cb3c"),
    ("#c2186f", "#ff86bd"),
    ("#007c91", "#4fdcf0"),
    ("#6d4228", "#cfa583"),
    ("#4f7a00", "#a5dc4a"),
    ("#35308f", "#b3b0ff"),
    ("#5f6670", "#b8c0cb"),
    ("#8f1020", "#ff7b7b"),
]


@functools.cache
def listing() -> dict[str, Any]:
    found: dict[str, Any] = json.loads((HERE / "catalogue.json").read_bytes())
    return found


def kernels_in(document: dict[str, Any]) -> dict[str, Kernel]:
    return {
        str(row["name"]): Kernel(
            str(row["name"]),
            str(row["description"]),
            row["kind"] if row["kind"] in KINDS else "yours",
            tuple(map(str, row["calls"])),
        )
        for row in document.get("kernels", [])
    }


def built_in_kernels() -> dict[str, Kernel]:
    return kernels_in(listing())


def described(rows: list[dict[str, Any]], name: str) -> str:
    return next((str(row["description"]) for row in rows if row["name"] == name), "")


def problem_text(problem: str) -> str:
    return described(listing()["problems"] + listing()["workloads"], problem)


def family_text(problem: str, family: str) -> str:
    """Empty for a user's own input."""
    for workload in listing()["workloads"]:
        if workload["name"] == problem:
            return described(workload["families"], family)
    return described(listing()["families"], family)


def picture(problem: str, family: str) -> str:
    """A URL that holds the picture, or nothing."""
    if not described(listing()["problems"], problem) or not described(listing()["families"], family):
        return ""
    folder = next(folder for folder in GALLERIES if folder.is_dir())
    return "data:image/png;base64," + base64.b64encode((folder / f"{family}.png").read_bytes()).decode()
