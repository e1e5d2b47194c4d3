"""Nothing configured: this machine is served, and neither other machines nor other web sites are."""

import openai
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.access.support import refusal

ELSEWHERE = "https://other.example.test"
SERVED = [
    {},
    {"Authorization": "Bearer anything"},
    {"Host": "localhost:8000"},
    {"Host": "[::1]:8000"},
    {"Host": "0.0.0.0:8000"},
    {"Host": "localhost:8000", "Origin": "http://localhost:8000"},
    {"Sec-Fetch-Site": "same-origin"},
    {"Sec-Fetch-Site": "none"},
]
REFUSED = [
    ({"Origin": ELSEWHERE}, "cross_site"),
    ({"Origin": ELSEWHERE, "Authorization": "Bearer anything"}, "cross_site"),
    ({"Origin": "null"}, "cross_site"),
    ({"Origin": "http://["}, "cross_site"),
    ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, "cross_site"),
    ({"Sec-Fetch-Site": "cross-site"}, "cross_site"),
    ({"Sec-Fetch-Site": "same-site"}, "cross_site"),
    ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, "cross_site"),
    ({"Host": "other.example.test", "Sec-Fetch-Site": "same-origin"}, "unknown_host"),
    ({"Host": "localhost.example.test"}, "unknown_host"),
    ({"Host": "testserver"}, "unknown_host"),
    ({"X-Forwarded-For": "203.0.113.7"}, "authentication_not_set_up"),
    ({"X-Forwarded-For": "127.0.0.1"}, "authentication_not_set_up"),
    ({"Forwarded": "for=203.0.113.7"}, "authentication_not_set_up"),
    ({"X-Real-IP": "203.0.113.7"}, "authentication_not_set_up"),
]


@pytest.fixture(scope="module")
def http(serve):
    return serve().http


@pytest.mark.parametrize("headers", SERVED, ids=str)
def test_this_machine_is_the_local_caller(http, headers):
    me = http.get("/auth/me", headers=headers).json()
    assert me == {"identity": "local", "role": "ops", "authentication": False}


@pytest.mark.parametrize(("headers", "code"), REFUSED, ids=str)
def test_others_can_neither_read_nor_write(http, headers, code):
    assert refusal(http.get("/feedback", headers=headers)) == (403, code)
    upload = http.post("/knowledge", files={"file": ("a.txt", "O frete é grátis.")}, headers=headers)
    assert refusal(upload) == (403, code)
    assert http.get("/health", headers=headers).json()["components"]["llm"]["model"] is None


def test_the_openai_client_may_send_any_key(http):
    with openai.OpenAI(base_url=str(http.base_url.join("/v1")), api_key="anything") as client:
        assert client.models.list().data


def test_only_the_page_itself_opens_the_websocket(http):
    url = str(http.base_url.copy_with(scheme="ws", path="/live"))
    with connect(url, origin=str(http.base_url), proxy=None) as socket:
        assert '"ready"' in socket.recv()
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin=ELSEWHERE, proxy=None)


def test_another_site_may_link_to_the_page_but_not_frame_it(http):
    link = http.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert (link.status_code, link.headers["X-Frame-Options"]) == (200, "DENY")
    frame = http.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"})
    assert refusal(frame) == (403, "cross_site")


@pytest.mark.parametrize("address", ["testclient", "::1", "::ffff:127.0.0.1"])
def test_a_client_in_process_is_local(in_process, address):
    assert in_process(address).get("/auth/me").json()["identity"] == "local"


def test_another_machine_is_told_what_to_set(in_process):
    client = in_process("203.0.113.7")
    response = client.get("/auth/me", headers={"Host": "localhost"})
    assert refusal(response) == (403, "authentication_not_set_up")
    assert "API_KEYS" in response.text and "ALLOW_UNAUTHENTICATED" in response.text
    assert client.post("/auth/session", json={"token": "anything"}).status_code == 403
    assert client.get("/health").status_code == 200


def test_the_waiver_lets_in_other_machines_but_not_other_sites(in_process):
    client = in_process("203.0.113.7", allow_unauthenticated=True, allowed_hosts="prosa.example.test")
    for host in ("192.0.2.1:8000", "api:8000", "Prosa.example.test"):
        assert client.get("/auth/me", headers={"Host": host}).status_code == 200
    assert refusal(client.get("/auth/me", headers={"Host": "other.example.test"})) == (403, "unknown_host")
    assert refusal(client.get("/auth/me", headers={"Origin": ELSEWHERE})) == (403, "cross_site")
