import pytest

from backend.database.catalog import Catalog
from tests.database.support import Site, only_sqlite


def joins(catalog: Catalog) -> set[str]:
    return {
        f"{relation.origin}: "
        + ", ".join(f"{a.table}.{a.name} > {b.table}.{b.name}" for a, b in relation.pairs)
        for relation in catalog.relations
    }


def parent(table: str, key: str) -> str:
    return f"CREATE TABLE {table} ({key} INTEGER); INSERT INTO {table} VALUES (1), (2), (3);"


def child(column: str, values: str = "(1), (1), (3)") -> str:
    return f"CREATE TABLE vendas ({column} INTEGER); INSERT INTO vendas VALUES {values};"


def test_declared_keys_simple_and_composite(site: Site) -> None:
    site.execute("""
        CREATE TABLE lojas (id INTEGER PRIMARY KEY, matriz INTEGER REFERENCES lojas);
        CREATE TABLE notas (serie INTEGER, numero INTEGER, PRIMARY KEY (serie, numero));
        CREATE TABLE itens (s INTEGER, n INTEGER, FOREIGN KEY (s, n) REFERENCES notas)
    """)
    assert joins(site.catalog()) == {
        "declared: lojas.matriz > lojas.id",
        "declared: itens.s > notas.serie, itens.n > notas.numero",
    }


@only_sqlite
def test_sqlite_keys_that_are_backwards_or_dangling(site: Site) -> None:
    site.execute(f"""
        {child("quem")}
        CREATE TABLE pessoas (id INTEGER PRIMARY KEY REFERENCES VENDAS (QUEM), x REFERENCES apagada (id));
        INSERT INTO pessoas (id) VALUES (1), (3)
    """)
    assert joins(site.catalog()) == {"declared: vendas.quem > pessoas.id"}


@only_sqlite
@pytest.mark.parametrize(
    ("column", "table", "key"),
    [
        ("cliente_id", "clientes", "id"),
        ("IdCliente", "Clientes", "Id"),
        ("codcliente", "tb_cliente", "codigo"),
        ("COD_CLI", "CAD_CLI", "COD_CLI"),
        ("cod_forn", "fornecedores", "id"),
        ("id_operação", "operacoes", "id"),
        ("cidade_destino_id", "cidades", "id"),
        ("category_id", "categories", "id"),
    ],
)
def test_a_key_is_inferred_from_its_name(site: Site, column: str, table: str, key: str) -> None:
    site.execute(parent(table, key) + child(column))
    assert joins(site.catalog()) == {f"inferred: vendas.{column} > {table}.{key}"}


@pytest.mark.parametrize(
    ("values", "is_inferred"),
    [("(1), (1), (0), (NULL)", True), ("(1), (1), (70), (80)", False), ("(NULL)", False)],
)
def test_the_data_must_confirm_the_name(site: Site, values: str, is_inferred: bool) -> None:
    site.execute(parent("clientes", "id") + child("cliente_id", values))
    assert bool(site.catalog().relations) == is_inferred


@only_sqlite
@pytest.mark.parametrize(
    "script",
    [
        parent("clientes", "id") + parent("produtos", "id"),
        parent("notas", "id") + child("nota"),
        parent("parcelas", "id") + child("num_parcelas"),
        parent("produtos", "id") + parent("professores", "id") + child("cod_pro"),
        "CREATE TABLE clientes (id INTEGER); INSERT INTO clientes VALUES (1), (1), (3);"
        + child("cliente_id"),
    ],
    ids=["serial numbers", "a grade", "a count", "two equal parents", "a parent that repeats"],
)
def test_overlapping_numbers_make_no_key(site: Site, script: str) -> None:
    site.execute(script)
    assert joins(site.catalog()) == set()


@pytest.mark.parametrize("join", ["vendas.quem = pessoas.id", "PESSOAS.id = vendas.QUEM"])
def test_a_glossary_join_points_at_the_side_that_identifies_a_row(site: Site, join: str) -> None:
    site.execute(parent("pessoas", "id") + child("quem"))
    assert joins(site.catalog(f"joins: [{join}]")) == {"glossary: vendas.quem > pessoas.id"}
