"""The one door to understanding: question → evidence → plan → SQL, or the reason why not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from sqlglot import exp

from backend.database.catalog import Catalog, Example, Table
from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.language.pt.period_reader import PeriodReader
from backend.language.pt.periods import Period
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.check import check
from backend.understanding.check.violation import Violation
from backend.understanding.conversation import gaps, intent
from backend.understanding.conversation.clarifying import choices_between, chosen, either
from backend.understanding.conversation.memory import Choice, Memory, from_json, to_json
from backend.understanding.conversation.phrasing import as_question
from backend.understanding.conversation.referents import listed_rows, referents_of
from backend.understanding.evidence import Evidence, Link, Unknown
from backend.understanding.grounding import Grounder
from backend.understanding.grounding.live import LookUp, found_live, registers_near
from backend.understanding.grounding.values import ValueIndex
from backend.understanding.menu import Menu, menu_for
from backend.understanding.menu.picks import plan_from
from backend.understanding.plan import Plan, Unplannable
from backend.understanding.planner import Planner
from backend.understanding.reading import Ambiguous, Intent, NotHeld, Planned, Reading, UnknownName
from backend.understanding.sql import examples
from backend.understanding.sql.compiler import compile_plan
from backend.understanding.sql.discretion import may_show
from backend.understanding.sql.verified import Verified, adapted, as_of, signature

KEPT_QUESTIONS, KEPT_IN_A_SCOPE = 256, 2
MOST_CHILDREN = 6
NO_FORECASTS = "Não faço previsões: só respondo com o que já está registrado no banco de dados."


class Interpreter:
    """Holds the indexes of one catalog. Safe to share between threads."""

    def __init__(self, catalog: Catalog, base: "Interpreter | None" = None) -> None:
        """Given the interpreter of the catalog's base, it indexes only the tables in which they differ."""
        self.schema: Schema = Schema(catalog, base.schema if base else None)
        self._amounts: Amounts = Amounts(self.schema, base._amounts if base else None)
        self._grounder: Grounder = Grounder(self.schema, self._amounts, base._grounder if base else None)
        # People ask the same questions over and over. A row scope is one caller's, and there may be hundreds.
        kept = KEPT_IN_A_SCOPE if base else KEPT_QUESTIONS
        self._evidence = lru_cache(maxsize=kept)(self._ground_in_the_index)
        self._plans = lru_cache(maxsize=4 * kept)(Planner(self.schema, self._amounts).plans)
        self._approved = lru_cache(maxsize=5_000)(self._ground_in_the_index)

    def read(
        self,
        question: str,
        *,
        today: date,
        memory: dict[str, Any],
        verified: Sequence[Verified] = (),
        look_up: LookUp | None = None,
        correcting: bool = False,
    ) -> Reading:
        """`look_up` searches a column for a name that the index lacks; `correcting` marks feedback."""
        known = from_json(memory, self.schema.catalog)
        choice = chosen(question, known.choices)
        question = choice.question if choice else question
        evidence = self._ground(question, today, known.period, look_up)
        reading = Reading(
            question,
            Intent.DATA,
            evidence,
            is_correction=bool(known.question) and (correcting or intent.corrects(evidence)),
            english=intent.is_english(evidence),
            chart=intent.chart_wish(evidence),
            unknown_words=tuple(dict.fromkeys(unknown.word for _, unknown in evidence.best.of(Unknown))),
        )
        if choice and choice.plan:
            verdict = Planned(compile_plan(choice.plan, self.schema))
            return replace(reading, verdict=verdict, plan=choice.plan, unknown_words=())
        if sql := self._verified_sql(evidence, verified, today):
            return replace(reading, verdict=Planned(sql, "verified"), unknown_words=())
        known = Memory() if intent.changes_the_subject(evidence) else known
        planned = self._planned(reading, known, continues=correcting or intent.continues(evidence))
        if intent.is_an_order(
            evidence, is_planned=planned is not None, is_sequel=bool(planned and planned.question != question)
        ):
            return replace(reading, intent=Intent.CHANGE)
        if gaps.asks_for_a_forecast(evidence, self.schema, today) and evidence.best.tables:
            return replace(reading, verdict=NotHeld(NO_FORECASTS))
        return planned or self._unplanned(reading, known, correcting)

    def remember(
        self, reading: Reading, memory: dict[str, Any], tree: exp.Query | None, rows: Rows | None
    ) -> dict[str, Any]:
        """The memory after this turn. Small talk between two questions leaves it as it was."""
        known = replace(from_json(memory, self.schema.catalog), choices=reading.choices)
        if tree is None:
            # A sequel to an unanswered question must not be taken for a sequel to the one before it.
            was_about_data = reading.intent == Intent.DATA or reading.needs_history or reading.verdict
            awaits_a_name = isinstance(reading.verdict, UnknownName) and reading.choices
            return to_json(
                Memory(reading.question, choices=reading.choices)
                if was_about_data and not awaits_a_name
                else known
            )
        listed = listed_rows(tree, rows, self.schema) if rows else None
        referents = referents_of(reading.plan, listed, known.referents, self.schema)
        return to_json(Memory(reading.question, reading.plan, referents, listed))

    def check(self, reading: Reading, tree: exp.Query) -> list[Violation]:
        return check(tree, reading.evidence, self.schema, english=reading.english)

    def menu(self, reading: Reading) -> Menu | None:
        """None when the question asks for more than one plan can say."""
        is_comparable = self.schema.is_portuguese and not reading.english
        if is_comparable and reading.plan is None:
            return None  # The planner read the same words, and had its reasons.
        with suppress(Unplannable):
            tables = self.relevant_tables(reading)
            return menu_for(reading.evidence, self.schema, tables, is_comparable=is_comparable)
        return None

    def picked_sql(self, menu: Menu, reply: str) -> str | None:
        with suppress(Unplannable):
            return compile_plan(plan_from(reply, menu, self.schema), self.schema)
        return None

    def relevant_tables(self, reading: Reading) -> list[Table]:
        """Those named, those that join them, their neighbours, then the rest, the best connected first.

        Of a large database, only a few of the tables that point to them, and none of the rest.
        """
        keys, catalog = self.schema.keys, self.schema.catalog
        named = list(reading.evidence.tables)
        fact = keys.meeting(reading.evidence.best.tables) if named else None
        joining = [step.child for table in named if fact for step in keys.route(fact, table) or ()]
        parents = [relation.parent for table in named for relation in keys.parents(table)]
        children = [relation.child for table in named for relation in keys.children(table)]
        rest = keys.by_connections(table.name for table in catalog.tables)
        if self.schema.is_large and named:
            children, rest = keys.by_connections(dict.fromkeys(children))[:MOST_CHILDREN], []
        return [catalog[name] for name in dict.fromkeys([*named, *joining, *parents, *children, *rest])]

    def hints(self, reading: Reading) -> list[str]:
        return reading.evidence.hints(with_tables=not (self.schema.is_portuguese or reading.english))

    def examples(
        self, reading: Reading, verified: Sequence[Verified], limit: int, *, made_up: bool = True
    ) -> list[Example]:
        given = [*(Example(query.question, query.sql) for query in verified), *self.schema.catalog.examples]
        tables = [table.name for table in self.relevant_tables(reading)[:3]]
        alike = examples.most_alike(reading.question, given)
        shown = (example for example in alike if may_show(example.sql, self.schema, reading.evidence))
        return list(islice(chain(shown, examples.generated(tables, self.schema) if made_up else ()), limit))

    def _ground(self, question: str, today: date, last: Period | None, look_up: LookUp | None) -> Evidence:
        evidence = self._evidence(question, today, last)
        words = self._grounder.unindexed_words(evidence)
        if not (look_up and words) or intent.asks_about_rules(evidence):
            return evidence
        if found := list(found_live(evidence, words, self.schema, look_up)):
            return self._grounder.ground(question, PeriodReader(today, last), ValueIndex(self.schema, found))
        return evidence

    def _ground_in_the_index(self, question: str, today: date, last: Period | None = None) -> Evidence:
        return self._grounder.ground(question, PeriodReader(today, last))

    def _verified_sql(self, evidence: Evidence, verified: Sequence[Verified], today: date) -> str | None:
        paths = [(signature(path), path) for path in evidence.near(costs.TIE) if path.mentions]
        for query in verified if paths else ():
            approved = self._approved(query.question, query.asked_on)
            wanted = signature(approved.best)
            fitting = (path for own, path in paths if own == wanted)
            queries = {adapted(query.sql, approved, path, self.schema.catalog) for path in fitting}
            if len(queries) == 1 and (sql := queries.pop()) and may_show(sql, self.schema, evidence):
                return sql if approved.best.has(Period) else as_of(sql, query.asked_on, today)
        return None

    def _planned(self, reading: Reading, memory: Memory, *, continues: bool) -> Reading | None:
        evidence = reading.evidence
        if reading.english or intent.asks_about_rules(evidence) or not evidence.best.mentions:
            return None
        candidates = self._plans(evidence, memory, continues=continues)
        if not candidates:
            return None
        plans = [candidate.plan for candidate in candidates]
        # Plans that differ only in the further columns that they show are one reading.
        if len({replace(plan, fields=plan.fields[:1]) for plan in plans}) > 1:
            return self._ambiguous(reading, plans)
        best = candidates[0]
        question = as_question(best.plan, self.schema) if best.leans_on_history else reading.question
        is_vague = not best.plan.filters and intent.is_vague(evidence)
        verdict = Planned(best.sql, warnings=best.warnings, is_vague=is_vague)
        return replace(reading, question=question, verdict=verdict, plan=best.plan)

    def _ambiguous(self, reading: Reading, plans: list[Plan]) -> Reading | None:
        """None when two of the options would read the same."""
        message, choices = choices_between(plans, self.schema)
        options = tuple(choice.question for choice in choices)
        if len(set(options)) < len(options):
            return None
        return replace(reading, verdict=Ambiguous(message, options), choices=choices)

    def _unplanned(self, reading: Reading, memory: Memory, correcting: bool) -> Reading:
        evidence = reading.evidence
        is_legible = self.schema.is_portuguese and not reading.english
        things = gaps.missing_things(evidence, self.schema) if is_legible else []
        kind, is_a_question = (
            intent.intent_of(evidence, names_a_thing=bool(things), is_legible=self.schema.is_portuguese),
            intent.is_a_question(evidence),
        )
        if things and (kind == Intent.DATA or (kind == Intent.UNCLEAR and is_a_question)):
            return replace(reading, intent=kind, verdict=NotHeld(gaps.not_held_message(things, self.schema)))
        leans = correcting or intent.leans_on_history(evidence)
        is_sequel = leans and bool(memory.question) and kind != Intent.SMALL_TALK
        reading = replace(reading, intent=kind, needs_history=is_sequel)
        if reading.english or kind == Intent.RULES or not is_a_question:
            return reading
        is_about_data = evidence.best.tables or evidence.best.has(Link) or is_sequel
        name = next(gaps.unknown_names(evidence), None)
        return self._unknown_name(reading, name) if name and is_about_data else reading

    def _unknown_name(self, reading: Reading, span: gaps.NameSpan) -> Reading:
        evidence = reading.evidence
        said = evidence.said(span)
        words = [token.plain for token in evidence.tokens[span.start : span.end]]
        near = self._grounder.values.nearest(words, span.tables or registers_near(evidence, self.schema))
        if not (near or self.schema.is_portuguese):
            return reading  # it may be stored in another language, which a model can translate to
        choices = tuple(Choice(reading.question.replace(said, name, 1), name) for name in near)
        advice = f"Você quis dizer {either(near)}?" if near else "Pode conferir o nome?"
        options = tuple(choice.question for choice in choices)
        verdict = UnknownName(f"Não encontrei “{said}” nos dados. {advice}", options)
        return replace(reading, intent=Intent.DATA, verdict=verdict, choices=choices, needs_history=False)
