"""What can be wrong with an engine, or with a server that speaks OpenAI's API, in Prosa's own words.

Servers quote the key or the prompt that they refuse, so theirs never reach a reply.
"""

import logging
from dataclasses import dataclass

from backend.core.errors import ProsaError

logger = logging.getLogger(__name__)


class Fault(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code  # for /health
        self.message = message


def fault_of_engine(name: str, error: Exception) -> Fault:
    """Logs an error that the engine did not foresee."""
    if isinstance(error, Fault):
        return error
    if isinstance(error, ProsaError):
        return Fault("engine_failed", error.message)
    logger.error("%s failed.", name, exc_info=error)
    return Fault("engine_failed", f"{name} failed ({type(error).__name__}); see the log.")


@dataclass(frozen=True)
class Api:
    name: str  # as the subject of a sentence
    key_setting: str
    address_settings: str

    def fault_of(self, error: Exception) -> Fault:
        import openai  # Here, to keep the SDK out of the server's start.

        match error:
            case TimeoutError() | openai.APITimeoutError():
                return self.timed_out()
            case openai.APIConnectionError():
                return self.unreachable()
            case openai.APIStatusError():
                return self.fault_of_status(error.status_code)
        return self.bad_reply("something unexpected")

    def fault_of_status(self, status: int) -> Fault:
        match status:
            case 401 | 403:
                return self._fault("key_refused", f"refused {self.key_setting} (HTTP {status})")
            case 404:
                return self._fault("not_found", f"has no such route or model. Check {self.address_settings}")
            case 400 | 422:
                return self._fault(
                    "request_refused", f"answered HTTP {status}. Check {self.address_settings}"
                )
            case 429:
                return self._fault("rate_limited", "is over its rate limit or quota (HTTP 429)")
        return self._fault("server_error", f"answered HTTP {status}")

    def timed_out(self) -> Fault:
        return self._fault("timeout", "did not answer in time")

    def unreachable(self) -> Fault:
        return self._fault("unreachable", f"could not be reached. Check {self.address_settings}")

    def bad_reply(self, what: str) -> Fault:
        return self._fault("bad_reply", f"sent {what}. Check {self.address_settings}")

    def _fault(self, code: str, predicate: str) -> Fault:
        return Fault(code, f"{self.name} {predicate}.")


MODEL_API = Api("The model's endpoint", "QWEN_API_KEY", "QWEN_API_URL and QWEN_MODEL")
TRANSCRIPTION_API = Api("The transcription API", "WHISPER_API_KEY", "WHISPER_API_URL and WHISPER_MODEL")
VOICE_API = Api("The speech API", "VOICE_API_KEY", "VOICE_API_URL, VOICE_API_MODEL and VOICE_NAME")
