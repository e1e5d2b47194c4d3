"""Tracebacks without the exceptions' messages, which often quote a user's words or the database's rows."""

from collections.abc import Iterator
from traceback import format_tb

# Their messages speak of the code or the machine.
_SAFE_TO_QUOTE = (AttributeError, ImportError, NameError, OSError)


def bare_traceback(error: BaseException) -> str:
    """Causes first, as Python prints them."""
    return "\n\n".join(map(_described, _after_its_causes(error, set())))


def _after_its_causes(error: BaseException | None, seen: set[int]) -> Iterator[BaseException]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *members):
        yield from _after_its_causes(cause, seen)
    yield error


def _described(error: BaseException) -> str:
    frames = "".join(format_tb(error.__traceback__))
    message = f": {error}" if isinstance(error, _SAFE_TO_QUOTE) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}{message}"
