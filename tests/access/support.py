import socket
import time
from contextlib import contextmanager

import jwt

SECRET = "a-secret-that-only-these-tests-know-and-that-is-long-enough-for-hs512"
OPS_KEY, ANA_KEY, BIA_KEY = (f"the-key-of-{name}-0123456789" for name in ("ops", "ana", "bia"))
KEYS = {"api_keys": f"chefe:ops:{OPS_KEY}, ana:user:{ANA_KEY},bia:user:{BIA_KEY}"}
AUDIENCE = {"jwt_issuer": "https://login.example.test", "jwt_audience": "prosa"}
TOKENS = {"jwt_secret": SECRET, **AUDIENCE}


def token(key=SECRET, algorithm="HS256", kid=None, **changes):
    """A claim that is None is left out."""
    usual = {"sub": "ana", "iss": AUDIENCE["jwt_issuer"], "aud": "prosa", "exp": time.time() + 3600}
    claims = {name: value for name, value in (usual | changes).items() if value is not None}
    return jwt.encode(claims, key, algorithm, {"kid": kid} if kid else None)


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


@contextmanager
def closed_port_url():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"
