"""Any server with OpenAI's `/audio/speech` route. It receives the reply, a sentence at a time."""

import av
import openai

from backend.audio.synthesis.engines import Language, Sound
from backend.audio.synthesis.formats import decode
from backend.config import Settings
from backend.core.errors import BadConfiguration
from backend.llm.faults import VOICE_API

DEFAULT_VOICE = "alloy"
TIMEOUT_S = 30.0
_CONNECT_TIMEOUT_S = 5.0


class ApiEngine:
    def __init__(self, settings: Settings) -> None:
        if not settings.voice_api_url:
            raise BadConfiguration("VOICE_ENGINE=api needs VOICE_API_URL.")
        self._model = settings.voice_api_model
        self._voice = settings.voice_name or DEFAULT_VOICE
        self.name = f"api {self._model} {self._voice}"
        self._client = openai.OpenAI(
            base_url=settings.voice_api_url,
            # Given no key, the SDK would send OPENAI_API_KEY to a server that it was not meant for.
            api_key=settings.voice_api_key.get_secret_value() if settings.voice_api_key else "unused",
            timeout=openai.Timeout(TIMEOUT_S, connect=_CONNECT_TIMEOUT_S),
            max_retries=0,  # The SDK obeys Retry-After for up to two minutes, and someone is waiting.
        )

    def say(self, words: str, language: Language, speed: float) -> Sound:
        try:
            reply = self._client.audio.speech.create(
                model=self._model, voice=self._voice, input=words, response_format="wav", speed=speed
            )
            sound = decode(reply.content)
        except openai.OpenAIError as error:
            raise VOICE_API.fault_of(error) from None  # Its words may quote the key.
        except (av.FFmpegError, IndexError):
            sound = None
        if not (sound and sound.pcm):
            raise VOICE_API.bad_reply("no audio")
        return sound
