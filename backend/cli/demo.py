"""`prosa demo`."""

import click

from backend.config import get_settings


@click.group()
def demo() -> None:
    """Manage the logistics demo."""


@demo.command()
@click.argument("url", required=False)
@click.option("--if-missing", is_flag=True, help="Succeed when the demo's tables are already there.")
def load(url: str | None, if_missing: bool) -> None:
    """Create the demo's tables in the PostgreSQL database at URL, or else at DATABASE_URL."""
    from backend.demo import DEMO_GLOSSARY, DemoAlreadyLoaded, load_demo

    url = url or get_settings().database_url
    if url is None:
        raise click.UsageError("Give a PostgreSQL URL, or set DATABASE_URL.")
    try:
        load_demo(url)
    except DemoAlreadyLoaded as error:
        if not if_missing:
            raise
        click.echo(error.message)
    else:
        click.echo(f"Loaded the demo.\nIts glossary: {DEMO_GLOSSARY}")
