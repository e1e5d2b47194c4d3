"""Reads bounds: "acima de 5 toneladas", "mais de dez pedidos", "estoque abaixo do mínimo"."""

from decimal import Decimal

from backend.datasource.catalog import Column
from backend.understanding.evidence import Figure, Number
from backend.understanding.language.units import MONEY, PERCENT, USUAL_UNITS, Unit
from backend.understanding.plan import Compare, Count, Function, Operand, Operator, Unplannable
from backend.understanding.planner.sentence import GLUE, Filter, Item, Sentence, Threshold

_BEFORE: dict[str | None, Operator] = {
    "above": ">",
    "at_least": ">=",
    "below": "<",
    "at_most": "<=",
    "equal": "=",
}
_AFTER: dict[str | None, Operator] = {"or_more": ">=", "or_less": "<="}
_BETWEEN_COLUMNS: dict[str | None, Operator] = {**_BEFORE, "after": ">", "before": "<"}
FUNCTIONS: dict[str | None, Function] = {"sum": "sum", "overall": "sum", "average": "avg"}
UNNAMED_COLUMN, NO_OPERATOR, LEAST_BARE_MONEY = 0.15, 0.1, 100


def read_thresholds(sentence: Sentence) -> None:
    for item, number in sentence.of(Number):
        _read_range(sentence, item, number) or _read_bound(sentence, item, number)
    for cue in sentence.cues(*filter(None, _BETWEEN_COLUMNS)):
        _compare_columns(sentence, cue)


def _read_range(sentence: Sentence, item: Item, low: Number) -> bool:
    opening, joint = sentence.before(item, ()), sentence.after(item, ())
    last: Item
    if joint and isinstance(joint.meaning, Number) and sentence.between(item, joint) == ["a"]:
        last = joint
    elif joint and (joint.cue == "at_most" or (joint.cue == "and" and opening and opening.cue == "among")):
        last = sentence.after(joint, ()) or joint
    else:
        return False
    if not isinstance(high := last.meaning, Number):
        return False
    # "entre 2 e 5 mil" says the scale once.
    scale = (
        1000 if low.value < 1000 <= high.value and "mil" in sentence.tokens[last.start].text.lower() else 1
    )
    span = sentence.merge(high, opening if opening and opening.cue == "among" else None, item, joint, last)
    upper = _threshold(sentence, span, "<=", Number(high.value, high.unit or low.unit))
    if not upper or not high.value:
        raise Unplannable
    lowest = low.value * (scale if low.value * scale < high.value else 1) * upper.value / high.value
    span.meaning = upper
    lower = Item(span.start, span.end, Threshold(upper.target, upper.function, ">=", lowest))
    sentence.items.insert(sentence.items.index(span), lower)
    return True


def _read_bound(sentence: Sentence, item: Item, number: Number) -> bool:
    before = sentence.before(item, ())
    trailing = next((other for other in sentence.following(item)[:2] if other.cue in _AFTER), None)
    operator = _BEFORE.get(before.cue if before else None) or _AFTER.get(trailing.cue if trailing else None)
    if operator:
        adjacent = trailing if trailing and trailing.start == item.end else None
        item = sentence.merge(number, before if before and before.cue in _BEFORE else None, item, adjacent)
        sentence.take(trailing)
    elif not number.unit and not _has_exact_target(sentence, item):
        return False  # the size of a ranking, perhaps
    threshold = _threshold(sentence, item, operator or "=", number)
    if threshold is None:
        raise Unplannable
    sentence.cost += NO_OPERATOR * (operator is None)
    item.meaning = threshold
    return True


def _has_exact_target(sentence: Sentence, item: Item) -> bool:
    """ "Nota 10" and "com 3 quartos", but not "os 3 salários mais altos"."""
    before, after = sentence.before(item, ("is",)), sentence.after(item, ())
    if before and before.column and before.column.is_number:
        return sentence.between(before, item) in ([], ["de"], ["ser"], ["foi"], ["esta"])
    is_owned = sentence.word_before(item) not in ("os", "as", "dos", "das", "top", "") and item.start > 0
    return bool(is_owned and after and after.column and after.column.is_number and after.start == item.end)


def _threshold(sentence: Sentence, item: Item, operator: Operator, number: Number) -> Threshold | None:
    """Finds what the bound is on, and takes the words that name it."""
    after = sentence.after(item, ())
    is_adjacent = after and after.start == item.end and not number.unit
    if is_adjacent and after and (counted := after.table or sentence.filter_table(after)):
        sentence.take(after if after.table else None)
        return Threshold(Count(counted), None, operator, number.value)
    named = _named_target(sentence, item, after, number.unit)
    if defined := sentence.defined(named):
        sentence.take(named)
        return Threshold(defined, None, operator, number.value)
    operand = _number_named(sentence, named) or _implied_target(sentence, item, number)
    if operand is None:
        return None
    function = named.meaning.function if named and isinstance(named.meaning, Figure) else None
    for cue in _function_cues(sentence, item, named):
        function = FUNCTIONS[cue.cue]
        sentence.take(cue)
    if after and after.table == operand.table and sentence.between(item, after) == ["em"]:
        function = function or "sum"  # "mais de 5 mil em pedidos"
    sentence.take(named)
    return Threshold(operand, function, operator, _in_stored_unit(sentence, number, operand))


def _named_target(sentence: Sentence, item: Item, after: Item | None, unit: Unit | None) -> Item | None:
    passed = (*GLUE, *filter(None, FUNCTIONS), "not")
    before = sentence.before(item, passed)
    if before and before.table and sentence.word_before(before) in ("do", "da", "de", "em"):
        owner, before = before, sentence.before(before, passed)
        # In "o valor dos pedidos acima de 500" the value is also what is asked for.
        before = before if before and not sentence.is_plural(owner) else None
    if after and sentence.between(item, after) not in ([], ["de"], ["em"], ["no"]):
        after = None
    for candidate in filter(None, (after, before)):
        operand = _number_named(sentence, candidate)
        if sentence.defined(candidate) or (operand and _accepts(sentence, operand, unit)):
            return candidate
    return None


def _function_cues(sentence: Sentence, item: Item, named: Item | None) -> list[Item]:
    """A "total" or "média" that belongs to the bound, and not one that opens the question."""
    sides = (sentence.before, sentence.after)
    near = {side(anchor, ()) for anchor in filter(None, (item, named)) for side in sides}
    return [
        cue for cue in near if cue and cue.cue in FUNCTIONS and any(o.table for o in sentence.preceding(cue))
    ]


def _number_named(sentence: Sentence, item: Item | None) -> Operand | None:
    is_number = item and item.column and item.column.is_number and not sentence.schema.is_key(item.column)
    return item.column if item and is_number else sentence.operand(item)


def _implied_target(sentence: Sentence, item: Item, number: Number) -> Operand | None:
    """ "Mais de 5 toneladas" can only be about the weight, and a large bare number about money."""
    schema, unit = sentence.schema, number.unit
    if unit is None and number.value < LEAST_BARE_MONEY:
        return None
    nearest = [other.table or sentence.filter_table(other) for other in sentence.preceding(item)]
    sentence.cost += UNNAMED_COLUMN
    for table in filter(None, (*nearest, *sentence.tables)):
        if unit is None or unit == MONEY:
            if sentence.amounts.of(table) or sentence.amounts.price(table):
                sentence.cost += UNNAMED_COLUMN * 2 * (unit is None)
                return sentence.amount(table)
        elif fitting := [
            c for c in schema.catalog[table].columns if _dimension(sentence, c) == unit.dimension
        ]:
            return sentence.choose(fitting)
    return None


def _unit_of(sentence: Sentence, operand: Operand) -> Unit | None:
    if not isinstance(operand, Column):
        return MONEY
    usual = (USUAL_UNITS[about] for about in sentence.schema.concepts(operand) if about in USUAL_UNITS)
    return sentence.schema.unit(operand) or (next(usual, None) if operand.is_number else None)


def _dimension(sentence: Sentence, operand: Operand) -> str | None:
    unit = _unit_of(sentence, operand)
    return unit.dimension if unit else None


def _accepts(sentence: Sentence, operand: Operand, unit: Unit | None) -> bool:
    dimension = _dimension(sentence, operand)
    return unit is None or dimension == unit.dimension or (dimension is None and unit in (MONEY, PERCENT))


def _in_stored_unit(sentence: Sentence, number: Number, operand: Operand) -> Decimal:
    stored = _unit_of(sentence, operand)
    if not (number.unit and isinstance(operand, Column)):
        return number.value
    if number.unit == PERCENT and not stored:
        highest = float(operand.profile.highest or 0)
        if highest > 100:
            raise Unplannable
        return number.value / 100 if highest <= 1 else number.value
    if stored and stored != number.unit and not sentence.schema.unit(operand):
        sentence.warnings.append(
            f"Considerei que {sentence.schema.label(operand).singular} está em {stored.symbol}."
        )
    return number.value * number.unit.size / stored.size if stored else number.value


def _compare_columns(sentence: Sentence, cue: Item) -> None:
    left, right = sentence.before(cue), sentence.after(cue, ())
    if not (left and right and left.column and right.column) or left.column == right.column:
        return
    both_dates = left.column.is_date and right.column.is_date
    if both_dates or (sentence.operand(left) and sentence.operand(right)):
        # With a time of day on one side only, the same day would count as later.
        if left.column.kind != right.column.kind and both_dates:
            raise Unplannable
        sentence.merge(
            Filter(Compare(left.column, _BETWEEN_COLUMNS[cue.cue], right.column)), left, cue, right
        )
