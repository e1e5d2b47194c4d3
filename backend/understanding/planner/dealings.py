"""Reads who stopped, who began, and who did one thing and not another, as conditions on the subject."""

from dataclasses import replace

from backend.language.pt.concepts import KINDS, concept
from backend.language.pt.periods import Ago, Period
from backend.query.model import AllOf, Filled, Filter, Has, InPeriod, Match, Query
from backend.query.parts import tables_in
from backend.understanding.meanings import Cue, Figure, TableRef
from backend.understanding.planner.claims import (
    DENIALS,
    OVER_TIME,
    Claim,
    are_several,
    asks_for_amounts,
    claims_in,
    is_below,
    share_what_is_said_once,
)
from backend.understanding.planner.dates import date_of_events
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.sales import counted_as_sales, sales_of
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_ASKING_WHEN = ("when", "which", "is", "and", "by", "these")
_DOERS = {"compra": "cliente", "pedido": "cliente", "venda": "vendedor"}


def read_dealings(sentence: Sentence) -> None:
    """A single plain claim is left to `place_filters`."""
    noun, doer = _subject(sentence), _doer(sentence)
    if doer and not noun:
        noun = sentence.first(lambda item: item.cue == "who")
    subject = (noun.table or doer) if noun else _unsaid_subject(sentence)
    if subject is None:
        return
    said = sentence.following(noun) if noun else sentence.items
    _read_first_and_last(sentence, said)
    claims = claims_in(sentence, subject, said)
    if not (
        claims and (any(_spans_time(sentence, each) for each in claims) or are_several(sentence, claims))
    ):
        return
    if noun and sentence.word(noun) == "quem":
        if doer not in (None, subject):
            raise Unplannable(Reason.NO_SUBJECT)
        noun.meaning = TableRef(subject)
        sentence.named_tables.add(subject)
    share_what_is_said_once(sentence, claims)
    tests = dict.fromkeys(test for claim in claims for test in _tests(sentence, subject, claim))
    if any(replace(test, negated=not test.negated) in tests for test in tests):
        raise Unplannable(Reason.CONDITION)
    _put_in_their_place(sentence, claims, [AllOf((test,)) for test in tests])
    sentence.mention(subject)


def read_last_of_each(sentence: Sentence) -> None:
    """After some clients, "quando foi a última compra de cada um?" asks for a date beside each name."""
    last, words = sentence.last, {token.word for token in sentence.tokens}
    if not (last and sentence.schema.is_named(last.root) and words & {"cada", "deles", "delas"}):
        return
    match [item for item in sentence.items if item.cue not in _ASKING_WHEN and sentence.word(item) != "data"]:
        case [cue, Item(meaning=TableRef(table))] if cue.cue in ("latest", "earliest") and table != last.root:
            date = date_of_events(sentence, table)
            sales = map(Restriction, counted_as_sales(sentence, Query(table)).filters)
            sentence.take(*sentence.items)
            sentence.append(
                Figure(date, "max" if cue.cue == "latest" else "min"), *sales, Cue("by"), Cue("these")
            )


def _put_in_their_place(sentence: Sentence, claims: list[Claim], tests: list[Filter]) -> None:
    """Each is sealed, so that a follow-up carries it over whole."""
    items = [item for claim in claims for item in claim.items]
    for test in tests:
        sentence.insert_before(items[0], Item(items[0].start, items[-1].end, Restriction(test)))
    sentence.take(*items)
    figures = filter(None, (sentence.operand(item) or sentence.defined(item) for item in sentence.items))
    kept = {*tables_in(*figures), *(item.noun_table for item in sentence.items)}
    inside = {table for claim in claims for table in claim.tables} - kept
    sentence.tables = [table for table in sentence.tables if table not in inside]


def _subject(sentence: Sentence) -> Item | None:
    """The last noun before the first word for what was done; of "clientes do vendedor", the clients."""
    is_event, noun = sentence.amounts.is_event, None
    for item in sentence.items:
        is_a_deed = isinstance(item.meaning, TableRef) and is_event(item.meaning.table)
        if item.cue in DENIALS or (noun and is_a_deed and is_below(sentence, str(noun.table), item)):
            break
        is_an_owner = noun and sentence.word_before(item) in ("do", "da") and not is_event(str(noun.table))
        if item.table and not (is_an_owner or sentence.cue_before(item, "by")):
            noun = item
    return noun


def _doer(sentence: Sentence) -> str | None:
    """Whoever buys is a client, and whoever sells a seller."""
    schema = sentence.schema
    role = next(filter(None, (_DOERS.get(concept(token.word)) for token in sentence.tokens)), None)
    above = dict.fromkeys(parent for table in sentence.tables for parent in schema.keys.ancestors(table))
    doers = [table for table in above if role in schema.concepts(table) and schema.is_people(table)]
    return doers[0] if len(doers) == 1 else None


def _unsaid_subject(sentence: Sentence) -> str | None:
    """After a list of clients, "quantos não compram há um mês?" needs no noun."""
    last = sentence.last
    return last.root if last and sentence.cues(*DENIALS) and sentence.schema.is_named(last.root) else None


def _read_first_and_last(sentence: Sentence, said: list[Item]) -> None:
    """A last purchase before some day is a lapse, and a first one in some period a beginning."""
    match [item for item in said if item.cue not in ("is", "has")][:3]:
        case [cue, Item(meaning=TableRef()), Item(meaning=Period(start=start))]:
            is_of_many = any(sentence.is_plural(item) for item in sentence.preceding(cue) if item.table)
            if is_of_many and cue.cue == ("earliest" if start else "latest"):
                cue.meaning = Cue("first_time" if cue.cue == "earliest" else "idle")


def _spans_time(sentence: Sentence, claim: Claim) -> bool:
    """It says that something used to happen, or that it had never happened before."""
    since = any(sentence.word(item) == "desde" for item in claim.items if isinstance(item.meaning, Period))
    return claim.says(*OVER_TIME) or (claim.says(*DENIALS) and (since or isinstance(claim.period, Ago)))


def _tests(sentence: Sentence, subject: str, claim: Claim) -> list[Has]:
    rows, period = _rows(sentence, subject, claim), claim.period
    date = claim.date or (date_of_events(sentence, rows.root, period) if period else None)

    def has(test: Period | None, *, negated: bool = False) -> Has:
        ever = [Filled(claim.date)] if claim.date else []
        during = [InPeriod(date, test)] if date and test else ever
        return Has(replace(rows, filters=(*rows.filters, *during)), subject, negated)

    if not _spans_time(sentence, claim) or (claim.says("never_again") and type(period) is Period):
        return [has(period and Period(period.start, period.end), negated=claim.says(*DENIALS))]
    if not (date and period and (since := period.start or period.end)) or (
        type(period) is Ago and period.start
    ):
        raise Unplannable(Reason.NO_DATE)
    if claim.says("first_time", "newcomer"):
        _require_a_beginning(sentence, subject, claim)
        return [has(period), has(Period(None, since), negated=True)]
    stops = {item.start for item in claim.items if item.cue == "stopped"}
    if any(item.start in stops for item in claim.items if isinstance(item.meaning, Ago)):
        sentence.assume(Guess.SIZE)  # it was not said, and only the user knows when a client is lost
    elif period.start and period.end and str(date.profile.highest) >= period.end.isoformat():
        sentence.assume(Guess.MEASURE)  # their last may be before the period, or in it
    return [has(None), has(Period(since, None), negated=True)]


def _rows(sentence: Sentence, subject: str, claim: Claim) -> Query:
    table = sentence.schema.keys.meeting([subject, *(claim.tables or [sales_of(sentence, subject)])])
    matched = [test.column for test in claim.conditions if isinstance(test, Match)]
    if table in (None, subject) or len(set(matched)) < len(matched):
        raise Unplannable(Reason.CONDITION)
    sentence.assume(Guess.CHILDREN, table)
    names_no_rows = not any(item.table and not item.is_verb for item in claim.items)
    return counted_as_sales(sentence, Query(table, filters=tuple(claim.conditions)), is_said=names_no_rows)


def _require_a_beginning(sentence: Sentence, subject: str, claim: Claim) -> None:
    """Where the day that each one joined is kept, that is what makes one new."""
    schema = sentence.schema
    is_kept = any(schema.concepts(date) & KINDS["joining"] for date in schema.default_dates(subject))
    is_a_guess = is_kept or asks_for_amounts(sentence) or "cliente" not in schema.concepts(subject)
    if (
        claim.says(*DENIALS)
        or not (claim.period and claim.period.start)
        or (claim.says("newcomer") and is_a_guess)
    ):
        raise Unplannable(Reason.NO_DATE)
