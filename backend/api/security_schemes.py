"""Tells the OpenAPI document what the middleware asks for, since no route declares it."""

from collections.abc import Collection
from typing import Any

from fastapi import FastAPI

from backend.access.gate import COOKIE, KEY_HEADER

SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "An API key or a JWT."},
    "apiKey": {"type": "apiKey", "in": "header", "name": KEY_HEADER},
    "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE, "description": "From POST /auth/session."},
}


def declare_security(app: FastAPI, public_routes: Collection[tuple[str, str]]) -> None:
    describe = app.openapi

    def with_security() -> dict[str, Any]:
        document = describe()
        document["components"]["securitySchemes"] = SCHEMES
        document["security"] = [{name: []} for name in SCHEMES]
        for method, path in public_routes:
            document["paths"][path][method.lower()]["security"] = []
        return document

    app.openapi = with_security  # type: ignore[method-assign]
