"""`prosa import`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from backend.config import Settings
from backend.core.errors import BadInput
from backend.spreadsheets.options import Line, Options

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t"}


def _one_character(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    value = _SEPARATOR_NAMES.get(value or "", value)
    if value is not None and (len(value) != 1 or value in '"\r\n'):
        raise click.BadParameter("Give one character, or the word tab.")
    return value


def _lines(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> tuple[Line, ...]:
    chosen = []
    for value in values:
        place, _, numbers = value.rpartition(":")
        if not re.fullmatch(r"\d+(,\d+)*", numbers):
            raise click.BadParameter("Give lines as 7, 7,12 or Sheet:7,12.")
        chosen += [Line(int(number), place or None) for number in numbers.split(",")]
    return tuple(chosen)


def _scales(
    _context: click.Context, _option: click.Parameter, values: Sequence[str]
) -> tuple[tuple[str, int], ...]:
    pairs = [value.rpartition("=") for value in values]
    if not all(column and re.fullmatch("10{0,12}", factor) for column, _, factor in pairs):
        raise click.BadParameter("Give a column and a power of ten, as in receita=1000 or lojas=1.")
    return tuple((column, int(factor)) for column, _, factor in pairs)


def _currency(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch("[A-Za-z]{3}", value):
        raise click.BadParameter("Give a code of three letters, such as BRL.")
    return value and value.upper()


@click.command("import")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option(
    "--into",
    "database",
    metavar="DB.sqlite",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The SQLite database, which is created if need be.",
)
@click.option("--replace", is_flag=True, help="Overwrite tables of the same name.")
@click.option("--dry-run", is_flag=True, help="Print what would be imported, and write nothing.")
@click.option("--table", metavar="NAME", help="The table's name. Several with the same columns are stacked.")
@click.option("--sheet", "sheets", metavar="NAME", multiple=True, help="Only this sheet. May be repeated.")
@click.option(
    "--header-row",
    "header_line",
    metavar="LINE",
    type=click.IntRange(min=0),
    help="The header's line; 0 if there is none.",
)
@click.option("--decimal", type=click.Choice(["comma", "point"]), help="The decimal mark.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="Whether the day or the month comes first.")
@click.option(
    "--text", "text_columns", metavar="COLUMN", multiple=True, help="Keep it as text. May be repeated."
)
@click.option("--durations", type=click.Choice(["h:mm", "mm:ss"]), help="What a duration such as 03:45 is.")
@click.option(
    "--currency",
    metavar="CODE",
    callback=_currency,
    help="Of amounts with no sign, among others that have one.",
)
@click.option(
    "--scale",
    "scales",
    metavar="COLUMN=FACTOR",
    multiple=True,
    callback=_scales,
    help="Multiply its figures, as in receita=1000. May be repeated.",
)
@click.option("--keep-totals", is_flag=True, help="Import total and subtotal rows as data.")
@click.option("--keep-deleted", is_flag=True, help="Import the rows that are marked as deleted.")
@click.option(
    "--keep-row",
    "kept_lines",
    metavar="[SHEET:]LINES",
    multiple=True,
    callback=_lines,
    help="These lines are records. May be repeated.",
)
@click.option(
    "--skip-row",
    "skipped_lines",
    metavar="[SHEET:]LINES",
    multiple=True,
    callback=_lines,
    help="Leave these lines out. May be repeated.",
)
@click.option("--separator", metavar="CHARACTER", callback=_one_character, help="A CSV's separator, or tab.")
@click.option("--encoding", metavar="NAME", help="A CSV's encoding, such as cp850.")
def import_files(files: Sequence[Path], database: Path, replace: bool, dry_run: bool, **choices: Any) -> None:
    """Turn CSV, XLSX and XLS files into typed tables to ask about.

    Prints what it read, skipped and assumed. If any file fails, nothing is written.
    """
    from backend.spreadsheets.importer import read_files
    from backend.spreadsheets.notes import counted
    from backend.spreadsheets.report import report, summary, warning_count
    from backend.spreadsheets.writing import write_tables

    options = Options(**choices, time_zone=Settings().time_zone)
    try:
        result = read_files(list(dict.fromkeys(files)), options)
        if not dry_run:
            write_tables(database, result.tables, replace=replace)
    except BadInput as error:
        raise click.ClickException(f"{error.message}\nNothing was imported.") from error
    for line in report(result):
        click.echo(click.format_filename(line))
    warned = f" See the {counted(count, 'warning')} above." if (count := warning_count(result)) else ""
    name = click.format_filename(database)
    if dry_run:
        click.echo(f"Read {summary(result)}, and wrote nothing.{warned}")
    else:
        click.echo(f"Wrote {summary(result)} to {name}.{warned}")
        click.echo(f'Ask with: DATABASE_URL=sqlite:///{name} prosa ask "..."')
