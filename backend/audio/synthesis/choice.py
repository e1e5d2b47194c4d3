"""Which engine the settings ask for, given what is installed."""

from dataclasses import dataclass
from typing import Literal

from backend.audio.synthesis.engines import espeak, piper
from backend.config import Settings

NEEDS_PIPER = 'Piper needs its extra: pip install ".[piper]".'
NEEDS_ESPEAK = "espeak-ng is not installed."


@dataclass(frozen=True)
class Choice:
    engine: Literal["piper", "api", "espeak", "none"]
    voice: str | None = None
    reason: str | None = None  # why it is not a better engine
    espeak_stands_in: bool = False  # until the engine has loaded, and for good if it cannot


def choose(settings: Settings) -> Choice:
    name = settings.voice_name
    match settings.voice_engine:
        case "none":
            return Choice("none", reason="VOICE_ENGINE is none.")
        case "espeak":
            return Choice("espeak", name) if espeak.is_installed() else Choice("none", reason=NEEDS_ESPEAK)
        case "piper":
            voice = name or piper.DEFAULT_VOICE
            return Choice("piper", voice) if piper.is_installed() else Choice("none", reason=NEEDS_PIPER)
        case engine if engine == "api" or settings.voice_api_url:
            return Choice("api", name)
        case _:
            return _best_installed(name)


def _best_installed(name: str | None) -> Choice:
    has_espeak = espeak.is_installed()
    if name and not piper.is_voice(name) and has_espeak:
        return Choice("espeak", name)
    if piper.is_installed():
        return Choice("piper", name or piper.DEFAULT_VOICE, espeak_stands_in=has_espeak)
    if has_espeak:
        return Choice("espeak", reason=NEEDS_PIPER)
    return Choice("none", reason=f"{NEEDS_ESPEAK} {NEEDS_PIPER} VOICE_API_URL is unset.")
