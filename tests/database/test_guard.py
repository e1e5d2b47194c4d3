import pytest
from sqlglot import Dialect

from backend.caller import LOCAL_CALLER
from backend.database.cells import json_value
from backend.database.database import Database
from backend.database.guard import SqlRejected
from backend.database.outcomes import Rows
from tests.database.support import Site, ask, only_postgres, only_sqlite, rows, statements

ACCEPTED = [(dialect, sql) for dialects, sql in statements("accepted.sql") for dialect in dialects]
REFUSED = [
    (dialect, reason, sql) for (reason, *dialects), sql in statements("refused.sql") for dialect in dialects
]


def rejection(database: Database, sql: str) -> SqlRejected:
    with pytest.raises(SqlRejected) as caught:
        database.guard(sql, LOCAL_CALLER, 100)
    return caught.value


@pytest.mark.parametrize(("dialect", "sql"), ACCEPTED, indirect=["dialect"])
def test_accepted_sql_gives_the_rows_that_it_gives_raw(shop: Database, shop_site: Site, sql: str) -> None:
    expected = [tuple(map(json_value, row)) for row in shop_site.raw(sql)]
    assert expected
    assert rows(shop, sql) == expected


@pytest.mark.parametrize(("dialect", "reason", "sql"), REFUSED, indirect=["dialect"])
def test_refused_sql(shop: Database, reason: str, sql: str) -> None:
    assert rejection(shop, sql).reason == reason


@pytest.mark.parametrize(
    "sql",
    [
        "",
        "SELECT '\0'",
        "SELECT '\ud800'",
        "SELECT " + "1 + " * 6000 + "1",
        "SELECT " + "(" * 900 + "1" + ")" * 900,
    ],
    ids=["empty", "nul", "surrogate", "long", "deep"],
)
def test_text_that_is_no_query_is_invalid(shop: Database, sql: str) -> None:
    assert rejection(shop, sql).reason == "invalid"


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT id FROM fornecedores WHERE \"razão social\" LIKE 'Moinho%'", [(1,)]),
        ('SELECT "NOME" FROM "Clientes" C WHERE c.ID = 4', [("a;b",)]),
        ("SELECT DESCRIÇÃO FROM SITUAÇÃO WHERE CÓDIGO = 'AB'", [("aberto",)]),
        ('SELECT id FROM clientes WHERE cidade IN ("Blumenau", "Maceió") ORDER BY id', [(3,), (4,)]),
        ('SELECT id FROM pedidos WHERE emissao > "2025-03-02"', [(6,)]),
        ("SELECT CAST(entregue_em AS DATE) FROM pedidos WHERE id = 1", [("2024-01-20",)]),
        ("SELECT CAST(id AS NUMERIC) / 4 FROM pedidos WHERE id = 1", [(0.25,)]),
        ("(SELECT id FROM clientes WHERE id = 1)", [(1,)]),
        (
            "(SELECT MIN(id) AS id FROM clientes) UNION (SELECT MAX(id) FROM pedidos) ORDER BY id",
            [(1,), (6,)],
        ),
        (
            "(SELECT n FROM numeros ORDER BY n DESC LIMIT 1) UNION ALL (SELECT MIN(n) FROM numeros LIMIT 1)",
            [(509,), (1,)],
        ),
    ],
)
def test_sql_with_one_clear_meaning_runs_on_both_dialects(shop: Database, sql: str, expected: object) -> None:
    assert rows(shop, sql) == expected


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT * FROM cliente", "Unknown table cliente. Known tables: clientes,"),
        ("SELECT cidades FROM clientes", "Unknown column cidades. Known columns: cidade,"),
        ("SELECT x.id FROM clientes c", "Unknown table or alias x. FROM has: c."),
        ("SELECT soundex(nome) FROM clientes", "The function SOUNDEX is not allowed"),
        ("SELECT descricao FROM situação", "Known columns: descrição,"),
    ],
)
def test_a_refusal_says_what_to_repair(shop: Database, sql: str, said: str) -> None:
    assert said in rejection(shop, sql).message


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT n FROM numeros ORDER BY n",
        "SELECT n AS limite FROM numeros ORDER BY n -- LIMIT 5",
        "SELECT n FROM numeros ORDER BY n LIMIT 101",
        "SELECT n FROM numeros ORDER BY n LIMIT 500",
        "SELECT n FROM numeros ORDER BY n LIMIT 200 + 300",
        "SELECT n FROM (SELECT n FROM numeros ORDER BY n LIMIT 500) AS t ORDER BY n",
        "SELECT n FROM numeros UNION SELECT id FROM clientes ORDER BY 1",
        "WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up",
    ],
)
def test_the_cap_is_in_the_sql_and_a_cut_is_reported(shop: Database, shop_site: Site, sql: str) -> None:
    query = shop.guard(sql, LOCAL_CALLER, 100)
    outcome = shop.run(query)
    assert len(shop_site.raw(query.sql)) == 101
    assert isinstance(outcome, Rows) and outcome.truncated
    assert outcome.rows == tuple((n,) for n in range(1, 101))


@pytest.mark.parametrize(
    ("dialect", "ending"),
    [
        ("sqlite", "LIMIT -1"),
        ("postgres", "LIMIT ALL"),
        ("postgres", "LIMIT NULL"),
        ("postgres", "FETCH FIRST 500 ROWS ONLY"),
        ("postgres", "ORDER BY n * 0 FETCH FIRST 1 ROWS WITH TIES"),
    ],
    indirect=["dialect"],
)
def test_no_way_to_say_unlimited_lifts_the_cap(shop: Database, shop_site: Site, ending: str) -> None:
    assert len(shop_site.raw(shop.guard(f"SELECT n FROM numeros {ending}", LOCAL_CALLER, 100).sql)) == 101


@pytest.mark.parametrize("ending", ["WHERE n <= 100", "LIMIT 100"])
def test_exactly_the_cap_is_not_a_cut(shop: Database, ending: str) -> None:
    outcome = ask(shop, f"SELECT n FROM numeros {ending}")
    assert isinstance(outcome, Rows) and len(outcome.rows) == 100 and not outcome.truncated


def test_the_cap_does_not_reach_into_an_aggregate(shop: Database) -> None:
    assert rows(shop, "SELECT COUNT(*) FROM (SELECT n FROM numeros) AS t") == [(509,)]


def test_the_guarded_query_tells_what_was_asked(shop: Database) -> None:
    query = shop.guard("select DESCRIÇÃO from SITUAÇÃO, Clientes -- why", LOCAL_CALLER, 10)
    assert query.sql == "SELECT descrição FROM situação, clientes LIMIT 11"
    assert query.tree.args.get("limit") is None
    assert [table.name for table in query.tables] == ["situação", "clientes"]


@only_postgres
def test_a_refused_function_is_named_as_the_database_spells_it(shop: Database) -> None:
    assert "JSON_AGG is not allowed" in rejection(shop, "SELECT json_agg(id) FROM clientes").message


@only_postgres
def test_tables_in_other_schemas(site: Site) -> None:
    site.execute("""
        CREATE SCHEMA vendas; CREATE SCHEMA "RH";
        CREATE TABLE vendas.pedidos AS SELECT 1 AS id; CREATE TABLE pedidos AS SELECT 2 AS id;
        CREATE TABLE "RH"."Cargos" AS SELECT 3 AS id
    """)
    database = site.open()
    assert rows(database, "SELECT vendas.pedidos.id FROM vendas.pedidos") == [(1,)]
    assert rows(database, 'SELECT id FROM "vendas.pedidos"') == [(1,)]
    assert rows(database, "SELECT id FROM pedidos") == [(2,)]
    assert rows(database, "SELECT id FROM rh.cargos") == rows(database, "SELECT id FROM cargos") == [(3,)]


@only_sqlite
def test_a_dot_in_a_table_name(site: Site) -> None:
    site.execute('CREATE TABLE "vendas.pedidos" AS SELECT 1 AS id')
    database = site.open()
    assert rows(database, 'SELECT id FROM "vendas.pedidos"') == [(1,)]
    assert rows(database, "SELECT p.id FROM vendas.pedidos p") == [(1,)]


def test_columns_named_as_any_keyword(site: Site, postgres_shop: Site) -> None:
    words = {word for (word,) in postgres_shop.raw("SELECT word FROM pg_get_keywords()")}
    words |= {word.lower() for word in Dialect.get_or_raise(site.dialect).tokenizer_class.KEYWORDS}
    names = [f'"{word}"' for word in sorted(words | {"if", "connect_by_root"}) if word.isidentifier()]
    site.execute(f"CREATE TABLE t ({', '.join(f'{name} INTEGER DEFAULT 7' for name in names)})")
    site.execute("INSERT INTO t DEFAULT VALUES")
    database = site.open()
    query = database.guard(f"SELECT {', '.join(f'{name} - 1' for name in names)} FROM t", LOCAL_CALLER, 10)
    # The SQL that ran comes back through the guard as a verified query.
    assert rows(database, query.sql) == site.raw(query.sql) == [(6,) * len(names)]
