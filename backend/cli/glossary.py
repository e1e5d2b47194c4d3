"""`prosa glossary`."""

import asyncio
from contextlib import closing
from pathlib import Path

import click

from backend.caller import LOCAL_CALLER
from backend.config import get_settings


@click.command()
@click.argument("tables", nargs=-1)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to write, in place of standard output.",
)
@click.option("--no-model", is_flag=True, help="Send nothing to the model at QWEN_API_URL.")
def glossary(tables: tuple[str, ...], output: Path | None, no_model: bool) -> None:
    """Draft a glossary for the database at DATABASE_URL: for the TABLES named, or else for its main ones."""
    from backend.database.glossary.drafting.writing import draft_text
    from backend.services.container import Services
    from backend.services.drafting_service import draft_glossary

    if output and output.exists():  # Said before the work, which may take minutes.
        raise click.ClickException(f"Could not write {output}: File exists.")
    with closing(Services(get_settings())) as services:
        draft = asyncio.run(draft_glossary(services, LOCAL_CALLER, tables, ask_model=not no_model))
        text = draft_text(draft, services.data.database.glossary, services.data.catalog(LOCAL_CALLER))
    if output is None:
        click.echo(text, nl=False)
        return
    try:
        with output.open("x", encoding="utf-8") as file:  # An edited glossary is never overwritten.
            file.write(text)
    except OSError as error:
        raise click.ClickException(f"Could not write {output}: {error.strerror}.") from error
    click.echo(f"Wrote {output}. Check it, uncomment the drafts that are right, and set GLOSSARY_PATH.")
