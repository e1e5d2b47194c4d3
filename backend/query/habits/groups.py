"""A breakdown has every group: the rows with no parent, and each of two things of one name or code."""

from collections.abc import Sequence
from dataclasses import replace

from backend.database.catalog import Column
from backend.database.outcomes import Rows
from backend.language.pt.morphology import fold
from backend.query import model as q
from backend.query.grain import sources_of
from backend.query.habits.setting import Setting, Unsettled, own, with_filters, with_group, with_own
from backend.query.parts import (
    bare,
    conditions_of,
    find,
    measures_of,
    tables_in,
)
from backend.query.words.portuguese import listed

_RIVAL_SHARE = 0.1  # fewer rows than this in another state are slips of typing


def with_orphans(query: q.Query, setting: Setting) -> q.Query:
    """So that a breakdown adds up to its total. Nobody wins a ranking for having no name."""
    if (
        not (setting.is_outermost and measures_of(query))
        or query.limit
        or query.having
        or _picks_groups(query)
    ):
        return query
    totals: list[q.Agg | q.Count] = [*own(q.Agg, query), *own(q.Count, query)]
    parts = (test for share in own(q.Share, query) for test in share.part)
    split_by = tables_in(*query.groups, *parts, *(test for total in totals for test in total.where))
    needed = tables_in(*conditions_of(query), *(t.operand for t in totals if isinstance(t, q.Agg)))
    optional: set[q.Source] = set()
    for join in query.joins:
        if join.key and not (join.alias or join.on):
            above = setting.schema.keys.ancestors(join.key.parent)
            only_splits = not set(above).isdisjoint(split_by) and set(above).isdisjoint(needed)
            if only_splits and (join.side or join.key.child in optional or _has_orphans(join, setting)):
                optional.add(join.source)
    joins = (
        replace(join, side="LEFT") if join.source in optional and not join.side else join
        for join in query.joins
    )
    return replace(query, joins=tuple(joins))


def _picks_groups(query: q.Query) -> bool:
    stage = query.stage
    return isinstance(stage, q.Averaged) or (isinstance(stage, q.Versus) and bool(stage.way))


def _has_orphans(join: q.Join, setting: Setting) -> bool:
    """The planner's SQL may as well allow for them. A model's is changed only if there are some."""
    assert join.key
    child, parent = join.key.pairs[0]
    if setting.is_planned or child.profile.has_nulls:
        return True
    missing = (q.Filled(parent, negated=True),)
    parents = (replace(join, side="LEFT", child=""),)
    return isinstance(setting.run(q.Query(child.table, (q.Lit(1),), missing, joins=parents, limit=1)), Rows)


def by_town_and_state(query: q.Query, setting: Setting) -> q.Query:
    for table in setting.tables(query):
        for town, state in ((table.column(town), table.column(state)) for town, state in table.habits.towns):
            if town and state and state not in own(Column, query):
                query = _with_the_state(query, town, state, setting)
    return query


def _with_the_state(query: q.Query, town: Column, state: Column, setting: Setting) -> q.Query:
    for test in query.filters if setting.is_outermost else ():
        if isinstance(test, q.Match) and test.column == town and not test.negated:
            _ask_which_state(test, state, setting)
    if town in map(bare, query.groups or (query.shown if query.distinct else ())):
        steps = (step for outer in find(q.Query, setting.query) for step in sources_of(outer).values())
        may_widen = setting.is_outermost or query in steps
        return with_group(query, state, setting.schema) if may_widen else query
    return _counted_together(query, town, [town, state])


def by_whole_keys(query: q.Query, setting: Setting) -> q.Query:
    """Where a client's key is branch and code, two clients may share a code."""
    keys = setting.schema.keys.parents(query.root) if query.root else ()
    for key in (key for key in keys if key.parent == setting.asked.counted and key.pairs[1:]):
        columns = [child for child, _ in key.pairs]
        for column in columns:
            query = _counted_together(query, column, columns)
    return query


def _counted_together(query: q.Query, column: Column, columns: Sequence[Column]) -> q.Query:
    whole: q.Expr = columns[0]
    for other in columns[1:]:
        whole = q.Opaque(q.JOINED, (q.Opaque(q.JOINED, (whole, q.Lit("/"))), other))
    counted = q.Agg("count", column, distinct=True)
    return with_own(query, lambda part: replace(counted, operand=whole) if part == counted else part)


def _ask_which_state(test: q.Match[q.Expr], state: Column, setting: Setting) -> None:
    outcome = setting.run(q.Query(state.table, (state, q.Count()), (test, q.Filled(state)), (state,)))
    counts = {str(row[0]): int(str(row[1])) for row in outcome.rows} if isinstance(outcome, Rows) else {}
    states = [name for name, count in counts.items() if count >= _RIVAL_SHARE * sum(counts.values())]
    if states[1:] and len({fold(str(value)).strip() for value in test.values}) == 1:
        options = {
            name: with_filters(setting.query, [q.Match(state, (name,))], setting.schema) for name in states
        }
        message = f"Há {test.values[0]} em mais de um estado: {listed(states)}. Qual você quer?"
        raise Unsettled(message, options)
