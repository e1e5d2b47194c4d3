"""Where the value index keeps its entries. One set of shelves can rest on another without copying it."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

from backend.database.catalog import Column, StoredValue

K = TypeVar("K")
T = TypeVar("T")


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """One way to say a stored value."""

    column: Column
    value: StoredValue
    words: tuple[str, ...]
    cost: float


@dataclass(frozen=True)
class Shelves:
    whole: Mapping[str, list[Entry]] = field(default_factory=dict)
    by_word: Mapping[str, list[Entry]] = field(default_factory=dict)
    by_key: Mapping[str, list[Entry]] = field(default_factory=dict)  # categories, by their first word
    names: Mapping[str, list[Entry]] = field(default_factory=dict)  # what rows are called, by table
    sounds: Mapping[str, list[str]] = field(default_factory=dict)  # the words of `by_word`

    def without(self, tables: Collection[str]) -> "Shelves":
        """Not a word is left that only these tables hold."""
        whole, by_word, by_key, names = (
            _filtered(shelf, lambda entry: entry.column.table not in tables)
            for shelf in (self.whole, self.by_word, self.by_key, self.names)
        )
        return Shelves(whole, by_word, by_key, names, _filtered(self.sounds, by_word.__contains__))

    def on(self, under: "Shelves") -> "Shelves":
        return Shelves(
            _stacked(self.whole, under.whole),
            _stacked(self.by_word, under.by_word),
            _stacked(self.by_key, under.by_key),
            _stacked(self.names, under.names),
            _stacked(_filtered(self.sounds, lambda word: word not in under.by_word), under.sounds),
        )


def shelf(filed: Iterable[tuple[K, T]]) -> dict[K, list[T]]:
    found: dict[K, list[T]] = {}
    for key, item in filed:
        found.setdefault(key, []).append(item)
    return found


def _filtered(shelf: Mapping[str, list[T]], keeps: Callable[[T], bool]) -> dict[str, list[T]]:
    kept = ((key, items, list(filter(keeps, items))) for key, items in shelf.items())
    return {key: items if len(left) == len(items) else left for key, items, left in kept if left}


def _stacked(own: Mapping[str, list[T]], under: Mapping[str, list[T]]) -> Mapping[str, list[T]]:
    joined = {key: [*under.get(key, ()), *items] for key, items in own.items()}
    return ChainMap(joined, cast(dict[str, list[T]], under))
