"""Every failure leaves as `{"error": {"code", "message"}}`."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from backend.chains.reply import ErrorDetail
from backend.core.errors import ProsaError, Unauthenticated

MAX_PROBLEMS_NAMED = 3


class ErrorBody(BaseModel):
    error: ErrorDetail


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorBody, "description": "A bad request. The message names the cause."},
    503: {"model": ErrorBody, "description": "A component that this request needs is unavailable."},
}


def error_response(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    # A message may repeat the request's own text, and JSON can spell characters that UTF-8 cannot.
    error = ErrorDetail(code=code, message=message.encode(errors="replace").decode())
    return JSONResponse(ErrorBody(error=error).model_dump(), status, headers)


def response_for(error: ProsaError) -> JSONResponse:
    headers = {"Retry-After": str(error.retry_after_s)} if error.retry_after_s else {}
    if isinstance(error, Unauthenticated):
        headers["WWW-Authenticate"] = "Bearer"
    return error_response(error.http_status, error.code, error.message, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(ProsaError)
    async def known(_: Request, error: ProsaError) -> JSONResponse:
        return response_for(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        problems = error.errors()[:MAX_PROBLEMS_NAMED]
        if problems[0]["type"] == "json_invalid":
            return error_response(400, "invalid_json", "The body is not valid JSON.")
        return error_response(422, "invalid_request", " ".join(map(_described, problems)))

    @app.exception_handler(HTTPException)
    async def from_the_framework(_: Request, error: HTTPException) -> JSONResponse:
        code = "too_large" if error.status_code == 413 else HTTPStatus(error.status_code).name.lower()
        return error_response(error.status_code, code, error.detail, error.headers)


def _described(problem: Mapping[str, Any]) -> str:
    if tuple(problem["loc"]) == ("body",) and problem["type"] != "value_error":
        return "The body must be a JSON object, sent with Content-Type: application/json."
    field = ".".join(map(str, problem["loc"][1:]))
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{field}: {message}." if field else f"{message}."
