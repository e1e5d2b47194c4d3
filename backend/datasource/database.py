"""The one door to the user's database."""

import threading
from collections.abc import Sequence
from contextvars import Context
from functools import partial
from pathlib import Path

from backend.caller import Caller
from backend.datasource.catalog import Catalog, Column
from backend.datasource.glossary import Glossary, load_glossary
from backend.datasource.guard import GuardedQuery, guard
from backend.datasource.lookup import lookup_query
from backend.datasource.outcomes import Outcome, QueryFailed, outcome_of
from backend.datasource.postgres_source import PostgresSource
from backend.datasource.restrictions import scope_conditions
from backend.datasource.source import FetchError, Source
from backend.datasource.sqlite_source import SqliteSource
from backend.datasource.survey import Survey, survey
from backend.datasource.syntax import is_text
from backend.datasource.urls import engine_url
from backend.errors import DatabaseUnavailable
from backend.health import ComponentHealth

PING_TIMEOUT_S = 2.0


class Database:
    """Safe to share between threads. Nothing is read from the database until it is needed."""

    def __init__(
        self,
        url: str,
        *,
        glossary_path: Path | None = None,
        timeout_s: float = 15,
        time_zone: str | None = None,
    ) -> None:
        """`time_zone` decides on which day PostgreSQL puts a zoned timestamp. Unset: the server's."""
        parsed = engine_url(url)
        self._glossary = load_glossary(glossary_path) if glossary_path else Glossary()
        self._source: Source = (
            SqliteSource(parsed) if parsed.drivername == "sqlite" else PostgresSource(parsed, time_zone)
        )
        self._timeout_s = timeout_s
        self._lock = threading.Lock()
        self._survey: Survey | None = None

    def catalog(self, caller: Caller) -> Catalog:
        """The same object until `refresh`. Raises DatabaseUnavailable, and tries again on the next call."""
        return self._surveyed().catalog_for(caller.row_scope)

    def refresh(self) -> None:
        """Rebuilds the catalog. The old one is served meanwhile, and stays if this fails."""
        with self._lock:
            self._survey = self._new_survey()

    def guard(self, sql: str, caller: Caller, max_rows: int) -> GuardedQuery:
        """Raises SqlRejected."""
        return guard(sql, self.catalog(caller), max_rows, caller.row_scope)

    def run(self, query: GuardedQuery) -> Outcome:
        try:
            fetched = self._source.fetch(
                query.sql,
                timeout_s=self._timeout_s,
                max_rows=query.max_rows + 1,
                may_read=partial(self._surveyed().may_read, exempt=query.scope_names),
            )
        except DatabaseUnavailable as error:
            return QueryFailed("unavailable", error.message)
        except FetchError as error:
            return QueryFailed(error.reason, error.message)
        return outcome_of(fetched.columns, fetched.rows, query.max_rows)

    def find_values(self, column: Column, words: Sequence[str], caller: Caller, limit: int = 20) -> list[str]:
        """Stored values that hold all the words, whatever their case and accents, the shortest first.

        Raises DatabaseUnavailable when the search cannot finish: an empty list means that there is none.
        """
        catalog = self.catalog(caller)
        table = catalog.table(column.table)
        words = [word for word in words if word.strip()]
        if table is None or column not in table.columns or not words or not is_text("".join(words)):
            return []
        scope = scope_conditions(caller.row_scope, catalog).get(table.name)
        sql, parameters = lookup_query(table, column, words, scope, limit, catalog.dialect)
        try:
            return [value for (value,) in self._source.fetch(sql, parameters, timeout_s=self._timeout_s).rows]
        except FetchError as error:
            raise DatabaseUnavailable(error.message) from error

    def health(self) -> ComponentHealth:
        try:
            self._source.ping(PING_TIMEOUT_S)
        except FetchError as error:
            return ComponentHealth("down", error.message)
        return ComponentHealth("ok")

    def close(self) -> None:
        self._source.close()

    def _surveyed(self) -> Survey:
        if self._survey is None:
            with self._lock:
                self._survey = self._survey or self._new_survey()
        return self._survey

    def _new_survey(self) -> Survey:
        try:
            # Every caller shares it, so it runs outside the cancellation of the one who came first.
            return Context().run(survey, self._source, self._glossary, self._timeout_s)
        except FetchError as error:
            raise DatabaseUnavailable(error.message) from error
