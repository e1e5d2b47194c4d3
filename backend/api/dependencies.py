"""What a route can ask to be given."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from backend.access.gate import NO_CREDENTIALS, Gate
from backend.api.forwarded import forwarded_user
from backend.assistant import Assistant
from backend.caller import Caller
from backend.core.errors import Forbidden, Unauthenticated
from backend.services.container import Services


async def _assistant(request: HTTPConnection) -> Assistant:
    assistant: Assistant = request.app.state.assistant
    return assistant


async def _services(request: HTTPConnection) -> Services:
    return (await _assistant(request)).services


async def the_gate(request: HTTPConnection) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


async def current_caller(request: HTTPConnection) -> Caller:
    """Whom the request was admitted for. A public route has no one."""
    caller: Caller | None = getattr(request.state, "caller", None)
    if caller is None:
        raise Unauthenticated(NO_CREDENTIALS)
    user = forwarded_user(request.headers)
    return caller.on_behalf_of(user) if user else caller


TheAssistant = Annotated[Assistant, Depends(_assistant)]
TheServices = Annotated[Services, Depends(_services)]
TheGate = Annotated[Gate, Depends(the_gate)]
TheCaller = Annotated[Caller, Depends(current_caller)]


async def _only_ops(caller: TheCaller) -> None:
    if caller.role != "ops":
        raise Forbidden("Only ops may do this.")


FOR_OPS = [Depends(_only_ops)]  # as the `dependencies` of a route or a router
