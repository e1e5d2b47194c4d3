"""Weighs the guess at one word against the other words, and against its own other senses."""

from collections.abc import Sequence

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS, is_verb
from backend.language.pt.morphology import singular
from backend.language.pt.tokens import plain_words
from backend.understanding import costs
from backend.understanding.evidence import Evidence, Mention, Path
from backend.understanding.meanings import ColumnRef, Figure, Link, Meaning, TableRef, ValueRef, tables_of
from backend.understanding.reasons import Guess

MAX_CATEGORIES = 20


def corroborated(
    guess: Guess | None, mention: Mention, path: Path, evidence: Evidence, schema: Schema
) -> Guess | None:
    """None where the other words settle it; a graver guess where a rival sense speaks against it."""
    if _is_settled(guess, mention, path, evidence):
        return None
    rivals = list(evidence.rivals(mention))
    match guess, mention.meaning:
        case Guess.LOOSE_VALUE, ValueRef() as value if _is_the_only_one(mention, value, evidence, schema):
            return Guess.SYNONYM
        case Guess.CHANCE_ROW, ValueRef() as value if _is_what_it_is(mention, value, evidence, schema):
            return Guess.LOOSE_ROW
        case Guess.LINKING_VERB, Link(about) if "evento" in about:
            return Guess.STRAY_WORD if any(map(_may_not_have_happened, rivals)) else guess
        case None, ValueRef(column) if not _is_announced(column, path):
            return Guess.RIVAL_FIGURE if _is_also_a_row(column, rivals, schema) else None
        case Guess.PART_OF_A_NAME, ColumnRef(column) if _implies_another(column, rivals):
            return Guess.HEADLESS_NAME
        case None, ColumnRef(column) if mention.cost and _is_a_loose_code(column, rivals, schema):
            return Guess.HEADLESS_NAME
    return guess


def _is_settled(guess: Guess | None, mention: Mention, path: Path, evidence: Evidence) -> bool:
    is_told = any(_is_told_who(other, evidence) for other in path.mentions)
    match guess, mention.meaning:
        case Guess.HEADLESS_NAME, _:
            return _is_borne_out(mention, path)
        case Guess.ANYONE, _:
            return is_told or _is_described(mention, path)
        case Guess.LINKING_VERB, Link(about):
            return is_told and bool(about & KINDS["people"])
        case Guess.LOOSE_VALUE, ValueRef(column, exact=True):
            return column.is_number and _is_announced(column, path)  # "o título 127"
    return False


def _is_borne_out(mention: Mention, path: Path) -> bool:
    """In "quantidade vendida", half of the table's name is enough beside its column."""
    others = (other.meaning for other in path.mentions if other is not mention and other.cost < costs.SURE)
    return isinstance(mention.meaning, TableRef) and any(
        tables_of(m) == (mention.meaning.table,) for m in others
    )


def _is_told_who(mention: Mention, evidence: Evidence) -> bool:
    """In "quem fornece", the verb has made one kind of person cheaper than no kind at all."""
    return evidence.words[mention.start] in KINDS["anyone"] and mention.cost < 0


def _is_described(who: Mention, path: Path) -> bool:
    """In "quem foi contratado", only one kind of person has such a date."""
    said = (ref.column.table for _, ref in path.of(ColumnRef) if ref.verb)
    return isinstance(who.meaning, TableRef) and who.meaning.table in said


def _may_not_have_happened(sense: Meaning) -> bool:
    return isinstance(sense, ColumnRef) and sense.column.is_date and sense.column.profile.has_nulls


def _is_announced(column: Column, path: Path) -> bool:
    return any(ref.column == column for _, ref in path.of(ColumnRef))


def _is_the_only_one(mention: Mention, value: ValueRef, evidence: Evidence, schema: Schema) -> bool:
    """The words open one category's name, or stand for one status, and are like no other category."""
    values = (rival for rival in evidence.rivals(mention) if isinstance(rival, ValueRef))
    others = (rival for rival in values if len(rival.column.profile.values) <= MAX_CATEGORIES)
    is_alone = len(value.values) == 1 and not value.exact and all(other == value for other in others)
    limit = costs.STANDS_FOR if schema.is_status(value.column) else costs.PARTIAL
    is_a_noun = schema.is_status(value.column) or not is_verb(evidence.words[mention.start])
    return is_alone and is_a_noun and mention.cost <= limit + costs.INFLECTED


def _is_what_it_is(mention: Mention, value: ValueRef, evidence: Evidence, schema: Schema) -> bool:
    """A thing's name opens with its kind: "Cadeira Giratória". The word must have no other sense."""
    word = singular(evidence.tokens[mention.start].plain)
    opens_each = all([*map(singular, plain_words(str(name))[:1])] == [word] for name in value.values)
    is_alone = not any(tables_of(rival) for rival in evidence.rivals(mention) if rival != value)
    return opens_each and is_alone and not (schema.names_people(value.column) or is_verb(word))


def _is_also_a_row(column: Column, rivals: Sequence[Meaning], schema: Schema) -> bool:
    """The name is also that of someone of another kind, who has a table."""
    names = (
        r.column for r in rivals if isinstance(r, ValueRef) and r.exact and schema.names_people(r.column)
    )
    is_loose = schema.holds_people(column) and not schema.is_people(column.table)
    return is_loose and any(schema.concepts(column).isdisjoint(schema.concepts(n.table)) for n in names)


def _implies_another(column: Column, rivals: Sequence[Meaning]) -> bool:
    """What "custa" asks for is a price, sooner than some particular cost."""
    figures = [rival.operand for rival in rivals if isinstance(rival, Figure)]
    return bool(figures) and column not in figures


def _is_a_loose_code(column: Column, rivals: Sequence[Meaning], schema: Schema) -> bool:
    """The word names a table, and was read as a column of codes that no key ties to it."""
    tables = (rival.table for rival in rivals if isinstance(rival, TableRef))
    return schema.is_identifier(column) and any(table != column.table for table in tables)
