"""Records as files to download."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO

from fastapi import Request
from fastapi.responses import StreamingResponse

from backend.exports.csv_file import Dialect, csv_chunks

Record = Mapping[str, object]

CSV = "text/csv"
JSON_LINES = "application/x-ndjson"
YAML = "application/yaml"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CHUNK_BYTES = 256 << 10
ABOUT_DIALECT = "Of a CSV. Unset: `excel` for a browser in Portuguese, otherwise `standard`."


def usual_dialect(request: Request) -> Dialect:
    """Excel reads a CSV by its machine's language, of which the browser's is the best sign."""
    return "excel" if request.headers.get("accept-language", "").lower().startswith("pt") else "standard"


def csv_download(
    name: str, columns: Sequence[str], records: Iterable[Record], dialect: Dialect = "standard"
) -> StreamingResponse:
    rows = ([record[column] for column in columns] for record in records)
    return _download(f"{name}.csv", CSV, csv_chunks(columns, rows, dialect))


def json_lines_download(name: str, records: Iterable[Record]) -> StreamingResponse:
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return _download(f"{name}.jsonl", JSON_LINES, lines)


def text_download(filename: str, media_type: str, text: str) -> StreamingResponse:
    return _download(filename, media_type, [text])


def file_download(filename: str, media_type: str, file: IO[bytes]) -> StreamingResponse:
    """Sends what was just written to the file, and closes it."""

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    response = _download(filename, media_type, chunks())
    response.headers["Content-Length"] = str(file.seek(0, 2))
    return response


def _download(filename: str, media_type: str, content: Iterable[str | bytes]) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"', "Cache-Control": "no-store"}
    return StreamingResponse(content, media_type=media_type, headers=headers)
