"""The page at /, and its files under /static/."""

import mimetypes
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.staticfiles import StaticFiles

WEB = Path(__file__).parent.parent / "web"
POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # File names carry no version, so a browser must ask whether each has changed.
    "Cache-Control": "no-cache",
}

# Some systems call .js plain text, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")

router = APIRouter(include_in_schema=False)
_files = StaticFiles(directory=WEB / "static")


def page_in_place_of(refusal: Response) -> HTMLResponse:
    """The page holds no data. It meets the same refusal, and explains it or asks for a key."""
    kept = {name: value for name, value in refusal.headers.items() if not name.startswith("content-")}
    return HTMLResponse(_markup(), refusal.status_code, kept | HEADERS)


@router.api_route("/", methods=["GET", "HEAD"])
def page() -> HTMLResponse:
    return HTMLResponse(_markup(), headers=HEADERS)


@router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
async def static_file(path: str, request: Request) -> Response:
    response = await _files.get_response(path, request.scope)
    response.headers.update(HEADERS)
    return response


@cache
def _markup() -> bytes:
    return (WEB / "index.html").read_bytes()
