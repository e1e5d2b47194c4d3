"""The form that every document takes: paragraphs of plain text under `#` headings."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from backend.core.errors import TooLarge

MAX_DOCUMENT_CHARS = 5_000_000
MAX_HEADING_CHARS = 200
MAX_SPAN = 64  # of a merged cell

_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
# A figure, as in "R$ 45" and "3 dias", and not "Faixa 1".
_VALUE = re.compile(r"^\W*\d|\$ ?\d|\d[.,/]\d")
_PERIOD = re.compile(r"(19|20)\d\d|\d[ºª°] \D+")
# A terminal's colours, control characters, halves of surrogate pairs, soft hyphens, zero-width spaces, marks.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\xad\u200b\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Section:
    headings: tuple[str, ...]  # outermost first
    body: str


def refuse_if_too_long(characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARS:
        raise TooLarge(f"The document has more than {MAX_DOCUMENT_CHARS:,} characters. Split it up.")


def tidy(text: str) -> str:
    """Single spaces, at most one blank line in a row, and nothing invisible."""
    lines = (one_line(line) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def heading(text: str, level: int = 1) -> str:
    return f"{'#' * level} {line}" if (line := one_line(text)) else ""


def as_body(text: str) -> str:
    """Keeps a line such as `# 2 da fila` from being taken for a heading."""
    return re.sub(r"(?m)^(#+) +", r"\1", text)


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None


def first_heading(outline: str) -> str | None:
    """The document's own title: a top-level heading that opens it and has no peer."""
    first, *rest = outline.split("\n")
    if first.startswith("# ") and not any(line.startswith("# ") for line in rest):
        return first.removeprefix("# ")
    return None


def table(rows: Sequence[Sequence[str]], *, is_marked: bool = False) -> str:
    """A line per row. Cells carry their column's name, so a row makes sense in any passage.

    A merged cell comes repeated. `is_marked` says that the file marks the first row as a header.
    """
    refuse_if_too_long(sum(len(cell) for row in rows for cell in row))
    filled = [cells for row in rows if any(cells := [one_line(cell) for cell in row])]
    captions = list(takewhile(_is_one_cell, filled))
    body = filled[len(captions) :]
    has_header = len(body) > 1 and ((is_marked and not captions) or is_a_header(body[0]))
    names = body.pop(0) if has_header else []
    has_groups = all(names) and len(set(names)) < len(names)  # "Hotel" over "Capital" and "Interior"
    if has_groups and len(body) > 1 and len(body[0]) == len(names) and is_a_header(body[0]):
        names = [" ".join(dict.fromkeys(pair)).strip() for pair in zip(names, body.pop(0), strict=True)]
    return "\n".join(_table_row(cells, names) for cells in [*captions, *body])


def is_a_header(row: Sequence[str]) -> bool:
    """For tables that mark none. Two columns are as likely to be labels and values as to have a header."""
    return len(row) > 2 and not any(_VALUE.search(cell) and not _PERIOD.fullmatch(cell) for cell in row)


def sections(outline: str) -> Iterator[Section]:
    """A heading with nothing under it becomes a body itself, so that no text is lost."""
    open_headings: dict[int, str] = {}
    blocks = list(_blocks(outline))
    next_levels = [level for level, _, _ in blocks[1:]] + [0]
    for (level, title, body), next_level in zip(blocks, next_levels, strict=True):
        open_headings = {outer: text for outer, text in open_headings.items() if outer < level}
        if title and (body or next_level > level):
            open_headings[level] = title
        else:
            body = body or title
        if body:
            yield Section(tuple(open_headings.values()), body)


def _blocks(outline: str) -> Iterator[tuple[int, str, str]]:
    """Level, heading and the text up to the next heading. Text before the first is at level 0."""
    level, title = 0, ""
    lines: list[str] = []
    for line in outline.split("\n"):
        if match := _HEADING.fullmatch(line):
            yield level, title, "\n".join(lines).strip()
            level, title = len(match[1]), match[2]
            lines = []
            if len(title) > MAX_HEADING_CHARS:  # Too long to repeat in every passage.
                title, lines = "", [title]
        else:
            lines.append(line)
    yield level, title, "\n".join(lines).strip()


def _is_one_cell(cells: Sequence[str]) -> bool:
    return len(set(cells)) == 1


def _table_row(cells: Sequence[str], names: Sequence[str]) -> str:
    if _is_one_cell(cells) and len(names) != 1:
        return cells[0]
    if len(cells) != len(names):  # An empty cell keeps its place, or the next would be read in its column.
        return " | ".join(cell or "-" for cell in cells)
    return "; ".join(
        f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=True) if cell
    )
