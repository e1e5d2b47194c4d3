"""Reads the time between two dates, and whether something happened by its deadline."""

from backend.database.catalog import Column, Kind
from backend.language.pt.concepts import concept
from backend.language.pt.periods import Period
from backend.query.calendar import time_between
from backend.query.model import Bucket, Compare, Expr, Operator
from backend.understanding.ledgers import DEADLINES, is_due_date, is_payday
from backend.understanding.meanings import Figure, GrainRef, Number, TableRef
from backend.understanding.planner.dates import date_of_the_status
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_RANKING = ("most", "least", "largest", "smallest")
_BOUNDS = ("above", "at_least", "below", "at_most")


def read_duration(sentence: Sentence) -> None:
    """Leaves a figure in the place of the words. One that the database stores is left to its column."""
    cues = sentence.cues("duration")
    if not cues or any(sentence.operand(item) for item in sentence.items):
        return
    words = {token.word for token in sentence.tokens}
    said = {token.word for cue in cues for token in sentence.tokens[cue.start : cue.end]}
    if "meses" in said or sentence.cues("sum", "overall"):
        raise Unplannable(Reason.NO_FIGURE)  # the usual time is an average, in days or hours
    if "media" in words - said and not sentence.cues("average"):
        raise Unplannable(Reason.MISREADING)  # it is no priority or size of that name
    is_bare = said == {"quantos", "dias"} and not sentence.cues("average", "after", "among", "at_most")
    if is_bare and (sentence.has(Period) or not any(item.is_verb for item in sentence.items)):
        sentence.assume(Guess.MEASURE)  # it may ask on how many days something happened
    start, end = _ends(sentence, is_a_delay="atraso" in said)
    is_promised = sentence.schema.concepts(end) & DEADLINES and not is_due_date(end, sentence.schema)
    if is_promised and DEADLINES.isdisjoint(map(concept, words - said)):
        raise Unplannable(Reason.MISREADING)  # the time that it takes ends when it happens
    if "horas" in words and Kind.DATE in (start.kind, end.kind):
        raise Unplannable(Reason.NO_DATE)
    span = time_between(start, end, sentence.schema.catalog.dialect, in_hours="horas" in said)
    sentence.take(*cues[1:], *sentence.cues("average"))
    for days in (item for item, _ in sentence.of(GrainRef) if sentence.word(item) == "dias"):
        sentence.take(sentence.cue_before(days, "count"), days)
    sentence.mention(start.table, end.table)
    if "atraso" in said:
        sentence.append(Restriction(_against(end, ">", start)))
    bound = next((item for item, number in sentence.of(Number) if number.unit), None)
    ranking = sentence.first(lambda item: item.cue in _RANKING)
    place = sentence.cue_before(bound, *_BOUNDS) if bound else None
    cues[0].meaning = Figure(span, None if place and "media" not in words else "avg")
    if anchor := place or ranking:  # "demora mais" ranks by it, as "mais demora" does
        sentence.take(cues[0])
        cues[0].start = cues[0].end = anchor.start if place else anchor.end
        sentence.items.insert(sentence.items.index(anchor) + (not place), cues[0])


def read_lateness(sentence: Sentence) -> None:
    """As in "entregues com atraso" and "pagos em dia"."""
    for cue in sentence.cues("late", "on_time"):
        deed = next((item for item in sentence.preceding(cue) if item.column and item.column.is_date), None)
        done = deed.column if deed else date_of_the_status(sentence)
        if done is None or _is_a_deadline(sentence, done):
            raise Unplannable(Reason.NO_DATE)
        cue.meaning = Restriction(
            _against(done, ">" if cue.cue == "late" else "<=", _deadline(sentence, done))
        )
        if deed and (sentence.cues("duration") or sentence.has(Period)):
            continue  # which are on that date too
        sentence.take(deed)
        if sentence.cues("share") and not deed:
            raise Unplannable(Reason.CONDITION)  # the status would be taken for the part
        if sentence.cues("share"):
            sentence.assume(Guess.MEASURE)  # of all the rows, or of those that it has happened to


def _ends(sentence: Sentence, *, is_a_delay: bool) -> tuple[Column, Column]:
    """The dates that the question names. With only one, the time runs from when its row began."""
    named = {item: date for item in sentence.items if (date := _moment(sentence, item))}
    dates = list(dict.fromkeys(named.values()))
    late = next((test for _, test in sentence.conditions(Compare) if test.operator == ">"), None)
    if not dates and (date := date_of_the_status(sentence)):
        dates = [date]
    if len(dates) == 1:
        start, end = (
            _deadline(sentence, dates[0]) if is_a_delay or late else _beginning(sentence, dates[0]),
            dates[0],
        )
    elif len(dates) == 2:
        start, end = _in_order(sentence, named)
    else:
        raise Unplannable(Reason.NO_DATE)
    for item in named:
        after = sentence.right_after(item)
        has_a_period = item.is_verb and after and isinstance(after.meaning, Period)
        sentence.take(sentence.before(item) if _opens_an_end(sentence.before(item)) else None)
        sentence.take(None if has_a_period or item.table else item)
    return start, end


def _opens_an_end(item: Item | None) -> bool:
    return bool(item and item.cue in ("after", "before", "at_most", "among", "and"))


def _moment(sentence: Sentence, item: Item) -> Column | None:
    """A date, or an event that stands for its own: "entre o pedido e a entrega"."""
    before = sentence.before(item)
    if item.column and item.column.is_date:
        return (
            None if before and (before.cue == "by" or isinstance(before.meaning, GrainRef)) else item.column
        )
    after = sentence.right_after(item)
    is_an_end = _opens_an_end(before) or (after and after.cue == "at_most") or item.is_verb
    if not (
        isinstance(item.meaning, TableRef) and is_an_end and sentence.amounts.is_event(item.meaning.table)
    ):
        return None
    if after and after.column and after.column.is_date and item.touches(after):
        return None  # "depois da nota emitida"
    dates = sentence.schema.default_dates(item.meaning.table)
    return (
        dates[0] if len(dates) == 1 and dates[0].is_date and not _is_a_deadline(sentence, dates[0]) else None
    )


def _in_order(sentence: Sentence, named: dict[Item, Column]) -> tuple[Column, Column]:
    first, second = dict.fromkeys(named.values())
    later = next(item for item, date in named.items() if date == second)
    is_reversed = sentence.words_before(later, 4) & {"depois", "apos", "desde", "partir"}
    start, end = (second, first) if is_reversed else (first, second)
    if str(start.profile.lowest) > str(end.profile.lowest) and str(start.profile.highest) > str(
        end.profile.highest
    ):
        sentence.assume(Guess.MEASURE)  # the data runs the other way
    return start, end


def _beginning(sentence: Sentence, end: Column) -> Column:
    schema = sentence.schema
    columns = schema.catalog[end.table].columns
    if any(unit.dimension == "time" for unit in filter(None, map(schema.unit, columns))):
        sentence.assume(Guess.MEASURE)  # a column may hold that very time
    for table in filter(sentence.amounts.is_event, schema.keys.ancestors(end.table)):
        dates = [
            c for c in schema.catalog[table].columns if c.is_date and not c.profile.has_nulls and c != end
        ]
        dates = [date for date in dates if not _is_a_deadline(sentence, date)]
        if dates := [date for date in dates if date in schema.default_dates(table)] or dates:
            if (
                end in schema.default_dates(end.table)
                and table == end.table
                and not _is_a_deadline(sentence, end)
            ):
                break  # nothing comes before the beginning
            return sentence.choose(dates)
    raise Unplannable(Reason.NO_DATE)


def _deadline(sentence: Sentence, done: Column) -> Column:
    """A payment is held to the due date, and anything else to another."""
    schema = sentence.schema
    is_a_payment = is_payday(done, schema)
    for table in schema.keys.ancestors(done.table)[: None if is_a_payment else 1]:
        dates = (c for c in schema.catalog[table].columns if c != done and _is_a_deadline(sentence, c))
        if fitting := [date for date in dates if is_due_date(date, schema) == is_a_payment]:
            return sentence.choose(fitting)
    raise Unplannable(Reason.NO_DATE)


def _is_a_deadline(sentence: Sentence, column: Column) -> bool:
    schema = sentence.schema
    return is_due_date(column, schema) or (column.is_date and bool(schema.concepts(column) & DEADLINES))


def _against(done: Column, operator: Operator, deadline: Column) -> Compare:
    """By the day, so that any hour of the last one is in time."""
    has_hours = Kind.TIMESTAMP in (done.kind, deadline.kind)
    sides: list[Expr] = [Bucket(date, "day") if has_hours else date for date in (done, deadline)]
    return Compare(sides[0], operator, sides[1])
