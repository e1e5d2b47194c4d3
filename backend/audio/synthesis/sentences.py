"""Cuts a text into the pieces that are spoken one at a time."""

import re
from collections.abc import Iterator

from backend.audio.synthesis.engines import Language
from backend.audio.synthesis.markdown import lines_of
from backend.audio.synthesis.words import WORDS, any_of, word_set

LONGEST_FIRST = 60  # characters. The first piece is the one that the listener waits for.
SHORTEST_CLAUSE = 15
LONGEST = 240

_ABBREVIATIONS = {*WORDS["abbreviations"], *word_set("unsaid_abbreviations")}
_LONGEST_ABBREVIATION = max(map(len, _ABBREVIATIONS))
_END = re.compile(r"""[.!?…]["”’')]{0,3} """)
_ABBREVIATED = re.compile(rf"(?<![\w$°º])((?i:{any_of(_ABBREVIATIONS)})|[A-ZÀ-Ý]\.) $")
_OPENER = re.compile(rf"({any_of(word_set('openers'))})[ ,:]")
_CLAUSE_END = re.compile(r"[,;:] ")
_PLACE_TO_BREATHE = re.compile(r"[,;:] | (?=\()|(?<=.{30}) (?=(é|são|foi|foram) )")
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d]{2}) (?=[^\W\d]{2})")  # so never inside "R$ 1,2 milhão"


def sentences_of(text: str, language: Language = "pt-br") -> list[str]:
    """Without Markdown. A long first sentence is cut at a clause, and none is longer than LONGEST."""
    lines = (" ".join(line.split()) for line in lines_of(text, WORDS["table_notice"][language]))
    sentences = [sentence for line in lines if line for sentence in _sentences_in(line)]
    if sentences:
        sentences[:1] = _opening_clause_apart(sentences[0])
    return [piece for sentence in sentences for piece in _within_limit(sentence)]


def _sentences_in(line: str) -> Iterator[str]:
    start = 0
    for end in _END.finditer(line):
        if _starts_a_sentence(line, end.end()):
            yield line[start : end.end() - 1]
            start = end.end()
    yield line[start:]


def _starts_a_sentence(line: str, at: int) -> bool:
    if _ABBREVIATED.search(line, max(at - _LONGEST_ABBREVIATION - 1, 0), at):
        return bool(_OPENER.match(line, at))
    return not line[at].islower()


def _opening_clause_apart(sentence: str) -> list[str]:
    cut = _PLACE_TO_BREATHE.search(sentence, SHORTEST_CLAUSE, len(sentence) - SHORTEST_CLAUSE // 2)
    if cut is None or len(sentence) <= LONGEST_FIRST:
        return [sentence]
    return [sentence[: cut.end() - 1], sentence[cut.end() :]]


def _within_limit(sentence: str) -> Iterator[str]:
    while len(sentence) > LONGEST:
        cut = _last_cut(sentence[:LONGEST])
        yield sentence[:cut].rstrip()
        sentence = sentence[cut:].lstrip()
    yield sentence


def _last_cut(text: str) -> int:
    for place in (_CLAUSE_END, _BETWEEN_WORDS, re.compile(" ")):
        if cuts := [found.end() for found in place.finditer(text, SHORTEST_CLAUSE)]:
            return cuts[-1]
    return len(text)
