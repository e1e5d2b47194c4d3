"""Decides which date column a period or a series is about."""

from backend.datasource.catalog import Column
from backend.understanding.evidence import GrainRef
from backend.understanding.language.concepts import KINDS
from backend.understanding.language.morphology import looks_like_verb
from backend.understanding.language.periods import Period
from backend.understanding.plan import During, Unplannable
from backend.understanding.planner.sentence import Filter, Item, Sentence
from backend.understanding.schema import Grain

UNNAMED_DATE = 0.3
_ANNOUNCING = frozenset({"pela", "pelo", "considerando", "usando", "usa", "use", "base"})
_FINENESS: dict[Grain | None, int] = {None: 0, "year": 1, "month": 2, "day": 3}


def bind_periods(sentence: Sentence) -> None:
    """Gives each period the date that the question names for it. The rest wait for `default_date`."""
    _join_years(sentence)
    for item, period in sentence.of(Period):
        binder = _binder(sentence, item)
        if binder and binder.column:
            sentence.dates.append(binder.column)
            # "Não pagou em 2024" negates from the verb on, so the filter stands where the verb did.
            kept, dropped = (binder, item) if binder.is_verb else (item, binder)
            kept.meaning = Filter(during(sentence, binder.column, period))
            sentence.take(dropped)


def bind_remaining_periods(sentence: Sentence) -> None:
    for item, period in sentence.of(Period):
        item.meaning = Filter(during(sentence, default_date(sentence), period))


def during(sentence: Sentence, column: Column, period: Period) -> During:
    days = [day for day in (period.start, period.end) if day]
    needed: Grain = "year" if period.whole_years else "month" if all(day.day == 1 for day in days) else "day"
    require_grain(sentence, column, needed)
    return During(column, period)


def require_grain(sentence: Sentence, column: Column, grain: Grain) -> None:
    if _FINENESS[sentence.schema.grain(column)] < _FINENESS[grain]:
        raise Unplannable


def named_date(sentence: Sentence) -> Column | None:
    """Takes a date column that is still unused, or else the one that a period was given."""
    for item in sentence.items:
        if item.column and sentence.schema.grain(item.column):
            sentence.take(item)
            return item.column
    return sentence.dates[0] if sentence.dates else None


def default_date(sentence: Sentence, table: str | None = None) -> Column:
    """The date of what happened: of the table where the question's tables meet, or of its header."""
    schema = sentence.schema
    start = table or sentence.fact(sentence.tables)
    sentence.cost += UNNAMED_DATE
    for name in schema.keys.ancestors(start):
        dates = schema.default_dates(name)
        if dates and (name == table or _tells_when(sentence, name, dates[0], is_start=name == start)):
            return sentence.choose(dates)
    raise Unplannable


def _tells_when(sentence: Sentence, table: str, date: Column, *, is_start: bool) -> bool:
    """A hiring date does not say in which year a salary was paid."""
    schema = sentence.schema
    if sentence.amounts.is_event(table):
        return True
    if not is_start and schema.is_named(table) and schema.concepts(date) & KINDS["joining"]:
        return False
    asks_for_new = any(link & schema.concepts(date) for link in sentence.links)
    is_joining = schema.is_people(table) or schema.concepts(date) & KINDS["joining"]
    return bool(asks_for_new or schema.catalog[table].default_date or not is_joining)


def _binder(sentence: Sentence, period: Item) -> Item | None:
    def is_date(item: Item) -> bool:
        return bool(item.column and sentence.schema.grain(item.column))

    for item in sentence.preceding(period):
        if isinstance(item.meaning, Period) or sentence.clause(item) != sentence.clause(period):
            break
        if is_date(item) and not _is_asked_for(sentence, item, period):
            return None if _has_own_verb(sentence, item, period) else item
    is_fronted = all(item.cue for item in sentence.preceding(period))
    for item in filter(is_date, sentence.items):
        announced = {
            token.word for token in sentence.tokens[max(0, item.start - 2) : item.start]
        } & _ANNOUNCING
        if (announced and not item.is_verb) or (item.is_verb and is_fronted and item.start > period.start):
            return item
    return None


def _is_asked_for(sentence: Sentence, item: Item, period: Item) -> bool:
    """In "a data de entrega dos pedidos de março" the date is the answer, not the filter."""
    between = [other for other in sentence.following(item) if other in sentence.preceding(period)]
    opens = all(other.cue in ("which", "is") for other in sentence.preceding(item))
    return opens and not item.is_verb and any(other.table for other in between)


def _has_own_verb(sentence: Sentence, binder: Item, period: Item) -> bool:
    """In "pedidos entregues que foram feitos em maio" the period belongs to "feitos"."""
    words = sentence.between(binder, period)
    return binder.is_verb and any(
        word.startswith("feit") or (looks_like_verb(word) and word.endswith(("dos", "das"))) for word in words
    )


def _join_years(sentence: Sentence) -> None:
    """ "Por ano, em 2023 e 2024" is one stretch. Without the breakdown it may ask for a comparison."""
    periods = list(sentence.of(Period))
    if len(periods) == 2:
        (first, earlier), (second, later) = periods
        joint = sentence.after(first, ())
        is_one_stretch = joint and (joint.cue == "or" or (joint.cue == "and" and any(sentence.of(GrainRef))))
        if is_one_stretch and joint and sentence.after(joint, ()) is second and earlier.end == later.start:
            sentence.merge(Period(earlier.start, later.end), first, joint, second)
