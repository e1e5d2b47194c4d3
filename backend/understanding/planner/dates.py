"""Decides which date column a period or a series is about."""

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.language.pt.morphology import fold, looks_like_verb, root
from backend.language.pt.periods import Grain, Period
from backend.query.lift import metrics_of
from backend.query.model import InPeriod, Match
from backend.understanding import costs
from backend.understanding.definitions import metric_date
from backend.understanding.meanings import GrainRef
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.metrics import is_said
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_OF_A_DEAL = {"venda", "compra", "pedido", "emissao"}
_YEAR_DIGITS = 4
_STEM_LETTERS = 5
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
            kept.meaning = Restriction(during(sentence, binder.column, period))
            sentence.take(dropped)


def bind_remaining_periods(sentence: Sentence) -> None:
    for item, period in sentence.of(Period):
        item.meaning = Restriction(during(sentence, default_date(sentence), period))


def during(sentence: Sentence, column: Column, period: Period) -> InPeriod[Column]:
    require_grain(sentence, column, period.grain)
    says_a_year = any(len(t.word) >= _YEAR_DIGITS and t.word[0].isdigit() for t in sentence.tokens)
    if "nascimento" in sentence.schema.concepts(column) and not says_a_year:
        raise Unplannable(Reason.NO_DATE)  # birthdays in May are those of every year
    return InPeriod(column, period)


def require_grain(sentence: Sentence, column: Column, grain: Grain) -> None:
    if _FINENESS[sentence.schema.grain(column)] < _FINENESS[grain]:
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
            if is_a_register or not _is_evident(date, schema):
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
            dates = (column for column in schema.catalog[match.column.table].columns if column.is_date)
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
