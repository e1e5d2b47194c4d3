"""The queries that build a catalog, none of which may hold up or sink the rest."""

import logging
import time
from typing import Any

from backend.datasource.source import FetchError, Source

logger = logging.getLogger(__name__)

STEP_TIMEOUT_S = 4.0
PATIENCE_S = 30.0
HURRIED_TIMEOUT_S = 0.25  # once patience has run out


class Probe:
    def __init__(self, source: Source, timeout_s: float) -> None:
        self.dialect = source.dialect
        self._source = source
        self._timeout_s = min(timeout_s, STEP_TIMEOUT_S)
        self._hurry_from = time.monotonic() + PATIENCE_S

    def rows(self, sql: str, about: str) -> list[tuple[Any, ...]] | None:
        """None when the query fails or is slow. An outage is raised, so that half a catalog is not kept."""
        hurried = time.monotonic() > self._hurry_from
        timeout_s = min(self._timeout_s, HURRIED_TIMEOUT_S) if hurried else self._timeout_s
        try:
            return self._source.fetch(sql, timeout_s=timeout_s).rows
        except FetchError as error:
            if error.reason == "unavailable":
                raise
            logger.warning("Could not look into %s: %s", about, error.message)
            return None
