"""`prosa glossary`."""

from contextlib import closing
from pathlib import Path

import click

from backend.caller import LOCAL_CALLER
from backend.config import get_settings


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to write, in place of standard output.",
)
def glossary(output: Path | None) -> None:
    """Draft a glossary for the database at DATABASE_URL, for a person to fill in."""
    from backend.database.glossary.draft import draft_glossary
    from backend.services.data_service import DataService

    data = DataService(get_settings())
    with closing(data.database):
        data.finish_indexing()
        draft = draft_glossary(data.catalog(LOCAL_CALLER))
    if output is None:
        click.echo(draft, nl=False)
        return
    try:
        with output.open("x", encoding="utf-8") as file:  # An edited glossary is never overwritten.
            file.write(draft)
    except OSError as error:
        raise click.ClickException(f"Could not write {output}: {error.strerror}.") from error
    click.echo(f"Wrote {output}. Fill it in and set GLOSSARY_PATH.")
