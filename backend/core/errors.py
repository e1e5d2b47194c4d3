"""Failures that a caller may be told about: a stable code and a message that is safe to show."""

UNEXPECTED = "Something went wrong; the server's log has the cause."


class ProsaError(Exception):
    """The message never holds a key, a connection string or a stack trace."""

    code = "internal_error"
    http_status = 500
    retry_after_s: int | None = None

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class BadInput(ProsaError):
    code = "bad_input"
    http_status = 400


class NotFound(BadInput):
    code = "not_found"
    http_status = 404


class TooLarge(BadInput):
    code = "too_large"
    http_status = 413


class ClientLeft(ProsaError):
    """Only the log and the metrics see it. The status is nginx's."""

    code = "client_left"
    http_status = 499


class Unauthenticated(ProsaError):
    code = "unauthenticated"
    http_status = 401


class Forbidden(ProsaError):
    code = "forbidden"
    http_status = 403


class RateLimited(ProsaError):
    code = "rate_limited"
    http_status = 429

    def __init__(self, message: str, *, retry_after_s: int) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class BadConfiguration(ProsaError):
    code = "bad_configuration"


class Unavailable(ProsaError):
    code = "unavailable"
    http_status = 503
    retry_after_s = 5


class Busy(ProsaError):
    """Not an outage, so no station turns it into a `failed` reply: the caller is asked to come back."""

    code = "busy"
    http_status = 503
    retry_after_s = 2


class StoreUnavailable(Unavailable):
    code = "store_unavailable"


class SpeechUnavailable(Unavailable):
    code = "speech_unavailable"


class VoiceUnavailable(Unavailable):
    code = "voice_unavailable"


class DatabaseUnavailable(Unavailable):
    code = "database_unavailable"


class StillIndexing(DatabaseUnavailable):
    code = "database_indexing"


class ModelUnavailable(Unavailable):
    code = "model_unavailable"


class ReplyCutOff(ModelUnavailable):
    """The model stopped before its end; half a query can look whole."""

    code = "model_reply_cut_off"


class ModelRateLimited(ModelUnavailable):
    code = "model_rate_limited"


class PromptTooLong(ModelUnavailable):
    """No outage: the model takes the next prompt that fits."""

    code = "prompt_too_long"
