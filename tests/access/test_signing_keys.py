"""Tokens from an identity provider on loopback, which rotates its keys and goes down."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from jwt.algorithms import ECAlgorithm, HMACAlgorithm, RSAAlgorithm

from backend.access import signing_keys
from tests.access.support import AUDIENCE, SECRET, bearer, refusal, token

OLD, NEW = rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP256R1())
PUBLISHED = {
    "old": RSAAlgorithm.to_jwk(OLD.public_key(), as_dict=True),
    "new": ECAlgorithm.to_jwk(NEW.public_key(), as_dict=True),
    "shared": HMACAlgorithm.to_jwk(SECRET, as_dict=True),
}


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        status, body = self.server.reply
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        """Quiet."""


def publishing(*names):
    return 200, json.dumps({"keys": [PUBLISHED[name] | {"kid": name} for name in names]})


@pytest.fixture
def provider():
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        server.reply, server.fetches = publishing("old"), 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def call(provider, in_process, monkeypatch):
    monkeypatch.setattr(signing_keys, "FETCH_INTERVAL_S", 0)
    client = in_process(**AUDIENCE, jwt_jwks_url=f"http://127.0.0.1:{provider.server_port}/keys")
    return lambda *signing: client.get("/auth/me", headers=bearer(token(*signing)))


def test_keys_are_fetched_once_and_again_when_they_rotate(provider, call):
    assert [call(OLD, "RS256", kid).status_code for kid in ("old", "old", None)] == [200, 200, 200]
    assert provider.fetches == 1
    provider.reply = publishing("new")
    assert call(NEW, "ES256", "new").status_code == 200
    assert call(OLD, "RS256", "old").status_code == 401


def test_a_token_does_not_choose_its_algorithm(provider, call):
    provider.reply = publishing("old", "shared")
    for signing in [(SECRET, "HS256", "old"), (SECRET, "HS256", "shared"), (None, "none", "old")]:
        assert call(*signing).status_code == 401
    assert call(NEW, "ES256", "old").status_code == 401


def test_an_outage_is_a_503_and_spares_the_keys_already_known(provider, call, monkeypatch):
    call(OLD, "RS256", "old")
    monkeypatch.setattr(signing_keys, "FRESH_FOR_S", 0)
    for provider.reply in [(500, ""), (200, "<html>"), (200, '{"keys": []}')]:
        assert call(OLD, "RS256", "old").status_code == 200
        response = call(NEW, "ES256", "new")
        assert refusal(response) == (503, "jwks_unavailable")
        assert "Retry-After" in response.headers
    monkeypatch.setattr(signing_keys, "USABLE_FOR_S", 0)
    assert call(OLD, "RS256", "old").status_code == 503
    provider.reply = publishing("new")
    assert call(NEW, "ES256", "new").status_code == 200
