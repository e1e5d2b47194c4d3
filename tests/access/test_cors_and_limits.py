from fastapi.testclient import TestClient

from backend.access import gate
from tests.access.support import ANA_KEY, BIA_KEY, KEYS, bearer, refusal

APP = {"Origin": "https://app.example.test"}
ELSEWHERE = {"Origin": "https://other.example.test"}
PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
ALLOWED = "Access-Control-Allow-Origin"


def statuses(client, times, path="/auth/me", **options):
    return [client.get(path, **options).status_code for _ in range(times)]


def test_a_listed_site_can_read_every_answer_and_every_error(in_process):
    app = in_process(**KEYS, cors_origins=APP["Origin"], rate_limit="2/day").app
    app.get("/broken")(lambda: 1 / 0)
    client, known = TestClient(app, raise_server_exceptions=False), APP | bearer(ANA_KEY)
    responses = [
        client.options("/chat", headers=APP | PREFLIGHT),
        client.get("/auth/me", headers=APP),
        *(client.get(path, headers=known) for path in ("/auth/me", "/broken", "/auth/me")),
    ]
    assert [response.status_code for response in responses] == [200, 401, 200, 500, 429]
    assert {response.headers[ALLOWED] for response in responses} == {APP["Origin"]}
    assert "Retry-After" in responses[-1].headers["Access-Control-Expose-Headers"]
    assert ALLOWED not in client.options("/chat", headers=ELSEWHERE | PREFLIGHT).headers


def test_a_listed_site_may_use_a_server_without_authentication(in_process):
    client = in_process(cors_origins=APP["Origin"])
    assert client.get("/auth/me", headers=APP).status_code == 200
    an_audio_tag = {"Sec-Fetch-Site": "cross-site", "Referer": f"{APP['Origin']}/chat"}
    assert client.get("/auth/me", headers=an_audio_tag).status_code == 200
    assert client.get("/auth/me", headers=ELSEWHERE).status_code == 403


def test_any_site_may_send_a_key_but_none_gets_the_cookie(in_process):
    client = in_process(**KEYS, cors_origins="*")
    response = client.get("/auth/me", headers=ELSEWHERE | bearer(ANA_KEY))
    assert (response.status_code, response.headers[ALLOWED]) == (200, "*")
    client.post("/auth/session", json={"token": ANA_KEY})
    assert refusal(client.get("/auth/me", headers=ELSEWHERE)) == (403, "cross_site")


def test_each_caller_has_a_limit_of_their_own(in_process):
    client = in_process(**KEYS, rate_limit="100/second;2/hour")
    assert statuses(client, 3, headers=bearer(ANA_KEY)) == [200, 200, 429]
    response = client.post("/chat", headers=bearer(ANA_KEY))
    assert refusal(response) == (429, "rate_limited")
    assert 1 < int(response.headers["Retry-After"]) <= 3600
    assert statuses(client, 1, headers=bearer(BIA_KEY)) == [200]
    for path in ("/health", "/static/icon.svg"):
        assert statuses(client, 1, path, headers=bearer(ANA_KEY)) == [200]


def test_the_default_limit_spares_the_local_caller_and_can_be_turned_off(in_process, monkeypatch):
    monkeypatch.setattr(gate, "DEFAULT_RATE_LIMIT", "1/day")
    assert statuses(in_process(), 2) == [200, 200]
    assert statuses(in_process(rate_limit="1/day"), 2) == [200, 429]
    assert statuses(in_process(**KEYS), 2, headers=bearer(ANA_KEY)) == [200, 429]
    assert statuses(in_process(**KEYS, rate_limit="off"), 2, headers=bearer(ANA_KEY)) == [200, 200]


def test_an_address_that_keeps_failing_may_try_nothing_new(in_process):
    client = in_process("2001:db8::1", **KEYS, failed_sign_in_limit="2/day")
    assert statuses(client, 1, headers=bearer(ANA_KEY)) + statuses(client, 3) == [200, 401, 401, 401]
    client.get("/health", headers=bearer("wrong"))
    assert [client.post("/auth/session", json={"token": "wrong"}).status_code for _ in "12"] == [401, 429]
    for address, key, status in [
        ("2001:db8::1", ANA_KEY, 200),
        ("2001:db8::2", BIA_KEY, 429),
        ("203.0.113.7", BIA_KEY, 200),
    ]:
        assert statuses(TestClient(client.app, client=(address, 1)), 1, headers=bearer(key)) == [status]
