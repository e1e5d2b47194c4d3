"""What Whisper is told to expect."""

import sqlite3
import threading
from contextlib import closing

import pytest

from backend.caller import LOCAL_CALLER, Caller
from backend.services.priming import vocabulary_for
from tests.live.talking import Talk
from tests.serving import eventually
from tests.speech.recordings import clip, samples_of

FIRM = """
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, avalista TEXT, documento TEXT);
CREATE TABLE locacoes (id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), vlr_diaria REAL);
INSERT INTO clientes VALUES
    (1, 'Padaria Aurora', 'Zbigniew Wojcik', 'AB-123'),
    (2, 'Padaria Bonfim', NULL, 'AB-124'),
    (3, 'MOINHO SCHWEITZER', NULL, 'AB-125');
INSERT INTO locacoes VALUES (1, 1, 10), (2, 2, 20), (3, 3, 30);
"""


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firm")
    with closing(sqlite3.connect(folder / "firm.sqlite")) as connection:
        connection.executescript(FIRM)
    (folder / "glossary.yaml").write_text("tables: {clientes: {columns: {avalista: {hidden: true}}}}")
    return {"database_url": f"sqlite:///{folder}/firm.sqlite", "glossary_path": folder / "glossary.yaml"}


@pytest.fixture(scope="module")
def prosa(serve, firm):
    prosa = serve(**firm)
    eventually(lambda: "Schweitzer" in vocabulary_for(prosa.services, LOCAL_CALLER, None))
    return prosa


@pytest.fixture(autouse=True)
def _patient_with_a_busy_machine(monkeypatch):
    monkeypatch.setattr("backend.services.priming.LOOKUP_S", 60)


def test_hard_names_come_before_terms_and_terms_before_plain_names(prosa):
    vocabulary = vocabulary_for(prosa.services, LOCAL_CALLER, None)
    assert (
        0
        == vocabulary.index("Schweitzer")
        < vocabulary.index("clientes")
        < vocabulary.index("Padaria Aurora")
    )
    assert "AB-123" not in vocabulary


def test_the_options_of_a_question_back_come_first(prosa):
    assert prosa.ask("Quantas locações tem o cliente Padaria?", session="dúvida")["status"] == "clarify"
    assert set(vocabulary_for(prosa.services, LOCAL_CALLER, "dúvida")[:2]) == {
        "Padaria Aurora",
        "Padaria Bonfim",
    }
    assert vocabulary_for(prosa.services, Caller("another"), "dúvida")[0] == "Schweitzer"


def test_uploads_and_live_talk_are_primed_without_hidden_columns(prosa, api):
    prosa.http.post("/voice", files={"audio": clip()})
    with Talk(prosa) as talk:
        talk.say(samples_of())
        talk.reply()
    prompts = [request.fields["prompt"].decode() for request in api.requests]
    assert len(prompts) >= 2
    assert all("Schweitzer" in prompt and "Wojcik" not in prompt for prompt in prompts)


def test_other_clients_are_left_out_even_if_the_session_named_them(prosa):
    assert "Bonfim" in prosa.ask("Liste os nomes dos clientes", session="antes")["content"]
    client = Caller(LOCAL_CALLER.identity, row_scope={"clientes": "id = 1", "locacoes": "cliente_id = 1"})
    vocabulary = " ".join(vocabulary_for(prosa.services, client, "antes"))
    assert "clientes" in vocabulary
    assert "Bonfim" not in vocabulary
    assert "Schweitzer" not in vocabulary


def test_a_catalog_that_is_not_ready_is_not_waited_for(prosa, monkeypatch):
    ready, lookups, catalog = threading.Event(), [], prosa.services.data.catalog

    def slow_catalog(caller):
        lookups.append(caller)
        ready.wait(120)
        return catalog(caller)

    monkeypatch.setattr("backend.services.priming.LOOKUP_S", 0.05)
    monkeypatch.setattr(prosa.services.data, "catalog", slow_catalog)
    caller = Caller("early")
    assert [vocabulary_for(prosa.services, caller, None) for _ in range(3)] == [[]] * 3
    assert lookups.count(caller) <= 1
    ready.set()
    eventually(lambda: vocabulary_for(prosa.services, caller, None))


def test_it_can_be_turned_off(prosa, monkeypatch):
    settings = prosa.services.settings.model_copy(update={"whisper_priming": False})
    monkeypatch.setattr(prosa.services, "settings", settings)
    assert vocabulary_for(prosa.services, LOCAL_CALLER, None) == []
