"""Reads `bench` and `compare` result files."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .catalogue import built_in_kernels, kernels_in
from .figures import AMOUNTS, BY_LENGTH, COLUMNS
from .model import (
    COUNTS,
    ComparedCase,
    Comparison,
    Failure,
    Interval,
    Kernel,
    Lead,
    Race,
    Results,
    Source,
    Standing,
    Summary,
    SummaryRow,
    Timing,
    grouped,
)
from .wording import listed

MOST_BYTES = 256 << 20
MOST_DEPTH = 32
LARGEST = 1e15
METRIC_CONFIDENCE = {
    "instructions": "The counts are exact, and see no cache miss or wait.",
    "memory": "Peak memory is counted exactly.",
    "preprocessing-memory": "The memory after preprocessing is counted exactly.",
    "pause": "The interval of a pause spans its three quickest runs.",
}


class BadFile(Exception):
    """A file that is damaged, foreign, or of a newer format."""


def number_in(value: Any, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not least <= value <= most:
        raise ValueError(f"{value!r:.40} is not a number from {least:g} to {most:g}")
    return float(value)


def positive(value: Any) -> float:
    return number_in(value, 1 / LARGEST, LARGEST)


def parsed(content: bytes) -> Any:
    too_deep = ValueError(f"the JSON is nested more than {MOST_DEPTH} deep")
    try:
        document = json.loads(content)
    except RecursionError:
        raise too_deep from None
    level = [document]
    for _ in range(MOST_DEPTH + 1):
        nests = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, (dict, list))]
        level = [item for nest in nests for item in nest]
    if nests:
        raise too_deep
    return document


def workload_of(entry: dict[str, Any]) -> str:
    return f"{entry['problem']}/{entry['family']}/{entry['size']}" + (f"/{entry['key']}" if "key" in entry else "")


def interval_in(entry: dict[str, Any]) -> Interval:
    return Interval(positive(entry["low"]), positive(entry["ratio"]), positive(entry["high"]))


def kernel_finder(document: dict[str, Any]) -> Callable[[str], Kernel]:
    """The first release's files describe no kernels."""
    known = built_in_kernels() | kernels_in(document)
    return lambda name: known.get(name) or Kernel(name)


def lead_in(race: Race, entry: dict[str, Any] | None) -> Lead | None:
    if entry is None:
        return None
    timings = {timing.name: timing for timing in race.timings}
    behind = entry["runner_up"]
    leaders = [timings[name] for name in (entry["kernel"], *entry["tied_with"])]
    return Lead(leaders, (str(behind["kernel"]), interval_in(behind)) if behind else None)


def lead_among(race: Race, timings: list[Timing]) -> Lead | None:
    """For the files of versions 1.0 and 1.1, which name no fastest kernel."""
    if not timings:
        return None
    leaders = [timing for timing in timings if not race.surely_slower(timing, timings[0])]
    behind = next((timing for timing in timings if timing not in leaders), None)
    return Lead(leaders, (behind.name, behind.over(leaders[0])) if behind else None)


def figures_in(entry: dict[str, Any]) -> dict[str, float]:
    return {key: number_in(entry[key], 0, LARGEST) for key in (*COLUMNS, *BY_LENGTH) if entry.get(key) is not None}


def apply_ranking(race: Race, ranking: dict[str, Any]) -> None:
    race.baseline, race.confidence = str(ranking["baseline"]), number_in(ranking["confidence"], 0, 1)
    race.threshold = number_in(float(race.source.context.get("threshold_percent", 0)), 0, 1000) / 100
    race.queries, race.unranked = str(ranking.get("queries", "")), str(ranking.get("unranked", ""))
    race.core = str(ranking.get("core", {}).get("text", ""))
    race.fastest, race.fastest_heap = lead_in(race, ranking.get("fastest")), lead_in(race, ranking.get("fastest_heap"))
    entries = {entry["name"]: entry for entry in ranking["kernels"]}
    for timing in race.timings:
        entry = entries[timing.name]
        against = {name: (positive(low), positive(high)) for name, (low, high) in entry.get("against", {}).items()}
        timing.standing = Standing(interval_in(entry), int(positive(entry["rank"])), against)
        timing.figures = figures_in(entry)


def read_races(source: Source, document: dict[str, Any]) -> list[Race]:
    kernel_named = kernel_finder(document)
    timings: dict[tuple[str, str, str, str, int], dict[str, Timing]] = defaultdict(dict)
    for row in document["benchmarks"]:
        if row.get("run_type") == "aggregate" or row.get("error_occurred"):
            continue
        kernel, problem, family, size, *settings = row["name"].split("/")
        key = next((setting[4:] for setting in settings if setting.startswith("key:")), "")
        counts = {name: number_in(row[name], 0, LARGEST) for name in COUNTS} if "pushes" in row else {}
        race = timings[problem, family, size, key, int(number_in(row["workers"], 1, 1024))]
        timing = race.setdefault(kernel, Timing(kernel_named(kernel), number_in(row["cells"], 1, LARGEST), counts))
        timing.samples.append(
            positive(row["real_time"]) * {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}[row["time_unit"]]
        )
    races = [Race(source, *name, list(race.values())) for name, race in timings.items()]
    rankings = {(workload_of(ranking), ranking["workers"]): ranking for ranking in document.get("rankings", [])}
    for one in races:
        if one.problem == "queue":
            one.entries = number_in(int(one.size), 1, LARGEST)
        if ranking := rankings.get((one.workload, one.workers)):
            apply_ranking(one, ranking)
        one.timings.sort(key=lambda timing: timing.bounds.ratio)
        if not one.fastest and not one.unranked:
            one.fastest = lead_among(one, one.timings)
            one.fastest_heap = lead_among(one, [timing for timing in one.timings if timing.kernel.kind == "heap"])
    return races


def confidence_of(races: list[Race]) -> str:
    ranked = [race for race in races if race.confidence is not None and not race.unranked]
    if not ranked and any(race.unranked for race in races):
        return "None is stated, since no workload could be ranked."
    if not ranked:
        return "None is stated. An interval spans the repetitions."
    doubtful = sum(bool(race.doubt) for race in ranked)
    best = max(race.confidence or 0 for race in ranked if not race.doubt or doubtful == len(ranked))
    text = f"The chance that a workload's intervals all hold is {best:.0%}"
    if 0 < doubtful < len(ranked):
        text += f", but less on the {doubtful} of {len(ranked)} that had few samples"
    return f"{text}. Kernels tie unless they differ significantly, by over {100 * ranked[0].threshold:g}%."


def summary_in(source: Source, entry: dict[str, Any], kernel_named: Callable[[str], Kernel]) -> Summary:
    rows = [
        SummaryRow(
            kernel_named(str(row["name"])),
            positive(row["seconds"]),
            positive(row["ratio"]),
            positive(row["worst_ratio"]),
            None if row["wins"] is None else int(number_in(row["wins"], 0, LARGEST)),
            figures_in(row),
        )
        for row in entry["kernels"]
    ]
    left_out = [str(name) for name in entry["left_out"]]
    return Summary(source, int(positive(entry["workloads"])), str(entry["baseline"]), rows, left_out)


def builds_text(builds: dict[str, Any], context: dict[str, str]) -> str:
    """Both sides of a comparison; or the kernels that were not compiled as the context says."""
    sides = builds.keys() <= {"base", "candidate"}
    ways: dict[str, list[str]] = defaultdict(list)
    for name, build in builds.items():
        way = f"{build.get('compiler', '')} {build.get('flags', '')}".strip()
        if way and (sides or way != f"{context.get('compiler')} {context.get('flags')}"):
            ways[way].append(f"the {name}" if sides else name)
    return " ".join(f"{way} built {listed(names)}." for way, names in ways.items())


def add_bench(results: Results, source: Source, document: dict[str, Any]) -> None:
    races = read_races(source, document)
    results.races += races
    results.summaries += [summary_in(source, entry, kernel_finder(document)) for entry in document.get("summaries", [])]
    source.confidence = confidence_of(races)
    for failure in document.get("failures", []):
        results.failures.append(Failure(str(failure["kernel"]), workload_of(failure), str(failure["cause"]), source))
    if "failures" not in document:
        source.verified = "The timed answers matched a reference. This version's files leave out a kernel that failed."
    elif document["failures"]:
        source.verified = "Not all were right: see the failures above. The kernels that have a time were right there."
    else:
        source.verified = "Every answer matched a reference, before timing and on each timed solve."


def case_in(entry: dict[str, Any]) -> ComparedCase:
    """Versions 1.0 and 1.1 give the metric and the threshold once, for all cases."""
    interval = None if entry["ratio"] is None else interval_in(entry)
    threshold = number_in(entry["threshold_percent"], 0, 1000)
    key, text_of = AMOUNTS.get(entry["metric"], ("", str))
    keys = [name for side in ("base", "candidate") if (name := f"{side}_{key}") in entry]
    amounts = [text_of(number_in(entry[name], 0, LARGEST)) for name in keys]
    return ComparedCase(workload_of(entry), str(entry["verdict"]), interval, str(entry["metric"]), threshold, amounts)


def counts_notes(case: dict[str, Any]) -> list[str]:
    parts = [
        f"{title.lower()} {text_of(number_in(pair['candidate'], 0, LARGEST))} for the candidate, and "
        f"{text_of(number_in(pair['base'], 0, LARGEST))} for the base"
        for key, (title, text_of) in COLUMNS.items()
        if isinstance(pair := case.get(key), dict)
    ]
    return [f"{workload_of(case)}: {'; '.join(parts)}."] if parts else []


def add_comparison(results: Results, source: Source, document: dict[str, Any]) -> None:
    kernel_named = kernel_finder(document)
    cases = [case_in({"metric": "time"} | document | case) for case in document["cases"]]
    metrics = dict.fromkeys(case.metric for case in cases)
    # A note would only repeat what the rows of these metrics show.
    rows_show_counts = {"preprocessing-time", "preprocessing-memory"} <= metrics.keys()
    comparison = Comparison(
        source,
        kernel_named(str(document.get("base", "base"))),
        kernel_named(str(document.get("candidate", "candidate"))),
        str(document["verdict"]),
        cases,
        str(document.get("fault", "")),
        [
            f"Skipped {workload_of(case)}, declined by {case['by']}: {case['reason']}"
            for case in document.get("declined", [])
        ]
        + [f"{workload_of(case)}: {case['note']}" for case in document["cases"] if "note" in case]
        + [note for case in document["cases"] if not rows_show_counts for note in counts_notes(case)],
        str(document.get("builds", {}).get("base", {}).get("revision", "")),
    )
    results.comparisons.append(comparison)
    sentences = [METRIC_CONFIDENCE[metric] for metric in metrics if metric in METRIC_CONFIDENCE]
    if {"time", "preprocessing-time"} & metrics.keys() and "confidence" in document:
        chance = number_in(document["confidence"], 0, 1)
        sentences.insert(0, f"The chance that all the intervals of time hold is {chance:.0%}.")
    source.confidence = " ".join(sentences)
    source.verified = "Both sides' answers matched a reference, on each workload that has a ratio."
    if comparison.verdict == "wrong":
        source.verified = "The candidate is wrong, and was not measured."
        where, cause = f"its comparison with {comparison.base.name}", comparison.fault.partition("\n")[0]
        results.failures.append(Failure(comparison.candidate.name, where, cause, source))


def add_document(results: Results, name: str, document: Any) -> None:
    is_object = isinstance(document, dict)
    context = document.get("context", {}) if is_object else {}
    is_bench = "gridbench_format" in context
    if not is_bench and not (is_object and "format" in document and "cases" in document):
        raise BadFile(f"{name}: not a result of gridbench bench or compare")
    version = str(context["gridbench_format"] if is_bench else document["format"])
    if version != "1":
        raise BadFile(f"{name}: format {version!r} is newer than this report reads (1); update gridbench")
    source = Source(name, {key: str(value) for key, value in context.items()})
    if averages := context.get("load_avg"):
        source.context["load_avg"] = ", ".join(f"{number_in(load, 0, LARGEST):.2f}" for load in averages)
    source.builds = builds_text(document.get("builds", {}), source.context)
    results.sources.append(source)
    results.warnings += [f"{name}: {warning}" for warning in document.get("warnings", [])]
    (add_bench if is_bench else add_comparison)(results, source, document)


def shard_warnings(sources: list[Source]) -> list[str]:
    present: dict[tuple[int, str], set[int]] = defaultdict(set)
    for source in sources:
        number, _, count = source.context.get("shard", "1/1").partition("/")
        if number.isdecimal() and count.isdecimal() and len(number + count) < 20:
            present[int(count), source.context.get("seed", "")].add(int(number))
    warnings = []
    for (total, _), numbers in present.items():
        if missing := [f"{number}/{total}" for number in range(1, min(total, 10_000) + 1) if number not in numbers]:
            warnings.append(
                f"Missing shard{'s' * (len(missing) > 1)}: {', '.join(missing[:20])}{', ...' * (len(missing) > 20)}."
            )
    return warnings


def load(paths: list[Path]) -> Results:
    results = Results()
    seen: set[bytes] = set()
    for path in paths:
        with path.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise BadFile(f"{path}: the file is larger than {MOST_BYTES >> 20} MB")
        if content in seen:
            continue
        seen.add(content)
        name = path.name if [other.name for other in paths].count(path.name) == 1 else str(path)
        try:
            add_document(results, name, parsed(content))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise BadFile(f"{name}: damaged, or not a gridbench result: {cause}") from error

    titles = Counter(race.title for race in results.races)
    for race in results.races:
        if titles[race.title] > 1:
            race.suffix = f" ({race.source.name})"
    results.warnings += shard_warnings(results.sources)
    for source in results.sources:
        if source.context.get("complete") == "false":
            results.warnings.append(f"{source.name} is from an interrupted run, and holds only the work that finished.")
    machines = grouped(results.sources, lambda source: source.machine)
    if len(machines) > 1:
        for number, sources in enumerate(machines, 1):
            for source in sources:
                source.machine_name = f"machine {number}, {source.context.get('vector_target', '?')}"
        results.warnings.append("These files come from different machines or builds. No ratio is taken across them.")
    return results
