"""WebSocket /live."""

from functools import partial

from fastapi import APIRouter, WebSocket
from pydantic import ValidationError
from starlette.status import WS_1008_POLICY_VIOLATION

from backend.api.dependencies import TheAssistant, TheCaller
from backend.api.protection import admit_turn
from backend.channels.live.channel import Channel
from backend.channels.live.conversation import Conversation, Options
from backend.core.errors import BadInput

router = APIRouter(tags=["live"])


@router.websocket("/live")
async def live(socket: WebSocket, assistant: TheAssistant, caller: TheCaller) -> None:
    """Hands-free talk. docs/voice.md has the protocol."""
    # Accepted before the options are read: a browser is never shown why a handshake was refused.
    await socket.accept()
    channel = Channel(socket)
    try:
        options = Options.model_validate(
            {name: value for name, value in socket.query_params.items() if value}
        )
    except ValidationError as error:
        await channel.close(_invalid(error), WS_1008_POLICY_VIOLATION)
    else:
        await Conversation(channel, options, assistant, caller, partial(admit_turn, socket)).run()


def _invalid(error: ValidationError) -> BadInput:
    problems = (f"{problem['loc'][0]}: {problem['msg']}." for problem in error.errors())
    return BadInput(" ".join(problems), code="invalid_request")
