import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

import pytest

from backend.answers.suggestions import suggest
from backend.caller import LOCAL_CALLER
from backend.database.database import Database
from backend.database.outcomes import Rows
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Proposal
from tests import serving
from tests.answers.support import Asker
from tests.database import support as datasource

TODAY = date(2025, 6, 1)
SCRIPTS = {"the datasource's shop": datasource.SHOP, "the server's shop": serving.SHOP}


@dataclass(frozen=True)
class Approved:
    question: str
    sql: str
    asked_on: date = TODAY


class Suggester:
    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.interpreter = Interpreter(asker.schema.catalog)
        self.tried: list[str] = []

    def has_rows(self, sql: str) -> bool:
        self.tried.append(sql)
        database = self.asker.database
        return isinstance(database.run(database.guard(sql, LOCAL_CALLER, 100)), Rows)

    def __call__(
        self,
        subject: Sequence[str] = (),
        verified: Sequence[Approved] = (),
        answerable: Callable[[str], bool] | None = None,
        **options: Any,
    ) -> list[str]:
        return suggest(
            self.interpreter,
            today=TODAY,
            verified=verified,
            subject_tables=subject,
            answerable=answerable or self.has_rows,
            **options,
        )


@pytest.fixture
def suggestions(rentals: Asker) -> Suggester:
    return Suggester(rentals)


@pytest.fixture(params=["rentals", "postgres_rentals", "demo", *SCRIPTS])
def any_database(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Asker]:
    if request.param not in SCRIPTS:
        yield request.getfixturevalue(request.param)
        return
    with closing(sqlite3.connect(tmp_path / "data.sqlite")) as connection:
        connection.executescript(SCRIPTS[request.param])
    with closing(Database(f"sqlite:///{tmp_path / 'data.sqlite'}")) as database:
        yield Asker(database)


def test_every_suggestion_gets_an_answer(any_database: Asker) -> None:
    suggester = Suggester(any_database)
    questions = suggester()
    assert 5 <= len(questions) == len(set(questions)) <= 10
    assert Suggester(any_database)() == questions
    for question in questions:
        reading = suggester.interpreter.read(question, today=TODAY, memory={})
        assert isinstance(reading.verdict, Proposal), question
        assert isinstance(any_database.run(reading.verdict.query), Rows), question
        assert "O que calculei" not in any_database.answer(reading.verdict.sql).content


def test_they_are_of_many_kinds(suggestions: Suggester) -> None:
    suggestions()
    for sign in ("COUNT(*)", "GROUP BY", "LIMIT", "JOIN"):
        assert any(sign in sql for sql in suggestions.tried), sign


def test_the_subject_comes_first(suggestions: Suggester) -> None:
    assert suggestions()[0] == "Quantas reservas temos?"
    assert suggestions(["lojas", "a table since dropped"])[0] == "Quantas lojas temos?"


def test_a_verified_question_is_offered_once(suggestions: Suggester) -> None:
    approved = Approved("Quantas reservas graúdas temos?", "SELECT COUNT(*) FROM reservas WHERE valor > 1000")
    questions = suggestions(verified=[approved, approved])
    assert questions[0] == approved.question
    assert questions.count(approved.question) == 1
    assert approved.question not in suggestions()


def test_a_verified_question_gives_away_no_name_that_the_caller_cannot_see(suggestions: Suggester) -> None:
    approved = Approved(
        "Quantas reservas tem o cliente Zenóbio Quaresma?",
        "SELECT COUNT(*) FROM reservas JOIN clientes c ON c.id = cliente_id WHERE nome = 'Zenóbio Quaresma'",
    )
    assert approved.question not in suggestions(verified=[approved])


def test_a_repeat_runs_no_query_that_answered(suggestions: Suggester) -> None:
    first = suggestions(limit=4)
    assert len(first) == len(suggestions.tried) == 4
    assert suggestions(limit=4) == first
    assert len(suggestions.tried) == 4


def test_an_outage_is_not_remembered(suggestions: Suggester) -> None:
    assert suggestions(answerable=lambda sql: False) == []
    assert len(suggestions()) == 10


def test_a_large_table_is_neither_grouped_nor_joined(suggestions: Suggester) -> None:
    catalog = suggestions.asker.schema.catalog
    tables = tuple(replace(table, row_count=50_000_000) for table in catalog.tables)
    suggestions.interpreter = Interpreter(replace(catalog, tables=tables))
    assert suggestions()
    assert not any("GROUP BY" in sql or "JOIN" in sql for sql in suggestions.tried)
