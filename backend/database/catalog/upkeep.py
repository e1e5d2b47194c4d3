"""Holds the survey that is being served, and replaces it when the database has changed."""

import logging
import threading
from collections.abc import Callable
from contextvars import Context
from typing import TypeVar

from backend.core.errors import DatabaseUnavailable, ProsaError
from backend.database.catalog import Catalog
from backend.database.catalog.probe import Pause
from backend.database.catalog.survey import Survey
from backend.database.catalog.surveyor import Surveyor
from backend.database.catalog.watcher import Watcher
from backend.database.dialects.source import FetchError

logger = logging.getLogger(__name__)

CAN_WRITE = "The database role can write. Prosa only reads, but a role with nothing but SELECT is safer."
UNREADABLE = "The database's schema could not be read; the log has the cause."
T = TypeVar("T")


def shared(work: Callable[[], T]) -> T:
    """Runs work that many callers wait for outside the cancellation of the one who came first."""
    try:
        return Context().run(work)
    except FetchError as error:
        raise DatabaseUnavailable(error.message) from error


class Upkeep:
    def __init__(self, surveyor: Surveyor, refresh_s: float, prepare: Callable[[Catalog], object]) -> None:
        self._surveyor = surveyor
        self._prepare = prepare
        self._lock = threading.Lock()
        self._survey: Survey | None = None
        self._fault: str | None = None
        self.watcher = Watcher(self._update_in_background, refresh_s)

    def survey(self) -> Survey:
        """Raises DatabaseUnavailable or BadConfiguration, and tries again on the next call."""
        if self._survey is None:
            with self._lock:
                if self._survey is None:
                    self._survey = self._announced(shared(self._surveyor.first))
                    self.watcher.start(at_once=bool(self._survey.catalog.pending))
        return self._survey

    def update(self, pause: Pause | None = None) -> None:
        """The old survey is served meanwhile, and stays if this raises."""
        self.survey()
        with self._lock:
            new = self._surveyor.update(self.survey(), pause)
            if new is not self._survey:
                self._prepare(new.catalog)
                self._survey = self._announced(new)

    def remarks(self) -> list[str]:
        """What ops should know."""
        if self._survey is None:
            return []
        read, pending = self._surveyor.tables_read, len(self._survey.catalog.pending)
        remarks = (
            f"Indexing: {read} of {pending} tables read." if pending else None,
            f"The catalog is not being updated. {self._fault}" if self._fault else None,
            CAN_WRITE if self._survey.outline.schema.can_write else None,
        )
        return list(filter(None, remarks))

    def _announced(self, survey: Survey) -> Survey:
        if survey.outline.schema.can_write and not (self._survey and self._survey.outline.schema.can_write):
            logger.warning(CAN_WRITE)
        if self._survey and self._survey.catalog.pending:
            logger.info("Indexed %d tables.", len(survey.catalog.tables))
        return survey

    def _update_in_background(self, pause: Pause) -> bool:
        try:
            self.update(pause)
        except FetchError:  # An outage, which the health check finds by itself.
            return False
        except Exception as error:  # The thread must outlive a schema that changes while it is read.
            fault = error.message if isinstance(error, ProsaError) else UNREADABLE
            if fault != self._fault:
                logger.exception("The catalog could not be updated")
            self._fault = fault
            return False
        self._fault = None
        return True
