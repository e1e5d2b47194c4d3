"""Where users stumble becomes an entry, and leaves the list once that is saved."""

from pathlib import Path

import pytest

from backend.config import Settings
from backend.evaluation.models import open_model
from tests.serving import on_both_databases, run_script
from tests.teaching.support import Analyst, body, entry

ERP = Path(__file__).with_name("erp.sql").read_text(encoding="utf-8")
HABITS = """
CREATE TABLE multas (id INTEGER PRIMARY KEY, valor_centavos INTEGER, excluido TEXT);
INSERT INTO multas VALUES (1, 1050, 'N'), (2, 2500, 'N'), (3, 10000, 'S');
"""
PICKS = [
    ("Quantas notas em fevereiro?", entry("table", "notas", date="data_chegada"), 3),
    (
        "Qual a média do valor das notas?",
        entry("column", "valor_servicos", "notas", synonyms=["valor"]),
        25.5,
    ),
    ("Quanto vendemos?", entry("metric", "faturamento", sql="SUM(notas.valor_servicos)"), 102),
]


@pytest.fixture
def analyst(serve, shop_url):
    """With no model, which would answer in place of asking back."""
    run_script(shop_url, f"DROP TABLE pedidos; DROP TABLE clientes; {ERP}")
    with open_model(Settings(), off=True) as no_model:
        yield Analyst(serve(endpoint=no_model.endpoint))


@on_both_databases
def test_words_are_listed_until_they_are_taught(analyst):
    for word in ("sustadas", "glosadas", "glosadas"):
        analyst.asks(f"Quantas notas {word} temos?")
    first, second = analyst.get("leads")["words"]
    assert first == {"word": "glosadas", "times": 2, "question": "Quantas notas glosadas temos?"}
    analyst.save(entry("column", "situacao", "notas", values={"W": "glosada"}))
    assert analyst.get("leads")["words"] == [second]


@on_both_databases
def test_a_pick_binds_nobody_else_until_its_entry_is_saved(analyst):
    for question, settling, figure in PICKS:
        analyst.asks(question, "Quantos clientes temos?")
        for _ in range(2):
            assert analyst.asks(question, "a segunda")["status"] == "answered"
        assert analyst.asks(question)["status"] == "clarify"
        (lead,) = analyst.get("leads")["readings"]
        assert (lead["question"], lead["times"], lead["entry"]) == (question, 2, settling)
        changed = analyst.save(lead["entry"])
        assert (analyst.figure(question), analyst.get("leads")["readings"]) == (figure, [])
        analyst.undo(changed)
        assert analyst.http.delete("/users/local").is_success


@on_both_databases
def test_a_habit_is_listed_until_it_is_confirmed_or_overruled(serve, shop_url):
    run_script(shop_url, HABITS)
    analyst, question = Analyst(serve()), "Qual o valor total das multas?"
    cents, deleted = (lead["entry"] for lead in analyst.get("leads")["habits"])
    assert (cents, deleted["name"]) == (
        entry("column", "valor_centavos", "multas", format="cents"),
        "excluido",
    )
    total = entry("metric", "penalidade", sql="SUM(multas.valor_centavos)")
    assert analyst.preview(total)["figures"][0]["values"] == [[analyst.figure(question)]] == [[35.5]]
    analyst.verifies(question)

    assert analyst.save(cents, deleted)["recheck"]["moved"] == []
    assert analyst.get("leads")["habits"] == []
    (move,) = analyst.save(entry("column", "excluido", "multas", format="plain"))["recheck"]["moved"]
    assert "R$ 35,50" in move["before"]["content"] and "R$ 135,50" in move["after"]["content"]


def test_drafts_bind_nobody_until_they_are_saved(serve, shop_url, model):
    run_script(
        shop_url, "CREATE TABLE pedvend (codcli INTEGER, vlrtot REAL); INSERT INTO pedvend VALUES (1, 2)"
    )
    analyst = Analyst(serve())
    drafts = [each["entry"] for each in body(analyst.http.post("/glossary/drafts"))["items"]]
    assert (analyst.taught(), model.calls) == ({}, [])
    analyst.save(*drafts)
    assert analyst.taught()["vlrtot"] == {"synonyms": ["valor total"]}
    assert body(analyst.http.post("/glossary/drafts"))["items"] == []
