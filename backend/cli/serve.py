"""`prosa serve`."""

import os
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from backend.config import get_settings
from backend.llm.orphans import stop_with_the_parent

if TYPE_CHECKING:
    from fastapi import FastAPI

    from backend.services.container import Services

SHUTDOWN_WAIT_S = 30
WORKER_SILENCE_S = 60  # With uvicorn's 5 s, a worker that loads a model on a busy machine is taken for dead.
KEEP_ALIVE_S = 75  # longer than a proxy's usual 60 s, so that the proxy is the one to close
MAX_WEBSOCKET_FRAME_BYTES = 4 << 20


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(min=1),
    help="Processes. Each loads its own copy of the embedded models.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Start the HTTP server. It listens at once; the models load in the background."""
    import uvicorn

    from backend.api.logs import configure_logging
    from backend.core.metrics import SHARED_FOLDER_VARIABLE
    from backend.services.container import Services

    configure_logging(get_settings())
    services = Services(get_settings())  # With any number of workers, a bad setting stops the start here.
    with ExitStack() as cleanup:
        if workers > 1:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="prosa-metrics-"))
            os.environ.setdefault(SHARED_FOLDER_VARIABLE, folder)
        uvicorn.run(
            f"{__name__}:worker_app" if workers > 1 else partial(_app, services),
            factory=True,
            host=host,
            port=port,
            workers=workers,
            log_config=None,
            timeout_graceful_shutdown=SHUTDOWN_WAIT_S,
            timeout_keep_alive=KEEP_ALIVE_S,
            timeout_worker_healthcheck=WORKER_SILENCE_S,
            ws_max_size=MAX_WEBSOCKET_FRAME_BYTES,
        )


def worker_app() -> "FastAPI":
    from backend.main import app

    stop_with_the_parent()
    return app


def _app(services: "Services") -> "FastAPI":
    from backend.api.app import create_app

    return create_app(services)
