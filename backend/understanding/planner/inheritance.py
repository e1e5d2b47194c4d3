"""Carries the filters of the last query into this one."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period, months_from
from backend.query import edit
from backend.query import model as q
from backend.query.joins import keys_of
from backend.query.parts import (
    columns_of,
    find,
    flattened,
    is_aggregate,
    is_count,
    is_plain,
    measures_of,
    table_of,
    walk,
)
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.grounding.grammar import CORRECTIONS
from backend.understanding.meanings import GrainRef, TableRef
from backend.understanding.planner.dates import default_date, during
from backend.understanding.planner.finishing import must_be_filled
from backend.understanding.planner.items import Absence, Item, Restriction, Threshold
from backend.understanding.planner.rankings import DATE_CUES
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_ANY_TIME = (*DATE_CUES, "overall")


def editable(query: q.Query | None) -> q.Query | None:
    """In the planner's own form, if changing one of its filters leaves no other part of it behind."""
    step = query and query.source
    if query and isinstance(step, q.Query) and query == q.Query(step, (q.Count(),), alias=query.alias):
        query = step if step.having else None
    if not (query and is_plain(query)) or query.offset:
        return None
    figures = (*query.shown, *query.having, *query.order)
    # A named filter's Has comes sealed in an AllOf, and is carried over whole.
    unsealed = (f for f in query.filters if not (isinstance(f, q.AllOf) and len(f.filters) == 1))
    inside = (each for f in unsealed for each in (f.rows.filters if isinstance(f, q.Has) else [f]))
    narrowed = (part for part in walk(*figures) if isinstance(part, q.Count | q.Agg) and part.where)
    if any(find(q.Query, *figures, *inside)) or any(find(q.Window, *figures)) or any(narrowed):
        return None
    order = tuple(criterion for criterion in query.order if not criterion.settles)
    ranked_by = (criterion.key for criterion in order if is_aggregate(criterion.key))
    return replace(query, shown=tuple(dict.fromkeys((*query.shown, *ranked_by))), order=order, names=())


def inherit_filters(sentence: Sentence, last: q.Query, memory: Memory) -> None:
    """All but those that the new question replaces, or breaks down by."""
    replaced, groups = _replaced_columns(sentence, memory), _groups_asked(sentence, last)
    sentence.mention(last.root)
    sentence.via = sentence.via or keys_of(last)
    for found in last.filters:
        if isinstance(found, q.Has):
            sentence.named_tables.add(table := found.rows.root)
            sentence.append(Absence(table, found.at_least) if found.negated else TableRef(table, verb=True))
        for condition in found.rows.filters if isinstance(found, q.Has) else [found]:
            if any(edit.splits(group, condition, sentence.schema) for group in groups):
                sentence.cost += costs.REPLACES_A_FILTER
            elif not _was_only_for_show(condition, last):
                _inherit(sentence, condition, replaced)


def inherit_rows(sentence: Sentence, last: q.Query, memory: Memory) -> None:
    """The filters, and also the cut that a ranking or a bound on groups made."""
    inherit_filters(sentence, last, memory)
    is_cut = bool(last.limit or last.having)
    if any(share.part for share in find(q.Share, *last.shown)) or (is_cut and memory.listed is None):
        raise Unplannable(Reason.FOLLOW_UP)  # "dessas" may be the part or the whole
    if memory.listed and is_cut:
        sentence.append(Restriction(memory.listed, inherited=True))


def inherit_period(sentence: Sentence, last: q.Query) -> None:
    """What is asked of "ele" is asked for the same period, if it is about the same events."""
    keys, about_events = sentence.schema.keys, filter(sentence.amounts.is_event, sentence.tables)
    tables = list(about_events)
    has_its_own = sentence.has(Period) or sentence.conditions(q.InPeriod) or sentence.cues(*_ANY_TIME)
    for found in () if has_its_own else flattened(last.filters):
        if isinstance(found, q.InPeriod) and any(keys.meeting([table, table_of(found)]) for table in tables):
            sentence.assume(Guess.SEQUEL)
            _inherit(sentence, found, set())


def subject_of(last: q.Query, schema: Schema) -> str:
    """The table that "eles" stands for after this query."""
    measures = measures_of(last)
    if (not measures or (last.limit or 0) > 1 or last.having) and (listed := row_subject(last, schema)):
        return listed
    return next((table_of(measure) for measure in measures if is_count(measure)), last.root)


def row_subject(query: q.Query, schema: Schema) -> str | None:
    """The table that each row of its result stands for."""
    if not query.groups:
        return None if query.distinct or measures_of(query) else query.root
    return next((column.table for column in columns_of(*query.groups) if schema.names_rows(column)), None)


def _groups_asked(sentence: Sentence, last: q.Query) -> list[q.Expr]:
    """Whatever a "por" or a superlative may be about."""
    groups: list[q.Expr] = []
    for item in sentence.items:
        is_a_series = isinstance(item.meaning, GrainRef) and item.meaning.series
        if not (is_a_series or sentence.cue_before(item, "by", "which")):
            continue
        if isinstance(item.meaning, GrainRef):
            groups += (q.Bucket(found.column, item.meaning.grain) for found in find(q.InPeriod, last))
        elif sentence.cue_before(item, "by"):
            column = sentence.schema.name_column(item.table) if item.table else item.attribute
            groups += [column] if column else []
    return groups


def _was_only_for_show(test: q.Filter, last: q.Query) -> bool:
    return isinstance(test, q.Filled) and not test.negated and test.column in must_be_filled(last)


def _replaced_columns(sentence: Sentence, memory: Memory) -> set[Column]:
    own = {column for _, found in sentence.of(Restriction) for column in columns_of(found.condition)}
    own |= {bound.target for _, bound in sentence.of(Threshold) if isinstance(bound.target, Column)}
    return own | {each.match.column for each in memory.referents if own.intersection(each.found_by)}


def _inherit(sentence: Sentence, condition: q.Filter, replaced: set[Column]) -> None:
    schema, columns = sentence.schema, columns_of(condition)
    if isinstance(condition, q.InPeriod) and isinstance(condition.column, Column):
        if all(item.is_inherited for item, _ in sentence.conditions(q.InPeriod)):
            redated = _redated(sentence, condition.column, condition.period, replaced)
            sentence.append(Restriction(redated, inherited=True))
    elif any(edit.gives_way(condition, column, schema) for column in replaced):
        sentence.cost += costs.REPLACES_A_FILTER * (1 if replaced.isdisjoint(columns) else 2)
    elif any(map(schema.names_people, columns)) and any(map(schema.names_people, replaced)):
        raise Unplannable(Reason.FOLLOW_UP)  # the second person may replace the first, or join them
    else:
        sentence.append(Restriction(condition, inherited=True))


def _redated(sentence: Sentence, column: Column, period: Period, replaced: set[Column]) -> q.InPeriod[Column]:
    """A new period keeps the date column. A new status cannot keep the closing date of another."""
    if any(map(sentence.schema.is_status, replaced)) and column.profile.has_nulls:
        column = default_date(sentence, column.table)
    for item, new in list(sentence.of(Period))[:1]:
        sentence.take(item)
        period = moved(sentence, item, period, new)
    sentence.dates.append(column)
    return during(sentence, column, period)


def moved(sentence: Sentence, item: Item, old: Period, new: Period) -> Period:
    """After a question about March, "e no ano passado?" and "errei, é 2019" change only the year."""
    if not (
        old.start and new.start and old.lies_within("year") and new == months_from(new.start.year, 1, 12)
    ):
        return new
    same_months = old.shifted(12 * (new.start.year - old.start.year))
    if old.whole_years or same_months == old:
        return new
    if CORRECTIONS.occurs_in([token.word for token in sentence.tokens]):
        return same_months
    is_relative = not sentence.tokens[item.end - 1].word.isdigit()
    return same_months if is_relative else sentence.choose([new, same_months])
