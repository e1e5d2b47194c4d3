"""Runs queries and asks questions under one glossary, saved or on trial. No model, and no session."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from backend.answers.compose import compose
from backend.answers.probes import Probes
from backend.caller import Caller
from backend.core.errors import DatabaseUnavailable
from backend.database.catalog import Catalog
from backend.database.guard import SqlRejected, guard
from backend.database.outcomes import Outcome, QueryFailed, Rows
from backend.database.schema import Schema
from backend.query.check.asked import Asked
from backend.query.compile import compiled
from backend.query.habits import heeded
from backend.query.habits.rows import of_living_rows
from backend.query.habits.setting import Setting, Unsettled
from backend.query.joins import NoRoute
from backend.query.model import Query
from backend.services.data_service import DataService
from backend.services.teaching.views import Answer
from backend.store.verified import VerifiedQuery
from backend.understanding.demands import demands
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Declined, Proposal, Reading
from backend.understanding.reasons import Reason

MAX_ROWS = 200
DIGITS_COMPARED = 10
NOT_UNDERSTOOD = "Não entendo esta pergunta sem o modelo."
DOES_NOT_RUN = "A consulta não roda com este glossário."


@dataclass(frozen=True)
class Answered:
    view: Answer
    rows: Counter[str] | None = None  # in no order; None unless it was answered


class Bench:
    def __init__(self, data: DataService, caller: Caller, today: date, trial: Catalog | None = None) -> None:
        self.catalog = trial or data.catalog(caller)
        self.saved = data.catalog(caller) if trial else self.catalog
        self._data = data
        self._caller = caller
        self._today = today

    @cached_property
    def interpreter(self) -> Interpreter:
        """A trial's is not kept, or it would push out the one that users need."""
        return self._data.interpreter(self.saved) if self.catalog is self.saved else Interpreter(self.catalog)

    @cached_property
    def schema(self) -> Schema:
        """A trial's figures need no interpreter, which takes long to build."""
        is_at_hand = self.catalog is self.saved or "interpreter" in vars(self)
        return self.interpreter.schema if is_at_hand else Schema(self.catalog)

    def run(self, query: Query) -> Outcome:
        return self._run_sql(compiled(query, self.schema))

    def heeding(self, query: Query) -> Query:
        """As an answer would run it, given the data's habits. Raises Unsettled or NoRoute."""
        return heeded(self._setting(query, Asked(self._today)))

    def living(self, query: Query) -> Query:
        """Only without the rows that do not count."""
        return of_living_rows(query, self._setting(query, Asked(self._today)))

    def read(self, question: str) -> Reading:
        """With no query to the database."""
        return self.interpreter.read(question, today=self._today, memory={})

    def planned(self, question: str, today: date | None = None, by: VerifiedQuery | None = None) -> Reading:
        """Its proposal, if it has one, is the query that would run."""
        today = today or self._today
        reading = self.interpreter.read(
            question,
            today=today,
            memory={},
            verified=[by] if by else [],
            look_up=lambda column, words: self._data.database.find_values(column, words, self._caller),
            finds=self._finds,
        )
        verdict, evidence = reading.verdict, reading.evidence
        if not isinstance(verdict, Proposal) or verdict.source == "verified":
            return reading
        try:
            asked = demands(evidence, today, None, self.schema)
            query = heeded(self._setting(verdict.query, asked, evidence.words))
        except Unsettled as doubt:
            return replace(reading, verdict=Declined(Reason.UNSURE, doubt.message))
        except NoRoute:
            return replace(reading, verdict=Declined(Reason.NO_JOIN))
        return replace(reading, verdict=replace(verdict, query=query, sql=compiled(query, self.schema)))

    def answer(self, reading: Reading) -> Answered:
        verdict = reading.verdict
        if not isinstance(verdict, Proposal):
            words = ", ".join(f"“{word}”" for word in reading.unknown_words)
            said = verdict.message or (f"Não entendo {words}." if words else NOT_UNDERSTOOD)
            return Answered(Answer(status="declined", content=said))
        outcome = self._run_sql(verdict.sql)
        if isinstance(outcome, QueryFailed):
            return Answered(Answer(status="failed", content=DOES_NOT_RUN, sql=verdict.sql))
        probes = Probes(verdict.query, MAX_ROWS, self.run)
        content = compose(
            reading, probes, outcome, self.interpreter.schema, verdict.warnings, exact=True
        ).content
        rows = outcome.rows if isinstance(outcome, Rows) else ()
        compared = Counter(repr([_rounded(value) for value in row]) for row in rows)
        return Answered(Answer(status="answered", content=content, sql=verdict.sql), compared)

    def _setting(self, query: Query, asked: Asked, words: Sequence[str] = ()) -> Setting:
        return Setting(query, self.schema, asked, words, self.run, is_planned=True)

    def _finds(self, probe: Query) -> bool | None:
        outcome = self.run(probe)
        return None if isinstance(outcome, QueryFailed) else isinstance(outcome, Rows)

    def _run_sql(self, sql: str) -> Outcome:
        try:
            outcome = self._data.database.run(guard(sql, self.catalog, MAX_ROWS))
        except SqlRejected as rejection:
            return QueryFailed("error", rejection.message)
        if isinstance(outcome, QueryFailed) and outcome.reason == "unavailable":
            raise DatabaseUnavailable(outcome.message)
        return outcome


def _rounded(value: object) -> object:
    """Sums of the same amounts in another order differ in their last bits."""
    return float(f"{value:.{DIGITS_COMPARED}g}") if isinstance(value, float | int) else value
