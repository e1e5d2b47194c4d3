import time

import httpx
import pytest
from starlette.websockets import WebSocket

from backend.api.protection import admit_turn
from backend.core.errors import ProsaError
from tests.access.support import ANA_KEY, KEYS, OPS_KEY, TOKENS, bearer, refusal, token

ACCEPTED = [
    ({}, "jwt:ana", "user"),
    ({"role": "ops"}, "jwt:ana", "ops"),
    ({"role": ["staff", "ops"]}, "jwt:ana", "ops"),
    ({"role": "devops"}, "jwt:ana", "user"),
    ({"role": "not ops"}, "jwt:ana", "user"),
    ({"role": {"ops": False}}, "jwt:ana", "user"),
    ({"sub": "local"}, "jwt:local", "user"),
    ({"sub": 42, "aud": ["other", "prosa"], "algorithm": "HS512"}, "jwt:42", "user"),
]
REFUSED = [
    ({"exp": time.time() - 1}, "expired"),
    ({"exp": 1}, "expired"),
    ({"exp": None}, "no `exp`"),
    ({"exp": "never"}, "not valid"),
    ({"exp": float("inf")}, "not valid"),
    ({"nbf": time.time() + 86400}, "not valid yet"),
    ({"iss": "https://login.example"}, "JWT_ISSUER"),
    ({"iss": None}, "no `iss`"),
    ({"aud": "other"}, "JWT_AUDIENCE"),
    ({"aud": None}, "no `aud`"),
    ({"sub": None}, "no `sub`"),
    ({"sub": " "}, "no `sub`"),
    ({"sub": "a\0b"}, "no `sub`"),
    ({"key": "another-secret-that-is-also-long-enough"}, "not valid"),
    ({"key": None, "algorithm": "none"}, "not valid"),
]


@pytest.fixture
def browser(secured):
    with httpx.Client(base_url=secured.http.base_url, timeout=120, trust_env=False, verify=False) as client:
        yield client


def sign_in(client, credential, **headers):
    return client.post("/auth/session", json={"token": credential}, headers=headers)


@pytest.mark.parametrize(
    "headers",
    [bearer(ANA_KEY), {"Authorization": f"bearer  {ANA_KEY}"}, {"X-API-Key": ANA_KEY, **bearer("gateway")}],
)
def test_a_key_goes_in_either_header(secured, headers):
    me = secured.http.get("/auth/me", headers=headers).json()
    assert me == {"identity": "key:ana", "role": "user", "authentication": True}


@pytest.mark.parametrize("value", [b"Bearer", b"Bearer a.b.c", b"Bearer \xe7\xff", b"Basic YTpi", ANA_KEY])
def test_a_malformed_header_is_a_401(secured, value):
    response = secured.http.get("/auth/me", headers={"Authorization": value})
    assert refusal(response) == (401, "unauthenticated")
    assert response.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(("claims", "identity", "role"), ACCEPTED, ids=str)
def test_a_token_names_a_caller(secured, claims, identity, role):
    me = secured.http.get("/auth/me", headers=bearer(token(**claims))).json()
    assert (me["identity"], me["role"]) == (identity, role)


@pytest.mark.parametrize(("claims", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_bad_token_is_refused_with_its_reason(secured, claims, reason):
    response = secured.http.get("/auth/me", headers=bearer(token(**claims)))
    assert refusal(response) == (401, "unauthenticated")
    assert reason in response.json()["error"]["message"]


def test_the_claims_may_be_nested_and_named_by_url(in_process):
    names = {"jwt_role_claim": "https://example.test/access.roles", "jwt_identity_claim": "email"}
    client = in_process(**TOKENS, **names, jwt_ops_role="admin")
    claims = {"https://example.test/access": {"roles": ["admin"]}, "email": "ana@example.test"}
    me = client.get("/auth/me", headers=bearer(token(**claims))).json()
    assert (me["identity"], me["role"]) == ("jwt:ana@example.test", "ops")
    assert client.get("/auth/me", headers=bearer(token(email="x", role="ops"))).json()["role"] == "user"


def test_a_browser_signs_in_and_out(browser):
    assert sign_in(browser, "wrong").status_code == 401
    assert not browser.cookies
    cookie = sign_in(browser, f" {OPS_KEY}\n").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie and "Secure" not in cookie
    assert browser.get("/feedback").status_code == 200
    assert browser.get("/auth/me", headers=bearer("wrong")).status_code == 401
    assert browser.delete("/auth/session").status_code == 204
    assert browser.get("/feedback").status_code == 401


def test_the_cookie_is_secure_behind_tls_and_lasts_no_longer_than_its_token(browser):
    cookie = sign_in(browser, token(exp=time.time() + 600), **{"X-Forwarded-Proto": "https"}).headers[
        "Set-Cookie"
    ]
    assert "Secure" in cookie
    assert 0 < int(cookie.partition("Max-Age=")[2].partition(";")[0]) <= 600


def test_a_token_too_long_for_a_cookie_says_so(browser):
    assert refusal(sign_in(browser, token(groups=["x" * 4000]))) == (400, "long_token")


def test_another_replica_honours_the_cookie(browser, in_process):
    cookie = sign_in(browser, token()).headers["Set-Cookie"].partition(";")[0]
    assert in_process(**TOKENS).get("/auth/me", headers={"Cookie": cookie}).json()["identity"] == "jwt:ana"


def test_another_site_cannot_use_the_cookie(browser):
    sibling = {"Origin": "http://127.0.0.1:1"}  # the same site to SameSite, and another origin
    assert refusal(sign_in(browser, ANA_KEY, **sibling)) == (403, "cross_site")
    sign_in(browser, ANA_KEY)
    assert refusal(browser.post("/voice", headers=sibling)) == (403, "cross_site")
    assert refusal(browser.delete("/auth/session", headers=sibling)) == (403, "cross_site")
    assert browser.get("/auth/me", headers=sibling | bearer(ANA_KEY)).status_code == 200


def test_an_open_websocket_counts_its_turns_and_notices_expiry(in_process, monkeypatch):
    client = in_process(**KEYS, **TOKENS, rate_limit="2/day")

    @client.app.websocket("/turns")
    async def turns(socket: WebSocket):
        await socket.accept()
        async for _ in socket.iter_text():
            try:
                await admit_turn(socket)
                await socket.send_text("admitted")
            except ProsaError as error:
                await socket.send_text(error.code)

    with client.websocket_connect("/turns", headers=bearer(token())) as socket:

        def take_a_turn():
            socket.send_text("")
            return socket.receive_text()

        assert [take_a_turn(), take_a_turn()] == ["admitted", "rate_limited"]
        in_two_hours = time.time() + 7200
        monkeypatch.setattr(time, "time", lambda: in_two_hours)
        assert take_a_turn() == "unauthenticated"
