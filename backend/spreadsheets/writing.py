"""Writes all of the tables, or none.

A write in place that is killed leaves a journal, which a read-only server cannot roll back. So the tables
go into a draft, which takes the database's name once it is complete.
"""

import glob
import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from backend.core.errors import BadInput
from backend.database.names import quoted
from backend.spreadsheets.naming import unique
from backend.spreadsheets.table import Table, View

LOCK_TIMEOUT_S = 10
_VIEW_MARK = "/* prosa import */"  # Only views that carry it are dropped along with their table.


def write_tables(database: Path, tables: Sequence[Table], *, replace: bool) -> None:
    try:
        target = database.resolve()
        if target.exists() or not _write_new(target, tables):
            _write_existing(target, tables, replace)
    except OSError as error:
        raise BadInput(f"{database} could not be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise BadInput(f"{database} could not be written: {error}.") from error


def _write_new(database: Path, tables: Sequence[Table]) -> bool:
    """False if another import got there first."""
    with TemporaryDirectory(dir=database.parent, prefix=".prosa-import-") as folder:
        draft = Path(folder, database.name)
        with _locked(draft) as connection:
            _commit(connection, tables, replace=False)
        if database.exists():
            return False
        draft.rename(database)
        return True


def _write_existing(database: Path, tables: Sequence[Table], replace: bool) -> None:
    if not os.access(database, os.W_OK):
        raise BadInput(f"{database} could not be written: it is read-only.")
    with _locked(database) as original:
        if original.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            _commit(original, tables, replace)  # Readers pass over a log that was never committed.
            return
        with _copy_of(database) as draft:
            with _locked(draft) as connection:
                _commit(connection, tables, replace)
            if os.name == "nt":  # Windows replaces no file that is open.
                original.close()
            draft.replace(database)


@contextmanager
def _locked(database: Path) -> Iterator[sqlite3.Connection]:
    """Keeps other writers out. Closing the connection rolls back whatever was not committed."""
    while True:
        with closing(sqlite3.connect(database, timeout=LOCK_TIMEOUT_S, isolation_level=None)) as connection:
            opened = database.stat()
            connection.execute("BEGIN IMMEDIATE")
            if os.path.samestat(opened, database.stat()):  # The import that we waited for may replace it.
                yield connection
                return


@contextmanager
def _copy_of(database: Path) -> Iterator[Path]:
    """With the same owner and permissions. Clears what a killed import left, so it needs the lock."""
    prefix = f".{database.name}.prosa-import-"
    for left in database.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(left, ignore_errors=True)
    with TemporaryDirectory(dir=database.parent, prefix=prefix) as folder:
        draft, status = Path(folder, database.name), database.stat()
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        shutil.copymode(database, draft)
        with suppress(
            PermissionError, AttributeError
        ):  # Only root gives files away, and Windows has no chown.
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
        yield draft


def _commit(connection: sqlite3.Connection, tables: Sequence[Table], replace: bool) -> None:
    _make_room(connection, tables, replace)
    for table in tables:
        _create(connection, table)
    for table in tables:
        if table.view:
            _create_view(connection, table.name, table.view)
    connection.execute("COMMIT")


def _make_room(connection: sqlite3.Connection, tables: Sequence[Table], replace: bool) -> None:
    listed = connection.execute(
        "SELECT lower(name), type, sql FROM sqlite_master WHERE type IN ('table', 'view')"
    )
    existing, wanted = listed.fetchall(), {table.name for table in tables}
    if not replace and (clashes := [name for name, *_ in existing if name in wanted]):
        raise BadInput(
            f"The database already has {', '.join(clashes)}. "
            "Pass --replace to overwrite, or --table NAME for another name."
        )
    own_views = [f"FROM {quoted(name)} {_VIEW_MARK}" for name in wanted]
    for name, kind, sql in existing:
        if name in wanted or any(mark in sql for mark in own_views):
            connection.execute(f"DROP {kind} {quoted(name)}")


def _create(connection: sqlite3.Connection, table: Table) -> None:
    declared = ", ".join(f"{quoted(column.name)} {column.type.value}" for column in table.columns)
    connection.execute(f"CREATE TABLE {quoted(table.name)} ({declared})")
    connection.executemany(
        f"INSERT INTO {quoted(table.name)} VALUES ({', '.join('?' * len(table.columns))})",
        zip(*(column.values for column in table.columns), strict=True),
    )


def _create_view(connection: sqlite3.Connection, table_name: str, view: View) -> None:
    """Its name is ours and not the user's, so it gives way to any that is taken."""
    taken = {name for (name,) in connection.execute("SELECT lower(name) FROM sqlite_master")}
    (view.name,) = unique([view.name], taken)
    connection.execute(_view_sql(table_name, view))


def _view_sql(table_name: str, view: View) -> str:
    """Periods go into the SQL as they are: each is a number, an ISO date or a month's name of our own."""
    shown = [*map(quoted, view.keys), f"periods.column1 AS {quoted(view.period_name)}"]
    for name, columns in view.measures.items():
        cases = " ".join(f"WHEN {period!r} THEN {quoted(column)}" for period, column in columns.items())
        shown.append(f"CASE periods.column1 {cases} END AS {quoted(name)}")
    periods = ", ".join(f"({period!r})" for period in view.periods)
    return (
        f"CREATE VIEW {quoted(view.name)} AS SELECT {', '.join(shown)} "
        f"FROM {quoted(table_name)} {_VIEW_MARK} CROSS JOIN (VALUES {periods}) AS periods"
    )
