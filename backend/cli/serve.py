"""`prosa serve`."""

import logging

import click

from backend.config import get_settings

SHUTDOWN_WAIT_S = 30


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Start the HTTP server. It listens at once; the models load in the background."""
    import uvicorn

    from backend.api.app import create_app
    from backend.services.container import Services

    logging.basicConfig(format="%(levelname)-9s %(message)s")
    logging.getLogger("backend").setLevel(logging.INFO)
    app = create_app(Services(get_settings()))
    uvicorn.run(app, host=host, port=port, timeout_graceful_shutdown=SHUTDOWN_WAIT_S)
