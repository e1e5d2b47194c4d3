"""Failures that a caller may be told about: a stable code and a message that is safe to show."""


class ProsaError(Exception):
    """The message never holds a key, a connection string or a stack trace."""

    code = "internal_error"
    http_status = 500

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


class BadConfiguration(ProsaError):
    code = "bad_configuration"


class Unavailable(ProsaError):
    code = "unavailable"
    http_status = 503


class StoreUnavailable(Unavailable):
    code = "store_unavailable"


class SpeechUnavailable(Unavailable):
    code = "speech_unavailable"


class DatabaseUnavailable(Unavailable):
    code = "database_unavailable"


class ModelUnavailable(Unavailable):
    code = "model_unavailable"


class ReplyCutOff(ModelUnavailable):
    """The model stopped before its end; half a query can look whole."""

    code = "model_reply_cut_off"
