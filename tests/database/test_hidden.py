import re
import uuid

import pytest

from backend.caller import LOCAL_CALLER
from backend.database.catalog import Column
from backend.database.database import Database
from backend.database.guard import SqlRejected
from backend.database.outcomes import Rows
from tests.database.support import HIDING, Site, ask, only_postgres, rows

VISIBLE = ("id", "cliente_id", "situacao", "valor", "emissao", "entregue_em")


def response(database: Database, sql: str) -> str:
    """All that a caller gets to see."""
    try:
        query = database.guard(sql, LOCAL_CALLER, 100)
    except SqlRejected as rejection:
        said, _, hint = rejection.message.partition(" Known ")
        # The hint's order follows the spelling of the guess.
        return f"{rejection.reason}: {said} {sorted(re.findall(r'[^ ,.]+', hint))}"
    return f"{query.sql} {database.run(query)}"


def test_the_catalog_lacks_what_is_hidden_and_the_views_over_it(discreet_shop: Database) -> None:
    catalog = discreet_shop.catalog(LOCAL_CALLER)
    names = {table.name for table in catalog.tables}
    assert names == {"clientes", "pedidos", "Fornecedores", "situação", "numeros", "fechados"}
    assert tuple(column.name for column in catalog["pedidos"].columns) == VISIBLE


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM pedidos",
        "SELECT p.* FROM pedidos p JOIN clientes c ON c.id = p.cliente_id",
        "SELECT * FROM (SELECT * FROM pedidos) AS t",
        "WITH t AS (SELECT * FROM pedidos) SELECT * FROM t UNION SELECT * FROM pedidos",
    ],
)
def test_a_star_leaves_hidden_columns_out(discreet_shop: Database, sql: str) -> None:
    outcome = ask(discreet_shop, sql)
    assert isinstance(outcome, Rows) and outcome.columns == VISIBLE


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT {} FROM pedidos",
        "SELECT p.{} FROM pedidos p",
        "SELECT id FROM pedidos WHERE {} > 73",
        'SELECT id FROM pedidos WHERE valor = "{}"',
        "SELECT id FROM pedidos ORDER BY {} DESC",
        "SELECT SUM({}) FROM (SELECT * FROM pedidos) AS t",
        "SELECT 0 AS {0} FROM pedidos WHERE {0} > 73",
        "SELECT 0 AS {0} FROM pedidos GROUP BY {0}",
        "SELECT id AS {0} FROM pedidos ORDER BY -{0}",
        "SELECT (SELECT MAX({0}) FROM pedidos) FROM (SELECT 0 AS {0}) AS t",
        "SELECT COUNT(*) FROM pedidos NATURAL JOIN (SELECT 71.37 AS {}) AS guess",
        "SELECT id FROM pedidos JOIN (SELECT 71.37 AS {0}) AS guess USING ({0})",
    ],
)
def test_a_hidden_column_behaves_as_one_that_does_not_exist(discreet_shop: Database, sql: str) -> None:
    hidden, absent = (response(discreet_shop, sql.format(name)) for name in ("margem", "margen"))
    assert hidden == absent.replace("margen", "margem")


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM {}",
        "SELECT id FROM clientes WHERE id IN (SELECT id FROM {})",
        "WITH {0} AS (SELECT * FROM {0}) SELECT * FROM {0}",
        "WITH a AS (SELECT * FROM {0}), {0} AS (SELECT 1 AS id) SELECT * FROM a",
        "SELECT * FROM (WITH {0} AS (SELECT 1 AS id) SELECT id FROM {0}) AS t, {0}",
        "WITH {0} AS (SELECT 1 AS id) SELECT * FROM {0}",
    ],
)
def test_a_hidden_table_behaves_as_one_that_does_not_exist(discreet_shop: Database, sql: str) -> None:
    hidden, absent = (response(discreet_shop, sql.format(name)) for name in ("salarios", "salarioz"))
    assert hidden == absent.replace("salarioz", "salarios")


@only_postgres
def test_renaming_columns_by_position_skips_the_hidden_one(discreet_shop: Database) -> None:
    assert rows(discreet_shop, "SELECT e FROM pedidos AS p (a, b, c, d, e) WHERE a = 1") == [("2024-01-15",)]


def test_an_ordinary_query_is_not_rewritten(discreet_shop: Database) -> None:
    sql = "SELECT situacao, COUNT(*) AS n FROM pedidos GROUP BY situacao ORDER BY n DESC LIMIT 5"
    assert discreet_shop.guard(sql, LOCAL_CALLER, 100).sql == sql


def test_hidden_values_cannot_be_searched(discreet_shop: Database) -> None:
    assert discreet_shop.find_values(Column("salarios", "pessoa"), ["gerente"], LOCAL_CALLER) == []
    assert discreet_shop.find_values(Column("pedidos", "margem"), ["71"], LOCAL_CALLER) == []


def test_glossary_entries_that_use_hidden_names_are_dropped(shop_site: Site) -> None:
    catalog = shop_site.catalog(f"""{HIDING}
metrics: {{lucro: {{sql: SUM(pedidos.margem)}}, receita: {{sql: SUM(pedidos.valor)}}}}
joins: [pedidos.id = salarios.id]
examples: [{{question: Folha, sql: SELECT SUM(quantia) FROM salarios}}]
""")
    assert [metric.name for metric in catalog.metrics] == ["receita"]
    assert not catalog.examples
    assert "salarios" not in {relation.parent for relation in catalog.relations}


@only_postgres
def test_a_view_of_whole_rows_counts_as_reading_the_hidden_column(site: Site) -> None:
    site.execute("""
        CREATE TABLE contas AS SELECT 1 AS id, 'abc' AS senha;
        CREATE VIEW exportadas AS SELECT to_json(c) AS conta FROM contas c;
        CREATE VIEW ids AS SELECT id FROM contas;
        CREATE VIEW logins AS SELECT usename::text FROM pg_user
    """)
    catalog = site.catalog("tables: {contas: {columns: {senha: {hidden: true}}}}")
    assert [table.name for table in catalog.tables] == ["contas", "ids"]


@only_postgres
def test_what_the_role_may_not_read_is_hidden(site: Site) -> None:
    role = f"reader_{uuid.uuid4().hex}"
    site.execute(f"""
        CREATE TABLE contas AS SELECT 1 AS id, 'abc' AS senha; CREATE TABLE folha (id INTEGER);
        CREATE ROLE {role} LOGIN; GRANT SELECT (id) ON contas TO {role}
    """)
    database = site.open(url=site.url.replace("postgres@", f"{role}@"))
    assert list(database.catalog(LOCAL_CALLER).columns()) == [Column("contas", "id")]
    assert ask(database, "SELECT * FROM contas") == Rows(("id",), ((1,),))
