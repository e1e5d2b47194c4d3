"""A PDF page as it is drawn: words and ruled lines, with their places. Struck-out text is left out."""

import math
import re
from collections.abc import Iterator, Sequence
from ctypes import c_double, c_float, c_int
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from pypdfium2 import PdfMatrix, raw

_LINE_END_HYPHEN = "\ufffe"  # How PDFium marks a word that the layout broke in two.
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_THICKEST_RULE, _SLACK = 3, 1.5  # in points
_MOST_RULES = 3000  # A page with more is a drawing.
# As shares of a word's height, over its baseline. An underline is below them.
_LOWEST_STRIKE, _HIGHEST_STRIKE = 0.1, 0.5


class Rule(NamedTuple):
    at: float  # the height of a horizontal one, or how far to the right a vertical one is
    start: float
    end: float

    def spans(self, place: float) -> bool:
        return self.start - _SLACK <= place <= self.end + _SLACK


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline + self.height / 4


Line = list[Word]


@dataclass(frozen=True)
class Page:
    lines: list[Line]  # in the file's own order, which keeps a page's columns apart
    horizontals: list[Rule]
    verticals: list[Rule]


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words).replace(f"{_LINE_END_HYPHEN} ", "")


def drawn(page: pypdfium2.PdfPage) -> Page:
    text = _Text(page.get_textpage())
    edges = [(text.upright.on_point(*one), text.upright.on_point(*other)) for one, other in _edges(page)]
    edges = edges if len(edges) <= _MOST_RULES else []
    horizontals = [Rule(y, *sorted((x, x2))) for (x, y), (x2, y2) in edges if abs(y - y2) < 1 < abs(x - x2)]
    verticals = [Rule(x, *sorted((y, y2))) for (x, y), (x2, y2) in edges if abs(x - x2) < 1 < abs(y - y2)]
    lines = (text.words_in(line, horizontals) for line in re.finditer(r"[^\r\n]+", text.whole))
    return Page(list(filter(None, lines)), horizontals, verticals)


class _Text:
    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self._page = page
        # PDFium counts in UTF-16, and a character beyond it would shift every later place.
        self.whole: str = re.sub("[\U00010000-\U0010ffff]", "\u200b\u200b", page.get_text_range())
        middle = _WORD.search(self.whole, len(self.whole) // 2)
        raw.FPDFText_GetMatrix(page, self._index(middle.start() if middle else 0), matrix := raw.FS_MATRIX())
        self.upright = PdfMatrix().rotate(90 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90))

    def words_in(self, line: re.Match[str], horizontals: Sequence[Rule]) -> Line:
        spans = [word.span() for word in _WORD.finditer(self.whole, *line.span())]
        words = [self._word(*span) for span in spans]
        if not (strikes := [rule for rule in horizontals if _strikes(rule, words)]):
            return words
        letters = ([self._word(at, at + 1) for at in range(*span)] for span in spans)
        kept = ("".join(each.text for each in word if not _is_struck(each, strikes)) for word in letters)
        return [replace(word, text=text) for word, text in zip(words, kept, strict=True) if text]

    def _word(self, start: int, end: int) -> Word:
        first, last = self._index(start), self._index(end - 1)
        left, bottom, _, top = self.upright.on_rect(*self._page.get_charbox(first, loose=True))
        right = self.upright.on_rect(*self._page.get_charbox(last, loose=True))[2]
        raw.FPDFText_GetCharOrigin(self._page, first, x := c_double(), y := c_double())
        return Word(
            self.whole[start:end], left, right, self.upright.on_point(x.value, y.value)[1], top - bottom
        )

    def _index(self, at: int) -> int:
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, at)), 0)


def _strikes(rule: Rule, words: Line) -> bool:
    """It starts and ends with the words that it crosses, as the line of a form or a chart does not."""
    crossed = [w for w in words if _is_level_with(rule, w) and w.left < rule.end and rule.start < w.right]
    return bool(crossed) and (
        min(word.left - 3 * word.height for word in crossed) <= rule.start
        and rule.end <= max(word.right + 3 * word.height for word in crossed)
    )


def _is_struck(letter: Word, strikes: Sequence[Rule]) -> bool:
    return any(_is_level_with(rule, letter) and rule.start < letter.middle[0] < rule.end for rule in strikes)


def _is_level_with(rule: Rule, word: Word) -> bool:
    return _LOWEST_STRIKE * word.height < rule.at - word.baseline < _HIGHEST_STRIKE * word.height


Point = tuple[float, float]


def _edges(page: pypdfium2.PdfPage) -> Iterator[tuple[Point, Point]]:
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        to_page, container = PdfMatrix(), path.container
        while container:
            to_page, container = to_page.multiply(container.get_matrix()), container.container
        raw.FPDFPath_GetDrawMode(path, c_int(), is_stroked := c_int())
        for outline in _outlines(path, path.get_matrix().multiply(to_page)):
            yield from pairwise(outline) if is_stroked.value else _axis_if_thin(outline)
    yield from _struck_by_a_reviewer(page)


def _outlines(path: pypdfium2.PdfObject, matrix: PdfMatrix) -> list[list[Point]]:
    """The runs of straight lines in a path."""
    outlines: list[list[Point]] = []
    for position in range(min(raw.FPDFPath_CountSegments(path), _MOST_RULES)):
        segment = raw.FPDFPath_GetPathSegment(path, position)
        raw.FPDFPathSegment_GetPoint(segment, x := c_float(), y := c_float())
        if not outlines or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines


def _axis_if_thin(outline: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Word and browsers draw a line as a thin filled box."""
    (left, right), (bottom, top) = ((min(values), max(values)) for values in zip(*outline, strict=True))
    x, y = (left + right) / 2, (bottom + top) / 2
    if min(right - left, top - bottom) > _THICKEST_RULE or max(right - left, top - bottom) <= _THICKEST_RULE:
        return []
    return [((left, y), (right, y)) if right - left > top - bottom else ((x, bottom), (x, top))]


def _struck_by_a_reviewer(page: pypdfium2.PdfPage) -> Iterator[tuple[Point, Point]]:
    """A PDF viewer's strike-out tool leaves an annotation, with a box for each line."""
    for position in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, position)
        is_a_strike = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT
        for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation) if is_a_strike else 0):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, line, box := raw.FS_QUADPOINTSF())
            xs, y = (box.x1, box.x2, box.x3, box.x4), (box.y1 + box.y2 + box.y3 + box.y4) / 4
            yield (min(xs), y), (max(xs), y)
        raw.FPDFPage_CloseAnnot(annotation)
