"""Records as files to download."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fastapi.responses import StreamingResponse

Record = Mapping[str, object]

CSV = "text/csv"
JSON_LINES = "application/x-ndjson"
FORMULA_OPENINGS = ("=", "+", "-", "@")


def csv_download(name: str, columns: Sequence[str], records: Iterable[Record]) -> StreamingResponse:
    def lines() -> Iterator[str]:
        yield "\N{BYTE ORDER MARK}" + _csv_line(columns)  # Without the mark, Excel garbles accents.
        for record in records:
            yield _csv_line(_cell(record[column]) for column in columns)

    return _download(f"{name}.csv", CSV, lines())


def json_lines_download(name: str, records: Iterable[Record]) -> StreamingResponse:
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return _download(f"{name}.jsonl", JSON_LINES, lines)


def _download(filename: str, media_type: str, lines: Iterable[str]) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return StreamingResponse(lines, media_type=media_type, headers=headers)


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    if isinstance(value, dict):
        return json.dumps(value)
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_OPENINGS):
        return f"'{value}"
    return value
