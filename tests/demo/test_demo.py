import re
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
import yaml
from sqlalchemy import NullPool, create_engine, inspect

from backend.core.errors import BadConfiguration, DatabaseUnavailable
from backend.database.urls import engine_url
from backend.demo import DEMO_GLOSSARY, DemoAlreadyLoaded, demo_url, ensure_demo, load_demo, tables
from backend.demo.clients import invent_clients
from backend.demo.operations import invent_operations

JOINED = "operacoes_logisticas o JOIN clientes c ON c.id = o.cliente_id"


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    """Built by two starts at once, over the draft of an interrupted one."""
    folder = tmp_path_factory.mktemp("demo")
    (folder / "demo.draft").write_text("interrupted")
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(ensure_demo, [folder, folder])) == {demo_url(folder)}
    return folder


@pytest.fixture(scope="module")
def column(data_dir):
    with closing(sqlite3.connect(data_dir / "demo.sqlite")) as connection:
        yield lambda sql: [row[0] for row in connection.execute(sql)]


def test_a_second_start_leaves_the_file_alone(data_dir):
    built = (data_dir / "demo.sqlite").stat().st_mtime_ns
    ensure_demo(data_dir)
    assert (data_dir / "demo.sqlite").stat().st_mtime_ns == built


def test_clients(column):
    names = column("SELECT nome_razao_social FROM clientes")
    assert len(set(names)) == len(names) == 120
    assert [name for name in names if "pimenta" in name.lower()] == ["Pimenta"]
    assert [count for count in Counter(name.split()[0] for name in names).values() if count > 1] == [2]
    emails = column("SELECT email_contato FROM clientes")
    assert 0 < emails.count(None) < 10
    assert all(re.fullmatch(r"\w+@[a-z]+\.example", email) for email in emails if email)
    assert 110 < len(column("SELECT DISTINCT cliente_id FROM operacoes_logisticas")) < 120


def test_operations_run_up_to_today_in_every_status(column):
    assert column("SELECT COUNT(DISTINCT codigo_operacao) FROM operacoes_logisticas") == [250_000]
    assert len(column("SELECT DISTINCT status FROM operacoes_logisticas")) == 7
    [newest] = column("SELECT MAX(MAX(data_emissao), MAX(data_entrega_realizada)) FROM operacoes_logisticas")
    today = datetime.now(ZoneInfo("America/Sao_Paulo")).date()
    assert (today - date.fromisoformat(newest)).days in (0, 1)  # Midnight may pass during the test.


@pytest.mark.parametrize(
    "nonsense",
    [
        "data_emissao < data_cadastro",
        "data_previsao_entrega <= data_emissao OR data_entrega_realizada <= data_emissao",
        "(status = 'ENTREGUE') <> (data_entrega_realizada IS NOT NULL)",
        "(status = 'CANCELADO') <> (valor_frete IS NULL)",
        "status = 'ARMAZENADO' AND tipo <> 'ARMAZENAGEM'",
        "MIN(peso_kg, quantidade_volumes, valor_mercadoria, valor_frete, valor_seguro) <= 0",
    ],
)
def test_operations_are_coherent(column, nonsense):
    assert column(f"SELECT COUNT(*) FROM {JOINED} WHERE {nonsense}") == [0]


@pytest.mark.parametrize("today", [date(2027, 1, 1), date(2028, 2, 29)])
def test_pimenta_cancels_most_without_being_the_largest_whatever_the_day(today):
    first_day = date(today.year - 3, 1, 1)
    clients = invent_clients(first_day, today, seed=7)
    operations = [
        (row[3], clients[row[4] - 1].name) for row in invent_operations(clients, first_day, today, 7)
    ]
    assert (
        Counter(name for status, name in operations if status == "CANCELADO").most_common()[0][0] == "Pimenta"
    )
    assert Counter(name for _, name in operations).most_common()[0][0] != "Pimenta"


def test_the_glossary_names_only_what_exists(column):
    glossary = yaml.safe_load(DEMO_GLOSSARY.read_text(encoding="utf-8"))
    for name, entry in glossary["tables"].items():
        assert {entry["date"], *entry["columns"]} <= set(tables.metadata.tables[name].columns.keys())
    revenue = glossary["metrics"]["faturamento"]
    assert column(f"SELECT {revenue['sql']} FROM operacoes_logisticas WHERE {revenue['where']}")[0] > 0


def test_postgres_gets_the_same_rows_once(postgres_url, column):
    load_demo(postgres_url)
    with pytest.raises(DemoAlreadyLoaded):
        load_demo(postgres_url)
    leader = (
        f"SELECT nome_razao_social FROM {JOINED} WHERE status = 'CANCELADO' GROUP BY 1 ORDER BY COUNT(*) DESC"
    )
    freight = "SELECT SUM(valor_frete) FROM operacoes_logisticas"
    with create_engine(engine_url(postgres_url), poolclass=NullPool).connect() as connection:
        assert connection.exec_driver_sql(leader).scalar() == column(leader)[0] == "Pimenta"
        assert float(connection.exec_driver_sql(freight).scalar()) == pytest.approx(column(freight)[0])


def test_a_companys_own_table_is_never_touched(postgres_url):
    engine = create_engine(engine_url(postgres_url), poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE operacoes_logisticas (id integer)")
    with pytest.raises(DemoAlreadyLoaded, match="operacoes_logisticas"):
        load_demo(postgres_url)
    assert inspect(engine).get_table_names() == ["operacoes_logisticas"]


def test_a_wrong_destination_is_explained(tmp_path):
    with pytest.raises(BadConfiguration, match="PostgreSQL"):
        load_demo(f"sqlite:///{tmp_path}/mine.sqlite")
    (tmp_path / "file").touch()
    with pytest.raises(DatabaseUnavailable, match="DATA_DIR"):
        ensure_demo(tmp_path / "file")
