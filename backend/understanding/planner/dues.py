"""Reads what is owed: "vencidos", "a receber em janeiro", "quem mais deve", "por faixa de atraso"."""

from dataclasses import replace
from datetime import date

from backend.database.catalog import Kind
from backend.language.pt.periods import DAY, Period
from backend.query.model import AllOf, Case, Compare, DateDiff, Filter, InPeriod, Lit, Match
from backend.query.parts import columns_of, table_of, walk
from backend.understanding.ledgers import Ledger
from backend.understanding.meanings import ColumnRef, Figure, GrainRef, Number, Owed, TableRef
from backend.understanding.planner.dates import tells_of_other_events
from backend.understanding.planner.items import Bands, Item, Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Reason, Unplannable

_BAND_DAYS = (30, 60, 90)
_RANKING = ("most", "least", "largest", "smallest", "top")
_DEBTORS = ("devedor", "devedores", "inadimplente", "inadimplentes")


def read_dues(sentence: Sentence) -> None:
    """Leaves conditions on the bills, and their amount where a figure is asked for and none is named."""
    found = list(sentence.of(Owed))
    if not found:
        return
    (first, owed), states = found[0], {_state(sentence, item, each) for item, each in found}
    ledger = owed.ledger
    _require_unpaid_bills(sentence, ledger, states, [each.ledger for _, each in found])
    if states == {"unsaid"} and _says_their_state(sentence, ledger):
        sentence.take(first)
        return
    if sentence.cues("share") and len(states - {"unsaid"}) > 1:
        raise Unplannable(Reason.SECOND_STAGE)  # one is the part, and the other the whole
    sentence.named_tables.add(ledger.table)
    _read_days_late(sentence, owed, states)
    _name_the_debtor(sentence, first, ledger)
    if ledger.late and "bands" not in states and any(t.word.startswith("atras") for t in sentence.tokens):
        ledger, states = replace(ledger, unpaid=(ledger.late,)), {"open"}
    _name_the_amount(sentence, first, ledger, states)
    when = _due_dates(sentence, owed, states)
    if "bands" in states:
        bands = next(item for item, each in found if each.state == "bands")
        sentence.insert_before(bands, Item(bands.start, bands.end, Bands(_bands(owed))))
    sentence.take(*(item for item, _ in found[1:]))
    tests: list[Filter] = [*ledger.unpaid, *([InPeriod(ledger.due, when)] if when else [])]
    place = Item(first.start, first.end, _all_of(*tests))
    if "bands" in states:
        sentence.items.append(place)
    else:
        sentence.insert_before(first, place)
    sentence.take(first)
    _date_the_rest(sentence, ledger, place, when, owed.today)


def _all_of(*tests: Filter) -> Restriction:
    """As one, so that a "não" or a percentage takes them all."""
    return Restriction(AllOf(tests) if tests[1:] else tests[0])


def _state(sentence: Sentence, item: Item, owed: Owed) -> str:
    """The "títulos não vencidos" are still to fall due. Of people, the negation stays."""
    denial = sentence.before(item)
    if not (
        denial and denial.cue == "not" and owed.state == "overdue" and sentence.word(item).startswith("venc")
    ):
        return owed.state
    sentence.take(denial)
    return "upcoming"


def _require_unpaid_bills(
    sentence: Sentence, ledger: Ledger, states: set[str], ledgers: list[Ledger]
) -> None:
    if len(set(ledgers)) > 1 or {"overdue", "upcoming"} <= states:
        raise Unplannable(Reason.COMPARISON)
    if states != {"unsaid"} and _says_their_state(sentence, ledger):
        raise Unplannable(Reason.MISREADING)  # "quanto foi pago dos vencidos em maio" only dates them
    events = set(filter(sentence.amounts.is_event, sentence.named_tables)) - {ledger.table}
    if tells_of_other_events(sentence, ledger.table) and not events:
        raise Unplannable(Reason.MISREADING)  # a word for buying was passed over
    last, is_bare = sentence.last, not (sentence.named_tables or sentence.cues("how_much"))
    says_money = states - {"overdue", "open"} or any(
        t.plain.endswith(("receber", "pagar")) for t in sentence.tokens
    )
    if is_bare and last and last.root != ledger.table and not says_money:
        raise Unplannable(Reason.FOLLOW_UP)  # after orders, "e os atrasados?" are orders


def _says_their_state(sentence: Sentence, ledger: Ledger) -> bool:
    """A word for paying or for a status, other than the "sem pagamento" that only repeats it."""
    telling = set(columns_of(*ledger.unpaid)) - {ledger.amount}
    for item in list(sentence.items):
        column = item.condition.column if isinstance(item.condition, Match) else item.column
        if (
            item.column
            and item.column.table == ledger.table
            and "pagamento" in sentence.schema.concepts(item.column)
        ):
            column = next(iter(telling), None) if item.is_verb or item.column.is_date else None
        if column in telling and not sentence.cue_before(item, "by"):
            if not (denial := sentence.before(item)) or denial.cue not in ("not", "without"):
                return True
            sentence.take(denial, item)
    return False


def _read_days_late(sentence: Sentence, owed: Owed, states: set[str]) -> None:
    """What is unpaid has been late until today."""
    if not (cues := sentence.cues("duration")):
        return
    words, due = {token.word for token in sentence.tokens}, owed.ledger.due
    is_plain = "atraso" in words and words & {"media", "medio"} and due.kind == Kind.DATE
    if not (
        is_plain and any(word.startswith(("vencid", "atrasad")) for word in words) and "overdue" in states
    ):
        raise Unplannable(Reason.NO_DATE)
    cues[0].meaning = Figure(DateDiff(due, Lit(owed.today.isoformat())), "avg")
    sentence.take(*cues[1:], *sentence.cues("average"), *(i for i in sentence.items if i.column == due))


def _name_the_debtor(sentence: Sentence, item: Item, ledger: Ledger) -> None:
    schema = sentence.schema
    who = sentence.first(lambda each: each.cue == "who")
    is_a_noun = sentence.word(item) in _DEBTORS
    if not (who or is_a_noun) or any(each.table and schema.is_people(each.table) for each in sentence.items):
        return
    people = list(filter(schema.is_people, schema.keys.ancestors(ledger.table)))
    debtors = [table for table in people if schema.head(table) in ("cliente", "fornecedor")] or people
    debtor = sentence.choose(debtors, Reason.NO_SUBJECT)
    sentence.mention(debtor)
    sentence.named_tables.add(debtor)
    size = next((each for each, number in sentence.of(Number) if not number.unit), None)
    if is_a_noun:
        sentence.insert_before(item, Item(item.start, item.end, TableRef(debtor)))
    elif size and sentence.cues(*_RANKING):  # "os três que mais devem"
        sentence.insert_before(sentence.following(size)[0], Item(size.end, size.end, TableRef(debtor)))
    elif who:
        who.meaning = TableRef(debtor)


def _name_the_amount(sentence: Sentence, item: Item, ledger: Ledger, states: set[str]) -> None:
    named = [each for each in sentence.items if sentence.is_measurable(each)]
    for each, operand in ((each, operand) for each in named if (operand := sentence.operand(each))):
        is_vague = isinstance(each.meaning, Figure) and not each.meaning.function
        if is_vague or (each.end - each.start == 1 and sentence.word(each) in ("valor", "valores", "total")):
            if ledger.amount is None or table_of(operand) != ledger.table:
                raise Unplannable(Reason.MISREADING)
            each.meaning = ColumnRef(ledger.amount)
    has_the_noun = any(each.table == ledger.table for each in sentence.items)
    is_bounded = any(sentence.cue_before(n, "above", "at_least") for n, _ in sentence.of(Number))
    is_implied = not has_the_noun and (sentence.cues(*_RANKING, "by") or is_bounded or sentence.has(GrainRef))
    is_all_it_says = all(
        each.cue in ("which", "is") or isinstance(each.meaning, Owed) for each in sentence.items
    )
    is_asked = sentence.cues("how_much", "sum", "overall") or "bands" in states or is_all_it_says
    if named or sentence.cues("count", "share") or not (is_asked or is_implied):
        return
    if ledger.amount is None:
        raise Unplannable(Reason.NO_FIGURE)
    figure = Item(item.start, item.end, Figure(ledger.amount, "sum"))
    sentence.items.insert(sentence.items.index(item) + 1, figure)
    sentence.take_cues("sum")


def _due_dates(sentence: Sentence, owed: Owed, states: set[str]) -> Period | None:
    """What someone "deve" may be all that is open or only what is late, unless the conversation has told."""
    past, last = Period(None, owed.today), sentence.last
    if "upcoming" in states:
        return Period(owed.today, None)
    if states & {"overdue", "defaults"}:
        return past
    if "owes" not in states or "open" in states:
        return None
    if last and set(owed.ledger.unpaid) <= set(walk(last)):
        bounds = (test for test in walk(last) if isinstance(test, InPeriod | Compare))
        on_the_date = [test for test in bounds if owed.ledger.due in columns_of(test)]
        is_of_the_late = any(isinstance(test, Compare) or not test.period.start for test in on_the_date)
        return past if is_of_the_late else None
    if sentence.has(Period) or str(owed.ledger.due.profile.highest or date.max) < owed.today.isoformat():
        return None
    return (
        past if any(token.word == "devendo" for token in sentence.tokens) else sentence.choose([None, past])
    )


def _date_the_rest(sentence: Sentence, ledger: Ledger, place: Item, when: Period | None, today: date) -> None:
    """A period or a series is by due date, unless another date is named."""
    dates = [item for item in sentence.items if item.column and item.column.is_date]
    if any(item.column != ledger.due for item in dates):
        return
    if tells_of_other_events(sentence, ledger.table):
        if not when and sentence.has(Period):
            raise Unplannable(Reason.NO_DATE)  # "a receber das vendas de maio" has May ahead, or behind
        return
    sentence.dates.append(ledger.due)
    match list(sentence.of(Period)):
        case [(item, period)]:
            span = Period(period.start, period.end) & (when or Period(None, None))
            if span.is_empty:
                raise Unplannable(Reason.NO_DATE)
            if not span.start and span.end and span.end > today:  # "até o dia 15" may leave out what is late
                span = sentence.choose([Period(today, span.end), span])
            item.meaning = Restriction(InPeriod(ledger.due, span))
            place.meaning = _all_of(*ledger.unpaid)
            sentence.take(*(each for each in dates if each.is_verb or not sentence.has(GrainRef)))


def _bands(owed: Owed) -> Case:
    """Their names sort in the order of their age."""
    due, today = owed.ledger.due, owed.today
    tests = [InPeriod(due, Period(today - DAY * days, None)) for days in (0, *_BAND_DAYS)]
    names = [f"{days - 29} a {days} dias" for days in _BAND_DAYS]
    return Case(tuple(tests), tuple(map(Lit, ["a vencer", *names])), Lit(f"mais de {_BAND_DAYS[-1]} dias"))
