"""PostgreSQL in other encodings, collations, currencies and languages."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path
from uuid import uuid4

import psycopg2
import pytest

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.database.database import Database
from backend.services.data_service import DataService
from benchmarks.planning import Dialogue
from tests.database.support import Site, ask, rows
from tests.postgres import running_postgres

CLIENTS = """
    CREATE TABLE clientes (nome text {collation});
    INSERT INTO clientes VALUES ('JOÃO Conceição'), ('Joana Sá'), ('Ângela (100%)'), ('Bruno')
"""
BLIND_TO_ACCENTS = (
    "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false);"
)


def database_of(server, options, client_encoding, script):
    name = f"test_{uuid4().hex}"
    server.execute(f"CREATE DATABASE {name} TEMPLATE template0 LOCALE 'C' {options}")
    with closing(psycopg2.connect(server.url(name), client_encoding=client_encoding)) as owner, owner:
        owner.cursor().execute(script)
    return closing(Database(server.url(name)))


@pytest.mark.parametrize(
    ("options", "client_encoding", "collation"),
    [
        ("ENCODING LATIN1", "utf8", ""),
        ("ENCODING WIN1252", "utf8", ""),
        ("ENCODING SQL_ASCII", "utf8", ""),
        ("ENCODING SQL_ASCII", "win1252", ""),
        ("ENCODING UTF8 LOCALE_PROVIDER icu ICU_LOCALE 'pt-BR'", "utf8", ""),
        ("ENCODING UTF8", "utf8", "COLLATE blind"),
    ],
)
def test_names_are_indexed_found_and_compared(postgres_server, options, client_encoding, collation):
    script = (BLIND_TO_ACCENTS if collation else "") + CLIENTS.format(collation=collation)
    with database_of(postgres_server, options, client_encoding, script) as database:
        column = database.catalog(LOCAL_CALLER)["clientes"].column("nome")
        assert "Joana Sá" in column.profile.values
        searches = {
            "joão CONCEICAO": ["JOÃO Conceição"],
            "joa": ["Joana Sá", "JOÃO Conceição"],
            "angela (100%)": ["Ângela (100%)"],
            "b.uno": [],
            "東京": [],
        }
        assert {
            said: database.find_values(column, said.split(), LOCAL_CALLER) for said in searches
        } == searches
        found = ask(database, "SELECT nome AS razão FROM clientes WHERE nome = 'Joana Sá'")
        assert (found.columns, found.rows) == (("razão",), (("Joana Sá",),))


def test_an_accented_value_is_not_half_found_among_two_encodings(postgres_server):
    script = r"CREATE TABLE t AS VALUES (E'S\xe3o Paulo'), (E'S\xc3\xa3o Paulo')"
    with database_of(postgres_server, "ENCODING SQL_ASCII", "sql_ascii", script) as database:
        assert rows(database, "SELECT * FROM t") == [("São Paulo",)] * 2
        assert "mixes" in ask(database, "SELECT COUNT(*) FROM t WHERE column1 = 'São Paulo'").message


@pytest.fixture(scope="module")
def abroad():
    """Counts in reais. It speaks Spanish, in Latin-1: not every release is translated to Portuguese."""
    if not (shutil.which("localedef") and Path("/usr/share/i18n/locales/pt_BR").exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The system's locales are not installed.")
    with tempfile.TemporaryDirectory() as locales:
        Path(locales).chmod(0o755)
        for name in ("pt_BR", "es_ES"):
            subprocess.run(["localedef", "-i", name, "-f", "ISO-8859-1", f"{locales}/{name}"], check=True)
        environment = {"LOCPATH": locales, "LC_ALL": "pt_BR"}
        with running_postgres(environment, "-E", "LATIN1", "--lc-messages", "es_ES") as server:
            server.execute("CREATE ROLE ana LOGIN PASSWORD 'certa'; CREATE ROLE bia LOGIN")
            rules = "host all ana all scram-sha-256\nhost all postgres all trust\n"
            Path(server.folder, "data", "pg_hba.conf").write_text(rules)
            server.stop()
            server.start()
            yield server


@pytest.mark.parametrize(
    ("user", "name", "said"),
    [
        ("ana:errada", "postgres", "refused the user or the password"),
        ("ana", "postgres", "refused the user or the password"),
        ("ana:certa", "vendas", "does not know that database"),
        ("ana:errada", "ana", "refused the user, the password or the database"),
        ("bia", "postgres", "pg_hba.conf"),
    ],
)
def test_a_refused_connection_is_explained_in_any_language(abroad, user, name, said):
    with closing(Database(abroad.url(name).replace("postgres@", f"{user}@"))) as database:
        health = database.health()
    assert health.status == "down" and said in health.detail


@pytest.fixture(scope="module")
def orders(abroad, tmp_path_factory):
    with closing(Site("postgres", abroad.url(), tmp_path_factory.mktemp("money"))) as site:
        site.execute("""
            CREATE DOMAIN reais AS money;
            CREATE TABLE pedidos (id int PRIMARY KEY, valor money, frete reais);
            INSERT INTO pedidos VALUES (1, 1234.5, 10), (2, 100.25, 5), (3, -20, NULL)
        """)
        yield site


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT * FROM pedidos WHERE id = 1", [(1, 1234.5, 10)]),
        ("SELECT AVG(valor), AVG(frete), ROUND(SUM(valor), 1) FROM pedidos", [(438.25, 7.5, 1314.8)]),
        ("SELECT id FROM pedidos p WHERE p.valor BETWEEN 100 AND 100.5", [(2,)]),
        ("SELECT SUM(valor)::money FROM pedidos WHERE valor > 200::money", [(1234.5,)]),
    ],
)
def test_money_is_a_number(orders, sql, expected):
    assert rows(orders.shared(), sql) == expected


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Qual o valor médio dos pedidos?", 438.25), ("Quantos pedidos têm valor acima de 100?", 2)],
)
def test_money_is_asked_about(orders, question, answer):
    data = DataService(Settings(database_url=orders.url, catalog_refresh_s=0))
    with closing(data.database):
        assert [row[-1] for row in Dialogue(data, date(2026, 1, 15)).ask(question).rows] == [answer]
