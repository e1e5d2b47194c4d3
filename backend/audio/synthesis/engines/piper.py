"""Piper's neural voices. The package is GPL, so it is an extra, imported only to load a voice."""

import logging
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from backend.audio.synthesis.engines import Language, Sound
from backend.core.errors import BadConfiguration
from backend.llm import hub

REPO = "rhasspy/piper-voices"
DEFAULT_VOICE = "pt_BR-faber-medium"
PAUSE_S = 0.2  # Piper's sentences end without one.

_VOICE_NAME = re.compile(r"(?P<locale>(?P<family>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")


def is_installed() -> bool:
    return find_spec("piper") is not None


def is_voice(name: str) -> bool:
    return name.endswith(".onnx") or bool(_VOICE_NAME.fullmatch(name))


def fetch_voice(name: str, models_dir: Path, on_progress: hub.Progress | None = None) -> Path:
    """The voice's .onnx file. Raises BadConfiguration, HubRefused or HubUnreachable."""
    if name.endswith(".onnx"):
        file = Path(name).expanduser()
        if not (file.is_file() and Path(f"{file}.json").is_file()):
            raise BadConfiguration(f"VOICE_NAME needs both {file.name} and {file.name}.json, side by side.")
        return file
    if not (parts := _VOICE_NAME.fullmatch(name)):
        raise BadConfiguration(f"VOICE_NAME is neither a Piper voice, such as {DEFAULT_VOICE}, nor its file.")
    path = "/".join([*parts.group("family", "locale", "speaker", "quality"), f"{name}.onnx"])
    return hub.fetch(REPO, [path, f"{path}.json"], models_dir, on_progress) / path


class PiperEngine:
    def __init__(self, file: Path) -> None:
        from piper import PiperVoice

        logging.getLogger("piper").setLevel(logging.ERROR)  # Below that, it logs what it says.
        self._voice = PiperVoice.load(file)
        self.name = f"piper {file.stem}"

    def say(self, words: str, language: Language, speed: float) -> Sound:
        from piper import SynthesisConfig

        voice, config = self._voice, self._voice.config
        if not config.espeak_voice.startswith(language[:2]):
            # The right phonemes with a foreign accent are easier to follow than the wrong ones.
            voice = replace(voice, config=replace(config, espeak_voice=language))
        chunks = voice.synthesize(words, SynthesisConfig(length_scale=config.length_scale / speed))
        pause = bytes(2 * round(config.sample_rate * PAUSE_S / speed))
        return Sound(b"".join(chunk.audio_int16_bytes + pause for chunk in chunks), config.sample_rate)
