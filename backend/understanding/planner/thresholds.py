"""Reads bounds: "acima de 2 quilos", "mais de dez faturas", "saldo abaixo do limite"."""

from dataclasses import replace

from backend.language.pt import word_classes
from backend.language.pt.concepts import concept
from backend.language.pt.units import MONEY, Unit
from backend.query.model import Compare, Count, Function, Operator
from backend.query.parts import table_of
from backend.understanding import costs
from backend.understanding.meanings import Figure, Number, Operand
from backend.understanding.planner.conversions import accepts, dimension_of, in_stored_unit
from backend.understanding.planner.items import Item, Restriction, Threshold
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

LEADING: dict[str, Operator] = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<=", "equal": "="}
TRAILING: dict[str, Operator] = {"or_more": ">=", "or_less": "<="}
_BETWEEN_COLUMNS: dict[str, Operator] = {**LEADING, "after": ">", "before": "<"}
FUNCTIONS: dict[str | None, Function] = {"sum": "sum", "overall": "sum", "average": "avg"}
FUNCTION_CUES = tuple(filter(None, FUNCTIONS))
_LEAST_BARE_MONEY = 100


def read_thresholds(sentence: Sentence) -> None:
    for item, number in sentence.of(Number):
        last = _range_end(sentence, item)
        if last and isinstance(last.meaning, Number):
            _read_range(sentence, item, last, number, last.meaning)
        else:
            _read_bound(sentence, item, number)
    for cue in sentence.cues(*_BETWEEN_COLUMNS):
        _compare_columns(sentence, cue)


def _range_end(sentence: Sentence, first: Item) -> Item | None:
    """What stands in the place of the 5 in "de 2 a 5", "de 2 até 5" or "entre 2 e 5"."""
    after = sentence.right_after(first)
    if after is None:
        return None
    if after.cue == "at_most" or (after.cue == "and" and sentence.cue_before(first, "among")):
        return sentence.right_after(after)
    return after if sentence.between(first, after) == ["a"] else None


def _read_range(sentence: Sentence, first: Item, last: Item, low: Number, high: Number) -> None:
    lowest = low.value
    is_in_thousands = "mil" in sentence.tokens[last.start].text.lower()
    if is_in_thousands and lowest < 1000 <= high.value and lowest * 1000 < high.value:
        lowest *= 1000  # "entre 2 e 5 mil" says the scale once
    span = sentence.merge(high, sentence.cue_before(first, "among"), first, sentence.right_after(first), last)
    upper = _threshold(sentence, span, "<=", Number(high.value, high.unit or low.unit))
    if not high.value:
        raise Unplannable(Reason.CONDITION)
    span.meaning = upper
    if low.unit and high.unit:
        lowest *= low.unit.size / high.unit.size
    lower = replace(upper, operator=">=", value=lowest * upper.value / high.value)
    sentence.insert_before(span, Item(span.start, span.end, lower))


def _read_bound(sentence: Sentence, item: Item, number: Number) -> None:
    leading = sentence.cue_before(item, *LEADING)
    trailing = next((other for other in sentence.following(item)[:2] if other.cue in TRAILING), None)
    if cue := leading or trailing:
        adjacent = trailing if trailing and item.touches(trailing) else None
        item = sentence.merge(number, leading, item, adjacent)
        sentence.take(trailing)
        item.meaning = _threshold(sentence, item, (LEADING | TRAILING)[str(cue.cue)], number)
    elif number.unit or _has_exact_target(sentence, item):  # any other may be the size of a ranking
        item.meaning = _threshold(sentence, item, "=", number)
        sentence.assume(Guess.OPERATOR)


def _has_exact_target(sentence: Sentence, item: Item) -> bool:
    """As in "nível 4" and "com 3 portas", but not "os 3 preços mais altos"."""
    before, after = sentence.before(item, ("is",)), sentence.right_after(item)
    if before and _names_a_number(before):
        return sentence.are_joined_by(before, item, word_classes.BETWEEN_COLUMN_AND_NUMBER)
    if item.start == 0 or sentence.word_before(item) in word_classes.BEFORE_A_RANKING_SIZE:
        return False
    return bool(after and item.touches(after) and _names_a_number(after))


def _names_a_number(item: Item) -> bool:
    return bool(item.column and item.column.is_number)


def _threshold(sentence: Sentence, item: Item, operator: Operator, number: Number) -> Threshold:
    """Finds what the bound is on, and takes the words that name it."""
    after = sentence.right_after(item)
    if after and item.touches(after) and not number.unit and (counted := after.noun_table):
        sentence.take(after if after.table else None)
        return Threshold(Count(counted), None, operator, number.value)
    named = _named_target(sentence, item, number.unit)
    if defined := sentence.defined(named):
        sentence.take(named)
        return Threshold(defined, None, operator, number.value)
    operand = _number_named(sentence, named) or _implied_target(sentence, item, number)
    function = _take_function(sentence, item, named)
    if after and after.table == table_of(operand) and sentence.between(item, after) == ["em"]:
        function = function or "sum"  # "mais de 5 mil em faturas"
    if named is None and any(verb.is_verb and sentence.is_trade(verb) for verb in sentence.preceding(item)):
        function = "sum"  # "compraram mais de 5 mil"
    sentence.take(named)
    return Threshold(operand, function, operator, in_stored_unit(sentence, number, operand))


def _named_target(sentence: Sentence, item: Item, unit: Unit | None) -> Item | None:
    for candidate in (_target_after(sentence, item), _target_before(sentence, item)):
        operand = _number_named(sentence, candidate)
        if sentence.defined(candidate) or (operand and accepts(sentence, operand, unit)):
            return candidate
    return None


def _target_after(sentence: Sentence, item: Item) -> Item | None:
    after = sentence.right_after(item)
    further = sentence.right_after(after) if after and concept(sentence.word(after)) == "unidade" else None
    if after and further and sentence.operand(further):  # "dez unidades em estoque"
        sentence.take(after)
        return further
    is_beside = after and sentence.are_joined_by(item, after, word_classes.BETWEEN_NUMBER_AND_COLUMN)
    return after if is_beside else None


def _target_before(sentence: Sentence, item: Item) -> Item | None:
    passed = (*GLUE, *FUNCTION_CUES, "not")
    before = sentence.before(item, passed)
    if before and before.table and sentence.word_before(before) in word_classes.BEFORE_AN_OWNER:
        # In "o valor de faturas acima de 500" the value is also what is asked for.
        return None if sentence.is_plural(before) else sentence.before(before, passed)
    return before


def _take_function(sentence: Sentence, item: Item, named: Item | None) -> Function | None:
    """A "total" or "média" that belongs to the bound, and not one that opens the question."""
    function = named.meaning.function if named and isinstance(named.meaning, Figure) else None
    sides = (sentence.right_before, sentence.right_after)
    near = {side(anchor) for anchor in (item, named) if anchor for side in sides}
    for cue in sentence.cues(*FUNCTION_CUES):
        subjects = (other for other in sentence.preceding(cue) if not sentence.operand(other))
        if cue in near and any(other.table or other.attribute for other in subjects):
            function = FUNCTIONS[cue.cue]
            sentence.take(cue)
    return function


def _number_named(sentence: Sentence, item: Item | None) -> Operand | None:
    column = item.column if item else None
    if column and column.is_number and not sentence.schema.is_identifier(column):
        return column
    return sentence.operand(item)


def _implied_target(sentence: Sentence, item: Item, number: Number) -> Operand:
    """A bound in quilos can only be about the weight, and a large bare number about money."""
    unit = number.unit
    if unit is None and abs(number.value) < _LEAST_BARE_MONEY:
        raise Unplannable(Reason.CONDITION)
    sentence.cost += costs.UNNAMED_COLUMN
    nearest = (other.noun_table for other in sentence.preceding(item))
    for table in filter(None, (*nearest, *sentence.tables)):
        if unit and unit != MONEY:
            columns = sentence.schema.catalog[table].columns
            if fitting := [column for column in columns if dimension_of(sentence, column) == unit.dimension]:
                if not sentence.schema.unit(column := sentence.choose(fitting)):
                    sentence.assume(Guess.UNIT, column)
                return column
        elif sentence.amounts.of(table) or sentence.amounts.price(table):
            if unit is None:
                sentence.assume(Guess.UNIT)
            return sentence.amount(table)
    raise Unplannable(Reason.CONDITION)


def _compare_columns(sentence: Sentence, cue: Item) -> None:
    left, right = sentence.before(cue), sentence.right_after(cue)
    if not (left and right and left.column and right.column) or left.column == right.column:
        return
    are_dates = left.column.is_date and right.column.is_date
    if are_dates and left.column.kind != right.column.kind:
        raise Unplannable(Reason.CONDITION)  # with hours on one side only, the same day counts as later
    if are_dates or (sentence.operand(left) and sentence.operand(right)):
        comparison = Compare(left.column, _BETWEEN_COLUMNS[str(cue.cue)], right.column)
        sentence.merge(Restriction(comparison), left, cue, right)
