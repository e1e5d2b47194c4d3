"""`prosa import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from backend.core.errors import BadInput

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t"}


def _one_character(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    value = _SEPARATOR_NAMES.get(value or "", value)
    if value is not None and (len(value) != 1 or value in '"\r\n'):
        raise click.BadParameter("Give one character, or the word tab.")
    return value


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
@click.option("--keep-totals", is_flag=True, help="Import total and subtotal rows as data.")
@click.option("--separator", metavar="CHARACTER", callback=_one_character, help="A CSV's separator, or tab.")
@click.option("--encoding", metavar="NAME", help="A CSV's encoding, such as cp850.")
def import_files(files: Sequence[Path], database: Path, replace: bool, dry_run: bool, **choices: Any) -> None:
    """Turn CSV, XLSX and XLS files into typed tables to ask about.

    Prints what it read, skipped and assumed. If any file fails, nothing is written.
    """
    from backend.spreadsheets.importer import read_files
    from backend.spreadsheets.notes import counted
    from backend.spreadsheets.options import Options
    from backend.spreadsheets.report import report, summary, warning_count
    from backend.spreadsheets.writing import write_tables

    try:
        result = read_files(list(dict.fromkeys(files)), Options(**choices))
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
