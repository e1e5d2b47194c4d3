"""The ways to say each stored value."""

from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakKeyDictionary

from backend.database.catalog import Column, Kind, StoredValue, Table
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.tokens import plain_words
from backend.language.pt.vocabulary import ABBREVIATIONS, PLACES, folded
from backend.understanding import costs
from backend.understanding.grounding.shelves import Entry, shelf

_LEGAL_FORMS = frozenset(folded(ABBREVIATIONS["legal_forms"]))
_PLACE_NAMES = [
    [" ".join(plain_words(name)) for name in folded(line)] for kind in PLACES.values() for line in kind
]
_PLACES = shelf((name, names) for names in _PLACE_NAMES for name in dict.fromkeys(names[:2]))
_PENDING = ("pendente",)  # what is "a pagar", unless the column also has "a receber"
_MOST_PLACES = 1000

# A refreshed catalog keeps the tables that have not changed, and they keep their entries.
_known: WeakKeyDictionary[Table, dict[tuple[Column, frozenset[str]], list[Entry]]] = WeakKeyDictionary()


def entries_in(table: Table, schema: Schema) -> Iterator[Entry]:
    known = _known.setdefault(table, {})
    for column in (column for column in table.columns if column.meanings or _holds_names(column, schema)):
        if (key := (column, schema.concepts(column))) not in known:
            values = dict.fromkeys((*column.profile.values, *column.meanings))
            known[key] = list(entries_of(column, values, schema))
        yield from known[key]


def entries_of(column: Column, values: Iterable[StoredValue], schema: Schema) -> Iterator[Entry]:
    cost = costs.FREE_TEXT if "observacao" in schema.concepts(column) else 0
    meanings = schema.meanings(column)
    may_be_places = not meanings and len(column.profile.values) < _MOST_PLACES
    has_two_sides = (
        sum(any(map(_is_yet_to_be_done, map(plain_words, said))) for said in meanings.values()) > 1
    )
    for value in values:
        spellings = dict.fromkeys(meanings.get(value, ()), 0.0)
        if isinstance(value, str):
            spellings[value] = (
                costs.SURE if meanings and value.isdecimal() else 0
            )  # "0" is first of all a number
            for names in _PLACES.get(" ".join(plain_words(value)), ()) if may_be_places else ():
                spellings = dict.fromkeys(names, costs.ALIAS) | spellings
        for spelling, extra in spellings.items():
            wordings = (words for words in _wordings(spelling) if not (has_two_sides and words == _PENDING))
            yield from (Entry(column, value, words, cost + extra) for words in wordings)


def _is_yet_to_be_done(words: Sequence[str]) -> bool:
    return len(words) == 2 and words[0] == "a" and words[1].endswith("r")


def _wordings(spelling: str) -> Iterator[tuple[str, ...]]:
    words = plain_words(spelling)
    if _is_yet_to_be_done(words):
        yield from (("".join(words),), _PENDING)
        return
    telling = [word for word in words if word not in word_classes.LINKING] or words
    may_be_a_firm = spelling.rstrip()[-1:].isascii()  # Sá is a surname, and no S.A.
    while may_be_a_firm and telling[1:] and (telling[-1] in _LEGAL_FORMS or telling[-2:] == ["s", "a"]):
        yield tuple(telling)
        telling = telling[:-1]
    if telling:
        yield tuple(telling)
    if telling != words and {words[0], words[-1]} & word_classes.LINKING:
        yield tuple(words)


def _holds_names(column: Column, schema: Schema) -> bool:
    is_a_code = schema.flags(column) or schema.grain(column) or schema.is_foreign_key(column)
    return column.kind == Kind.TEXT and not is_a_code
