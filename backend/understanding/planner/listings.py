"""Decides which columns a list or a look-up shows."""

from dataclasses import dataclass
from itertools import pairwise

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.language.pt.morphology import looks_like_verb
from backend.query.edit import tells_time
from backend.query.model import Compare, Match
from backend.query.parts import table_of, tables_in
from backend.understanding.meanings import Operand, TableRef
from backend.understanding.planner.dates import default_date
from backend.understanding.planner.groups import identity
from backend.understanding.planner.items import Absence, Field, Item, Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_MAX_DETAILS = 12


@dataclass(frozen=True)
class Listing:
    table: str
    fields: list[Field]
    distinct: bool = False


def is_pinned(sentence: Sentence, table: str) -> bool:
    """Whether a filter names one row of the table, or one that leads to it."""
    schema = sentence.schema
    columns = (m.column for item, m in sentence.conditions(Match) if m.is_single and not item.negated)
    return any(schema.names_rows(column) and schema.keys.reaches(column.table, table) for column in columns)


def take_shown(sentence: Sentence, subject: str | None) -> list[Field]:
    """Takes the columns that the question asks to see, and the names of the tables listed beside them."""
    schema = sentence.schema
    fields: list[Field] = []
    _require_a_list(sentence)
    for item in list(sentence.items):
        if field := _shown_field(sentence, item):
            fields.append(field)
            sentence.take(item)
        elif (
            parent := _shown_parent(sentence, item, subject or _owner(sentence, item, fields))
        ) and parent not in tables_in(*fields):
            fields += identity(parent, schema)
            sentence.take(item)
    for also in sentence.also_shown:
        fields += identity(also, schema) if isinstance(also, str) else [also]
    if sentence.take_cues("when") and not any(tells_time(field, schema) for field in fields):
        fields += sentence.dates[:1] or _unnamed_dates(sentence, subject)
    if len(tables_in(*fields)) > 1:
        sentence.assume(Guess.JOINED_COLUMNS)
    return list(dict.fromkeys(fields))


def _unnamed_dates(sentence: Sentence, subject: str | None) -> list[Column]:
    """Asked only "quando" of one row, it shows every date that the row has, the usual one first."""
    usual = default_date(sentence, subject)
    others = sentence.schema.catalog[usual.table].columns if is_pinned(sentence, usual.table) else ()
    return [usual, *(column for column in others if column.is_date)]


def _shown_field(sentence: Sentence, item: Item) -> Field | None:
    """A verb stands for its column only after "quando" or "quanto"."""
    return sentence.operand(item) or (item.column if sentence.cues("when", "how_much") else item.attribute)


def _shown_parent(sentence: Sentence, item: Item, subject: str | None) -> str | None:
    if not (item.table and subject) or item.table == subject:
        return None
    is_a_parent = sentence.schema.keys.reaches(subject, item.table)
    return item.table if is_a_parent and _is_asked_for(sentence, item) else None


def _owner(sentence: Sentence, item: Item, fields: list[Field]) -> str | None:
    """In "o número dos pedidos, com o nome do cliente" the orders are the subject."""
    return table_of(fields[0]) if fields and sentence.cue_before(item, "name") else None


def _names_a_field(sentence: Sentence, item: Item) -> bool:
    return bool(sentence.operand(item) or item.attribute)


def _require_a_list(sentence: Sentence) -> None:
    """Two columns side by side with no "e" or comma between them are one phrase, which was not understood."""
    for pair in pairwise(sentence.items):
        if sentence.share_a_clause(*pair) and all(_names_a_field(sentence, item) for item in pair):
            raise Unplannable(Reason.NO_SUBJECT)


def _is_asked_for(sentence: Sentence, item: Item) -> bool:
    """It opens the question, or is added to what does: "os pedidos e seus clientes"."""
    opens = all(other.cue for other in sentence.preceding(item)) and item.start <= sentence.first_noun
    words = sentence.words_before(item, 3)
    is_added = words & word_classes.BEFORE_A_SHOWN_TABLE or ("com" in words and words & {"o", "a"})
    name = sentence.cue_before(item, "name")
    return opens or bool(is_added) or bool(name and sentence.word_before(name) in word_classes.ARTICLES)


def listed(sentence: Sentence) -> Listing:
    targets = [item for item in sentence.items if item.table or _names_a_field(sentence, item)]
    first = _asked_first(sentence, targets)
    if first and first.table:
        _require_a_scope(sentence, first)
        sentence.take(first)
        later = [t for t in targets if t.start > first.start and sentence.share_a_clause(t, first)]
        require_requested(sentence, later)
        return _entities(sentence, first.table)
    if first and _lacks_an_owner(sentence, targets):
        raise Unplannable(Reason.NO_SUBJECT)
    if first or sentence.cues("when") or sentence.also_shown:
        return _attributes(sentence, take_shown(sentence, None))
    return _of_a_value(sentence)


def _require_a_scope(sentence: Sentence, noun: Item) -> None:
    """A bare "qual cliente?" does not ask for all of them."""
    others = (item for item in sentence.items if item is not noun)
    is_narrowed = any(isinstance(item.meaning, Restriction | Absence | TableRef) for item in others)
    means_all = sentence.is_plural(noun) or sentence.word_before(noun) in word_classes.BEFORE_A_LISTED_NOUN
    if not (is_narrowed or means_all):
        raise Unplannable(Reason.NO_SUBJECT)


def _lacks_an_owner(sentence: Sentence, targets: list[Item]) -> bool:
    """An attribute in the singular, with nobody named, is not asked of everyone."""
    named = [item for item in sentence.items if not item.cue]
    return named == targets and not (sentence.has_groups or any(map(sentence.is_plural, named)))


def _of_a_value(sentence: Sentence) -> Listing:
    """For a question in which a value stands as the noun."""
    table = next(filter(None, (item.filter_table for item in sentence.items)), None)
    if table and (column := _take_tested_column(sentence, table)):
        return Listing(table, [column])
    if table is None or not (sentence.cues("which", "name") or sentence.tokens[0].word == "que"):
        raise Unplannable(Reason.NO_SUBJECT)
    sentence.assume(Guess.NOUN)
    return _entities(sentence, table)


def _take_tested_column(sentence: Sentence, table: str) -> Column | None:
    """The question "a fatura 42 foi paga?" is answered by its status, whichever that is."""
    if sentence.cues("which", "who") or not names_own_row(sentence, table):
        return None
    matches = sentence.conditions(Match)
    match [(item, found.column) for item, found in matches if not sentence.schema.names_rows(found.column)]:
        case [(item, Column() as column)] if column.table == table:
            sentence.take(item)
            return column
    return None


def _asked_first(sentence: Sentence, targets: list[Item]) -> Item | None:
    """In "dos pedidos de maio, quais clientes..." the question starts at its second clause."""
    asking = sentence.cues("which", "how_much", "who")
    asked = [item for item in targets if asking and item.start >= asking[0].start]
    return next(iter(asked or targets), None)


def require_requested(sentence: Sentence, later: list[Item]) -> None:
    """A column after the noun is shown only when it is added to it: "contas e seus saldos"."""
    for item in (item for item in later if _names_a_field(sentence, item)):
        opens_a_clause = sentence.clause(item) != sentence.tokens[sentence.first_noun].clause
        if not (opens_a_clause or sentence.words_before(item, 3) & word_classes.BEFORE_A_SHOWN_COLUMN):
            raise Unplannable(Reason.NO_SUBJECT)


def _entities(sentence: Sentence, table: str) -> Listing:
    shown = take_shown(sentence, table)
    if not shown and names_own_row(sentence, table):
        return _details(sentence, table)
    operands = (bound.operand for _, bound in sentence.conditions(Compare))
    bounded = (each for each in operands if isinstance(each, Operand) and table_of(each) == table)
    return Listing(table, list(dict.fromkeys([*row_label(sentence, table), *shown, *bounded])))


def _details(sentence: Sentence, table: str) -> Listing:
    if sentence.links or any(looks_like_verb(token.word) for token in sentence.tokens):
        raise Unplannable(Reason.UNUSED_WORD)  # something is asked about the row, and it was not understood
    schema = sentence.schema
    own = [c for c in schema.catalog[table].columns if not schema.is_foreign_key(c) and c.kind != Kind.OTHER]
    return Listing(table, list(own[:_MAX_DETAILS]))


def names_own_row(sentence: Sentence, table: str) -> bool:
    name = sentence.schema.name_column(table)
    return any(match.column == name and match.is_single for _, match in sentence.conditions(Match))


def _attributes(sentence: Sentence, fields: list[Field]) -> Listing:
    schema = sentence.schema
    table = sentence.fact({table_of(field) for field in fields})
    if is_pinned(sentence, table):
        return Listing(table, fields)
    if _asks_for_kinds(sentence, fields):
        return Listing(table, fields, distinct=True)
    asks_who = any(token.word in KINDS["anyone"] for token in sentence.tokens)
    if schema.name_column(table) in fields or (asks_who and fields == _holders(schema, table)):
        return Listing(table, fields)
    owners = [item.table for item in sentence.items if item.table and schema.keys.reaches(item.table, table)]
    if owners and schema.is_named(owners[0]):
        table = owners[0]
    return Listing(table, list(dict.fromkeys([*row_label(sentence, table), *fields])))


def _asks_for_kinds(sentence: Sentence, fields: list[Field]) -> bool:
    """The values that occur, and not the value of each row."""
    if sentence.cues("name") or sentence.has_groups:
        return False
    says_distinct = any(map(sentence.is_plural, sentence.cues("distinct")))
    return says_distinct or all(_is_category(field, sentence.schema) for field in fields)


def _is_category(field: Field, schema: Schema) -> bool:
    if not isinstance(field, Column) or field.profile.unique or field.is_date:
        return False
    return not (schema.is_quantity(field) or schema.is_personal(field) or schema.is_name(field))


def row_label(sentence: Sentence, table: str) -> list[Column]:
    """A row with no name of its own is told by its parents and its date."""
    schema = sentence.schema
    if schema.is_named(table):
        return identity(table, schema)
    is_numbered = schema.name_column(table) is not None
    if table not in sentence.named_tables or not (schema.is_portuguese or is_numbered):
        sentence.assume(Guess.SHOWN, table)
    number = None if sentence.amounts.is_line(table) else schema.name_column(table)
    labels = [number] if number else []
    if number is None or (number.primary_key and not schema.keys.children(table)):
        labels += _parent_names(sentence, table)
    return [*labels, *schema.default_dates(table)[:1]] or list(schema.catalog[table].columns[:2])


def _holders(schema: Schema, table: str) -> list[Column]:
    """The columns that hold people's names, in a table that has no name of its own."""
    columns = (column for column in schema.catalog[table].columns if not schema.is_identifier(column))
    return [] if schema.is_named(table) else list(filter(schema.holds_people, columns))


def _parent_names(sentence: Sentence, table: str) -> list[Column]:
    """Of the parents that one key leads to, and that the question does not already name."""
    parents = [relation.parent for relation in sentence.schema.keys.parents(table)]
    telling = (parent for parent in parents if parents.count(parent) == 1 and not is_pinned(sentence, parent))
    return list(filter(None, map(sentence.schema.name_column, telling)))
