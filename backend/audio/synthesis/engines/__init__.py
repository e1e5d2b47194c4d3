"""The three ways to speak, behind one interface."""

from dataclasses import dataclass
from typing import Literal, Protocol

Language = Literal["pt-br", "en-us"]  # as espeak-ng names them


@dataclass(frozen=True)
class Sound:
    pcm: bytes  # 16-bit little-endian mono
    sample_rate: int


class Engine(Protocol):
    name: str

    def say(self, words: str, language: Language, speed: float) -> Sound:
        """One sentence that has been through `pronounced`, always at the same sample rate. Blocks."""
