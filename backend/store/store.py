"""The connection to Prosa's own database."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from backend.config import Settings
from backend.datasource.urls import engine_url
from backend.errors import BadConfiguration, StoreUnavailable
from backend.health import ComponentHealth
from backend.store import tables

MIGRATIONS = Path(__file__).with_name("migrations")

_WAIT_S = 10
_CONNECT_TIMEOUT_S = 3
_UNAVAILABLE = "Prosa's own database is unavailable. Check APP_DATABASE_URL or DATA_DIR."

# Alembic keeps the running migration in module globals.
_alembic_lock = threading.Lock()

log = logging.getLogger(__name__)


def store_url(settings: Settings) -> str:
    path = settings.data_dir.absolute() / "prosa.sqlite"
    return settings.app_database_url or URL.create("sqlite", database=str(path)).render_as_string()


class Store:
    """Thread-safe. Every failure of the database leaves it as `StoreUnavailable`."""

    def __init__(self, url: str) -> None:
        parsed = engine_url(url)
        self._file = _sqlite_file(parsed)
        self._engine = _sqlite_engine(parsed) if self._file else _postgres_engine(parsed)
        self._is_migrated = False

    def migrate(self) -> None:
        """Brings the tables up to date. Any use of the store does this first, until it has succeeded."""
        with self._failures_reported():
            if self._file:
                self._migrate_sqlite(self._file)
            else:
                self._migrate_postgres()
        self._is_migrated = True

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For writing: commits at the end of the block, or rolls back if it raises."""
        with self.reading() as connection, connection.begin():
            if self._file:
                # A SQLite transaction that reads before it takes the write lock fails instead of waiting.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """For reading: never waits for a writer."""
        if not self._is_migrated:
            self.migrate()
        with self._failures_reported(), self._engine.connect() as connection:
            yield connection

    def health(self) -> ComponentHealth:
        try:
            with self.reading() as connection:
                connection.scalar(select(tables.revisions.c.subject).limit(1))
        except StoreUnavailable as error:
            return ComponentHealth("down", error.message)
        return ComponentHealth("ok")

    def close(self) -> None:
        self._engine.dispose()

    def _migrate_sqlite(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        # The switch to WAL ignores the busy timeout, so SQLite's own locks are not enough.
        with FileLock(f"{file}.lock", timeout=6 * _WAIT_S), self._engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _upgrade(connection)

    def _migrate_postgres(self) -> None:
        with self._engine.begin() as connection:
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('prosa_migrations'))")
            _upgrade(connection)

    @contextmanager
    def _failures_reported(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            self._is_migrated = False  # The database may come back empty.
            log.warning("The store failed: %s", getattr(error, "orig", error))
            raise StoreUnavailable(_UNAVAILABLE) from error


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes `on_conflict_do_update` on either database."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with _alembic_lock:
            command.upgrade(config, "head")
    except CommandError as error:
        raise StoreUnavailable("Prosa's own database was written by another version of Prosa.") from error


def _sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() == "postgresql":
        return None
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Path(url.database)
    raise BadConfiguration("APP_DATABASE_URL must name a SQLite file or a PostgreSQL database.")


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _WAIT_S})

    @event.listens_for(engine, "connect")
    def enforce_foreign_keys(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgres_engine(url: URL) -> Engine:
    limits = {"connect_timeout": _CONNECT_TIMEOUT_S, "tcp_user_timeout": _WAIT_S * 1000}
    return create_engine(
        url,
        hide_parameters=True,
        pool_pre_ping=True,
        pool_timeout=_WAIT_S,
        connect_args={name: value for name, value in limits.items() if name not in url.query},
    )
