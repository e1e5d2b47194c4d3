"""The last step of every plan: chooses the root, places the filters, and fails if a word is left over."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema.joins import Route, key_of
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.language.pt.units import MONEY, UNIT_BY_NAME
from backend.query import model as q
from backend.query.joins import NoRoute, joined, settled
from backend.query.parts import (
    columns_of,
    fields_of,
    find,
    flattened,
    is_average,
    measures_of,
    own_parts,
    row_tables,
    table_of,
    tables_in,
    walk,
)
from backend.understanding import costs
from backend.understanding.grounding.grammar import links_of
from backend.understanding.planner.dates import in_whole_months, with_their_years
from backend.understanding.planner.filters import place_filters
from backend.understanding.planner.items import Field
from backend.understanding.planner.negations import filled
from backend.understanding.planner.quantities import with_the_firms_figures
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

CHART_CUES = ("chart", "bar_chart", "line_chart", "pie_chart")
# These ask for nothing that the rest of the sentence does not.
_IDLE_CUES = ("is", "has", "and", "which", "only", "overall", "name", "among", "how_much", "who", *CHART_CUES)


def finish(sentence: Sentence, plan: q.Query) -> q.Query:
    """Takes a plan that has no source and no filters yet. Raises Unplannable."""
    plan = _rooted(sentence, with_the_firms_figures(sentence, plan))
    plan = with_their_years(in_whole_months(sentence, plan))
    _require_a_person(sentence, plan)
    sentence.take(*filter(sentence.is_plural, sentence.cues("distinct")))
    sentence.take_cues(*_IDLE_CUES)
    says_each = any(token.word == "cada" for token in sentence.tokens)
    lacks_each = says_each and not (fields_of(plan) or any(map(is_average, walk(plan))))
    unlinked = (link for link in sentence.links if link.isdisjoint(_concepts_touched(sentence, plan)))
    if sentence.items or lacks_each or any(unlinked):
        raise Unplannable(Reason.UNUSED_WORD)
    return plan


def completed(sentence: Sentence, plan: q.Query) -> q.Query:
    """With its joins. A parent that the result is made of must be there."""
    if len({relation.parent for relation in sentence.via}) < len(set(sentence.via)):
        raise Unplannable(Reason.NO_JOIN)  # one table in two roles needs two joins
    kept = tables_in(*plan.groups) if plan.groups else [sentence.subject or plan.root]
    try:
        plan = settled(joined(plan, sentence.schema, sentence.via, kept), sentence.schema)
    except NoRoute:
        raise Unplannable(Reason.NO_JOIN) from None
    return q.Query(plan, (q.Count(),), alias="grupos") if sentence.counts_groups else plan


def subqueries(plan: q.Query) -> list[q.Has]:
    return [found for found in plan.filters if isinstance(found, q.Has)]


def _rooted(sentence: Sentence, plan: q.Query) -> q.Query:
    parts = own_parts(plan)
    totals = [part for part in walk(*parts, nested=False) if isinstance(part, q.Count | q.Agg | q.Defined)]
    shown = tables_in(*parts)
    root = sentence.fact([*shown, sentence.subject] if sentence.subject else shown)
    if any(sentence.fact(tables_in(t) or [root]) != root and not _survives_repeats(t) for t in totals):
        raise Unplannable(Reason.NO_JOIN)
    metrics = [total for total in totals if isinstance(total, q.Defined)]
    wheres, is_alone = {metric.where for metric in metrics}, set(totals) <= set(walk(*metrics))
    if len(wheres) > 1 or (any(wheres) and not is_alone):
        raise Unplannable(Reason.SECOND_STAGE)  # one metric's condition would narrow the other figures
    lists_values = plan.distinct or any(isinstance(total, q.Agg) and total.distinct for total in totals)
    if lists_values and any(item.negated for item in sentence.items):
        raise Unplannable(Reason.CONDITION)  # the values of some row that is not so, or of none that is
    filters = place_filters(sentence, root, shown)
    if ({table_of(total) for total in totals} or {sentence.subject or root}).isdisjoint([root]):
        sentence.assume(Guess.BRIDGE, root)
    _choose_roles(sentence, root, tables_in(*parts, *filters), filters)
    joins = sum(sentence.schema.keys.hops(root, table) for table in tables_in(*fields_of(plan), *filters))
    sentence.cost += costs.EACH_JOIN * joins
    needed = (column for column in must_be_filled(plan) if not _is_constrained(column, filters))
    filters += tuple(filled(column, sentence.schema, allows_zero=True) for column in needed)
    return replace(plan, source=root, filters=filters)


def _survives_repeats(total: q.Count | q.Agg | q.Defined) -> bool:
    """Joined to its lines, a header appears once for each. Counts can drop the repeats; sums cannot."""
    if isinstance(total, q.Agg):
        return total.distinct or total.function in ("min", "max")
    return isinstance(total, q.Count)


def _choose_roles(sentence: Sentence, root: str, tables: list[str], filters: tuple[q.Filter, ...]) -> None:
    """Where two keys lead to one table, a verb such as "vendeu" may tell which; otherwise the user must."""
    journeys = [(root, table) for table in tables]
    for found in find(q.Has, *filters, nested=False):
        if found.key is None:
            journeys += [(found.rows.root, end) for end in (found.anchor, *tables_in(*found.rows.filters))]
    keys = sentence.schema.keys
    for child, parent in journeys:
        if keys.route(child, parent, sentence.via) is None:
            routes = keys.routes(child, parent)
            told = [route for route in routes if _is_told(sentence, route)]
            sentence.via += sentence.choose(told or routes, Reason.NO_JOIN)


def _is_told(sentence: Sentence, route: Route) -> bool:
    schema, last = sentence.schema, route[-1]
    role = schema.concepts(key_of(last)) - schema.concepts(last.parent)
    return any(links_of(token.word) & role for token in sentence.tokens)


def must_be_filled(plan: q.Query) -> list[Column]:
    """An empty value is no winner of a ranking, no month of a series and no item of a list."""
    keys: list[q.Expr] = []
    if plan.limit and plan.sort:
        keys += [*fields_of(plan)[:1], plan.sort.key]
    elif plan.distinct:
        keys += fields_of(plan)
    keys += [field for field in fields_of(plan) if isinstance(field, q.Bucket)]
    columns = dict.fromkeys(column for key in keys if isinstance(key, Field) for column in columns_of(key))
    return [column for column in columns if column.profile.has_nulls or column.profile.has_blanks]


def _is_constrained(column: Column, filters: tuple[q.Filter, ...]) -> bool:
    return any(isinstance(f, q.Match | q.InPeriod | q.Filled) and f.column == column for f in filters)


def _require_a_person(sentence: Sentence, plan: q.Query) -> None:
    """A "quem" is answered with people, unless it only introduces a noun: "quem são os..."."""
    cues = sentence.cues("who")
    subjects = (who for who in cues if sentence.word_before(who) not in word_classes.BEFORE_A_RELATED_PERSON)
    introduces = any(sentence.cue_after(who, "is") for who in subjects)
    if not cues or (introduces and sentence.subject in sentence.named_tables):
        return
    about = sentence.schema.concepts(sentence.subject or plan.root)
    about = about.union(*map(sentence.schema.concepts, columns_of(*fields_of(plan)[:1])))
    is_someone = about & KINDS["people"] or sentence.schema.is_people(sentence.subject or plan.root)
    if not is_someone or all(column.is_number for column in columns_of(*fields_of(plan))):
        raise Unplannable(Reason.NO_SUBJECT)


def _concepts_touched(sentence: Sentence, plan: q.Query) -> set[str]:
    """Everything that a word such as "mora" or "em quilos" could be about."""
    schema = sentence.schema
    inner = [condition for subquery in subqueries(plan) for condition in subquery.rows.filters]
    parts = [*fields_of(plan), *measures_of(plan), *flattened(plan.filters), *inner]
    columns = [column for part in parts for column in columns_of(part)]
    tables = [*row_tables(plan), *tables_in(*parts)]
    touched = set[str]().union(*map(schema.concepts, columns), *map(schema.concepts, tables))
    if any(map(sentence.amounts.is_event, tables)):
        touched.add("evento")
    if any(schema.is_people(table) and schema.head(table) != "cliente" for table in tables):
        touched.add("equipe")
    units = set(filter(None, map(schema.unit, columns)))
    if any(isinstance(measure, q.Defined) for measure in measures_of(plan)):
        units.add(MONEY)
    prices = (column for column in columns if schema.unit(column) == MONEY)
    named = (UNIT_BY_NAME.get(word.stored) for column in prices for word in schema.words(column))
    touched |= {f"per {unit.symbol}" for unit in named if unit}
    return touched | {unit.symbol for unit in units} | {unit.dimension for unit in units}
