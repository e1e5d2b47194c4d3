"""The names and terms that Whisper is told to expect."""

from backend.caller import Caller
from backend.services.container import Services


def vocabulary_for(services: Services, caller: Caller, session_id: str | None) -> list[str]:
    """The most important first. Blocks briefly, and never raises: a recording is heard without them."""
    return []
