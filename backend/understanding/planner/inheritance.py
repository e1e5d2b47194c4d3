"""Carries the filters of the last question into this one."""

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS
from backend.language.pt.periods import Period
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import TableRef
from backend.understanding.grounding.grammar import CORRECTIONS
from backend.understanding.plan import (
    Condition,
    Count,
    During,
    Exists,
    Filled,
    Match,
    Plan,
    Share,
    Unplannable,
    columns_of,
)
from backend.understanding.planner.dates import default_date, during
from backend.understanding.planner.items import Absence, Filter, Threshold
from backend.understanding.planner.sentence import Sentence


def inherit_filters(sentence: Sentence, plan: Plan, memory: Memory) -> None:
    """All but those that the new question replaces."""
    replaced = _replaced_columns(sentence, memory)
    sentence.mention(plan.root)
    sentence.via = sentence.via or list(plan.via)
    for condition in plan.filters:
        if not isinstance(condition, Exists):
            _inherit(sentence, condition, replaced)
            continue
        if condition.negated:
            sentence.append(Absence(condition.table, condition.at_least))
        else:
            sentence.append(TableRef(condition.table, verb=True))
        for inner in condition.conditions:
            _inherit(sentence, inner, replaced)


def inherit_rows(sentence: Sentence, plan: Plan, memory: Memory) -> None:
    """The filters, and also the cut that a ranking or a bound on groups made."""
    inherit_filters(sentence, plan, memory)
    if any(isinstance(measure, Share) for measure in plan.measures):
        raise Unplannable  # "dessas" may be the part or the whole
    if plan.limit or plan.having:
        if memory.listed is None:
            raise Unplannable
        sentence.append(Filter(memory.listed, inherited=True))


def subject_of(plan: Plan) -> str:
    """The table that "eles" stands for after this plan."""
    is_list = not plan.measures or (plan.limit or 0) > 1 or plan.having
    if plan.subject and is_list:
        return plan.subject
    return next((measure.table for measure in plan.measures if isinstance(measure, Count)), plan.root)


def _replaced_columns(sentence: Sentence, memory: Memory) -> set[Column]:
    own = {column for _, found in sentence.of(Filter) for column in columns_of(found.condition)}
    own |= {bound.target for _, bound in sentence.of(Threshold) if isinstance(bound.target, Column)}
    return own | {
        referent.match.column for referent in memory.referents if own.intersection(referent.found_by)
    }


def _inherit(sentence: Sentence, condition: Condition, replaced: set[Column]) -> None:
    if isinstance(condition, During):
        if all(item.is_inherited for item, _ in sentence.conditions(During)):
            sentence.append(Filter(_redated(sentence, condition, replaced), inherited=True))
    elif replaced.intersection(columns_of(condition)) or _is_renamed(sentence.schema, condition, replaced):
        sentence.cost += costs.REPLACES_A_FILTER
    elif not (_has_a_date(condition) and _changes_status(sentence, replaced)):
        sentence.append(Filter(condition, inherited=True))


def _is_renamed(schema: Schema, condition: Condition, replaced: set[Column]) -> bool:
    """A row picked by its name gives way to one picked by its code; a city, to a state."""
    if not isinstance(condition, Match):
        return False
    old = condition.column
    if schema.names_people(old) and any(
        schema.names_people(new) and new.table != old.table for new in replaced
    ):
        raise Unplannable  # the second person may replace the first, or join them
    siblings = (new for new in replaced if new.table == old.table)
    return any(
        (schema.names_rows(old) and schema.names_rows(new)) or _are_places(schema, old, new)
        for new in siblings
    )


def _are_places(schema: Schema, *columns: Column) -> bool:
    """Of one address: the city of origin and the state of destination are not."""
    concepts = [schema.concepts(column) for column in columns]
    qualifiers = {about - KINDS["place"] - KINDS["generic"] for about in concepts}
    return all(about & KINDS["place"] for about in concepts) and len(qualifiers) == 1


def _has_a_date(condition: Condition) -> bool:
    return isinstance(condition, Filled) and condition.column.is_date


def _changes_status(sentence: Sentence, columns: set[Column]) -> bool:
    return any(map(sentence.schema.is_status, columns))


def _corrected(old: Period, new: Period) -> Period:
    """After a question about March, "errei, é 2019" changes only the year."""
    if not (old.start and old.end and new.start and new.end) or old.whole_years:
        return new
    is_one_year = new.whole_years and new.end.year - new.start.year == 1
    years = new.start.year - old.start.year
    return old.shifted(12 * years) if is_one_year and years else new


def _redated(sentence: Sentence, previous: During, replaced: set[Column]) -> During:
    """A new period keeps the date column. A new status cannot keep the closing date of another."""
    column, period = previous.column, previous.period
    if _changes_status(sentence, replaced) and column.profile.has_nulls:
        column = default_date(sentence, column.table)
    for item, new in list(sentence.of(Period))[:1]:
        sentence.take(item)
        period = _corrected(period, new) if CORRECTIONS.occurs_in([t.word for t in sentence.tokens]) else new
    sentence.dates.append(column)
    return during(sentence, column, period)
