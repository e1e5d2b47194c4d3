"""Takes questions through the planner, the guard, the database and the wording, with no model or store."""

from dataclasses import dataclass, field
from datetime import date
from functools import partial
from time import thread_time
from typing import Any

from backend.answers.compose import compose
from backend.answers.probes import Probes
from backend.caller import LOCAL_CALLER, Caller
from backend.database.outcomes import QueryFailed, Rows
from backend.query.compile import compiled
from backend.services.data_service import DataService
from backend.understanding.reading import Proposal


@dataclass(frozen=True)
class Answer:
    verdict: str
    planning_s: float  # of CPU
    sql: str = ""
    rows: tuple[tuple[Any, ...], ...] = ()
    text: str = ""


@dataclass
class Dialogue:
    data: DataService
    today: date
    caller: Caller = LOCAL_CALLER
    memory: dict[str, Any] = field(default_factory=dict)

    def ask(self, question: str) -> Answer:
        """Raises DatabaseUnavailable."""
        data, caller, started = self.data, self.caller, thread_time()
        interpreter = data.interpreter(data.catalog(caller))
        look_up = partial(data.database.find_values, caller=caller)
        reading = interpreter.read(question, today=self.today, memory=self.memory, look_up=look_up)
        planning_s = thread_time() - started
        if not isinstance(reading.verdict, Proposal):
            self.memory = interpreter.remember(reading, None, None)
            return Answer(reading.verdict.reason, planning_s, text=reading.verdict.message)
        query = data.guard(reading.verdict.sql, caller)
        outcome = data.database.run(query)
        if isinstance(outcome, QueryFailed):
            return Answer("Failed", planning_s, query.sql, text=outcome.message)
        rows = outcome if isinstance(outcome, Rows) else None
        self.memory = interpreter.remember(reading, reading.verdict.query, rows)
        schema = interpreter.schema
        probes = Probes(
            reading.verdict.query, query.max_rows, lambda more: data.run_sql(compiled(more, schema), caller)
        )
        answer = compose(reading, probes, outcome, schema, reading.verdict.warnings)
        return Answer("Planned", planning_s, query.sql, rows.rows if rows else (), answer.content)
