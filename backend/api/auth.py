"""Signing a browser in and out."""

import time
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from backend.access.gate import COOKIE, Gate
from backend.access.provenance import is_encrypted
from backend.api.dependencies import TheCaller, TheGate
from backend.caller import Caller, Role
from backend.core.errors import BadInput

router = APIRouter(prefix="/auth", tags=["access"])

MAX_SIGN_IN_S = 12 * 3600
MAX_COOKIE_CHARS = 4000  # A browser drops a longer one, and says nothing.


class SignIn(BaseModel, str_strip_whitespace=True):
    token: str = Field(description="An API key or a JWT.")


class Me(BaseModel):
    identity: str
    role: Role
    authentication: bool = Field(description="Whether this server has it set up.")


@router.post("/session")
async def sign_in(body: SignIn, request: Request, response: Response, gate: TheGate) -> Me:
    """Puts the key or token in a cookie that scripts cannot read, and that serves for every route."""
    gate.refuse_other_sites(request)
    grant = await gate.sign_in(request, body.token)
    request.state.caller = grant.caller
    if gate.settings.has_authentication:
        if len(body.token) > MAX_COOKIE_CHARS:
            raise BadInput(
                f"A cookie holds a token of up to {MAX_COOKIE_CHARS} characters.", code="long_token"
            )
        seconds_left = grant.expires_at - time.time() if grant.expires_at else MAX_SIGN_IN_S
        response.set_cookie(COOKIE, body.token, int(min(seconds_left, MAX_SIGN_IN_S)), **_attributes(request))
    return _described(grant.caller, gate)


@router.delete("/session", status_code=204)
async def sign_out(request: Request, response: Response, gate: TheGate) -> None:
    """Takes the cookie from this browser. The key or token itself stays valid."""
    gate.refuse_other_sites(request)
    response.delete_cookie(COOKIE, **_attributes(request))


@router.get("/me")
async def me(caller: TheCaller, gate: TheGate) -> Me:
    return _described(caller, gate)


def _described(caller: Caller, gate: Gate) -> Me:
    return Me(identity=caller.identity, role=caller.role, authentication=gate.settings.has_authentication)


def _attributes(request: Request) -> dict[str, Any]:
    path = request.scope.get("root_path") or "/"
    return {"path": path, "httponly": True, "samesite": "strict", "secure": is_encrypted(request)}
