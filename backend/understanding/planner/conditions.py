"""Turns values, negations and "com"/"sem" into filters."""

from dataclasses import replace
from itertools import pairwise

from backend.datasource.catalog import Column
from backend.understanding.evidence import ColumnRef, GrainRef, Number, TableRef, ValueRef
from backend.understanding.language.periods import Period
from backend.understanding.plan import (
    AnyOf,
    Compare,
    Condition,
    Filled,
    Match,
    Operator,
    Product,
    Unplannable,
    tables_in,
)
from backend.understanding.planner.dates import bind_periods
from backend.understanding.planner.sentence import GLUE, Absence, Filter, Item, Sentence, Threshold
from backend.understanding.planner.thresholds import read_thresholds

_OPPOSITE: dict[Operator, Operator] = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_ARTICLES = frozenset({"o", "a", "os", "as", "seu", "sua", "seus", "suas"})
_NEGATIONS = ("not", "never", "without", "except")
_MEASURING = ("most", "least", "largest", "smallest", "average", "sum")
VERB_AS_FILTER, ACROSS_COLUMNS, REPEATED = 0.25, 0.25, -0.4


def read_conditions(sentence: Sentence) -> None:
    _join_split_names(sentence)
    _read_values(sentence)
    read_thresholds(sentence)
    bind_periods(sentence)
    _drop_inclusions(sentence)
    _join_alternative_values(sentence)
    _read_negations(sentence)
    _read_presences(sentence)
    _read_disjunctions(sentence)


def negate(condition: Condition, *, keeps_nulls: bool = False) -> Condition:
    match condition:
        case Match():
            return replace(condition, negated=not condition.negated, keeps_nulls=keeps_nulls)
        case Filled():
            return replace(condition, negated=not condition.negated)
        case Compare():
            return replace(condition, operator=_OPPOSITE[condition.operator])
    raise Unplannable


def _join_split_names(sentence: Sentence) -> None:
    """ "Prazo previsto" and "dia previsto" name one column in two words."""
    for first, second in pairwise(list(sentence.items)):
        is_its_day = (
            first.meaning == GrainRef("day")
            and second.column
            and second.column.is_date
            and sentence.word_before(first) in ("do", "o")
        )
        if first.end == second.start and second.column and (first.column == second.column or is_its_day):
            second.start, second.meaning = first.start, ColumnRef(second.column)
            sentence.take(first)
            sentence.cost += REPEATED / 2


def _read_values(sentence: Sentence) -> None:
    """A value takes with it the words that only announce it: "status cancelado", "o cliente Fulano"."""
    for item, value in sentence.of(ValueRef):
        before = sentence.before(item, (*GLUE, "equal", "name"))
        if before and before.cue in _NEGATIONS:
            before = sentence.before(before)
        after = sentence.after(item, ())
        announcer = next((other for other in (before, after) if other and other.column == value.column), None)
        is_name = value.column == sentence.schema.name_column(value.column.table)
        if (is_name or sentence.schema.is_identifier(value.column)) and not announcer:
            is_title = before and before.table == value.column.table and not sentence.is_plural(before)
            announcer = before if is_title and before and len(sentence.between(before, item)) < 2 else None
        sentence.take(announcer, *(cue for cue in sentence.cues("equal") if sentence.after(cue) is item))
        item.meaning = Filter(Match(value.column, value.values))


def _drop_inclusions(sentence: Sentence) -> None:
    """ "Incluindo as canceladas" and "de qualquer status" only confirm that nothing is left out."""
    for item, _ in sentence.of(ColumnRef):
        if sentence.word_before(item) == "qualquer" and not sentence.operand(item):
            sentence.take(item)
    for cue in sentence.cues("including"):
        rest = [item for item in sentence.following(cue) if sentence.clause(item) == sentence.clause(cue)]
        if all(item.cue or isinstance(item.meaning, Number | GrainRef) for item in rest):
            sentence.take(*rest)  # "incluindo os dois dias": a period always does
        included = sentence.after(cue)
        if included and included.table:
            noun, included = included, sentence.after(included)
            sentence.take(None if included else noun)
        if included is None or _match(included):
            column = included and (match := _match(included)) and match.column
            others = (_match(item) for item in sentence.items if item is not included)
            if not any(other and other.column == column for other in others):
                sentence.take(included)
            sentence.take(cue)


def _join_alternative_values(sentence: Sentence) -> None:
    """No row holds two values in one column, so "A e B" means either."""
    first_of: dict[Column, Item] = {}
    for item in list(sentence.items):
        match = _match(item)
        if not match or (first := first_of.setdefault(match.column, item)) is item:
            continue
        earlier = _match(first)
        assert earlier
        between = [other for other in sentence.following(first) if other in sentence.preceding(item)]
        if earlier.values == match.values:
            sentence.cost += REPEATED
        elif (
            any(other.cue not in ("and", "or", "not", *GLUE) for other in between)
            or (any(other.cue == "not" for other in between) and not _is_negated(sentence, first))
            or (not between and sentence.clause(first) == sentence.clause(item))
        ):
            raise Unplannable
        else:
            first.wants_both = any(other.cue == "and" for other in between)
            sentence.take(*between)
        first.meaning = Filter(replace(earlier, values=tuple(dict.fromkeys(earlier.values + match.values))))
        sentence.take(item)


def _is_negated(sentence: Sentence, item: Item) -> bool:
    before = sentence.before(item)
    return bool(before and before.cue in _NEGATIONS)


def _read_negations(sentence: Sentence) -> None:
    for cue in sentence.cues(*_NEGATIONS):
        target = sentence.after(cue, (*GLUE, "which")) if cue in sentence.items else None
        if (target and target.cue in ("not", "never")) or cue not in sentence.items:
            sentence.take(cue)  # "não fez nenhum pedido" negates once
        elif target is None:
            # "nunca reprovou em nada" ends with an echo of its own negation.
            if not (cue.cue == "never" and any(_is_negative(item) for item in sentence.preceding(cue))):
                raise Unplannable
            sentence.take(cue)
        else:
            _negate(sentence, cue, target)


def _negate(sentence: Sentence, cue: Item, target: Item) -> None:
    qualified = sentence.after(target)
    if cue.cue == "except" and target.table and qualified and isinstance(qualified.meaning, Filter):
        target = qualified
    if (
        target.is_verb
        and qualified
        and qualified.cue == "never"
        and (noun := sentence.after(qualified))
        and noun.table
        and target.column
        and target.column.table == noun.table
        and not target.column.profile.has_nulls
    ):
        sentence.take(target, qualified)  # "nunca emitiu nenhuma nota" is "sem notas"
        target = noun
    sentence.take(cue)
    has_article = sentence.word_before(target) in _ARTICLES  # "sem o frete" subtracts it
    match target.meaning:
        case Filter(condition) if cue.cue == "except":
            target.meaning = Filter(negate(condition, keeps_nulls=True))
        case Filter():
            target.negated = True
        case Threshold(operator=operator) as threshold:
            target.meaning = replace(threshold, operator=_OPPOSITE[operator])
        case ColumnRef(column) if cue.cue != "except" and not (sentence.operand(target) and has_article):
            target.meaning, target.negated = Filter(Filled(column)), True
            sentence.cost += VERB_AS_FILTER * column.is_date
        case TableRef(table) if cue.cue != "except":
            target.meaning = Absence(table)
            echo = sentence.after(target)
            if echo and echo.cue == "never":
                sentence.take(echo)
        case _:
            raise Unplannable
    _carry_over(sentence, target)


def _carry_over(sentence: Sentence, negated: Item) -> None:
    """In "sem telefone ou e-mail" the second is missing too; whether both or either, only the user knows."""
    joint = sentence.after(negated, ())
    other = joint and joint.cue in ("or", "and") and sentence.after(joint, ())
    if other and other.cue is None and not isinstance(other.meaning, Period):
        raise Unplannable


def _is_negative(item: Item) -> bool:
    return item.negated or isinstance(item.meaning, Absence)


def _read_presences(sentence: Sentence) -> None:
    """ "Com desconto" and "já entregues" ask for a value to be there; "com o telefone" asks to see it."""
    is_when = bool(sentence.cues("when"))
    for item, ref in sentence.of(ColumnRef):
        before, column = sentence.before(item, ()), ref.column
        may_lack = column.profile.has_nulls or column.profile.has_blanks or column.profile.lowest == 0
        if ref.verb and column.is_date and not is_when and not sentence.has_grain:
            if item.end - item.start > 1 or not (
                may_lack or column in sentence.schema.default_dates(column.table)
            ):
                raise Unplannable  # "entregues no prazo" says more than that there is such a date
            item.meaning = Filter(Filled(column))
            sentence.cost += VERB_AS_FILTER
            if not may_lack:
                sentence.take(item)
        elif (
            before and before.cue == "has" and may_lack and not _ARTICLES & {*sentence.between(before, item)}
        ):
            is_of_a_noun = (
                any(other.cue is None and not sentence.operand(other) for other in sentence.preceding(item))
                or sentence.word_before(item) != "com"
            )
            if is_of_a_noun and not any(other.cue in _MEASURING for other in sentence.following(item)[:1]):
                item.meaning = Filter(Filled(column))


def _read_disjunctions(sentence: Sentence) -> None:
    for cue in sentence.cues("or"):
        left, right = sentence.before(cue), sentence.after(cue)
        if not (left and right):
            raise Unplannable
        options = (settled(left), settled(right))
        if sentence.schema.keys.meeting(tables := tables_in(*options)) not in tables:
            raise Unplannable
        sentence.cost += ACROSS_COLUMNS
        sentence.merge(Filter(AnyOf(options)), left, cue, right)


def settled(item: Item) -> Condition:
    """The item as a condition on single rows."""
    match item.meaning:
        case Filter(condition):
            return negate(condition) if item.negated else condition
        case Threshold(Column() | Product() as operand, None, operator, value):
            return Compare(operand, operator, value)
    raise Unplannable


def _match(item: Item) -> Match | None:
    meaning = item.meaning
    is_own = isinstance(meaning, Filter) and not meaning.inherited
    return (
        meaning.condition
        if is_own and isinstance(meaning, Filter) and isinstance(meaning.condition, Match)
        else None
    )
