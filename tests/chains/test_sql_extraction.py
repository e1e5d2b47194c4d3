from pathlib import Path

import pytest
import yaml

from backend.chains.sql_extraction import extract_sql

CASES = yaml.safe_load(Path(__file__).with_name("replies_with_sql.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("reply", "sql"), CASES)
def test_the_sql_is_found_whole(reply, sql):
    assert extract_sql(reply) == sql
