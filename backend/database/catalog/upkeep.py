"""Holds the survey that is being served, and replaces it when the database or the glossary has changed."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from backend.core.errors import BadConfiguration, DatabaseUnavailable, ProsaError
from backend.database.catalog import Catalog
from backend.database.catalog.probe import Pause
from backend.database.catalog.survey import Survey
from backend.database.catalog.surveyor import Surveyor
from backend.database.catalog.watcher import Watcher
from backend.database.dialects.source import FetchError, Schema
from backend.database.glossary.editions import Edition, Editions

logger = logging.getLogger(__name__)

CAN_WRITE = "The database role can write. Prosa only reads, but a role with nothing but SELECT is safer."
UNREADABLE = "The database's schema could not be read; the log has the cause."
STAYS = "The last good glossary stays in force."
T = TypeVar("T")


def shared(work: Callable[[], T]) -> T:
    """Runs work that many callers wait for outside the cancellation of the one who came first."""
    try:
        return Context().run(work)
    except FetchError as error:
        raise DatabaseUnavailable(error.message) from error


@dataclass(frozen=True)
class _Refusal:
    """A glossary that does not fit, and need not be tried again on this schema."""

    edition: Edition
    schema: Schema
    message: str


class Upkeep:
    def __init__(
        self, surveyor: Surveyor, editions: Editions, refresh_s: float, prepare: Callable[[Catalog], object]
    ) -> None:
        self._surveyor = surveyor
        self._editions = editions
        self._prepare = prepare
        self._lock = threading.Lock()  # held while tables are read, which can take minutes
        self._swap = threading.Lock()  # held while the survey is replaced
        self._survey: Survey | None = None
        self._fault: str | None = None
        self._refusal: _Refusal | None = None
        self.watcher = Watcher(self._update_in_background, refresh_s)

    def survey(self) -> Survey:
        """Under the latest glossary that fits.

        Raises DatabaseUnavailable or BadConfiguration, and tries again on the next call.
        """
        if self._survey is None:
            with self._lock:
                if self._survey is None:
                    first = shared(partial(self._surveyor.first, self._editions.latest()))
                    self._survey = self._announced(self._checked(first))
                    self.watcher.start(at_once=bool(first.catalog.pending))
        if self._is_behind(self._survey):
            with self._swap:
                if self._is_behind(self._survey):
                    shared(partial(self._revise, self._survey))
        return self._survey

    def update(self, pause: Pause | None = None) -> None:
        """The old survey is served meanwhile, and stays if this raises."""
        self.survey()
        with self._lock:
            last = self.survey()
            if (new := self._surveyor.update(last, pause)) is not last:
                self._ready(new)
                with self._swap:
                    # If the glossary changed meanwhile, nobody may see the new tables under the old one.
                    edition = (self._survey or last).outline.edition
                    is_current = edition is new.outline.edition
                    self._survey = new if is_current else self._surveyor.revised(new, edition)

    def remarks(self) -> dict[str, str]:
        """What ops should know, by its code in /health."""
        if self._survey is None:
            return {}
        with suppress(ProsaError):
            self.survey()
        refused = self._editions.fault or (self._refusal and self._refusal.message)
        read, pending = self._surveyor.tables_read, len(self._survey.catalog.pending)
        misfits = list(self._survey.outline.glossary.misfits)
        remarks = {
            "indexing": f"Indexing: {read} of {pending} tables read." if pending else None,
            "catalog_stale": f"The catalog is not being updated. {self._fault}" if self._fault else None,
            "glossary_refused": f"{STAYS} {refused}" if refused else None,
            "glossary_misfit": " ".join(f"{misfit} It is left out." for misfit in misfits),
            "can_write": CAN_WRITE if self._survey.outline.schema.can_write else None,
        }
        return {code: remark for code, remark in remarks.items() if remark}

    def _is_behind(self, survey: Survey) -> bool:
        latest, refusal = self._editions.latest(), self._refusal
        if refusal and refusal.edition is latest:
            return refusal.schema is not survey.outline.schema
        return refusal is not None or latest is not survey.outline.edition

    def _revise(self, last: Survey) -> None:
        latest, current, refusal = self._editions.latest(), last.outline.edition, None
        try:
            survey = self._surveyor.revised(last, latest)
            if latest.file is not current.file:
                self._checked(survey)
        except BadConfiguration as error:
            logger.warning("%s %s", STAYS, error.message)
            survey, refusal = last, _Refusal(latest, last.outline.schema, error.message)
            if latest.taught != current.taught:  # It takes effect even while the file is broken.
                with suppress(BadConfiguration):
                    survey = self._surveyor.revised(last, Edition(current.file, latest.taught))
        self._survey, self._refusal = self._ready(survey), refusal

    def _checked(self, survey: Survey) -> Survey:
        """The file must fit whole. A taught entry is only left out, so that the page can still mend it."""
        if found := survey.outline.glossary.misfits:
            for misfit in self._surveyor.misfits(survey, Edition(survey.outline.edition.file)):
                if misfit in found:
                    raise BadConfiguration(misfit)
        return survey

    def _ready(self, survey: Survey) -> Survey:
        if survey is not self._survey:
            self._prepare(survey.catalog)
            self._announced(survey)
        return survey

    def _announced(self, survey: Survey) -> Survey:
        known = self._survey.outline.glossary.misfits if self._survey else {}
        for misfit in survey.outline.glossary.misfits.keys() - known:
            logger.warning("%s It is left out for now; in the file, it would stop the next start.", misfit)
        if survey.outline.schema.can_write and not (self._survey and self._survey.outline.schema.can_write):
            logger.warning(CAN_WRITE)
        if self._survey and self._survey.catalog.pending and not survey.catalog.pending:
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
