"""One small database for each way that firms store data. The cases are invented and model-labelled."""

import json
from pathlib import Path

import pytest

from benchmarks.habits import results

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()]
# A misread number is not mended, only stopped.
STOPPED = {"digits_and_words_number", "spoken_decimal"}


@pytest.mark.parametrize(
    ("field", "declined"),
    [(None, set()), ("sql", set()), ("naive_sql", STOPPED)],
    ids=["planner", "aware", "naive"],
)
def test_whoever_writes_the_query(field, declined):
    others = {result.kind: result.verdict for result in results(CASES, field) if result.verdict != "right"}
    assert others == dict.fromkeys(declined, "declined")
