"""The database that questions are about, the demo's if none is configured, and its interpreter."""

import logging
import threading
from typing import TYPE_CHECKING

from backend.caller import Caller
from backend.config import Settings
from backend.datasource.catalog import Catalog
from backend.datasource.database import Database
from backend.datasource.guard import GuardedQuery, SqlRejected
from backend.datasource.outcomes import Outcome, QueryFailed
from backend.demo import DEMO_GLOSSARY, demo_url, ensure_demo
from backend.errors import DatabaseUnavailable, ProsaError
from backend.health import ComponentHealth

if TYPE_CHECKING:
    from backend.understanding.interpreter import Interpreter

logger = logging.getLogger(__name__)

KEPT_INTERPRETERS = 32  # one for each row scope in use


class DataService:
    """Thread-safe. Every method may block."""

    def __init__(self, settings: Settings) -> None:
        self.is_demo = settings.database_url is None
        self.database = Database(
            settings.database_url or demo_url(settings.data_dir),
            glossary_path=settings.glossary_path or (DEMO_GLOSSARY if self.is_demo else None),
            timeout_s=settings.query_timeout_s,
            time_zone=settings.time_zone.key,
        )
        self._settings = settings
        self._interpreters: dict[Catalog, Interpreter] = {}
        self._lock = threading.Lock()
        self._is_surveyed = False
        self._survey_fault: str | None = None

    def catalog(self, caller: Caller) -> Catalog:
        """The first call builds the demo and reads the schema. Raises DatabaseUnavailable."""
        try:
            if self.is_demo and not self._is_surveyed:
                ensure_demo(self._settings.data_dir)
            catalog = self.database.catalog(caller)
        except ProsaError as error:
            self._survey_fault = error.message
            raise DatabaseUnavailable(error.message) from error
        except Exception as error:  # A schema that changes while it is read, for one. The next try may work.
            logger.exception("The database's schema could not be read")
            self._survey_fault = "The database's schema could not be read; the log has the cause."
            raise DatabaseUnavailable(self._survey_fault) from error
        self._is_surveyed, self._survey_fault = True, None
        return catalog

    def interpreter(self, catalog: Catalog) -> "Interpreter":
        from backend.understanding.interpreter import Interpreter  # Loads the vocabulary.

        with self._lock:
            interpreter = self._interpreters.pop(catalog, None) or Interpreter(catalog)
            self._interpreters[catalog] = interpreter
            if len(self._interpreters) > KEPT_INTERPRETERS:
                del self._interpreters[next(iter(self._interpreters))]
            return interpreter

    def guard(self, sql: str, caller: Caller) -> GuardedQuery:
        """Raises SqlRejected or DatabaseUnavailable."""
        self.catalog(caller)
        return self.database.guard(sql, caller, self._settings.max_rows)

    def run_sql(self, sql: str, caller: Caller) -> Outcome:
        """Guards and runs a query, for callers to whom a refusal is one more way to fail."""
        try:
            return self.database.run(self.guard(sql, caller))
        except SqlRejected as error:
            return QueryFailed("error", error.message)

    def health(self) -> ComponentHealth:
        if self._is_surveyed:
            return self.database.health()
        if self._survey_fault:
            return ComponentHealth("down", self._survey_fault)
        return ComponentHealth("starting", "Building the demo." if self.is_demo else "Reading the schema.")
