"""Copies SQLite databases into PostgreSQL, with native types, and compares the planner's rows on the two.

python -m benchmarks.postgres_parity FOLDER POSTGRES_URL

FOLDER holds questions.jsonl, dialogues.jsonl and their databases, as `prosa eval` takes them. Each database
goes into a new schema, which is dropped afterwards.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any
from uuid import uuid4

import click
import psycopg2
from psycopg2.extras import execute_values

from backend.config import Settings
from backend.database.names import quoted
from backend.database.urls import engine_url
from backend.evaluation.cases import Case, read_cases
from backend.evaluation.databases import settings_for
from backend.services.data_service import DataService
from benchmarks.planning import Answer, Dialogue

NATIVE_TYPES = {"REAL": "numeric", "DATETIME": "timestamptz", "TIMESTAMP": "timestamptz", "": "text"}
MOST_ENUM_LABELS, FEWEST_ENUM_ROWS = 8, 50
MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)([+-]\d\d:\d\d)?")


@contextmanager
def copied(settings: Settings, postgres_url: str) -> Iterator[Settings]:
    """The same settings, for a copy of their SQLite database."""
    schema, path = f"parity_{uuid4().hex[:8]}", Path(str(engine_url(settings.database_url or "").database))
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as source,
        closing(psycopg2.connect(postgres_url)) as target,
    ):
        with target, target.cursor() as cursor:
            cursor.execute(f"CREATE SCHEMA {schema}; SET search_path = {schema}")
            cursor.execute("SET TIME ZONE %s", [settings.time_zone.key])
            _copy(source, cursor)
        try:
            yield settings.model_copy(update={"database_url": postgres_url, "database_schemas": schema})
        finally:
            with target, target.cursor() as cursor:
                cursor.execute(f"DROP SCHEMA {schema} CASCADE")


def _copy(source: sqlite3.Connection, cursor: Any) -> None:
    listed = source.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    tables = [quoted(name) for (name,) in listed]
    for table in tables:
        cursor.execute(f"CREATE TABLE {table} ({', '.join(_definitions(source, cursor, table))})")
        execute_values(cursor, f"INSERT INTO {table} VALUES %s", source.execute(f"SELECT * FROM {table}"))
    for table in tables:
        for _, _, parent, column, *_ in source.execute(f"PRAGMA foreign_key_list({table})").fetchall()[::-1]:
            cursor.execute(
                f"ALTER TABLE {table} ADD FOREIGN KEY ({quoted(column)}) REFERENCES {quoted(parent)}"
            )


def _definitions(source: sqlite3.Connection, cursor: Any, table: str) -> Iterator[str]:
    columns = source.execute(f"PRAGMA table_info({table})").fetchall()
    for _, name, declared, not_null, *_ in columns:
        enum = _enum(source, cursor, table, quoted(name)) if declared == "TEXT" else None
        yield f"{quoted(name)} {enum or NATIVE_TYPES.get(declared, declared)}{' NOT NULL' * not_null}"
    if key := [quoted(name) for _, name, *_, place in sorted(columns, key=lambda c: c[-1]) if place]:
        yield f"PRIMARY KEY ({', '.join(key)})"


def _enum(source: sqlite3.Connection, cursor: Any, table: str, column: str) -> str | None:
    """Creates a type for a column of a few values, each often repeated."""
    counts = Counter(
        value for (value,) in source.execute(f"SELECT {column} FROM {table}") if value is not None
    )
    if len(counts) > MOST_ENUM_LABELS or counts.total() < FEWEST_ENUM_ROWS:
        return None
    name = f"enum_{uuid4().hex[:8]}"
    cursor.execute(f"CREATE TYPE {name} AS ENUM %s", [tuple(counts)])
    return name


def compared(cases: list[Case], sqlite: Settings, postgres_url: str) -> Iterator[tuple[str, Answer, Answer]]:
    """Each question, with its answer on SQLite and on PostgreSQL."""
    with copied(sqlite, postgres_url) as postgres:
        services = [DataService(settings) for settings in (sqlite, postgres)]
        with closing(services[0].database), closing(services[1].database):
            for case in cases:
                one, other = (Dialogue(data, case.today or date.today()) for data in services)
                for turn in case.turns:
                    yield turn.question, one.ask(turn.question), other.ask(turn.question)


def are_alike(one: Answer, other: Answer) -> bool:
    """The order of the rows counts where the query asks for one."""
    collect = list if "ORDER BY" in one.sql else Counter
    rows = [collect(tuple(map(_comparable, row)) for row in answer.rows) for answer in (one, other)]
    return one.verdict == other.verdict != "Failed" and rows[0] == rows[1]


def _comparable(value: object) -> object:
    """SQLite adds in floating point, and its timestamps have no zone."""
    if isinstance(value, str) and (moment := MOMENT.fullmatch(value)):
        return moment[1], moment[2]
    return round(value, 5) if isinstance(value, float) else value


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("postgres_url")
def main(folder: Path, postgres_url: str) -> None:
    cases = [case for name in ("questions", "dialogues") for case in read_cases(folder / f"{name}.jsonl")]
    counts: Counter[str] = Counter()
    for _, group in groupby(sorted(cases, key=lambda case: case.db or ""), key=lambda case: case.db):
        on_one_database = list(group)
        settings = settings_for(on_one_database[0], Settings(catalog_refresh_s=0, max_rows=10_000))
        for question, one, other in compared(on_one_database, settings, postgres_url):
            counts[one.verdict if are_alike(one, other) else "different"] += 1
            if not are_alike(one, other):
                click.echo(
                    f"{question}\n  SQLite: {one.sql} {one.text}\n  PostgreSQL: {other.sql} {other.text}"
                )
    planned, different = counts["Planned"], counts["different"]
    click.echo(
        f"{counts.total()} questions: {planned} with the same rows, "
        f"{counts.total() - planned - different} left unplanned on both, {different} different."
    )
    raise SystemExit(bool(different))


if __name__ == "__main__":
    main()
