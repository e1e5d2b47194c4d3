"""Cuts an outline into passages, and a passage down to what is worth saying aloud."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from backend.knowledge import outline
from backend.knowledge.terms import terms
from backend.knowledge.topics import topics

# About 250 tokens: five seconds for a small model on a CPU.
MAX_PASSAGE_CHARS = 800

# A sentence ends at a full stop before a capital, or at the end of a line that the next does not continue.
_SENTENCE_END = re.compile(r"""[.!?…]["”’)]*\s+(?=["“(]?[A-ZÀ-Þ])|\n\n|(?<!,)\n(?![a-zà-ÿ])""")
_ABBREVIATION = re.compile(r"(\b(sra?|dra?|profa?|av|art|inc|ex|obs|tel|[^\W\d])|^\d+)\. $", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    """A passage as a search found it."""

    document_id: int
    title: str
    text: str
    score: float
    coverage: float  # The share of the question's content words that it holds; rare words weigh more.


def split_passages(text: str) -> list[str]:
    """Whole sentences of one section each, under a first line with that section's headings."""
    passages = []
    for section in outline.sections(text):
        label = _label(section.headings)
        passages += [label + body for body in _pack(_sentences(section.body), MAX_PASSAGE_CHARS - len(label))]
    return passages


def best_sentences(question: str, text: str, limit_chars: int) -> str:
    """Quotes a passage: the run of sentences that fits the limit and holds most of the question's words."""
    lines = text.split("\n")
    body = "\n".join(line for line in lines if not outline.is_heading(line)).strip() or text.lstrip("# ")
    sentences = [" ".join(sentence.split()) for sentence in _sentences(body)]
    wanted = topics(question)
    matches = [
        {topic for topic in wanted if topic.term in held or topic.synonyms & held}
        for held in (set(terms(sentence)) for sentence in sentences)
    ]

    def merit(run: range) -> tuple[int, int]:
        return len(set().union(*(matches[index] for index in run))), len(matches[run.start])

    if len(whole := " ".join(sentences)) <= limit_chars:
        return whole
    best = max(_runs(sentences, limit_chars), key=merit)
    return _shorten(" ".join(sentences[best.start : best.stop]), limit_chars)


def _label(headings: Sequence[str]) -> str:
    path = list(headings)
    while len(" > ".join(path)) > outline.MAX_HEADING_CHARS:
        del path[0]
    return f"# {' > '.join(path)}\n" if path else ""


def _sentences(text: str) -> Iterator[str]:
    """Each with the white space that follows it, so that together they are the text again."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(text[max(start, end.end() - 10) : end.end()]):
            yield text[start : end.end()]
            start = end.end()
    if text[start:]:
        yield text[start:]


def _pack(sentences: Iterable[str], limit: int) -> Iterator[str]:
    pieces = [piece for sentence in sentences for piece in _fitting(sentence, limit)]
    # Even sizes: a last passage of a few words would have no context.
    total = sum(map(len, pieces))
    target = total / math.ceil(total / limit)
    passage = ""
    for piece in pieces:
        if passage.strip() and (len(passage) >= target or len(passage + piece.rstrip()) > limit):
            yield passage.strip()
            passage = ""
        passage = (passage + piece).lstrip()
    if passage:
        yield passage.strip()


def _fitting(sentence: str, limit: int) -> list[str]:
    """An overlong sentence is cut between words, or inside a word that is overlong itself."""
    if len(sentence.rstrip()) <= limit:
        return [sentence]
    return re.findall(rf"\S.{{0,{limit - 1}}}(?:\s+|$)|\S{{{limit}}}", sentence, re.DOTALL)


def _runs(sentences: Sequence[str], limit: int) -> Iterator[range]:
    """From each sentence, as many as fit, and never fewer than one."""
    for start in range(len(sentences)):
        stop = start + 1
        while stop < len(sentences) and len(" ".join(sentences[start : stop + 1])) <= limit:
            stop += 1
        yield range(start, stop)


def _shorten(text: str, limit: int) -> str:
    return textwrap.shorten(text, max(limit, 1), placeholder="…", break_on_hyphens=False)
