from backend.evaluation.results import Result
from backend.evaluation.summary import summarize


def result(kind: str, verdict: str, source: str | None, total_ms: float, *, cached: bool = False) -> Result:
    place = {"file": "f", "line": 1, "turn": 1, "db": None, "question": "?"}
    outcome = {"kind": kind, "verdict": verdict, "sql_source": source, "status": "answered", "cached": cached}
    timings = {"timings_ms": {"total": total_ms, "query": 4}}
    return Result.model_validate(place | outcome | timings | {"gold_sql": None, "gold_row_count": None})


def test_counts_everything_and_times_what_was_not_cached() -> None:
    summary = summarize(
        [
            result("easy", "right", "planner", 10),
            result("easy", "right", "planner", 30),
            result("hard", "wrong", "model", 5, cached=True),
            result("hard", "declined", None, 900),
        ]
    )
    assert [" ".join(line.split()) for line in summary.splitlines()] == [
        "asked right wrong declined median ms p95 ms sans query",
        "all 4 2 50.0% 1 25.0% 1 25.0% 30 900 26",
        "kind easy 2 2 100.0% 0 0.0% 0 0.0% 20 30 16",
        "kind hard 2 0 0.0% 1 50.0% 1 50.0% 900 900 896",
        "source model 1 0 0.0% 1 100.0% 0 0.0% - - -",
        "source none 1 0 0.0% 0 0.0% 1 100.0% 900 900 896",
        "source planner 2 2 100.0% 0 0.0% 0 0.0% 20 30 16",
        "Times leave out the questions that used cached model replies: 1.",
    ]
