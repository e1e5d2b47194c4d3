"""Talks to an `Interpreter` as the chain does, and judges what comes back."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest
import yaml

from backend.caller import LOCAL_CALLER
from backend.database.database import Database
from backend.database.guard import GuardedQuery
from backend.database.outcomes import QueryFailed, Rows
from backend.evaluation.judge import same_rows
from backend.query.lift import lift
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Intent, Proposal, Reading
from backend.understanding.reasons import Reason
from tests.understanding.seeds import TODAY

NAMES = ("clinic", "wholesale", "erp")
MAX_ROWS = 5_000
_VERDICTS = {
    None: "planned",
    Reason.UNSURE: "clarify",
    Reason.NAMESAKES: "namesakes",
    Reason.UNKNOWN_NAME: "unknown name",
    Reason.NOT_HELD: "not held",
}
_INTENTS = {Intent.CHANGE: "change", Intent.SMALL_TALK: "small talk", Intent.RULES: "documents"}
ASKS = "asks "


@cache
def load(name: str) -> Any:
    text = (Path(__file__).parent / "cases" / f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def cases(name: str) -> list[Any]:
    """(database, key, value) for each entry of a file laid out as database → key → value."""
    return [
        pytest.param(database, key, value, id=f"{database}: {key}")
        for database, entries in load(name).items()
        for key, value in entries.items()
    ]


def verdict_of(reading: Reading) -> str:
    """The words that the case files use for it."""
    if reading.reason in _VERDICTS:
        return _VERDICTS[reading.reason]
    if reading.intent is Intent.CHANGE or not reading.needs_history:
        return _INTENTS.get(reading.intent, f"model ({reading.reason})")
    return f"model with history ({reading.reason})"


@dataclass(frozen=True)
class Approved:
    question: str
    sql: str
    asked_on: date = TODAY


@dataclass(frozen=True)
class Turn:
    reading: Reading
    rows: Sequence[Sequence[object]] | None  # None when no query ran


@dataclass(frozen=True)
class Company:
    database: Database
    interpreter: Interpreter
    reference: sqlite3.Connection  # reference SQL is SQLite's, and runs outside Prosa

    def guard(self, sql: str) -> GuardedQuery:
        return self.database.guard(sql, LOCAL_CALLER, MAX_ROWS)


@contextmanager
def company(url: str, reference: Path, glossary: Path | None = None) -> Iterator[Company]:
    with (
        closing(Database(url, glossary_path=glossary)) as database,
        closing(sqlite3.connect(reference)) as connection,
    ):
        yield Company(database, Interpreter(database.catalog(LOCAL_CALLER)), connection)


def sqlite_file(path: Path, script: str) -> Path:
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {script}")
    return path


@dataclass
class Conversation:
    """Its memory goes through JSON after every turn, as it does in the store."""

    company: Company
    today: date = TODAY
    verified: Sequence[Approved] = ()
    memory: dict[str, Any] = field(default_factory=dict)

    def ask(self, question: str, *, model_sql: str | None = None, correcting: bool = False) -> Turn:
        """`model_sql` is what a model writes if the question is left to it."""
        database, interpreter = self.company.database, self.company.interpreter
        reading = interpreter.read(
            question,
            today=self.today,
            memory=self.memory,
            verified=self.verified,
            look_up=partial(database.find_values, caller=LOCAL_CALLER),
            correcting=correcting,
        )
        sql = reading.verdict.sql if isinstance(reading.verdict, Proposal) else model_sql
        query = self.company.guard(sql) if sql else None
        outcome = database.run(query) if query else None
        assert not isinstance(outcome, QueryFailed), f"{sql}: {outcome}"
        rows = outcome if isinstance(outcome, Rows) else None
        meant = (
            reading.verdict.query
            if isinstance(reading.verdict, Proposal)
            else query and lift(query.tree, interpreter.schema)
        )
        remembered = interpreter.remember(reading, meant, rows)
        self.memory = json.loads(json.dumps(remembered, allow_nan=False))
        return Turn(reading, rows.rows if rows else () if query else None)

    def expect(self, question: str, expected: str, *, correcting: bool = False) -> Reading:
        """A verdict, or SQL that gives the right rows. After "asks", they are those of the first option."""
        turn = self.ask(question, correcting=correcting)
        if expected.startswith(ASKS):
            assert verdict_of(turn.reading) == "clarify", question
            return self.expect("a primeira", expected.removeprefix(ASKS))
        if expected.startswith("SELECT"):
            assert turn.rows is not None, f"{question} → {verdict_of(turn.reading)}"
            assert same_rows(turn.rows, self._rows_of(expected)), f"{question} → {turn.reading.verdict.sql}"
        else:
            assert verdict_of(turn.reading) == expected, question
        return turn.reading

    def _rows_of(self, sql: str) -> list[Any]:
        rows = self.company.reference.execute(sql).fetchall()
        return [] if rows == [(None,)] else rows
