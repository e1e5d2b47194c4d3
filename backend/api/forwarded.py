"""The user for whom a chat front end calls, where all of its users share one key."""

import re

import jwt
from starlette.datastructures import Headers

from backend.core.errors import BadInput

USER_ID_HEADER = "X-OpenWebUI-User-Id"
USER_TOKEN_HEADER = "X-OpenWebUI-User-Jwt"  # sent instead, once Open WebUI has a secret to sign with
_USER_ID = re.compile(r"[\w.@+|:=-]{1,128}", re.ASCII)


def forwarded_user(headers: Headers) -> str | None:
    """Raises BadInput: to ignore an id that cannot be read would put its user in with the others."""
    token = headers.get(USER_TOKEN_HEADER)
    user = _subject(token) if token else headers.get(USER_ID_HEADER) or None
    if user is None or _USER_ID.fullmatch(user):
        return user
    raise BadInput(
        f"{USER_TOKEN_HEADER if token else USER_ID_HEADER} must name a user "
        "in up to 128 letters, digits and _.@+|:=-",
        code="bad_forwarded_user",
    )


def _subject(token: str) -> str:
    """The signature is not checked: the key vouches for the name, which reaches nothing but the key's own."""
    try:
        return str(jwt.decode(token, options={"verify_signature": False}).get("sub") or "")
    except (jwt.PyJWTError, RecursionError):
        return ""
