"""The one door to speech output."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from backend.config import Settings
from backend.errors import VoiceUnavailable
from backend.health import ComponentHealth


@dataclass(frozen=True)
class SpokenSentence:
    text: str  # as written
    pcm: bytes  # 16-bit little-endian mono
    sample_rate: int


class VoiceService:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def is_available(self) -> bool:
        """Never blocks. True while a voice loads, too."""
        return False

    def start(self) -> None:
        """Returns at once."""

    def stop(self) -> None:
        """Final."""

    def health(self) -> ComponentHealth:
        return ComponentHealth("down")

    async def speak(self, text: str) -> AsyncGenerator[SpokenSentence]:
        """Each sentence as soon as it is ready. Raises VoiceUnavailable or Busy."""
        raise VoiceUnavailable("This server has no voice.")
        yield
