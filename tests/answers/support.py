"""A small car rental, and the way from SQL to an answer about it."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import yaml

from backend.answers.compose import Answer, compose
from backend.answers.probes import Probes
from backend.caller import LOCAL_CALLER
from backend.database.database import Database
from backend.database.outcomes import Outcome, QueryFailed
from backend.database.schema import Schema
from backend.query.compile import compiled
from backend.query.lift import lift
from backend.query.model import Query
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

    def run(self, query: Query, max_rows: int = 100) -> Outcome:
        return self.database.run(self.database.guard(compiled(query, self.schema), LOCAL_CALLER, max_rows))

    def answer(self, sql, *, max_rows=100, run=None, doubts=(), **reading: Any) -> Answer:
        guarded = self.database.guard(sql, LOCAL_CALLER, max_rows)
        outcome = self.database.run(guarded)
        assert not isinstance(outcome, QueryFailed), outcome
        asked = Reading("?", Intent.DATA, Evidence("?", (), (), ()), **reading)
        probes = Probes(
            lift(guarded.tree, self.schema), max_rows, run or partial(self.run, max_rows=max_rows)
        )
        return compose(asked, probes, outcome, self.schema, doubts)
