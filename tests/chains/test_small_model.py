"""How the embedded model is asked for SQL: from a menu first, and only for as long as it is sure."""

import pytest

from backend.chains import drafting, prompts
from backend.chains.turn import Route
from backend.config import Settings
from tests.scripted_model import AsIfEmbedded, Unsure
from tests.serving import on_both_databases, run_script, values

BEYOND_A_MENU = "Qual cliente nunca teve pedido cancelado?"
NEVER_CANCELLED = (
    "SELECT nome FROM clientes WHERE id NOT IN (SELECT cliente_id FROM pedidos WHERE status = 'CANCELADO')"
)
GARDEN = """
CREATE TABLE greenhouses (id INTEGER PRIMARY KEY, label TEXT, bench_count INTEGER);
CREATE TABLE inspections (id INTEGER PRIMARY KEY, greenhouse_id INTEGER REFERENCES greenhouses, finding TEXT);
INSERT INTO greenhouses VALUES (1, 'Poente', 4), (2, 'Nascente', 9);
INSERT INTO inspections VALUES (1, 1, 'mofo'), (2, 1, 'pulgão'), (3, 2, 'mofo');
"""
GREENHOUSES = "Quantas estufas temos?"
TRANSLATED = "In English: How many greenhouses do we have?\nSQL: "


@pytest.fixture
def serve_small(serve, model):
    return lambda **changes: serve(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)), **changes)


@pytest.fixture
def garden_url(tmp_path):
    run_script(url := f"sqlite:///{tmp_path}/garden.sqlite", GARDEN)
    return url


@on_both_databases
def test_the_join_that_the_model_left_out_is_compiled(serve_small, model):
    model.script(sql_writer="SELECT COUNT(*) FROM pedidos WHERE cidade = 'Recife';")
    reply = serve_small(fast_path=False).ask("Quantos pedidos dos clientes de Recife?")
    assert (values(reply), reply["sql_source"]) == ([[200]], "model")
    assert len(model.calls_to("sql_writer")) == 1


def test_a_reply_off_the_menu_is_followed_by_a_free_one_to_the_same_prompt(serve_small, model):
    model.script(sql_writer="SELECT COUNT(*) AS n FROM pedidos WHERE status IN ('CANCELADO')")
    assert values(serve_small(fast_path=False).ask("Quantos pedidos cancelados temos?")) == [[50]]
    from_the_menu, free = model.calls_to("sql_writer")
    assert from_the_menu.messages == free.messages
    assert "CANCELADO" in from_the_menu.body["grammar"] and drafting.ANY_QUERY in free.body["grammar"]


def test_an_unsure_query_is_declined_with_no_further_try(serve_small, model):
    prosa = serve_small(fast_path=False)
    model.script(sql_writer=[NEVER_CANCELLED, Unsure(NEVER_CANCELLED)])
    assert values(prosa.ask(BEYOND_A_MENU, None)) == [["Oficina Castelo"]]
    reply = prosa.ask(BEYOND_A_MENU, None)
    assert (reply["status"], reply["error"]["code"]) == ("failed", "doubtful_query")
    assert len(model.calls_to("sql_writer")) == 2


def test_on_an_english_schema_the_question_is_translated_and_the_query_only_offered(
    serve_small, model, garden_url
):
    model.script(sql_writer=f"{TRANSLATED}SELECT COUNT(*) FROM greenhouses;")
    prosa = serve_small(database_url=garden_url)
    offer = prosa.ask(GREENHOUSES)
    assert (offer["status"], offer["data"], len(offer["options"])) == ("clarify", [], 1)
    assert values(prosa.ask("sim")) == [[2]]
    assert prompts.TRANSLATE in model.calls_to("sql_writer")[0].text


def test_an_unsure_pick_from_the_whole_schema_is_no_answer(serve_small, model, garden_url):
    model.script(sql_writer=Unsure(f"{TRANSLATED}SELECT COUNT(*) FROM inspections;"))
    reply = serve_small(database_url=garden_url).ask(GREENHOUSES)
    assert (reply["status"], reply["data"]) == ("unanswerable", [])


def test_a_cognate_needs_no_model(serve_small, model, garden_url):
    assert values(serve_small(database_url=garden_url).ask("Quantas inspeções temos?")) == [[3]]
    assert model.stations == []


def test_a_number_of_rows_is_not_their_key(serve_small, garden_url):
    reply = serve_small(database_url=garden_url).ask("Mostre o número de inspeções em cada greenhouse.")
    assert sorted(row[-1] for row in values(reply)) == [1, 2]


def test_an_endpoint_is_sent_no_grammar(serve, model):
    model.script(sql_writer=NEVER_CANCELLED)
    assert values(serve(fast_path=False).ask(BEYOND_A_MENU)) == [["Oficina Castelo"]]
    assert {"grammar", "logprobs"}.isdisjoint(model.calls_to("sql_writer")[0].body)


def test_a_follow_up_that_it_rewrote_is_confirmed_before_it_is_answered(serve_small, model):
    model.script(router=Route.DATA, rephraser="Quantos pedidos cancelados temos?")
    prosa = serve_small()
    prosa.ask("Quantos pedidos temos?")
    reply = prosa.ask("E xis cancelados?")
    assert (reply["status"], reply["options"]) == ("clarify", ["Quantos pedidos cancelados?"])
    assert values(prosa.ask("sim")) == [[50]]
