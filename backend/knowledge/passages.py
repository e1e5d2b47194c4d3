"""Cuts an outline into passages, and a passage down to what is worth saying aloud."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from backend.knowledge import outline
from backend.knowledge.terms import indexed_words, stem
from backend.knowledge.topics import Topic, topics

# About 250 tokens: five seconds for a small model on a CPU.
MAX_PASSAGE_CHARS = 800

# A sentence ends at a full stop before a capital, or at the end of a line that the next does not continue.
_SENTENCE_END = re.compile(r"""[.!?…]["”’)]*\s+(?=["“(]?[A-ZÀ-Þ])|\n\n|(?<!,)\n(?![a-zà-ÿ])""")
_ABBREVIATION = re.compile(r"(\b(sra?|dra?|profa?|av|art|inc|ex|obs|tel|[^\W\d])|^\d+)\. $", re.IGNORECASE)
_TABLE_ROW = re.compile(r"[^:;]{1,60}: [^;]+; [^:;]{1,60}: ")
_OPENS_AN_ARTICLE = re.compile(r"\s*(art(igo|\.)|cl[aá]usula) \w+\. ", re.IGNORECASE)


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
    wanted = topics(question)
    sentences = _without_other_rows(sentences_of(body), wanted)
    matches = [topics_in(sentence, wanted) for sentence in sentences]

    def merit(run: range) -> tuple[int, int]:
        return len(set().union(*(matches[index] for index in run))), len(matches[run.start])

    if len(whole := " ".join(sentences)) <= limit_chars:
        return whole
    best = max(_runs(sentences, limit_chars), key=merit)
    return _shorten(" ".join(sentences[best.start : best.stop]), limit_chars)


def label_and_body(passage: str) -> tuple[str, str]:
    label, _, body = passage.partition("\n")
    return (label, body) if label.startswith("# ") else ("", passage)


def sentences_of(text: str) -> list[str]:
    """A table's row keeps a full stop after it, or its last cell would run into the next row."""
    found = [" ".join(sentence.split()) for sentence in _sentences(text)]
    return [
        f"{each}." if _TABLE_ROW.match(each) and each[-1].isalnum() else each for each in found[:-1]
    ] + found[-1:]


def topics_in(text: str, wanted: Iterable[Topic]) -> set[Topic]:
    held = set(map(stem, indexed_words(text)))
    return {topic for topic in wanted if topic.is_in(held)}


def _without_other_rows(sentences: list[str], wanted: Sequence[Topic]) -> list[str]:
    """Of a table, the rows that were asked about: read aloud, the others would pass for the answer."""
    rows = {each: topics_in(each, wanted) for each in sentences if _TABLE_ROW.match(each)}
    holders = Counter(topic for held in rows.values() for topic in held)
    weights = {row: sum(Fraction(1, holders[topic]) for topic in held) for row, held in rows.items()}
    best = max(weights.values(), default=0)
    return [each for each in sentences if weights.get(each, best) == best]


def _label(headings: Sequence[str]) -> str:
    path = list(headings)
    while len(" > ".join(path)) > outline.MAX_HEADING_CHARS:
        del path[0]
    return f"# {' > '.join(path)}\n" if path else ""


def _sentences(text: str) -> Iterator[str]:
    """Each with the white space that follows it, so that together they are the text again."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        is_abbreviated = _ABBREVIATION.search(text[max(start, end.end() - 10) : end.end()])
        if not (is_abbreviated or _OPENS_AN_ARTICLE.fullmatch(text, start, end.end())):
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
