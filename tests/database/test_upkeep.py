"""A database that changes, or is too large to index at once, under a running service."""

import threading
import time
from contextlib import closing
from datetime import date

import pytest

from backend.caller import LOCAL_CALLER, Caller
from backend.config import Settings
from backend.core.errors import BadConfiguration, DatabaseUnavailable
from backend.database.catalog import outline, sampling
from backend.database.catalog.surveyor import Surveyor
from backend.services.data_service import DataService
from benchmarks.planning import Dialogue
from tests.database.support import only_sqlite, rows

FIRM = """
    CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, cidade TEXT);
    CREATE TABLE pedidos (id INTEGER PRIMARY KEY, cliente_id INTEGER, status TEXT, valor NUMERIC);
    CREATE TABLE fornecedores (id INTEGER PRIMARY KEY, nome TEXT);
    INSERT INTO clientes VALUES (1, 'Padaria Aurora', 'Blumenau'), (2, 'Mercado Bonfim', 'Joinville');
    INSERT INTO pedidos VALUES (1, 1, 'ENTREGUE', 10), (2, 1, 'ABERTO', 20), (3, 2, 'ENTREGUE', 40),
        (4, 2, 'EXTRAVIADO', 80);
    INSERT INTO fornecedores VALUES (1, 'Moinho Tupinambá')
"""


def client(number):
    return Caller("cliente", row_scope={"clientes": f"id = {number}", "pedidos": f"cliente_id = {number}"})


def ask(data, question, caller=LOCAL_CALLER):
    return Dialogue(data, date(2026, 1, 15), caller).ask(question)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def firm(site):
    site.execute(FIRM)
    return site


@pytest.fixture
def data(firm):
    service = DataService(Settings(database_url=firm.url, catalog_refresh_s=0))
    with closing(service.database):
        yield service


@pytest.fixture
def finish_indexing(monkeypatch):
    """Makes any database a large one, whose indexing is held up until this is called."""
    allowed, update = threading.Event(), Surveyor.update
    monkeypatch.setattr(outline, "SMALL_TABLES", 0)
    monkeypatch.setattr("backend.database.catalog.surveyor.FOCUS_S", 120)
    monkeypatch.setattr(Surveyor, "update", lambda *arguments: allowed.wait() and update(*arguments))
    yield allowed.set
    allowed.set()


def test_an_early_question_waits_for_its_own_tables_alone(finish_indexing, data):
    dialogue = Dialogue(data, date(2026, 1, 15))
    assert dialogue.ask("Qual o valor total dos pedidos da Padaria Aurora?").rows == ((30,),)
    assert dialogue.ask("E do Mercado Bonfim?").rows == ((120,),)
    assert ask(data, "Quantos pedidos foram entregues?", client(1)).rows == ((1,),)
    assert data.database.catalog(LOCAL_CALLER, ["pedidos"]).pending == {"fornecedores"}
    assert "Indexing: 0 of 3" in data.health().detail


def test_no_name_is_called_unknown_until_everything_is_indexed(finish_indexing, data):
    for question in ("Quantos pedidos fez o Moinho Tupinambá?", "Quantos pedidos fez o Zacarias Tibúrcio?"):
        with pytest.raises(DatabaseUnavailable, match="still being indexed"):
            ask(data, question)
    finish_indexing()
    until(lambda: not data.catalog(LOCAL_CALLER).pending)
    assert ask(data, "Quantos pedidos fez o Zacarias Tibúrcio?").verdict == "unknown_name"


@pytest.mark.parametrize("name", ["Empório Quintanilha", "Padaria Aurora Boreal", "Casa Nova"])
def test_a_client_added_a_moment_ago_is_found(firm, data, name):
    data.catalog(LOCAL_CALLER)
    firm.execute(f"INSERT INTO clientes VALUES (3, '{name}', 'Lages')")
    assert ask(data, f"Qual a cidade do cliente {name}?").rows[0][-1] == "Lages"


def test_a_refresh_that_finds_nothing_new_keeps_the_catalog(firm, data):
    before = data.catalog(LOCAL_CALLER)
    firm.execute(
        "UPDATE clientes SET nome = nome; CREATE TABLE prosa_notes (id INTEGER); DROP TABLE prosa_notes"
    )
    data.database.refresh()
    assert data.catalog(LOCAL_CALLER) is before


def test_a_refresh_reads_new_columns_and_leaves_the_other_tables_alone(firm, data, monkeypatch):
    before = data.catalog(LOCAL_CALLER)
    firm.execute("ALTER TABLE fornecedores ADD COLUMN cidade TEXT DEFAULT 'Tubarão'")
    data.database.refresh()
    monkeypatch.setattr("backend.understanding.interpreter.Interpreter", None)  # The refresh has built it.
    assert ask(data, "Quantos fornecedores são de Tubarão?").rows == ((1,),)
    assert data.catalog(LOCAL_CALLER)["pedidos"] is before["pedidos"]


def test_new_tables_and_values_come_in_by_themselves(firm):
    database = firm.open(refresh_s=0.05)
    database.catalog(LOCAL_CALLER)
    firm.execute("UPDATE pedidos SET status = 'DEVOLVIDO' WHERE id = 1")
    until(lambda: "DEVOLVIDO" in database.catalog(LOCAL_CALLER)["pedidos"].column("status").profile.values)
    firm.execute("CREATE TABLE brindes AS SELECT 1 AS id")
    until(lambda: database.catalog(LOCAL_CALLER).table("brindes"))


def test_a_query_on_a_dropped_column_brings_the_refresh_forward(firm):
    database = firm.open("tables: {clientes: {columns: {cidade: {synonyms: [praça]}}}}", refresh_s=3600)
    query = database.guard("SELECT clientes.cidade FROM clientes", LOCAL_CALLER, 10)
    firm.execute("ALTER TABLE clientes DROP COLUMN cidade")
    assert database.run(query).reason == "error"
    until(lambda: not database.catalog(LOCAL_CALLER)["clientes"].column("cidade"))


def test_renaming_a_hidden_column_does_not_reveal_it(firm):
    database = firm.open("tables: {clientes: {columns: {cidade: {hidden: true}}}}", refresh_s=0.05)
    database.catalog(LOCAL_CALLER)
    firm.execute("ALTER TABLE clientes RENAME COLUMN cidade TO municipio")
    with pytest.raises(BadConfiguration, match="cidade"):
        database.refresh()
    until(lambda: "not being updated" in (database.health().detail or ""))
    assert rows(database, "SELECT * FROM clientes WHERE id = 1") == [(1, "Padaria Aurora")]


@only_sqlite
def test_a_replaced_file_is_read_at_once(firm, data, tmp_path):
    assert ask(data, "Quantos clientes temos?").rows == ((2,),)
    (tmp_path / "data.sqlite").rename(tmp_path / "old.sqlite")
    firm.execute(f"{FIRM}; DELETE FROM clientes WHERE id = 2")
    assert ask(data, "Quantos clientes temos?").rows == ((1,),)


def test_a_scope_knows_its_own_values_and_nobody_elses(data):
    assert ask(data, "Quantos pedidos extraviados tem o Mercado Bonfim?", client(2)).rows == ((1,),)
    assert ask(data, "Quantos pedidos foram entregues?", client(1)).rows == ((1,),)
    assert ask(data, "Quantos pedidos foram entregues?").rows == ((2,),)
    interpreter = data.interpreter(data.catalog(client(1)))
    for question in (
        "Quantos pedidos fez o Mercado Bomfim?",
        "pedidos extraviad de joinvile",
        "Quem é Bonfin?",
    ):
        reading = interpreter.read(question, today=date(2026, 1, 15), memory={})
        seen = f"{reading.verdict} {reading.evidence.hints()} {reading.evidence.words}".lower()
        assert not [word for word in ("bonfim", "extraviado", "joinville") if word in seen]


def test_a_scope_shares_all_but_its_own_tables(data):
    whole, own = data.catalog(LOCAL_CALLER), data.catalog(client(1))
    assert own is data.catalog(client(1)) and own["fornecedores"] is whole["fornecedores"]
    assert [table.name for table in data.interpreter(own).schema.own_tables] == ["clientes", "pedidos"]


def test_a_closed_table_gives_no_name_away(data):
    caller = Caller("cliente", row_scope={**client(1).row_scope, "fornecedores": "FALSE"})
    assert "Tupinambá" in ask(data, "Qual o id do fornecedor Moinho Tupinamba?").sql
    assert "Tupinambá" not in repr(ask(data, "Qual o id do fornecedor Moinho Tupinamba?", caller))


@only_sqlite
def test_the_index_keeps_most_of_the_names_that_keys_point_to(site, monkeypatch):
    monkeypatch.setattr(sampling, "VALUES_IN_ALL", 600)
    numbers = "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 900)"
    site.execute(f"""
        CREATE TABLE lojas (id INTEGER PRIMARY KEY, nome TEXT);
        CREATE TABLE notas (loja_id INTEGER REFERENCES lojas, texto TEXT);
        {numbers} INSERT INTO lojas SELECT n, 'Loja ' || n FROM up;
        INSERT INTO notas SELECT id, nome FROM lojas
    """)
    assert [len(table.columns[1].profile.values) for table in site.catalog().tables] == [400, 200]


@only_sqlite
def test_among_many_tables_a_question_keeps_to_those_near_its_own(firm, data):
    for number in range(60):
        firm.execute(
            f"CREATE TABLE lote_{number} AS SELECT 1 AS id, 'ENTREGUE' AS status, 'Blumenau' AS cidade"
        )
    data.finish_indexing()
    question = "Quantos pedidos entregues são de Blumenau?"
    assert ask(data, question).rows == ((1,),)
    interpreter = data.interpreter(data.catalog(LOCAL_CALLER))
    reading = interpreter.read(question, today=date(2026, 1, 15), memory={})
    assert [table.name for table in interpreter.relevant_tables(reading)] == ["pedidos", "clientes"]
