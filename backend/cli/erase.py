"""`prosa erase`."""

from contextlib import closing

import click

from backend.caller import Caller
from backend.config import get_settings

COMMAND_LINE = Caller("(command line)", role="ops")


@click.command()
@click.argument("identity")
@click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
def erase(identity: str, yes: bool) -> None:
    """Erase all that the store holds of IDENTITY, such as key:ana or jwt:1234. The server may be running."""
    from backend.store import erasure
    from backend.store.store import Store, store_url

    if not yes:
        click.confirm(f"Erase everything of {identity!r}? This cannot be undone.", abort=True)
    with closing(Store(store_url(get_settings()))) as store:
        erased = erasure.erase(store, identity, COMMAND_LINE)
    if erased.is_nothing:
        raise click.ClickException(erasure.NOTHING_HELD)
    for name, count in erased:
        click.echo(f"{name.replace('_', ' ')}: {count} erased")
