"""`prosa key`."""

from typing import get_args

import click

from backend.access.keys import KEY_NAME, entry_for, new_key
from backend.caller import Role


@click.command()
@click.argument("name", default="default")
@click.option("--role", type=click.Choice(get_args(Role)), default="user", show_default=True)
def key(name: str, role: Role) -> None:
    """Make an API key. NAME is who its holder is in the history and the audit trail.

    It prints the key, which is stored nowhere, and the entry to add to API_KEYS.
    """
    if not KEY_NAME.fullmatch(name):
        raise click.BadParameter("use up to 64 unaccented letters, digits and . _ @ -", param_hint="NAME")
    secret = new_key()
    click.echo(f"The key, for {name} to keep. It is not shown again:\n\n  {secret}\n")
    click.echo("Its entry, for the server's environment or .env. Put commas between entries:\n")
    click.echo(f"  API_KEYS={entry_for(name, role, secret)}")
