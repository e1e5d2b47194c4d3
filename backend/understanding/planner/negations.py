"""Reads "não", "sem", "nunca" and "exceto", and how far each one reaches."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.periods import Period
from backend.query.model import OPPOSITE, Arith, Compare, Filled, Filter, Lit, Match
from backend.query.parts import negation
from backend.understanding.meanings import ColumnRef, TableRef
from backend.understanding.planner.items import Absence, Item, Restriction, Threshold
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

NEGATIONS = ("not", "never", "without", "except")


def read_negations(sentence: Sentence) -> None:
    for cue in sentence.cues(*NEGATIONS):
        if cue not in sentence.items:
            continue  # taken as the echo of an earlier one
        target = sentence.after(cue, (*GLUE, "which"))
        if target is None and not _is_a_closing_echo(sentence, cue):
            raise Unplannable(Reason.CONDITION)
        sentence.take(cue)
        if target and target.cue not in ("not", "never"):  # "não tem nenhum" negates once
            target = _exclude(sentence, target) if cue.cue == "except" else _deny(sentence, target)
            _require_a_clear_reach(sentence, target)


def as_condition(item: Item) -> Filter:
    """The item as a condition on single rows."""
    match item.meaning:
        case Restriction(condition):
            return _opposite(condition) if item.negated else condition
        case Threshold(Column() | Arith() as operand, None, operator, value):
            return Compare(operand, operator, Lit(value))
    raise Unplannable(Reason.CONDITION)


def filled(column: Column, schema: Schema, *, allows_zero: bool = False) -> Filled[Column]:
    """Has a value: not NULL, not blank and, for a quantity, not zero."""
    blanks = (("", column.profile.has_blanks), (0, schema.is_quantity(column) and not allows_zero))
    return Filled(column, blanks=tuple(blank for blank, occurs in blanks if occurs))


def _opposite(condition: Filter) -> Filter:
    """The rows with no value are not X either."""
    match condition:
        case Match():
            return replace(condition, negated=not condition.negated, keeps_nulls=not condition.negated)
        case Filled():
            return replace(condition, negated=not condition.negated)
        case Compare():
            return negation(condition)
    raise Unplannable(Reason.CONDITION)


def _is_a_closing_echo(sentence: Sentence, cue: Item) -> bool:
    """As the last word of "nunca comprou nada"."""
    earlier = sentence.preceding(cue)
    return cue.cue == "never" and any(item.negated or isinstance(item.meaning, Absence) for item in earlier)


def _exclude(sentence: Sentence, target: Item) -> Item:
    """In "exceto os contratos vencidos" the noun stays, and what qualifies it goes."""
    qualifier = sentence.after(target)
    if target.table and qualifier and qualifier.condition:
        target = qualifier
    match target.meaning:
        case Restriction(condition):
            target.meaning = Restriction(_opposite(condition))
        case Threshold() as bound:
            target.meaning = replace(bound, operator=OPPOSITE[bound.operator])
        case _:
            raise Unplannable(Reason.CONDITION)
    return target


def _deny(sentence: Sentence, target: Item) -> Item:
    target = _take_idle_verb(sentence, target)
    match target.meaning:
        case Restriction():
            target.negated = True
        case Threshold() as bound:
            target.meaning = replace(bound, operator=OPPOSITE[bound.operator])
        case ColumnRef(column, verb) if (column.is_date or not verb) and not _is_subtracted(sentence, target):
            may_lack = column.profile.has_nulls or column.profile.has_blanks
            if not may_lack and (verb or sentence.schema.is_name(column)):
                raise Unplannable(Reason.CONDITION)  # every row has it, so something else is denied
            target.meaning, target.negated = Restriction(filled(column, sentence.schema)), True
            if column.is_date:
                sentence.assume(Guess.HAPPENED)
        case TableRef(table):
            target.meaning = Absence(table)
            echo = sentence.after(target)
            if echo and echo.cue == "never":
                sentence.take(echo)
        case _:
            raise Unplannable(Reason.CONDITION)
    return target


def _take_idle_verb(sentence: Sentence, target: Item) -> Item:
    """A "nunca emitiu nenhuma fatura" is "sem faturas": the noun becomes the target."""
    column = target.column if target.is_verb else None
    echo = sentence.after(target)
    noun = sentence.after(echo) if echo and echo.cue == "never" else None
    if column and noun and noun.table == column.table and not column.profile.has_nulls:
        sentence.take(target, echo)
        return noun
    return target


def _is_subtracted(sentence: Sentence, item: Item) -> bool:
    """A "sem o imposto" subtracts it; "sem imposto" asks for the rows that have none."""
    has_no_owner = not sentence.before(item) and bool(sentence.preceding(item))  # "..., sem imposto"
    has_an_article = sentence.word_before(item) in word_classes.ARTICLES_AND_POSSESSIVES
    return bool(sentence.operand(item)) and (has_an_article or has_no_owner)


def _require_a_clear_reach(sentence: Sentence, negated: Item) -> None:
    """In "sem endereço ou telefone" only the user knows whether both are missing, or either."""
    joint = sentence.cue_after(negated, "or", "and")
    other = sentence.right_after(joint) if joint else None
    if other and other.cue is None and not isinstance(other.meaning, Period):
        raise Unplannable(Reason.CONDITION)
