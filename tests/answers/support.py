"""A small car rental, and the way from SQL to an answer about it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from backend.answers.compose import Answer, compose
from backend.answers.probes import Run
from backend.caller import LOCAL_CALLER
from backend.database.database import Database
from backend.database.outcomes import Outcome, QueryFailed
from backend.database.schema import Schema
from backend.understanding.evidence import Evidence
from backend.understanding.reading import Intent, Reading

HERE = Path(__file__).parent
RENTALS_SQL = (HERE / "rentals.sql").read_text(encoding="utf-8")


def cases(name: str) -> Any:
    return yaml.safe_load((HERE / f"{name}.yaml").read_text(encoding="utf-8"))


@dataclass
class Asker:
    database: Database

    @cached_property
    def schema(self) -> Schema:
        return Schema(self.database.catalog(LOCAL_CALLER))

    def run(self, sql: str, max_rows: int = 100) -> Outcome:
        return self.database.run(self.database.guard(sql, LOCAL_CALLER, max_rows))

    def answer(self, sql: str, *, max_rows: int = 100, run: Run | None = None, **reading: Any) -> Answer:
        query = self.database.guard(sql, LOCAL_CALLER, max_rows)
        outcome = self.database.run(query)
        assert not isinstance(outcome, QueryFailed), outcome
        asked = Reading("?", Intent.DATA, Evidence("?", (), (), ()), **reading)
        return compose(asked, query, outcome, self.schema, run or (lambda extra: self.run(extra, max_rows)))
