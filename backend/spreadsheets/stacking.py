"""Several tables with the same columns as one, such as a sheet or a file for each month."""

from collections.abc import Sequence
from pathlib import PurePath

from backend.core.errors import BadInput
from backend.spreadsheets.moments import DAY_LENGTH, MIDNIGHT
from backend.spreadsheets.naming import unique
from backend.spreadsheets.table import Column, Table, Type, Value

_WIDER = {
    frozenset({Type.INTEGER, Type.DECIMAL}): Type.DECIMAL,
    frozenset({Type.DATE, Type.TIMESTAMP}): Type.TIMESTAMP,
}


def stacked(tables: Sequence[Table], name: str) -> Table:
    """A column that only some of the tables have is empty in the rows of the others."""
    if len(tables) == 1:
        tables[0].name = name
        return tables[0]
    by_name = [{column.name: column for column in table.columns} for table in tables]
    names = list(dict.fromkeys(name for columns in by_name for name in columns))
    for table, columns in zip(tables, by_name, strict=True):
        if len(columns.keys() & by_name[0].keys()) <= max(len(columns), len(by_name[0])) / 2:
            raise BadInput(
                f"--table makes one table, but {tables[0].name} and {table.name} have different columns. "
                "Choose among the sheets with --sheet, or leave --table out."
            )
    joined = [_joined(tables, [columns.get(name) for columns in by_name]) for name in names]
    origin = Column(unique(["planilha"], taken=names)[0], Type.TEXT, _origins(tables))
    whole = Table(name, "", None, [*joined, origin])
    if partial := [name for name in names if not all(name in columns for columns in by_name)]:
        whole.notes.warnings.append(f"Only some of the tables have {', '.join(partial)}.")
    return whole


def _joined(tables: Sequence[Table], parts: Sequence[Column | None]) -> Column:
    first = next(filter(None, parts))
    types = frozenset(part.type for part in parts if part and any(v is not None for v in part.values))
    kind = _WIDER.get(types) if len(types) > 1 else next(iter(types), Type.TEXT)
    if kind is None:
        found = " and ".join(sorted(kind.name.lower() for kind in types))
        raise BadInput(
            f"{first.name} is {found} in different tables. Pass --text {first.name} to stack them."
        )
    values: list[Value] = []
    for table, part in zip(tables, parts, strict=True):
        values += part.values if part else [None] * table.row_count
    if kind == Type.TIMESTAMP:
        values = [f"{value}{MIDNIGHT}" if len(str(value)) == DAY_LENGTH else value for value in values]
    return Column(first.name, kind, values, first.heading, first.unit)


def _origins(tables: Sequence[Table]) -> list[Value]:
    many_files, many_sheets = (
        len(set(names)) > 1 for names in ([t.file for t in tables], [t.sheet for t in tables])
    )
    origins: list[Value] = []
    for table in tables:
        parts = [PurePath(table.file).stem if many_files else None, table.sheet if many_sheets else None]
        origins += [" ".join(filter(None, parts)) or table.name] * table.row_count
    return origins
