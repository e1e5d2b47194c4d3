from urllib.parse import quote

import pytest

from tests.records.support import error_of

CLIENTS, ORDERS = "Quantos clientes temos?", "Quantos pedidos temos?"


def test_sessions_are_listed_by_their_last_use_and_read_as_they_were_answered(ana):
    first = ana.ask(CLIENTS, "a")
    ana.ask(ORDERS, "b")
    second = ana.ask(ORDERS, "a")

    listed = ana.get("/sessions").json()
    summaries = [(item["session_id"], item["title"], item["turns"]) for item in listed["items"]]
    assert (summaries, listed["total"]) == ([("a", CLIENTS, 2), ("b", ORDERS, 1)], 2)
    assert ana.get("/sessions", limit=1, offset=1).json() == {"items": listed["items"][1:], "total": 2}
    assert ana.get("/sessions", offset=10**30).json()["items"] == []

    turns = ana.get("/sessions/a").json()["turns"]
    assert [(turn["question"], turn["reply"]) for turn in turns] == [(CLIENTS, first), (ORDERS, second)]
    assert turns[-1]["created_at"] == listed["items"][0]["updated_at"]
    assert ana.get("/sessions/a", limit=1).json() == {"session_id": "a", "turns": turns[1:], "total": 2}
    assert ana.get(f"/messages/{first['message_id']}").json() == first


def test_what_is_anothers_is_unknown_even_to_ops(ana, bia, ops):
    message = f"/messages/{ana.ask('Quantos pedidos por status?')['message_id']}"
    for stranger in (bia, ops):
        assert stranger.get("/sessions").json() == {"items": [], "total": 0}
        assert error_of(stranger.delete("/sessions/s")) == (404, "not_found")
        for path in ("/sessions/s", message, f"{message}/export", f"{message}/chart"):
            assert error_of(stranger.get(path)) == (404, "not_found")
            assert ana.get(path).status_code == 200


@pytest.mark.parametrize("session_id", ["a/b/c", "a/", "a//", "/a", "a\nb", "a\n", "a ?#%2F ç🚚"])
def test_any_text_names_a_session_and_no_other(ana, session_id):
    ana.ask(CLIENTS, "a")
    ana.ask(ORDERS, session_id)
    path = f"/sessions/{quote(session_id, safe='')}"
    assert ana.get(path).json()["session_id"] == session_id
    assert ana.delete(path).status_code == 204
    assert [item["session_id"] for item in ana.get("/sessions").json()["items"]] == ["a"]


def test_deleting_takes_the_feedback_and_leaves_the_verified_query_and_the_trail(ana, ops):
    message_id = ana.ask("Quantos pedidos cancelados temos?")["message_id"]
    feedback_id = ana.post("/feedback", message_id=message_id, rating="up").json()["id"]
    approved = ops.post(f"/feedback/{feedback_id}/approve").json()
    assert approved in ops.get("/verified-queries").json()["items"]

    assert ana.delete("/sessions/s").status_code == 204

    assert ana.get("/sessions/s").status_code == ana.get(f"/messages/{message_id}").status_code == 404
    assert ana.delete("/sessions/s").status_code == 404
    assert message_id not in ops.get("/feedback").text
    assert approved | {"feedback_id": None} in ops.get("/verified-queries").json()["items"]
    trail = ops.get("/audit", identity=ana.identity).json()["items"]
    assert [entry["action"] for entry in trail] == ["session_deleted", "question"]
