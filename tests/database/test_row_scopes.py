import pytest

from backend.caller import LOCAL_CALLER, Caller
from backend.core.errors import BadConfiguration
from backend.database.database import Database
from backend.database.guard import SqlRejected
from backend.database.outcomes import QueryFailed
from tests.database.support import Site, ask, rows

BAKERY = Caller("padaria", row_scope={"pedidos": "cliente_id = 2", "clientes": "id = 2"})


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT id FROM pedidos",
        "SELECT id FROM PEDIDOS WHERE cliente_id = 1 OR 1 = 1",
        "SELECT clientes.id FROM pedidos AS clientes",
        "SELECT p.id FROM clientes c RIGHT JOIN pedidos p ON p.cliente_id = c.id",
        "SELECT p.id FROM (clientes c CROSS JOIN pedidos p)",
        "SELECT p.id FROM (pedidos p CROSS JOIN clientes c)",
        "SELECT id FROM pedidos UNION SELECT id FROM pedidos",
        "SELECT n FROM numeros WHERE n IN (SELECT id FROM pedidos)",
        "SELECT n FROM numeros WHERE EXISTS (SELECT 1 FROM pedidos WHERE pedidos.id = n)",
        "SELECT (SELECT MIN(id) FROM pedidos) UNION SELECT (SELECT MAX(id) FROM pedidos)",
        "WITH todos AS (SELECT * FROM pedidos) SELECT id FROM todos",
        "SELECT id FROM {schema}.pedidos",
        "WITH pedidos AS (SELECT id FROM {schema}.pedidos) SELECT id FROM pedidos",
    ],
)
def test_every_use_of_a_table_is_scoped(shop: Database, sql: str) -> None:
    sql = sql.format(schema=shop.catalog(BAKERY).default_schema)
    assert sorted(rows(shop, sql, BAKERY)) == [(3,), (4,)]


def test_a_scope_with_or_stays_whole(shop: Database) -> None:
    caller = Caller("sul", row_scope={"clientes": "from_uf = 'SC' OR nome LIKE '%;%' -- two"})
    assert rows(shop, "SELECT id FROM clientes WHERE id <> 3", caller) == [(4,)]
    assert shop.find_values(shop.catalog(caller)["clientes"].columns[2], ["mac"], caller) == ["Maceió"]


def test_an_error_cannot_quote_another_callers_row(site: Site) -> None:
    site.execute("""
        CREATE TABLE contas (nome TEXT, dono INTEGER); CREATE INDEX por_nome ON contas (nome);
        INSERT INTO contas VALUES ('Alheia', 1), ('Minha', 2)
    """)
    failing = "json_extract('{}', nome) = 1" if site.dialect == "sqlite" else "CAST(nome AS INTEGER) = 1"
    caller = Caller("ana", row_scope={"contas": "dono + 0 IN (SELECT 2)"})
    outcome = ask(site.open(), f"SELECT dono FROM contas WHERE nome > 'A' AND {failing}", caller)
    assert isinstance(outcome, QueryFailed)
    assert "Minha" in outcome.message


def test_the_catalog_holds_the_values_of_the_callers_rows_alone(shop: Database) -> None:
    catalog = shop.catalog(BAKERY)
    related = [column for relation in catalog.relations for pair in relation.pairs for column in pair]
    for column in (*catalog.columns(), *related):
        own = {value for (value,) in rows(shop, f'SELECT "{column.name}" FROM "{column.table}"', BAKERY)}
        if column.table in BAKERY.row_scope and not column.is_date:
            assert {*column.profile.values, column.profile.lowest, column.profile.highest} <= {*own, None}
    assert catalog["clientes"].columns[2].profile.values == ("São Paulo",)
    assert catalog["pedidos"].row_count == 2
    assert catalog["situação"].row_count == 3
    assert shop.catalog(LOCAL_CALLER)["pedidos"].row_count == 6


def test_value_search_is_scoped(shop: Database) -> None:
    city = shop.catalog(BAKERY)["clientes"].columns[2]
    assert shop.find_values(city, ["paulo"], BAKERY) == ["São Paulo"]


def test_a_view_over_a_scoped_table_needs_a_scope_of_its_own(shop: Database) -> None:
    with pytest.raises(SqlRejected, match="Unknown table fechados"):
        ask(shop, "SELECT id FROM fechados", BAKERY)
    caller = Caller("padaria", row_scope={**BAKERY.row_scope, "fechados": "cliente_id = 2"})
    assert rows(shop, "SELECT id FROM fechados", caller) == [(3,)]


def test_a_scope_may_consult_what_is_hidden_and_the_query_still_may_not(discreet_shop: Database) -> None:
    caller = Caller("ana", row_scope={"pedidos": "margem > 76 OR id IN (SELECT id FROM salarios)"})
    assert rows(discreet_shop, "SELECT id FROM pedidos ORDER BY id", caller) == [(1,), (6,)]
    with pytest.raises(SqlRejected):
        ask(discreet_shop, "SELECT margem FROM pedidos", caller)


def test_a_cte_cannot_stand_in_for_a_table_that_the_scope_consults(shop: Database) -> None:
    caller = Caller(
        "sul", row_scope={"pedidos": "cliente_id IN (SELECT id FROM clientes WHERE from_uf = 'SC')"}
    )
    assert rows(shop, "SELECT id FROM pedidos", caller) == [(5,)]
    with pytest.raises(SqlRejected):
        ask(shop, "WITH clientes AS (SELECT 1 AS id, 'SC' AS from_uf) SELECT id FROM pedidos", caller)


@pytest.mark.parametrize(
    "row_scope",
    [
        {"pedido": "cliente_id = 2"},
        {"pedidos": ""},
        {"pedidos": "cliente_id ="},
        {"pedidos": "cliente_id = 2; SELECT 1"},
        {"pedidos": "cliente_id = 2", "PEDIDOS": "TRUE"},
        # An enclosing query could supply a column that the table lacks.
        {"pedidos": "cliente = 2"},
        {"pedidos": "clientes.id = 2"},
    ],
)
def test_a_scope_that_cannot_be_applied_stops_every_query(shop: Database, row_scope: dict[str, str]) -> None:
    with pytest.raises(BadConfiguration, match="row scope"):
        ask(shop, "SELECT id FROM pedidos", Caller("ana", row_scope=row_scope))
