"""The espeak-ng program: robotic, instant, and packaged by every Linux distribution."""

import io
import shutil
import subprocess
import wave

from backend.audio.synthesis.engines import Language, Sound
from backend.core.errors import VoiceUnavailable

PROGRAM = "espeak-ng"
TIMEOUT_S = 30
WORDS_A_MINUTE = 170


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


class EspeakEngine:
    def __init__(self, voice: str | None = None) -> None:
        self._voice = voice or "pt-br"
        self.name = f"{PROGRAM} {self._voice}"

    def say(self, words: str, language: Language, speed: float) -> Sound:
        voice = self._voice if language == "pt-br" else language
        pace = str(round(WORDS_A_MINUTE * speed))
        # As an argument, the text could pass for an option and would show in the list of processes.
        command = [PROGRAM, "-v", voice, "-s", pace, "-b", "1", "--stdin", "--stdout"]
        try:
            ran = subprocess.run(
                command, input=f"{words}\n".encode(), capture_output=True, timeout=TIMEOUT_S, check=True
            )
            with wave.open(io.BytesIO(ran.stdout)) as file:
                return Sound(file.readframes(len(ran.stdout)), file.getframerate())
        except (OSError, subprocess.TimeoutExpired) as error:
            raise VoiceUnavailable(f"{PROGRAM} could not be run ({type(error).__name__}).") from error
        except (subprocess.CalledProcessError, wave.Error, EOFError) as error:
            raise VoiceUnavailable(f"{PROGRAM} could not speak as '{voice}'. Check VOICE_NAME.") from error
