"""`prosa erase`."""

import click


@click.command()
def erase() -> None:
    """Erase one user's data."""
