"""Runs the stages on each file, up to the tables that are ready to write."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from backend.core.errors import BadInput
from backend.spreadsheets.amounts import without_repeated_currencies
from backend.spreadsheets.chosen_rows import ChosenRows, question
from backend.spreadsheets.columns import typed_columns
from backend.spreadsheets.conventions import Conventions
from backend.spreadsheets.cross_tables import period_view
from backend.spreadsheets.deleted import set_deleted_aside
from backend.spreadsheets.grid import Sheet, Workbook
from backend.spreadsheets.groups import group_columns, period_columns, state_columns
from backend.spreadsheets.layout import find_blocks
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.naming import allowed, column_names, name_tables, slug, unique
from backend.spreadsheets.notes import quote
from backend.spreadsheets.options import Options
from backend.spreadsheets.readers import read_workbook
from backend.spreadsheets.scales import column_scales, gather_remarks, names_of, title_scale
from backend.spreadsheets.stacking import stacked
from backend.spreadsheets.survey import Survey
from backend.spreadsheets.table import Table
from backend.spreadsheets.totals import set_totals_aside


@dataclass
class Source:
    """What was read from one file."""

    path: Path
    format: str
    tables: list[Table] = field(default_factory=list)
    skipped_sheets: dict[str, str] = field(default_factory=dict)  # each with its reason
    sheet_names: list[str] = field(default_factory=list)
    text_columns: set[str] = field(default_factory=set)
    number_columns: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Import:
    sources: list[Source]
    tables: list[Table]  # the sources' tables, or the one into which they were stacked


def read_files(paths: Sequence[Path], options: Options) -> Import:
    chosen = ChosenRows(options)
    sources = [_read_file(path, options, chosen, is_alone=len(paths) == 1) for path in paths]
    chosen.check()
    found = [table for source in sources for table in source.tables]
    _check_choices(sources, options)
    name_tables(found)
    tables = [stacked(found, allowed(slug(options.table) or "tabela"))] if options.table else found
    for table in tables:
        table.view = period_view(table)
    return Import(sources, tables)


def _read_file(path: Path, options: Options, chosen: ChosenRows, *, is_alone: bool) -> Source:
    with _reading(str(path)):
        workbook = read_workbook(_content(path), options)
        source = Source(path, workbook.format, sheet_names=[s.name for s in workbook.sheets if s.name])
        found = list(_blocks(workbook, source, options, chosen))
        doubts = {} if options.keep_totals else set_totals_aside([block for _, block in found])
        for sheet, block in found:
            if block in doubts:
                is_plain = is_alone and len(workbook.sheets) == 1
                with _reading(sheet.name and f"sheet {quote(sheet.name)}"):
                    raise question(doubts[block], None if is_plain else sheet.name or path.name)
            if not options.keep_deleted:
                set_deleted_aside(block)
        surveyed = [(sheet, block, _surveys(block, options)) for sheet, block in _with_data(found, source)]
        if not surveyed and (source.skipped_sheets or not options.sheets):
            hint = " Name a hidden sheet with --sheet." if any(s.is_hidden for s in workbook.sheets) else ""
            raise BadInput(f"No table was found: there must be a header, with rows of data under it.{hint}")
        surveys = [survey for *_, of_block in surveyed for survey in of_block]
        conventions = Conventions(surveys, workbook.sheets[0].separator, options)
        source.text_columns = {survey.name for survey in surveys if survey.as_text}
        source.number_columns = {name for survey in surveys if survey.numbers for name in names_of(survey)}
        source.tables = [_table(path, *parts, conventions) for parts in surveyed]
        return source


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"The file could not be read: {error.strerror}.") from error


def _with_data(found: list[tuple[Sheet, Block]], source: Source) -> Iterator[tuple[Sheet, Block]]:
    for sheet, block in found:
        if block.rows:
            yield sheet, block
        else:
            source.skipped_sheets[sheet.name or source.path.name] = "one of its tables has only totals"


def _blocks(
    workbook: Workbook, source: Source, options: Options, rows: ChosenRows
) -> Iterator[tuple[Sheet, Block]]:
    chosen = {slug(name) for name in options.sheets}
    for sheet in workbook.sheets:
        if chosen and sheet.name and slug(sheet.name) not in chosen:
            continue
        if sheet.is_hidden and not chosen:
            source.skipped_sheets[sheet.name or ""] = "it is hidden; name it with --sheet to import it"
            continue
        with _reading(sheet.name and f"sheet {quote(sheet.name)}"):
            skipped = rows.apply(sheet, sheet.name or source.path.name)
            blocks = find_blocks(sheet, options.header_line) if sheet.rows else []
        if blocks:
            blocks[0].notes.skip("by --skip-row", skipped)
            if sheet.far_cells:
                blocks[0].notes.warnings.append(f"Left out {', '.join(sheet.far_cells)}, far from the table.")
        gather_remarks(sheet, blocks)
        if not blocks and sheet.name:
            reason = "it has text, but no table with data" if sheet.rows else "it is empty"
            source.skipped_sheets[sheet.name] = reason
        for block in blocks:
            if not block.header and options.header_line is None:
                block.notes.warnings.append(
                    f"Line {block.rows[0].line} looks like data, so the columns have no names. "
                    "If there is a header, give its line with --header-row."
                )
            yield sheet, block


def _surveys(block: Block, options: Options) -> list[Survey]:
    names = column_names(block)
    as_text = set(map(slug, options.text_columns))
    return [
        Survey(name, block.headings[column], block.rows, column, block.notes, as_text=name in as_text)
        for column, name in names.items()
        if block.headings[column] or any(row.at(column) is not None for row in block.rows)
    ]


def _table(path: Path, sheet: Sheet, block: Block, surveys: list[Survey], conventions: Conventions) -> Table:
    with _reading(sheet.name and f"sheet {quote(sheet.name)}"):
        given = {slug(name): factor for name, factor in conventions.options.scales}
        scales = column_scales(surveys, title_scale(block.remarks), given)
        columns = without_repeated_currencies(
            [c for s in surveys for c in typed_columns(s, conventions, scales.get(s))]
        )
        if not columns:
            raise BadInput(block.notes.warnings[-1])
    columns += [*group_columns(block), *state_columns(columns), *period_columns(block)]
    for column, name in zip(columns, unique(column.name for column in columns), strict=True):
        column.name = name
    titles, header_lines = [row.text for row in block.titles], [row.line for row in block.header]
    return Table("", str(path), sheet.name, columns, titles, header_lines, block.notes)


def _check_choices(sources: Sequence[Source], options: Options) -> None:
    """A mistyped name must not pass for a choice that was obeyed."""
    sheets = [name for source in sources for name in source.sheet_names]
    for name in options.sheets:
        if slug(name) not in map(slug, sheets):
            raise BadInput(
                f"There is no sheet {quote(name)}. The sheets are: {', '.join(map(quote, sheets)) or 'none'}."
            )
    for name in options.text_columns:
        if not any(slug(name) in source.text_columns for source in sources):
            raise BadInput(f"There is no column {quote(name)} to keep as text. --dry-run lists the columns.")
    for name, _ in options.scales:
        if not any(slug(name) in source.number_columns for source in sources):
            raise BadInput(
                f"There is no column of numbers {quote(name)} to scale. --dry-run lists the columns."
            )


@contextmanager
def _reading(place: str | None) -> Iterator[None]:
    """Says where a problem was found."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error.message}" if place else error.message) from error
