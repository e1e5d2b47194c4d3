"""Decides which date column a period or a series is about."""

from dataclasses import replace

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, concept, is_verb
from backend.language.pt.morphology import fold, looks_like_verb, root
from backend.language.pt.periods import DAY, Ago, Period, add_months
from backend.query.calendar import part_of
from backend.query.lift import metrics_of
from backend.query.model import AllOf, Bucket, DatePart, Filter, Has, InPeriod, Match, Order, Query
from backend.query.parts import columns_of, find, rewritten
from backend.understanding import costs
from backend.understanding.definitions import metric_date
from backend.understanding.ledgers import DEADLINES, is_due_date
from backend.understanding.meanings import GrainRef, Recurring
from backend.understanding.planner.items import Absence, Item, Restriction
from backend.understanding.planner.metrics import is_said
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_OF_TRADE = {"venda", "compra"}
_OF_A_DEAL = {*_OF_TRADE, "pedido", "emissao"}
_DENIALS = ("not", "never", "without")
_YEAR_DIGITS = 4
_STEM_LETTERS = 5
_FINENESS: dict[DatePart | None, int] = {None: 0, "year": 1, "month": 2}
_OF_DAYS = 3


def bind_periods(sentence: Sentence) -> None:
    """Gives each period the date that the question names for it. The rest wait for `default_date`."""
    _join_years(sentence)
    for item, period in sentence.of(Period):
        binder = _binder(sentence, item)
        if binder and binder.column:
            if isinstance(period, Ago) and (denial := sentence.before(binder)) and denial.cue in _DENIALS:
                period = _since(period)  # "não paga há um mês" denies any payment since
            sentence.dates.append(binder.column)
            # "Não pagou em 2024" negates from the verb on, so the filter stands where the verb did.
            kept, dropped = (binder, item) if binder.is_verb else (item, binder)
            kept.meaning = Restriction(during(sentence, binder.column, period))
            sentence.take(dropped)


def _since(period: Ago) -> Period:
    if period.start:
        raise Unplannable(Reason.NO_DATE)
    return Period(period.end, None)


def bind_remaining_periods(sentence: Sentence) -> None:
    for item, period in sentence.of(Period):
        if _moves_a_lapse(sentence, item, period):
            continue
        date = _due_date_in_use(sentence) or default_date(sentence)
        if isinstance(period, Ago) and not (
            is_due_date(date, sentence.schema) or _is_their_age(sentence, date)
        ):
            raise Unplannable(Reason.NO_DATE)
        item.meaning = Restriction(during(sentence, date, period))


def _moves_a_lapse(sentence: Sentence, item: Item, period: Period) -> bool:
    """After those who have not bought for a month, "e há 90 dias?" changes how long."""
    dated = [
        (old, test) for old, test in sentence.conditions(AllOf) if old.is_inherited and any(find(Has, test))
    ]
    dated = [(old, test) for old, test in dated if any(find(InPeriod, test))]
    if not dated or any(other.is_verb or sentence.is_measurable(other) for other in sentence.items):
        return False
    (old, test), *others = dated
    (since, *_) = find(InPeriod, test)
    if others or since.period.end or not isinstance(period, Ago) or period.start:
        if sentence.cues("count", "how_much", "by") or (sentence.last and sentence.last.groups):
            return False
        raise Unplannable(Reason.FOLLOW_UP)
    moved = replace(since, period=Period(period.end, None))
    old.meaning = Restriction(rewritten(test, lambda part: moved if part == since else part), inherited=True)
    sentence.take(item)
    return True


def _due_date_in_use(sentence: Sentence) -> Column | None:
    """Bills that were picked as late or open are dated by when they fall due."""
    schema, tests = sentence.schema, (found.condition for _, found in sentence.of(Restriction))
    late = [test.column for _, test in sentence.conditions(Match) if _says_late(test, schema)]
    beside = (c for status in columns_of(*late) for c in schema.catalog[status.table].columns)
    dates = (*sentence.dates, *columns_of(*tests), *(beside if sentence.has(Ago) else ()))
    due = next((date for date in dates if is_due_date(date, schema)), None)
    return None if due and tells_of_other_events(sentence, due.table) else due


def tells_of_other_events(sentence: Sentence, bills: str) -> bool:
    is_of_trade = any(concept(token.word) in _OF_TRADE for token in sentence.tokens)
    events = set(filter(sentence.amounts.is_event, sentence.named_tables)) - {bills}
    return bool(events) or (is_of_trade and not sentence.schema.concepts(bills) & _OF_TRADE)


def _says_late(match: Match[Column], schema: Schema) -> bool:
    said = (fold(schema.spoken_value(match.column, value)) for value in match.values)
    return isinstance(match.column, Column) and any(
        root in word for word in said for root in ("atras", "venc")
    )


def _is_their_age(sentence: Sentence, date: Column) -> bool:
    """As in "chamados pendentes há mais de um mês"."""
    words = {token.word for token in sentence.tokens}
    is_denied = any(item.negated or isinstance(item.meaning, Absence) for item in sentence.items)
    return sentence.amounts.is_event(date.table) and not is_denied and not {"ultima", "ultimo"} & words


def read_recurrences(sentence: Sentence) -> None:
    """Weekdays or hours, of the date that a period would be on. A list of them means any one."""
    for item, each in sentence.of(Recurring):
        values = set(each.values)
        while (other := sentence.after(item, ("and", "or"))) and isinstance(other.meaning, Recurring):
            if other.meaning.unit != each.unit:
                break
            values.update(other.meaning.values)
            sentence.take(*sentence.items_between(item, other), other)
        if each.may_be_one and not (sentence.has(Period) or sentence.cues("average", "share")):
            sentence.assume(Guess.MEASURE)
        date = _recurring_date(sentence, item)
        require_grain(sentence, date, each.unit)
        part = part_of(date, each.unit, sentence.schema.catalog.dialect)
        item.meaning = Restriction(Match(part, tuple(sorted(values))))


def _recurring_date(sentence: Sentence, item: Item) -> Column:
    if (binder := _binder(sentence, item)) and binder.column:
        date = binder.column
        sentence.take(None if sentence.has(Period) else binder)
        return date
    if sentence.last and not sentence.tables:
        used = columns_of(*find(InPeriod, *sentence.last.filters, nested=False))
        return used[0] if used else date_of_events(sentence, sentence.last.root)
    return date_of_events(sentence, sentence.fact(sentence.tables))


def date_of_events(sentence: Sentence, table: str, period: Period | None = None) -> Column:
    """The date of a table's rows or of their header; of sales, the one that the firm's revenue goes by."""
    schema, revenue = sentence.schema, sentence.amounts.revenue
    is_a_sale = revenue and table in sentence.amounts.kin(revenue.table)
    own = metric_date(revenue.metric, schema) if revenue and is_a_sale else None
    date = own if own and schema.keys.reaches(table, own.table) else default_date(sentence, table)
    if not sentence.amounts.is_event(date.table):
        sentence.assume(Guess.MEASURE, date)
    require_grain(sentence, date, period.grain if period else "year")
    return date


def in_whole_months(sentence: Sentence, plan: Query) -> Query:
    """Month by month, "os últimos 12 meses" are this one and the 11 before, with no stub of a 13th."""
    monthly = {key.column for key in plan.groups if isinstance(key, Bucket) and key.unit == "month"}
    words = {token.word for token in sentence.tokens}

    def whole(test: Filter) -> Filter:
        if not (isinstance(test, InPeriod) and test.column in monthly and (start := test.period.start)):
            return test
        return replace(test, period=Period(add_months(start - DAY, 1).replace(day=1), test.period.end))

    return replace(plan, filters=tuple(map(whole, plan.filters))) if {"ultimos", "meses"} <= words else plan


def with_their_years(plan: Query) -> Query:
    """The first quarters of two years are two groups."""
    for part in (
        key for key in plan.groups if isinstance(key, Bucket) and key.unit in ("quarter", "semester")
    ):
        periods = (
            test.period for test in plan.filters if isinstance(test, InPeriod) and test.column == part.column
        )
        if (year := Bucket(part.column, "year")) in plan.groups or any(
            p.lies_within("year") for p in periods
        ):
            continue
        order = (Order(year), *plan.order) if plan.sort and plan.sort.key == part else plan.order
        at = plan.shown.index(part) + 1
        shown = (*plan.shown[:at], year, *plan.shown[at:])
        plan = replace(plan, shown=shown, groups=(*plan.groups, year), order=order)
    return plan


def during(sentence: Sentence, column: Column, period: Period) -> InPeriod[Column]:
    require_grain(sentence, column, period.grain)
    says_a_year = any(len(t.word) >= _YEAR_DIGITS and t.word[0].isdigit() for t in sentence.tokens)
    if "nascimento" in sentence.schema.concepts(column) and not says_a_year:
        raise Unplannable(Reason.NO_DATE)  # birthdays in May are those of every year
    if isinstance(period, Ago) and period.is_bare and not is_due_date(column, sentence.schema):
        raise Unplannable(Reason.NO_DATE)  # on that very day, or since, or before
    return InPeriod(column, Period(period.start, period.end))


def require_grain(sentence: Sentence, column: Column, grain: DatePart) -> None:
    if _FINENESS.get(sentence.schema.grain(column), _OF_DAYS) < _FINENESS.get(grain, _OF_DAYS):
        raise Unplannable(Reason.NO_DATE)
    ends = (str(end)[11:19] for end in (column.profile.lowest, column.profile.highest))
    if grain == "hour" and (column.kind != Kind.TIMESTAMP or set(ends) == {"00:00:00"}):
        raise Unplannable(Reason.NO_DATE)


def named_date(sentence: Sentence) -> Column | None:
    """Takes a date column that is still unused, or else the one that a period was given."""
    if item := sentence.first(lambda item: _is_date(sentence, item)):
        sentence.take(item)
        return item.column
    return sentence.dates[0] if sentence.dates else None


def default_date(sentence: Sentence, table: str | None = None) -> Column:
    """The date of what happened: of the table where the question's tables meet, or of its header."""
    schema = sentence.schema
    start = table or sentence.fact(sentence.tables)
    for name in schema.keys.ancestors(start):
        is_dated_by_a_header = sentence.amounts.headers(name) and not schema.catalog[name].default_date
        dates = () if is_dated_by_a_header else schema.default_dates(name)
        if dates and (name == table or _tells_when(sentence, name, dates[0], is_start=name == start)):
            date = sentence.choose(dates)
            sentence.implied.add(date)
            sentence.cost += costs.UNNAMED_DATE
            is_a_register = schema.is_named(name) and not sentence.amounts.is_event(name)
            asks_for_new = any(link & schema.concepts(date) & KINDS["joining"] for link in sentence.links)
            if not asks_for_new and (is_a_register or not _is_evident(date, schema)):
                sentence.assume(Guess.DATE, date)
            return date
    for defined in metrics_of(schema).values():
        if (
            defined.table == start
            and is_said(sentence, defined)
            and (own := metric_date(defined.metric, schema))
        ):
            return own
    raise Unplannable(Reason.NO_DATE)


def _is_evident(date: Column, schema: Schema) -> bool:
    """The glossary's, the only one, or the only one that is named for its table or the deal."""
    table, plain = schema.catalog[date.table], schema.concepts(date.table) | {"data", "hora", "ano", "mes"}
    dates = list(filter(schema.grain, table.columns))
    own = [column for column in dates if schema.concepts(column) <= plain | _OF_A_DEAL]
    return bool(table.default_date) or [date] in (dates, own)


def date_of_the_status(sentence: Sentence) -> Column | None:
    """The last "fatura paga" is the one paid last, and not the one issued last."""
    schema = sentence.schema
    for item, match in sentence.conditions(Match):
        if schema.is_status(match.column) and match.is_single and not item.negated:
            state = root(fold(schema.spoken_value(match.column, match.values[0])))[:_STEM_LETTERS]
            columns = schema.catalog[match.column.table].columns
            dates = (c for c in columns if c.is_date and not schema.concepts(c) & DEADLINES - {"vencimento"})
            return next((d for d in dates if any(w.text.startswith(state) for w in schema.words(d))), None)
    return None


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
    """The date named for a period: the nearest before it in its clause, else one announced elsewhere."""
    for item in sentence.preceding(period):
        if isinstance(item.meaning, Period) or not sentence.share_a_clause(item, period):
            break
        if any(is_verb(word) and concept(word) in _OF_TRADE for word in sentence.between(item, period)):
            break  # in "com títulos vencidos que compraram em maio" May is when they bought
        if _is_date(sentence, item) and not _is_asked_for(sentence, item, period):
            return None if _has_own_verb(sentence, item, period) else item
    return sentence.first(lambda item: _is_date(sentence, item) and _is_announced(sentence, item, period))


def _is_date(sentence: Sentence, item: Item) -> bool:
    return bool(item.column and sentence.schema.grain(item.column))


def _is_announced(sentence: Sentence, date: Item, period: Item) -> bool:
    """As in "..., pela data de envio" and "em maio, quantos foram enviados"."""
    if date.is_verb:
        return date.start > period.start and all(item.cue for item in sentence.preceding(period))
    return bool(sentence.words_before(date, 2) & word_classes.BEFORE_A_CHOSEN_DATE)


def _is_asked_for(sentence: Sentence, date: Item, period: Item) -> bool:
    """In "a data de envio das faturas de março" the date is the answer, not the filter."""
    if sentence.cue_before(date, "by"):
        return True
    opens = all(item.cue in ("which", "is") for item in sentence.preceding(date))
    return opens and not date.is_verb and any(item.table for item in sentence.items_between(date, period))


def _has_own_verb(sentence: Sentence, binder: Item, period: Item) -> bool:
    """In "contratos encerrados que foram feitos em maio" the period belongs to "feitos"."""
    return binder.is_verb and any(map(_is_participle, sentence.between(binder, period)))


def _is_participle(word: str) -> bool:
    return word.startswith("feit") or (looks_like_verb(word) and word.endswith(("dos", "das")))


def _join_years(sentence: Sentence) -> None:
    """A "por ano, em 2020 e 2021" is one stretch. Without the breakdown it may ask for a comparison."""
    match list(sentence.of(Period)):
        case [(first, earlier), (second, later)] if earlier.end == later.start:
            joints = ("or", "and") if sentence.has(GrainRef) else ("or",)
            joint = sentence.cue_after(first, *joints)
            if joint and sentence.right_after(joint) is second:
                sentence.merge(Period(earlier.start, later.end), first, joint, second)
