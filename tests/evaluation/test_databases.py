from collections.abc import Callable
from pathlib import Path

import pytest

from backend.config import Settings
from backend.core.errors import BadInput
from backend.evaluation.cases import read_cases
from backend.evaluation.databases import Reference, settings_for

LINE = {"db": "loja", "question": "Quantos clientes?", "sql": "SELECT COUNT(*) FROM clientes"}


@pytest.mark.usefixtures("shop")
def test_the_database_and_glossary_beside_the_file_outrank_the_configured_ones(
    write_cases: Callable[..., Path], tmp_path: Path
) -> None:
    (case,) = read_cases(write_cases(LINE))
    configured = Settings(database_url="sqlite:///other.sqlite", glossary_path=Path(__file__))
    assert Reference(settings_for(case, configured)).gold(case) == [[(5,)]]
    assert settings_for(case, configured).glossary_path is None

    (tmp_path / "loja.glossary.yaml").touch()
    assert settings_for(case, configured).glossary_path == tmp_path / "loja.glossary.yaml"


def test_with_none_beside_the_file_a_database_must_be_configured(write_cases: Callable[..., Path]) -> None:
    (case,) = read_cases(write_cases(LINE))
    configured = Settings(database_url="sqlite:///other.sqlite")
    assert settings_for(case, configured) == configured
    with pytest.raises(BadInput, match=r"line 1: there is no .*loja\.sqlite"):
        settings_for(case, Settings())


@pytest.mark.parametrize("sql", ["SELECT nada FROM clientes", "DELETE FROM clientes"])
def test_gold_sql_must_be_a_query_that_runs(write_cases: Callable[..., Path], shop: Path, sql: str) -> None:
    (case,) = read_cases(write_cases(LINE | {"sql": sql}))
    before = shop.read_bytes()
    with pytest.raises(BadInput, match="line 1: the gold SQL does not run"):
        Reference(settings_for(case, Settings())).gold(case)
    assert shop.read_bytes() == before


def test_postgres_rows_come_as_a_reply_has_them(postgres_url: str) -> None:
    reference = Reference(Settings(database_url=postgres_url))
    assert reference.rows("SELECT DATE '2024-03-09', 2.50") == [("2024-03-09", 2.5)]
    assert reference.recapped("SELECT * FROM (VALUES (1), (2), (3)) AS t(n) LIMIT 1", 2) == [(1,), (2,)]
