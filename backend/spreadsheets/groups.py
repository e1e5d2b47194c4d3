"""Columns for what a sheet says by position: the section or subtotal that each row comes under."""

import os
import re
from collections.abc import Sequence

from backend.spreadsheets.labels import Place, place_of
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.naming import slug
from backend.spreadsheets.table import Column, Type

_PLACE_NAMES = {Place.REGION: "regiao", Place.STATE: "estado"}
_NAMED = re.compile(r"[^\d:]+: ?|[^\W\d]+ (?=\d|$)")  # "Vendedor: Ana", "Safra 2024/25"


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


def _column(fallback: str, labels: Sequence[str | None]) -> Column:
    distinct = sorted(set(filter(None, labels)))
    places = set(map(place_of, distinct))
    if len(places) == 1 and (name := _PLACE_NAMES.get(places.pop())):
        return Column(name, Type.TEXT, list(labels))
    named = _NAMED.match(os.path.commonprefix(distinct))
    if not named or not slug(named[0]):
        return Column(fallback, Type.TEXT, list(labels))
    return Column(slug(named[0]), Type.TEXT, [label and label[named.end() :].strip() for label in labels])
