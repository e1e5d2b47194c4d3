"""Paths that end in any text, as a session's id and a user's identity can be."""

import re

from starlette.convertors import PathConvertor, register_url_convertor
from starlette.requests import Request

_ENCODED_SLASHES = re.compile(rb"(%2F)*/*\Z", re.IGNORECASE)


class AnyText(PathConvertor):
    regex = "(?s:.+)"  # `path` stops at a line break


register_url_convertor("any_text", AnyText())


def whole_tail(tail: str, request: Request) -> str:
    """Puts back the encoded slashes that went with the trailing one: `a%2F` must never delete `a`."""
    ending = _ENCODED_SLASHES.search(request.scope.get("raw_path") or b"")
    return tail.rstrip("/") + "/" * (ending[0].count(b"%") if ending else 0)
