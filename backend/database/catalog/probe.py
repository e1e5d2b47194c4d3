"""The queries that build a catalog, none of which may hold up or sink the rest."""

import logging
import time
from collections.abc import Callable
from typing import Any

from backend.database.dialects.source import FetchError, Source

logger = logging.getLogger(__name__)

STEP_TIMEOUT_S = 4.0
PATIENCE_S = 30.0
HURRIED_TIMEOUT_S = 1.0  # once patience has run out

Pause = Callable[[float], object]


class Probe:
    def __init__(
        self, source: Source, timeout_s: float, patience_s: float = PATIENCE_S, pause: Pause | None = None
    ) -> None:
        """`pause` is given the length of each query, to leave the database alone for as long."""
        self.dialect = source.dialect
        self._source = source
        self._timeout_s = timeout_s
        self._patience_s = patience_s
        self._pause = pause

    @property
    def is_hurried(self) -> bool:
        return self._patience_s <= 0

    def rows(self, sql: str, about: str) -> list[tuple[Any, ...]] | None:
        """None when the query fails or is slow. An outage is raised, so that half a catalog is not kept."""
        return self._fetch(
            sql, about, min(self._timeout_s, HURRIED_TIMEOUT_S if self.is_hurried else STEP_TIMEOUT_S)
        )

    def head(self, sql: str, about: str) -> list[tuple[Any, ...]] | None:
        """For a table's first rows, which are little work: if they are slow to come, Prosa is busy."""
        return self._fetch(sql, about, self._timeout_s)

    def scan(self, sql: str, about: str) -> list[tuple[Any, ...]] | None:
        """For a query that reads a whole table, which is not begun in a hurry."""
        return None if self.is_hurried else self.rows(sql, about)

    def _fetch(self, sql: str, about: str, timeout_s: float) -> list[tuple[Any, ...]] | None:
        started = time.monotonic()
        try:
            return self._source.fetch(sql, timeout_s=timeout_s).rows
        except FetchError as error:
            if error.reason in ("unavailable", "cancelled"):
                raise
            logger.warning("Could not look into %s: %s", about, error.message)
            return None
        finally:
            self._spend(time.monotonic() - started)

    def _spend(self, seconds: float) -> None:
        self._patience_s -= seconds
        if self._pause:
            self._pause(seconds)
