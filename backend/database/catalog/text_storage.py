"""Text that needs tidying before it is compared: blanks, several spellings, several values in a cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from backend.database.catalog import Column
from backend.database.catalog.storage import Form, Storage
from backend.language.pt.morphology import fold

_SEPARATORS, _ONLY_IN_LISTS = ";|,/+", ";|"
_PART_OF_A_NAME = re.compile("(?i)(first|last).?name|primeiro.?nome|sobrenome")  # accents tell names apart
_VALUES_SEEN = 200
_LONGEST_ITEM = 30
_MOST_SPELLINGS = 200


def with_text_storage(column: Column, seen: Sequence[Any]) -> Column:
    """`seen` has the most frequent first."""
    profile, texts = column.profile, [str(value) for value in column.profile.values]
    nothing = ("",) if profile.has_blanks else ()
    profile = replace(profile, has_nulls=profile.has_nulls or profile.has_blanks)
    is_stated = column.format == Form.LIST
    for separator in () if column.primary_key else _SEPARATORS:
        if separator in "".join(texts[:_VALUES_SEEN]) and (is_stated or _are_lists(texts, separator)):
            items = tuple(dict.fromkeys(item for text in texts for item in _items(text, separator)))
            storage = Storage(Form.LIST, nothing=nothing, separator=separator)
            return replace(column, storage=storage, profile=replace(profile, values=items, unique=False))
    is_exact = column.primary_key or profile.holds_codes or _PART_OF_A_NAME.search(column.name)
    spellings = () if is_exact else _spellings(texts)
    if not (nothing or spellings):
        return column
    return replace(column, storage=Storage(nothing=nothing, spellings=spellings), profile=profile)


def _items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in text.split(separator) if item.strip()]


def _are_lists(texts: Sequence[str], separator: str) -> bool:
    """Their items recur, and in more than one place. Those of "Recife/PE" or "Lima, Ana" keep theirs."""
    cells = [_items(text, separator) for text in texts[:_VALUES_SEEN]]
    uses = Counter(item for cell in cells for item in set(cell))
    listed = {item for cell in cells if cell[1:] for item in cell}
    wandering = {cell[0] for cell in cells if cell} & {item for cell in cells for item in cell[1:]}
    are_words = all(len(item) <= _LONGEST_ITEM and any(map(str.isalpha, item)) for item in uses)
    recurring = sum(uses[item] > 1 for item in listed)
    is_usual = separator in _ONLY_IN_LISTS or 2 * recurring >= len(listed) >= len(uses) / 2
    return are_words and bool(wandering) and is_usual


def _spellings(texts: Sequence[str]) -> tuple[tuple[str, str], ...]:
    keys = [fold(text).strip() for text in texts]
    if len(set(keys)) == len(keys):
        return ()
    usual: dict[str, str] = {}
    for key, text in sorted(zip(keys, texts, strict=True), key=lambda pair: _untidiness(pair[1])):
        usual.setdefault(key, text)
    others = ((text, usual[key]) for key, text in zip(keys, texts, strict=True) if text != usual[key])
    return tuple(others)[:_MOST_SPELLINGS]


def _untidiness(text: str) -> tuple[bool, ...]:
    is_an_acronym = len(text.strip()) <= 3
    return text != text.strip(), text.isascii(), text.islower(), text.isupper() != is_an_acronym
