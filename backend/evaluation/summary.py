"""Results as a table: right, wrong and declined by kind, source and planner's reason, with latency."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import median
from typing import get_args

from backend.evaluation.results import Result
from backend.evaluation.verdicts import Verdict

HEADER = ("", "asked", *get_args(Verdict), "median ms", "p95 ms", "sans query")
CACHE_NOTE = "Times leave out the questions that used cached model replies: {}."


def summarize(results: Sequence[Result]) -> str:
    rows = [
        HEADER,
        _row("all", results),
        *_breakdown("kind", results, lambda result: result.kind),
        *_breakdown("source", results, lambda result: result.sql_source or "none"),
        *_breakdown(
            "reason", [r for r in results if r.decline_reason], lambda result: str(result.decline_reason)
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    cached = sum(result.cached for result in results)
    return "\n".join([*lines, CACHE_NOTE.format(cached)] if cached else lines)


def _breakdown(by: str, results: Sequence[Result], key: Callable[[Result], str]) -> list[tuple[str, ...]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return [_row(f"{by} {name}", group) for name, group in sorted(groups.items())]


def _row(label: str, results: Sequence[Result]) -> tuple[str, ...]:
    counts = [sum(result.verdict == verdict for result in results) for verdict in get_args(Verdict)]
    shares = [f"{count} {count / len(results):6.1%}" for count in counts]
    return (label, str(len(results)), *shares, *_latency(results))


def _latency(results: Sequence[Result]) -> list[str]:
    timings = [result.timings_ms for result in results if result.timings_ms and not result.cached]
    if not timings:
        return ["-"] * 3
    totals = sorted(spent["total"] for spent in timings)
    p95 = totals[math.ceil(0.95 * len(totals)) - 1]
    sans_query = median(spent["total"] - spent.get("query", 0) for spent in timings)
    return [f"{ms:.0f}" for ms in (median(totals), p95, sans_query)]
