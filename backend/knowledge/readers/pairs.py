"""Reads a CSV of questions and answers: each question becomes the heading of its answer."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from backend.core.errors import BadInput
from backend.knowledge import outline

_DELIMITERS = "\t;|,"  # Of equally good readings the first wins, and prose is full of commas.
_QUESTION_NAME = re.compile(
    r"((\w+ ){0,2}d[ae] )?(pergunta|d[uú]vida|quest[aã]o|quest[oõ]e|question)s?( \w+)?:?|[pq]", re.I
)
_ANSWER_NAME = re.compile(r"((\w+ ){0,2}d[ae] )?(resposta|solu[cç][aã]o|answer)s?( \w+)?:?|[ra]", re.I)
_HEADER_ROWS = 20
_SAMPLE_CHARS = 20_000
_EXPECTED = 'Give it two columns, or name two of them "pergunta" and "resposta".'


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


@dataclass(frozen=True)
class _Layout:
    first_row: int
    question: int
    answer: int
    width: int


def has_pair_header(text: str) -> bool:
    return any(_named_layout(_rows(text[:_SAMPLE_CHARS], delimiter)) for delimiter in _DELIMITERS)


def read_pairs(text: str) -> str:
    """Title rows, notes and questions without an answer are left out."""
    delimiter = max(_DELIMITERS, key=lambda candidate: _plausibility(_rows(text[:_SAMPLE_CHARS], candidate)))
    rows = _rows(text, delimiter)
    _refuse_open_quote(text, rows)
    layout = _named_layout(rows) or _unnamed_layout(rows)
    pairs = [_pair(row, layout, delimiter) for row in rows[layout.first_row :]]
    if not any(pairs):
        raise BadInput(f"The CSV has no question with an answer. {_EXPECTED}", code="empty_document")
    return "\n\n".join(pairs)


def _rows(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(_Row(line, [outline.tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _open_quote(line) from error
    return [row for row in rows if row.filled]


def _refuse_open_quote(text: str, rows: Sequence[_Row]) -> None:
    """The csv module would silently take the rest of the file for one cell."""
    if rows and "\n" in rows[-1].cells[-1] and not text.rstrip().endswith('"'):
        raise _open_quote(rows[-1].line)


def _open_quote(line: int) -> BadInput:
    return BadInput(f"Line {line} of the CSV opens a quote that is not closed.", code="damaged_document")


def _plausibility(rows: Sequence[_Row]) -> tuple[bool, int]:
    """A delimiter is right if it reveals a header or, failing that, cuts most rows in two."""
    return _named_layout(rows) is not None, sum(_pair_likeness(row) for row in rows)


def _pair_likeness(row: _Row) -> int:
    ends_a_question = any(cell.endswith("?") for cell in row.cells[:-1])
    return (len(row.filled) > 1) + ends_a_question


def _named_layout(rows: Sequence[_Row]) -> _Layout | None:
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        question, answer = _column_named(_QUESTION_NAME, row), _column_named(_ANSWER_NAME, row)
        if question is not None and answer is not None:
            return _Layout(index + 1, question, answer, len(row.cells))
    return None


def _column_named(name: re.Pattern[str], row: _Row) -> int | None:
    """Of `pergunta` and `id da pergunta`, the shorter name."""
    named = [
        column for column in row.filled if name.fullmatch(row.cells[column].replace("_", " ").lstrip("# "))
    ]
    return min(named, key=lambda column: len(row.cells[column]), default=None)


def _unnamed_layout(rows: Sequence[_Row]) -> _Layout:
    """The column with the question marks and the one after it, or else the only two that there are."""
    pairs = [row for row in rows if len(row.filled) > 1]
    columns = sorted({column for row in pairs for column in row.filled})
    width = min((len(row.cells) for row in pairs), default=0)
    for column in columns:
        if sum(row.cell(column).endswith("?") for row in pairs) > len(pairs) / 2:
            others = [other for other in columns if other > column] or columns[-2:-1]
            return _Layout(0, column, others[0], width)
    if len(columns) == 2:
        return _Layout(0, columns[0], columns[1], width)
    raise BadInput(
        f"The CSV is not a list of questions and answers. {_EXPECTED}", code="unsupported_document"
    )


def _pair(row: _Row, layout: _Layout, delimiter: str) -> str:
    question, answer = row.cell(layout.question), row.cell(layout.answer)
    if any(row.cells[layout.width :]):
        raise BadInput(
            f"Line {row.line} of the CSV has too many columns. Quote the texts that hold {delimiter!r}.",
            code="damaged_document",
        )
    if not (question and answer) or _named_layout([row]):
        return ""
    return f"{outline.heading(question, 2)}\n{outline.as_body(answer)}"
