"""Decides which columns a list or a look-up shows."""

from itertools import pairwise

from backend.datasource.catalog import Column, Kind
from backend.understanding.evidence import TableRef
from backend.understanding.language.morphology import looks_like_verb
from backend.understanding.plan import Compare, Field, Match, Unplannable
from backend.understanding.planner.dates import default_date
from backend.understanding.planner.groups import identity
from backend.understanding.planner.sentence import Absence, Filter, Item, Sentence

MAX_DETAILS = 12
NO_NOUN = 0.2
_JOINING = frozenset({"e", "com"})


def is_pinned(sentence: Sentence, table: str) -> bool:
    """Whether a filter names one row of the table, or one that leads to it."""
    matches = (found.condition for item, found in sentence.of(Filter) if not item.negated)
    return any(
        match.is_single
        and sentence.schema.names_rows(match.column)
        and sentence.schema.keys.reaches(match.column.table, table)
        for match in matches
        if isinstance(match, Match)
    )


def take_shown(sentence: Sentence, subject: str | None) -> list[Field]:
    """Takes the columns that the question asks to see, and the names of the tables listed beside them."""
    schema, fields = sentence.schema, list[Field]()
    _require_a_list(sentence)
    for item in list(sentence.items):
        if (field := sentence.operand(item) or item.column) and not (
            item.is_verb and not sentence.cues("when", "how_much") and not sentence.operand(item)
        ):
            fields.append(field)
        elif item.table and subject and item.table != subject and schema.keys.reaches(subject, item.table):
            if not _is_asked_for(sentence, item) or any(f.table == item.table for f in fields):
                continue
            fields += identity(item.table, schema)
        else:
            continue
        sentence.take(item)
    for also in sentence.also_shown:
        fields += identity(also, schema) if isinstance(also, str) else [also]
    if sentence.take_cues("when") and not any(isinstance(f, Column) and schema.grain(f) for f in fields):
        fields.append(sentence.dates[0] if sentence.dates else default_date(sentence, subject))
    return list(dict.fromkeys(fields))


def _require_a_list(sentence: Sentence) -> None:
    """Two columns side by side with no "e" or comma between them are one phrase, which was not understood."""
    for first, second in pairwise(sentence.items):
        are_columns = all(
            sentence.operand(item) or (item.column and not item.is_verb) for item in (first, second)
        )
        if are_columns and sentence.clause(first) == sentence.clause(second):
            raise Unplannable


def _is_asked_for(sentence: Sentence, item: Item) -> bool:
    """It opens the question, or is added to what does: "os pedidos e seus clientes"."""
    opens = all(other.cue for other in sentence.preceding(item)) and item.start <= sentence.first_noun
    words = {token.word for token in sentence.tokens[max(0, item.start - 3) : item.start]}
    return opens or bool(words & {"e", "nome", "qual"}) or {"com", "o"} <= words or {"com", "a"} <= words


def listed(sentence: Sentence) -> tuple[str, list[Field], bool]:
    """The table listed, the columns shown, and whether repeated rows are to be dropped."""
    targets = [
        item
        for item in sentence.items
        if item.table or sentence.operand(item) or (item.column and not item.is_verb)
    ]
    first = _asked_first(sentence, targets)
    noun = next((item for item in sentence.items if sentence.filter_table(item)), None)
    if first and first.table:
        is_narrowed = any(
            isinstance(item.meaning, Filter | Absence | TableRef)
            for item in sentence.items
            if item is not first
        )
        if not (
            is_narrowed or sentence.is_plural(first) or sentence.word_before(first) in ("cada", "de", "quais")
        ):
            raise Unplannable  # "qual cliente?" does not ask for all of them
        sentence.take(first)
        _require_requested(
            sentence, first, [item for item in targets if not item.table and item.start > first.start]
        )
        return _entities(sentence, first.table)
    if first or sentence.cues("when") or sentence.also_shown:
        if (
            first
            and len(targets) == len(nouns := [i for i in sentence.items if not i.cue])
            and not any(map(sentence.is_plural, nouns))
            and not sentence.has_groups
        ):
            raise Unplannable  # "qual o telefone?" does not ask for everyone's
        return _attributes(sentence, take_shown(sentence, None))
    table = sentence.filter_table(noun)
    if table and (asked := _asked_whether(sentence, table)):
        return table, asked, False
    if table is None or not sentence.cues("which", "name"):
        raise Unplannable
    sentence.cost += NO_NOUN
    return _entities(sentence, table)


def _asked_whether(sentence: Sentence, table: str) -> list[Field]:
    """ "O pedido 42 foi entregue?" is answered by its status, whichever that is."""
    matches = [
        (item, found.condition) for item, found in sentence.of(Filter) if isinstance(found.condition, Match)
    ]
    tested = [(item, match) for item, match in matches if not sentence.schema.names_rows(match.column)]
    if (
        sentence.cues("which")
        or len(tested) != 1
        or tested[0][1].column.table != table
        or not _names_own_row(sentence, table)
    ):
        return []
    sentence.take(tested[0][0])
    return [tested[0][1].column]


def _asked_first(sentence: Sentence, targets: list[Item]) -> Item | None:
    """In "dos pedidos de maio, quais clientes..." the question starts at its second clause."""
    asking = sentence.cues("which", "how_much", "who")
    asked = [item for item in targets if asking and item.start >= asking[0].start]
    return next(iter(asked or targets), None)


def _require_requested(sentence: Sentence, subject: Item, later: list[Item]) -> None:
    """ "Produtos em estoque" does not ask to see the stock; "produtos e seus preços" does."""
    for item in later:
        words = {token.word for token in sentence.tokens[max(0, item.start - 3) : item.start]}
        if not words & _JOINING and sentence.clause(item) == sentence.clause(subject):
            raise Unplannable


def _entities(sentence: Sentence, table: str) -> tuple[str, list[Field], bool]:
    schema = sentence.schema
    shown = take_shown(sentence, table)
    bounded = [f.condition.operand for _, f in sentence.of(Filter) if isinstance(f.condition, Compare)]
    if not shown and _names_own_row(sentence, table):
        if any(looks_like_verb(token.word) for token in sentence.tokens):
            raise Unplannable  # something is asked about the row, and it was not understood
        details = [
            c for c in schema.catalog[table].columns if not schema.is_foreign_key(c) and c.kind != Kind.OTHER
        ]
        return table, list(details[:MAX_DETAILS]), False
    extras = [operand for operand in bounded if operand.table == table]
    return table, list(dict.fromkeys([*row_label(sentence, table), *shown, *extras])), False


def _names_own_row(sentence: Sentence, table: str) -> bool:
    matches = (found.condition for _, found in sentence.of(Filter) if isinstance(found.condition, Match))
    name = sentence.schema.name_column(table)
    return any(match.column == name and match.is_single for match in matches)


def _attributes(sentence: Sentence, fields: list[Field]) -> tuple[str, list[Field], bool]:
    schema = sentence.schema
    table = sentence.fact({field.table for field in fields})
    owners = [item.table for item in sentence.items if item.table and schema.keys.reaches(item.table, table)]
    if is_pinned(sentence, table):
        return table, fields, False
    is_category = all(
        isinstance(field, Column)
        and not field.profile.unique
        and not field.is_date
        and not schema.is_quantity(field)
        and not schema.is_personal(field)
        and field != schema.name_column(field.table)
        for field in fields
    )
    if (
        (any(map(sentence.is_plural, sentence.cues("distinct"))) or is_category)
        and not sentence.cues("name")
        and not sentence.has_groups
    ):
        return table, fields, True
    is_label = schema.name_column(table) in fields
    table = table if is_label or not owners or not schema.is_named(owners[0] or "") else owners[0] or table
    return table, list(dict.fromkeys([*([] if is_label else row_label(sentence, table)), *fields])), False


def row_label(sentence: Sentence, table: str) -> list[Column]:
    """A row with no name of its own is told by its parents and its date."""
    schema = sentence.schema
    if schema.is_named(table):
        return identity(table, schema)
    name = schema.name_column(table)
    parents = [r.parent for r in schema.keys.parents(table) if not is_pinned(sentence, r.parent)]
    is_detail = (
        name is None
        or sentence.amounts.is_line(table)
        or (name.primary_key and not schema.keys.children(table))
    )
    named = [p for p in parents if is_detail and schema.name_column(p) and parents.count(p) == 1]
    labels = [column for parent in named for column in identity(parent, schema)[:1]]
    return [
        *([name] if name and not sentence.amounts.is_line(table) else []),
        *labels,
        *schema.default_dates(table)[:1],
    ]
