"""`prosa key`."""

import click


@click.command()
def key() -> None:
    """Make an API key."""
