"""A question asked in the place of an earlier one."""

from backend.caller import LOCAL_CALLER
from tests.records.support import error_of
from tests.serving import on_both_databases, values

ORDERS = "Quantos pedidos temos?"
MISHEARD, MEANT = "E os cancelados?", "E em janeiro?"


def questions(http, session="s"):
    return [turn["question"] for turn in http.get(f"/sessions/{session}").json()["turns"]]


@on_both_databases
def test_an_edit_builds_on_what_came_before_the_turn_that_it_replaces(serve):
    prosa = serve()
    prosa.ask(ORDERS)
    misheard = prosa.ask(MISHEARD)
    prosa.ask("E em fevereiro?")

    assert values(prosa.ask(MEANT, replaces=misheard["message_id"])) == [[100]]
    assert values(prosa.ask("E em fevereiro?")) == [[405]]
    assert questions(prosa.http) == [ORDERS, MEANT, "E em fevereiro?"]


@on_both_databases
def test_nothing_of_a_replaced_first_turn_reaches_the_model_or_the_title(serve, model):
    model.script(router="saudacao_ou_conversa_simples", conversation="Olá.")
    prosa = serve()
    misheard = prosa.ask("Quantos pedidos foram cancelados?")
    prosa.ask("Bom dia", replaces=misheard["message_id"])
    prosa.ask("Me conte uma história")

    assert model.calls and not any("cancelados" in call.text for call in model.calls)
    assert prosa.services.sessions.load(LOCAL_CALLER, "s").last_sql is None
    (listed,) = prosa.http.get("/sessions").json()["items"]
    assert (listed["title"], listed["turns"]) == ("Bom dia", 2)


@on_both_databases
def test_the_audit_trail_and_the_feedback_keep_a_replaced_turn(serve):
    prosa = serve()
    first = prosa.ask(ORDERS)["message_id"]
    prosa.http.post("/feedback", json={"message_id": first, "rating": "down", "comment": "Ouviu mal"})
    second = prosa.ask("Quantos clientes temos?", replaces=first)["message_id"]

    trail = [(entry["action"], entry["message_id"]) for entry in prosa.http.get("/audit").json()["items"]]
    assert trail == [("question", second), ("turn_replaced", first), ("question", first)]
    (item,) = prosa.http.get("/feedback?status=answered").json()["items"]
    assert (item["question"], item["comment"], item["status"]) == (ORDERS, "Ouviu mal", "answered")
    prosa.http.delete("/sessions/s")
    assert prosa.http.get(f"/messages/{first}").status_code == 404


def test_an_edit_that_is_sent_twice_is_one_turn(ana):
    edit = {"question": ORDERS, "session_id": "s", "replaces": ana.ask("Bom dia")["message_id"]}
    assert [ana.post("/chat", **edit).status_code for _ in range(2)] == [200, 200]
    assert questions(ana) == [ORDERS]


def test_an_edit_that_is_refused_replaces_nothing(ana, bia):
    own, elsewhere = ana.ask(ORDERS)["message_id"], ana.ask(ORDERS, "other")["message_id"]
    for path in ("/chat", "/chat/stream"):
        for user, message_id in ((bia, own), (ana, elsewhere), (ana, "unknown")):
            refused = user.post(path, question="Bom dia", session_id="s", replaces=message_id)
            assert error_of(refused) == (404, "not_found")
    assert error_of(ana.post("/chat", question="\x00", session_id="s", replaces=own)) == (
        400,
        "empty_question",
    )
    assert questions(ana) == questions(ana, "other") == [ORDERS]
