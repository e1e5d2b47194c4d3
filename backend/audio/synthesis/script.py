"""A text made ready for an engine."""

from dataclasses import dataclass

from backend.audio.synthesis.engines import Language
from backend.audio.synthesis.pronunciation import language_of, pronounced
from backend.audio.synthesis.sentences import sentences_of

_LETTERS_A_SECOND = 15


@dataclass(frozen=True)
class Line:
    text: str  # as written
    words: str  # as said


@dataclass(frozen=True)
class Script:
    language: Language
    lines: list[Line]

    @property
    def seconds(self) -> float:
        """Roughly, at the usual speed."""
        return sum(len(line.words) for line in self.lines) / _LETTERS_A_SECOND


def script_for(text: str) -> Script:
    """A line for each sentence that has something to say."""
    language = language_of(text)
    lines = [Line(sentence, pronounced(sentence, language)) for sentence in sentences_of(text, language)]
    lines = [line for line in lines if line.words]
    return Script(language, [*map(_leading_on, lines[:-1]), *lines[-1:]])


def _leading_on(line: Line) -> Line:
    """With no mark at its end, an engine would let its voice fall as if the sentence were over."""
    return Line(line.text, f"{line.words},") if line.words[-1].isalnum() else line
