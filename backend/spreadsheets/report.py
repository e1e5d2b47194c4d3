"""What `prosa import` prints."""

from collections.abc import Iterator, Sequence

from backend.spreadsheets.grid import Row
from backend.spreadsheets.importer import Import
from backend.spreadsheets.notes import Notes, counted, lines, quote
from backend.spreadsheets.table import Column, Table, View

MAX_LISTED_COLUMNS = 30
MAX_EXAMPLES = 3


def report(result: Import) -> Iterator[str]:
    for source in result.sources:
        yield f"{source.path}: {source.format}"
        for table in source.tables:
            yield from _table(table)
        for sheet, reason in source.skipped_sheets.items():
            yield f"  Skipped sheet {quote(sheet)}: {reason}."
    for table in result.tables:
        if not table.file:
            yield from _table(table)


def summary(result: Import) -> str:
    rows = sum(table.row_count for table in result.tables)
    return f"{counted(len(result.tables), 'table')} with {counted(rows, 'row')}"


def warning_count(result: Import) -> int:
    tables = [table for source in result.sources for table in source.tables]
    return sum(len(table.notes.warnings) for table in [*tables, *(t for t in result.tables if not t.file)])


def _table(table: Table) -> Iterator[str]:
    yield f"  Table {table.name}: {counted(table.row_count, 'row')} ({_place(table)})"
    details = [_columns(table.columns), *([_view(table.view)] if table.view else []), *_notes(table.notes)]
    yield from (f"    {detail}" for detail in details)


def _place(table: Table) -> str:
    if not table.file:
        return "the tables above, stacked"
    header = f"header on {lines(table.header_lines)}" if table.header_lines else "no header"
    return f"sheet {quote(table.sheet)}, {header}" if table.sheet else header


def _columns(columns: Sequence[Column]) -> str:
    described = [f"{column.name} ({column.type.name.lower()})" for column in columns]
    if len(described) > MAX_LISTED_COLUMNS:
        middle = columns[MAX_LISTED_COLUMNS - 5 : -2]
        kinds = " or ".join(sorted({column.type.name.lower() for column in middle}))
        described[MAX_LISTED_COLUMNS - 5 : -2] = [f"{len(middle)} more ({kinds})"]
    return f"Columns: {', '.join(described)}"


def _view(view: View) -> str:
    columns = ", ".join([*view.keys, view.period_name, *view.measures])
    return f"View {view.name}, a row for each period from {view.periods[0]} to {view.periods[-1]}: {columns}"


def _notes(notes: Notes) -> Iterator[str]:
    for reason, rows in sorted(notes.skipped.items(), key=lambda item: item[1][0].line):
        yield f"Skipped {lines([row.line for row in rows])} ({reason}): {_examples(rows)}"
    if notes.empty_marks:
        marks = (
            f"{quote(mark)} in {counted(count, 'cell')}" for mark, count in notes.empty_marks.most_common()
        )
        yield f"Read as empty: {', '.join(marks)}"
    for reason, names in notes.scaled.items():
        yield f"Multiplied {reason}: {', '.join(names)}"
    yield from (f"Assumed: {text}" for text in notes.assumptions)
    yield from (f"Warning: {text}" for text in notes.warnings)


def _examples(rows: Sequence[Row]) -> str:
    openings = list(dict.fromkeys(quote(_opening(row)) for row in rows))
    return ", ".join(openings[:MAX_EXAMPLES] + ["..."] * (len(openings) > MAX_EXAMPLES))


def _opening(row: Row) -> object:
    return row.text if row.size <= 2 else row.cells[row.first_column]
