from typing import Any

import pytest

from backend.caller import LOCAL_CALLER
from backend.database.catalog import Column, Kind, Profile, profiling
from backend.database.catalog.probe import Probe
from backend.database.database import Database
from tests.database.support import Site, only_postgres, only_sqlite, rows

# The last row is unlike those before it in every column.
DRIFTING = """
    CREATE TABLE t (id INTEGER PRIMARY KEY, estado TEXT, codigo TEXT, valor NUMERIC, dia DATE, nota TEXT);
    WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 99)
    INSERT INTO t SELECT n, 'velho', 'C' || n, 10, '2024-01-01', 'ok' FROM up;
    INSERT INTO t VALUES (100, 'novo', 'C1', 99.5, '2025-06-30', NULL)
"""


@pytest.fixture
def drifting(site: Site, monkeypatch: pytest.MonkeyPatch) -> Site:
    monkeypatch.setattr(profiling, "SAMPLE_ROWS", 20)
    site.execute(DRIFTING)
    return site


def profiles(site: Site) -> dict[str, Profile]:
    return {column.name: column.profile for column in site.catalog().columns()}


def test_tables_columns_and_kinds(shop: Database) -> None:
    catalog = shop.catalog(LOCAL_CALLER)
    orders = catalog["PEDIDOS"]
    kinds = "integer integer text decimal decimal date timestamp"
    assert [column.kind for column in orders.columns] == kinds.split()
    assert (orders.primary_key, orders.row_count, orders.is_view) == ((Column("pedidos", "id"),), 6, False)
    assert catalog["margens_altas"].is_view and "pedidos" in catalog["margens_altas"].reads


def test_profiles_of_a_small_table(shop: Database) -> None:
    seen = {column.name: column.profile for column in shop.catalog(LOCAL_CALLER)["pedidos"].columns}
    assert seen["situacao"] == Profile(values=("FE", "AB", "CA"), complete=True)
    assert seen["valor"] == Profile(unique=True, has_nulls=True, lowest=40, highest=980.75)
    assert seen["emissao"] == Profile(unique=True, lowest="2024-01-15", highest="2025-03-05")


def test_what_the_first_rows_miss_is_still_learnt(drifting: Site) -> None:
    seen = profiles(drifting)
    assert seen["estado"] == Profile(values=("velho", "novo"), complete=True)
    assert seen["id"] == Profile(unique=True, lowest=1, highest=100)
    assert seen["codigo"].complete and not seen["codigo"].unique
    assert (seen["valor"].highest, seen["dia"].highest) == (99.5, "2025-06-30")
    assert seen["nota"].has_nulls and not seen["dia"].has_nulls
    assert drifting.catalog()["t"].row_count == 100


def test_slow_ranges_do_not_cost_the_values(drifting: Site, monkeypatch: pytest.MonkeyPatch) -> None:
    real = Probe.rows

    def slow_at_ranges(probe: Probe, sql: str, about: str) -> Any:
        return None if "max(" in sql else real(probe, sql, about)

    monkeypatch.setattr(Probe, "rows", slow_at_ranges)
    seen = profiles(drifting)
    assert seen["estado"] == Profile(values=("velho", "novo"), complete=True)
    assert seen["dia"].highest is None
    assert drifting.catalog()["t"].row_count == 100


def test_a_table_too_large_to_scan_claims_nothing_complete(
    drifting: Site, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(profiling, "MAX_SCANNED_ROWS", 50)
    drifting.execute("ANALYZE")
    seen = profiles(drifting)
    assert seen["estado"] == Profile(values=("velho", "novo"), complete=False, has_nulls=True)
    assert seen["dia"].highest is None


def test_the_value_index_is_bounded_and_search_finds_the_rest(
    drifting: Site, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(profiling.MAX_VALUES, Kind.TEXT, 30)
    database = drifting.open()
    code = database.catalog(LOCAL_CALLER)["t"].columns[2]
    assert len(code.profile.values) == 30 and not code.profile.complete
    assert "C98" not in code.profile.values
    assert database.find_values(code, ["c98"], LOCAL_CALLER) == ["C98"]


def test_prose_and_blanks_are_not_indexed(site: Site) -> None:
    site.execute(f"CREATE TABLE t (a TEXT, b TEXT); INSERT INTO t VALUES ('{'x' * 500}', ' '), (NULL, 'b')")
    seen = profiles(site)
    assert (seen["a"].values, seen["a"].complete) == ((), False)
    assert (seen["b"].values, seen["b"].has_blanks) == (("b",), True)


def test_an_endless_view_does_not_sink_the_catalog(site: Site) -> None:
    site.execute("""
        CREATE VIEW lenta AS
        WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT MAX(n) AS n FROM up;
        CREATE TABLE t AS SELECT 1 AS id
    """)
    catalog = site.open(timeout_s=0.5).catalog(LOCAL_CALLER)
    assert catalog["lenta"].columns[0].profile == Profile(has_nulls=True)
    assert catalog["t"].row_count == 1


@only_sqlite
@pytest.mark.parametrize(
    ("declared", "values", "kind"),
    [
        ("TEXT", "('2024-01-31'), ('')", Kind.DATE),
        ("DATE", "('2024-01-31'), ('2024-01-31 10:00:00')", Kind.TIMESTAMP),
        ("DATE", "('31/01/2024')", Kind.DATE),
        ("DATE", "('01/31/2024')", Kind.TEXT),
        ("DATETIME", "(1706659200)", Kind.TIMESTAMP),
        ("", "(1), (2)", Kind.INTEGER),
        ("INTEGER", "(1), (2.5)", Kind.DECIMAL),
        ("REAL", "(1), (2), ('n/d')", Kind.DECIMAL),
        ("REAL", "(1), (2), ('1.234,50')", Kind.DECIMAL),
        ("BOOLEAN", "(0), (1)", Kind.BOOLEAN),
        ("TEXT", "(x'00')", Kind.OTHER),
        ("DATE", "(NULL)", Kind.DATE),
    ],
)
def test_sqlite_kinds_follow_the_data(site: Site, declared: str, values: str, kind: Kind) -> None:
    site.execute(f"CREATE TABLE t (c {declared}); INSERT INTO t VALUES {values}")
    assert site.catalog()["t"].columns[0].kind == kind


@only_sqlite
@pytest.mark.parametrize(
    ("column", "late", "kind"),
    [
        ("dia", "30/06/2025", Kind.TEXT),
        ("dia", "2024-06-30 10:00", Kind.TIMESTAMP),
        ("valor", "de 1 a 2", Kind.TEXT),
    ],
)
def test_one_late_value_changes_a_sqlite_kind(drifting: Site, column: str, late: str, kind: Kind) -> None:
    drifting.execute(f"UPDATE t SET {column} = '{late}' WHERE id = 50")
    assert {c.name: c.kind for c in drifting.catalog().columns()}[column] == kind


@only_sqlite
def test_sqlite_leaves_out_search_indexes_and_broken_views(site: Site) -> None:
    site.execute("""
        CREATE TABLE t (a INTEGER, dobro INTEGER AS (a * 2)); INSERT INTO t VALUES (2);
        CREATE VIRTUAL TABLE busca USING fts5(texto);
        CREATE VIEW quebrada AS SELECT * FROM apagada
    """)
    database = site.open()
    assert [table.name for table in database.catalog(LOCAL_CALLER).tables] == ["t"]
    assert rows(database, "SELECT dobro FROM t") == [(4,)]


@only_postgres
def test_postgres_as_it_is_found(site: Site) -> None:
    site.execute("""
        CREATE SCHEMA vendas; CREATE TYPE fase AS ENUM ('nova', 'paga'); CREATE DOMAIN reais AS numeric;
        CREATE TABLE vendas."Notas" (fase fase, total reais, em timestamptz, paga boolean, extra json)
            PARTITION BY RANGE (em);
        CREATE TABLE vendas.notas_resto PARTITION OF vendas."Notas" DEFAULT;
        COMMENT ON TABLE vendas."Notas" IS 'notas fiscais'; COMMENT ON COLUMN vendas."Notas".total IS 'bruto';
        INSERT INTO vendas."Notas" VALUES ('nova', 'NaN', now(), true, '{}'), ('nova', 5, now(), true, '{}')
    """)
    [table] = site.catalog().tables
    stage, total, moment, *_ = table.columns
    assert (table.name, table.bare_name, table.comment) == ("vendas.Notas", "Notas", "notas fiscais")
    assert [column.kind for column in table.columns] == ["text", "decimal", "timestamp", "boolean", "other"]
    assert stage.profile.values == ("nova", "paga")
    assert (total.comment, total.profile.highest, moment.zoned) == ("bruto", 5, True)
