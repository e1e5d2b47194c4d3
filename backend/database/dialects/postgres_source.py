"""Reads PostgreSQL: one statement, in a read-only transaction with a timeout, always rolled back."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import psycopg2
from psycopg2.extensions import INTERVAL, new_type, register_type
from sqlalchemy import URL, create_engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from backend.core.cancellation import current_cancellation
from backend.database.catalog import Dialect
from backend.database.dialects.postgres_schema import read_activity, read_schema
from backend.database.dialects.source import Activity, Fetched, FetchError, ReadRule, Schema
from backend.database.guard.rejection import SqlRejected
from backend.database.guard.syntax import single_statement

# The URL's own parameters outrank these. Keepalives notice a server that vanished in mid-query.
CONNECTION_DEFAULTS = {
    "application_name": "prosa",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
# The guard reads a backslash in a string as plain text, so the server must as well.
TRANSACTION_SETTINGS = """
    SET TRANSACTION READ ONLY;
    SET LOCAL standard_conforming_strings = on;
    SET LOCAL statement_timeout = %(timeout_ms)s
"""
ZONE_SETTING = "SET LOCAL TIME ZONE %(zone)s"
# As a timedelta, a month would become 30 days.
INTERVAL_AS_TEXT = new_type(INTERVAL.values, "INTERVAL_AS_TEXT", lambda text, _: text)
# The padding of a char(n) is no part of its value.
UNPADDED_TEXT = new_type((1042,), "UNPADDED_TEXT", lambda text, _: text and text.rstrip(" "))
QUERY_CANCELED = "57014"
OUTAGE_CLASSES = ("08", "57")
# The driver's own messages name the host and the user.
CONNECTION_FAULTS = {
    "password": "PostgreSQL refused the user or the password.",
    "does not exist": "PostgreSQL does not know that database or user.",
}
UNREACHABLE = "PostgreSQL cannot be reached."


class PostgresSource:
    dialect: Dialect = "postgres"

    def __init__(self, url: URL, time_zone: str | None = None, schemas: Sequence[str] = ()) -> None:
        url = url.set(query={**CONNECTION_DEFAULTS, **url.query})
        self._engine = create_engine(url, pool_pre_ping=True, max_overflow=15, pool_timeout=15)
        self._time_zone = time_zone
        self._schemas = schemas

    def fetch(
        self,
        sql: str,
        parameters: Sequence[object] = (),
        *,
        timeout_s: float,
        max_rows: int | None = None,
        may_read: ReadRule | None = None,
    ) -> Fetched:
        """PostgreSQL has no hook for `may_read`: the role's grants do that job."""
        _require_one_statement(sql)
        with self._cursor(timeout_s) as cursor, _cancelling(cursor.connection):
            cursor.execute(sql, parameters or None)  # None leaves percent signs alone
            rows = cursor.fetchall() if max_rows is None else cursor.fetchmany(max_rows)
            return Fetched(tuple(column.name for column in cursor.description), rows)

    def read_schema(self, timeout_s: float) -> Schema:
        return read_schema(lambda sql: self.fetch(sql, timeout_s=timeout_s).rows, self._schemas)

    def activity(self, timeout_s: float) -> Activity:
        return read_activity(lambda sql: self.fetch(sql, timeout_s=timeout_s).rows)

    def ping(self, timeout_s: float) -> None:
        self.fetch("SELECT 1", timeout_s=timeout_s)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _cursor(self, timeout_s: float) -> Iterator[Any]:
        try:
            connection = self._engine.raw_connection()
        except (psycopg2.Error, SQLAlchemyError) as error:
            raise _connection_fault(error) from None
        try:
            cursor = connection.cursor()
            register_type(INTERVAL_AS_TEXT, cursor)
            register_type(UNPADDED_TEXT, cursor)
            settings = f"{TRANSACTION_SETTINGS}; {ZONE_SETTING}" if self._time_zone else TRANSACTION_SETTINGS
            cursor.execute(settings, {"timeout_ms": math.ceil(timeout_s * 1000), "zone": self._time_zone})
            yield cursor
        except psycopg2.Error as error:
            failure = _translated(error, timeout_s)
            if failure.reason == "unavailable":
                connection.invalidate()
            raise failure from error
        except (ValueError, OverflowError) as error:  # a date that Python cannot hold, say
            raise FetchError("error", f"A value cannot be read: {error}") from error
        finally:
            connection.close()  # the pool rolls back


@contextmanager
def _cancelling(connection: Any) -> Iterator[None]:
    cancellation = current_cancellation()
    with cancellation.interrupting(partial(_cancel, connection)):
        if cancellation.is_cancelled:
            raise FetchError.cancelled()
        yield


def _cancel(connection: Any) -> None:
    with suppress(psycopg2.Error):  # With the server gone, so is the query.
        connection.cancel()


def _require_one_statement(sql: str) -> None:
    """psycopg2 runs every statement that it is given, and a COMMIT among them would end READ ONLY."""
    try:
        if ";" in sql:
            single_statement(sql, "postgres")
    except SqlRejected as rejection:
        raise FetchError("error", rejection.message) from rejection


def _connection_fault(error: Exception) -> FetchError:
    said = str(error.orig if isinstance(error, DBAPIError) else error)
    faults = (message for sign, message in CONNECTION_FAULTS.items() if sign in said)
    return FetchError("unavailable", next(faults, UNREACHABLE))


def _translated(error: psycopg2.Error, timeout_s: float) -> FetchError:
    if error.pgcode == QUERY_CANCELED:
        return (
            FetchError.cancelled() if current_cancellation().is_cancelled else FetchError.timed_out(timeout_s)
        )
    lost = error.pgcode is None and not isinstance(error, psycopg2.ProgrammingError | psycopg2.DataError)
    if lost or (error.pgcode or "").startswith(OUTAGE_CLASSES):
        return FetchError("unavailable", UNREACHABLE)
    # Not the hint, which may suggest a hidden column.
    return FetchError("error", error.diag.message_primary or str(error))
