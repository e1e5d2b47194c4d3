"""The part of a model's reply that a user may see."""

import re
from collections.abc import Callable

_UP_TO_THE_LAST_CLOSING_TAG = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL | re.IGNORECASE)
_FROM_AN_OPENING_TAG = re.compile(r"<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
# A full stop after a digit may be inside a figure, or number a list.
_WHOLE_SENTENCES = re.compile(r".*[^\d\s][.!?](?=\s|$)", re.DOTALL)
_SENTENCES_WITH_MORE_TO_COME = re.compile(r".*[^\d\s][.!?](?=\s+\S)", re.DOTALL)


def without_reasoning(text: str) -> str:
    """Some templates open the think tag themselves, so a reply may hold only the closing one."""
    answer = _FROM_AN_OPENING_TAG.sub("", _UP_TO_THE_LAST_CLOSING_TAG.sub("", text))
    return answer.encode(errors="replace").decode().strip()


def reasons_unmarked(text: str) -> bool:
    """Whether reasoning came with no opening tag, so that until its end it looked like the reply."""
    return bool(_UP_TO_THE_LAST_CLOSING_TAG.match(text)) and not _FROM_AN_OPENING_TAG.match(text.lstrip())


def whole_sentences(text: str) -> str:
    found = _WHOLE_SENTENCES.match(text)
    return found[0] if found else ""


class SentenceWatcher:
    """Takes a reply piece by piece, and reports all its sentences so far each time that one ends."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._written = self._reported = ""

    def add(self, piece: str) -> None:
        self._written += piece
        found = _SENTENCES_WITH_MORE_TO_COME.match(without_reasoning(self._written))
        if found and found[0] != self._reported:
            self._reported = found[0]
            self._report(found[0])
