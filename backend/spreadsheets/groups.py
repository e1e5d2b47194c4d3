"""Columns for what a sheet says by position: the section, subtotal or period that each row comes under."""

import re
from collections.abc import Sequence

from backend.spreadsheets.labels import Place, place_of
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.naming import slug
from backend.spreadsheets.periods import grain_of, lone_period
from backend.spreadsheets.table import Column, Type, Value

_PLACE_NAMES = {Place.REGION: "regiao", Place.STATE: "estado"}
_STATE_SUFFIX = re.compile(r" \(([A-Z]{2})\)$")
_NAMED = re.compile(r"[^\d:]+: ?|[^\W\d]+ (?=\d\d)")  # "Vendedor: Ana", "Safra 2024/25"


def group_columns(block: Block) -> list[Column]:
    columns = [_column("secao", [block.sections.get(row) for row in block.rows])] if block.sections else []
    paths = [block.groups.get(row, ()) for row in block.rows] if block.groups else []
    for depth in range(max(map(len, paths), default=0)):
        labels = [path[depth] if depth < len(path) else None for path in paths]
        columns.append(_column("subgrupo" if depth else "grupo", labels))
    columns = [column for column in columns if any(column.values)]
    if columns:
        names = " and ".join(column.name for column in columns)
        block.notes.assumptions.append(f"Each row belongs to the heading above it, which is kept in {names}.")
    return columns


def period_columns(block: Block) -> list[Column]:
    if not (lone := lone_period(block)):
        return []
    kind = Type.INTEGER if isinstance(lone.period, int) else Type.TEXT
    return [Column(grain_of([lone.period]) or "periodo", kind, [lone.period] * len(block.rows))]


def state_columns(columns: Sequence[Column]) -> list[Column]:
    """Statistical tables give a town's state only in its name, as in "Açu (RN)"."""
    if any(column.name in ("uf", "estado") for column in columns):
        return []
    for column in columns:
        if column.type == Type.TEXT and all(map(_state_in, column.values)):
            return [Column("uf", Type.TEXT, list(map(_state_in, column.values)))]
    return []


def _state_in(name: Value) -> str | None:
    found = _STATE_SUFFIX.search(str(name))
    return found[1] if found and place_of(found[1]) == Place.STATE else None


def _column(fallback: str, labels: Sequence[str | None]) -> Column:
    distinct = sorted(set(filter(None, labels)))
    places = set(map(place_of, distinct))
    if len(places) == 1 and (name := _PLACE_NAMES.get(places.pop())):
        return Column(name, Type.TEXT, list(labels))
    named = _NAMED.match(distinct[0]) if distinct else None
    if not named or not slug(named[0]) or not all(label.startswith(named[0]) for label in distinct):
        return Column(fallback, Type.TEXT, list(labels))
    return Column(slug(named[0]), Type.TEXT, [label and label[named.end() :].strip() for label in labels])
