"""Whole CSV files, kept as data in cases/. Each gives its tables, or is refused; `says` is in the output."""

from pathlib import Path

import pytest
import yaml

from tests.spreadsheets.support import run_import

CASES = [
    pytest.param(case, id=f"{path.stem}: {name}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for name, case in yaml.safe_load(path.read_text(encoding="utf-8")).items()
]


@pytest.mark.parametrize("case", CASES)
def test_file(case, tmp_path):
    outcome = run_import(tmp_path, {"t.csv": case["file"]}, *case.get("options", "").split())

    if "refused" in case:
        assert outcome.exit_code == 1, outcome.output
        assert not outcome.database.exists()
    else:
        assert outcome.tables == case.get("tables", {"t": case.get("rows")}), outcome.output
        assert ("Warning" in outcome.output) == ("warns" in case), outcome.output
    for text in [*case.get("refused", []), *case.get("warns", []), *case.get("says", [])]:
        assert text in outcome.output
