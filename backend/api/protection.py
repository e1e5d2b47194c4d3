"""Decides, before routing, whether a request is served and for whom."""

from fastapi import FastAPI


def protect(app: FastAPI) -> None:
    """The settings are in `app.state.assistant.services` once the server has started."""
