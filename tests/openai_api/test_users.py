"""The users of a front end, who all call with its one key."""

import jwt
import pytest

from tests.access.support import ANA_KEY, BIA_KEY, KEYS, OPS_KEY, SECRET, TOKENS, bearer, refusal, token
from tests.openai_api.support import user
from tests.serving import on_both_databases, serve, shop_url, values

__all__ = ["serve", "shop_url"]

ROW_FILTERS = "filters: {clientes: 'id = {cliente}'}\nkeys: {ana: {cliente: 2}, bia: {cliente: 1}}"
JANUARY = user("Quantos pedidos em janeiro de 2025?")


def calling(name, key=ANA_KEY):
    return bearer(key) | {"X-OpenWebUI-User-Id": name, "X-OpenWebUI-User-Role": "admin"}


def ask(prosa, headers, *messages):
    headers = headers | {"X-OpenWebUI-Chat-Id": "chat"}
    return prosa.http.post("/v1/chat/completions", json={"messages": messages}, headers=headers).json()


def sessions(prosa, headers):
    return prosa.http.get("/sessions", headers=headers).json()["total"]


def test_each_has_their_own_history_and_ratings(serve):
    prosa, rui, eva = serve(**KEYS), calling("rui"), calling("eva")
    first = ask(prosa, rui, JANUARY)
    rating = {"message_id": first["prosa"]["message_id"], "rating": "up"}
    for other in (eva, bearer(ANA_KEY), calling("rui", BIA_KEY)):
        assert sessions(prosa, other) == 0
        assert prosa.http.get(f"/messages/{rating['message_id']}", headers=other).status_code == 404
        assert prosa.http.post("/feedback", json=rating, headers=other).status_code == 404
    assert prosa.http.post("/feedback", json=rating, headers=rui).is_success

    for headers in (eva, rui):
        reply = ask(prosa, headers, JANUARY, first["choices"][0]["message"], user("e em fevereiro?"))
        assert values(reply["prosa"]) == [[405]]
        assert prosa.http.get("/sessions/chat", headers=headers).json()["total"] == 2


def test_the_role_and_the_rows_stay_the_keys(serve, tmp_path):
    (filters := tmp_path / "filters.yaml").write_text(ROW_FILTERS)
    prosa, chief = serve(**KEYS, row_filters_path=filters), calling("chefe")
    me = prosa.http.get("/auth/me", headers=chief).json()
    assert (me["identity"], me["role"]) == ("key:ana/chefe", "user")
    assert prosa.http.get("/audit", headers=chief).status_code == 403
    assert values(ask(prosa, chief, user("Quantos pedidos temos?"))["prosa"]) == [[200]]


def test_who_is_named(serve):
    prosa = serve(**KEYS, **TOKENS)

    def me(headers):
        return prosa.http.get("/auth/me", headers=headers)

    signed = {"X-OpenWebUI-User-Jwt": jwt.encode({"sub": "rui", "role": "admin"}, SECRET[::-1])}
    assert me(bearer(ANA_KEY) | signed).json() == me(calling("rui")).json()
    assert me(calling("")).json()["identity"] == "key:ana"
    assert me(calling("rui", token())).json()["identity"] == "jwt:ana"
    for unreadable in (calling("a/b"), calling("a" * 129), bearer(ANA_KEY) | {"X-OpenWebUI-User-Jwt": "x"}):
        assert refusal(me(unreadable)) == (400, "bad_forwarded_user")


@on_both_databases
@pytest.mark.parametrize(
    ("identity", "left"),
    [("key:ana/rui", [0, 1, 1, 1]), ("key:ana", [0, 0, 0, 1]), ("key:an_", [1, 1, 1, 1])],
)
def test_a_user_is_erased_alone_and_a_key_with_its_users(serve, identity, left):
    prosa = serve(**KEYS)
    callers = [calling("rui"), calling("ruiz"), bearer(ANA_KEY), calling("rui", BIA_KEY)]
    for headers in callers:
        ask(prosa, headers, JANUARY)
    prosa.http.delete(f"/users/{identity}", headers=bearer(OPS_KEY))
    assert [sessions(prosa, headers) for headers in callers] == left
    assert prosa.http.get("/audit?action=question", headers=bearer(OPS_KEY)).json()["total"] == sum(left)
