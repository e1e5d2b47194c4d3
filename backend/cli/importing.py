"""`prosa import`."""

import click


@click.command("import")
def import_files() -> None:
    """Turn spreadsheets into tables."""
