"""What a route can ask to be given."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from backend.assistant import Assistant
from backend.caller import LOCAL_CALLER, Caller
from backend.services.container import Services


async def _assistant(request: HTTPConnection) -> Assistant:
    assistant: Assistant = request.app.state.assistant
    return assistant


async def _services(request: HTTPConnection) -> Services:
    return (await _assistant(request)).services


async def current_caller() -> Caller:
    """With no authentication there is one caller."""
    return LOCAL_CALLER


TheAssistant = Annotated[Assistant, Depends(_assistant)]
TheServices = Annotated[Services, Depends(_services)]
TheCaller = Annotated[Caller, Depends(current_caller)]
