"""The ASGI application, for `uvicorn backend.main:app`."""

from backend.api.app import create_app
from backend.api.logs import configure_logging
from backend.config import Settings

configure_logging(Settings())  # Now, since uvicorn logs before it starts the application.
app = create_app()
