"""Holds the unit that a question says against the one that a column is kept in."""

from decimal import Decimal

from backend.database.catalog import Column
from backend.language.pt.units import MONEY, PERCENT, UNIT_BY_NAME, USUAL_UNITS, Unit
from backend.query.calendar import span_in
from backend.understanding.meanings import Number, Operand
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Reason, Unplannable


def _unit_of(sentence: Sentence, operand: Operand) -> Unit | None:
    if not isinstance(operand, Column):
        return UNIT_BY_NAME[span[1]] if (span := span_in(operand)) else MONEY
    about = sentence.schema.concepts(operand) if operand.is_number else frozenset()
    usual = (unit for subject, unit in USUAL_UNITS.items() if subject in about)
    return sentence.schema.unit(operand) or next(usual, None)


def dimension_of(sentence: Sentence, operand: Operand) -> str | None:
    unit = _unit_of(sentence, operand)
    return unit.dimension if unit else None


def accepts(sentence: Sentence, operand: Operand, unit: Unit | None) -> bool:
    dimension, own = dimension_of(sentence, operand), _unit_of(sentence, operand)
    if unit == own == MONEY and own and own.symbol not in (MONEY.symbol, ""):
        return False  # reais are no bound on dollars
    return unit is None or dimension == unit.dimension or (dimension is None and unit in (MONEY, PERCENT))


def in_stored_unit(sentence: Sentence, number: Number, operand: Operand) -> Decimal:
    stored = _unit_of(sentence, operand)
    if not (number.unit and isinstance(operand, Column)):
        return number.value * number.unit.size / stored.size if number.unit and stored else number.value
    if stored is None:
        return _as_stored_percentage(number.value, operand) if number.unit == PERCENT else number.value
    if stored != number.unit and not sentence.schema.unit(operand):
        label = sentence.schema.label(operand).singular
        sentence.warnings.append(f"Considerei que {label} está em {stored.symbol}.")
    return number.value * number.unit.size / stored.size


def _as_stored_percentage(percent: Decimal, column: Column) -> Decimal:
    """The highest value tells whether the column holds fractions, percentages or neither."""
    highest = float(column.profile.highest or 0)
    if highest > 100:
        raise Unplannable(Reason.CONDITION)
    return percent / 100 if highest <= 1 else percent
