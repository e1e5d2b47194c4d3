"""The last step of every plan: chooses the root, places the filters, and fails if a word is left over."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema.joins import Route, key_of
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.language.pt.units import MONEY, UNIT_BY_NAME
from backend.understanding import costs
from backend.understanding.grounding.grammar import links_of
from backend.understanding.plan import (
    Aggregate,
    Bucket,
    Condition,
    Count,
    Defined,
    During,
    Exists,
    Field,
    Filled,
    Match,
    Measure,
    Plan,
    Unplannable,
    columns_of,
    flattened,
    tables_in,
)
from backend.understanding.planner.filters import place_filters
from backend.understanding.planner.sentence import Sentence

CHART_CUES = ("chart", "bar_chart", "line_chart", "pie_chart")
# These ask for nothing that the rest of the sentence does not.
_IDLE_CUES = ("is", "has", "and", "which", "only", "overall", "name", "among", "how_much", "who", *CHART_CUES)


def finish(sentence: Sentence, plan: Plan) -> Plan:
    """Takes a plan that has no root and no filters yet. Raises Unplannable."""
    plan = _rooted(sentence, plan)
    _require_a_person(sentence, plan)
    sentence.take(*filter(sentence.is_plural, sentence.cues("distinct")))
    sentence.take_cues(*_IDLE_CUES)
    if sentence.items or not all(link & _concepts_touched(sentence, plan) for link in sentence.links):
        raise Unplannable
    return plan


def _rooted(sentence: Sentence, plan: Plan) -> Plan:
    measures = plan.all_measures
    sort_keys = [plan.order.key] if plan.order else []
    shown = tables_in(*plan.fields, *measures, *sort_keys)
    root = sentence.fact([*shown, plan.subject] if plan.subject else shown)
    if any(measure.table != root and not _survives_repeats(measure) for measure in measures):
        raise Unplannable
    filters = place_filters(sentence, root, shown)
    about = {measure.table for measure in measures} or {plan.subject or root}
    if about != {root}:
        sentence.cost += costs.THROUGH_A_BRIDGE
    _choose_roles(sentence, root, tables_in(*plan.fields, *measures, *filters), filters)
    joins = sum(sentence.schema.keys.hops(root, table) for table in tables_in(*plan.fields, *filters))
    sentence.cost += costs.EACH_JOIN * joins
    filled = (
        Filled(column, allows_zero=True)
        for column in must_be_filled(plan)
        if not _is_constrained(column, filters)
    )
    return replace(plan, root=root, filters=(*filters, *filled), via=tuple(sentence.via))


def _survives_repeats(measure: Measure) -> bool:
    """Joined to its lines, a header appears once for each. Counts can drop the repeats; sums cannot."""
    return (
        measure.function in ("min", "max") if isinstance(measure, Aggregate) else isinstance(measure, Count)
    )


def _choose_roles(sentence: Sentence, root: str, tables: list[str], filters: tuple[Condition, ...]) -> None:
    """Where two keys lead to one table, a verb such as "vendeu" may tell which; otherwise the user must."""
    journeys = [(root, table) for table in tables]
    for found in filters:
        if isinstance(found, Exists):
            journeys += [(found.table, table) for table in (found.anchor, *tables_in(*found.conditions))]
    keys = sentence.schema.keys
    for child, parent in journeys:
        if keys.route(child, parent, sentence.via) is None:
            routes = keys.routes(child, parent)
            sentence.via += sentence.choose(
                [route for route in routes if _is_told(sentence, route)] or routes
            )


def _is_told(sentence: Sentence, route: Route) -> bool:
    schema, last = sentence.schema, route[-1]
    role = schema.concepts(key_of(last)) - schema.concepts(last.parent)
    return any(links_of(token.word) & role for token in sentence.tokens)


def must_be_filled(plan: Plan) -> list[Column]:
    """An empty value is no winner of a ranking, no month of a series and no item of a list."""
    keys: list[Field | Measure] = []
    if plan.limit and plan.order:
        keys += [*plan.fields[:1], plan.order.key]
    elif plan.distinct:
        keys += plan.fields
    keys += [field for field in plan.fields if isinstance(field, Bucket)]
    columns = dict.fromkeys(column for key in keys if isinstance(key, Field) for column in columns_of(key))
    return [column for column in columns if column.profile.has_nulls or column.profile.has_blanks]


def _is_constrained(column: Column, filters: tuple[Condition, ...]) -> bool:
    return any(isinstance(found, Match | During | Filled) and found.column == column for found in filters)


def _require_a_person(sentence: Sentence, plan: Plan) -> None:
    """A "quem" is answered with people, unless it only introduces a noun: "quem são os..."."""
    cues = sentence.cues("who")
    subjects = (who for who in cues if sentence.word_before(who) not in word_classes.BEFORE_A_RELATED_PERSON)
    introduces = any(sentence.cue_after(who, "is") for who in subjects)
    if not cues or (introduces and plan.subject in sentence.named_tables):
        return
    about = sentence.schema.concepts(plan.subject or plan.root)
    if plan.fields and isinstance(plan.fields[0], Column):
        about |= sentence.schema.concepts(plan.fields[0])
    if not (about & KINDS["people"] or sentence.schema.is_people(plan.subject or plan.root)):
        raise Unplannable


def _concepts_touched(sentence: Sentence, plan: Plan) -> set[str]:
    """Everything that a word such as "mora" or "em quilos" could be about."""
    schema = sentence.schema
    inner = [condition for subquery in plan.subqueries for condition in subquery.conditions]
    parts = [*plan.fields, *plan.measures, *flattened(plan.filters), *inner]
    columns = [column for part in parts for column in columns_of(part)]
    tables = [*plan.row_tables, *tables_in(*parts)]
    touched = set[str]().union(*map(schema.concepts, columns), *map(schema.concepts, tables))
    if any(map(sentence.amounts.is_event, tables)):
        touched.add("evento")
    if any(schema.is_people(table) and schema.head(table) != "cliente" for table in tables):
        touched.add("equipe")
    units = set(filter(None, map(schema.unit, columns)))
    if any(isinstance(measure, Defined) for measure in plan.measures):
        units.add(MONEY)
    prices = (column for column in columns if schema.unit(column) == MONEY)
    named = (UNIT_BY_NAME.get(word.stored) for column in prices for word in schema.words(column))
    touched |= {f"per {unit.symbol}" for unit in named if unit}
    return touched | {unit.symbol for unit in units} | {unit.dimension for unit in units}
