"""On PostgreSQL, a table shows the rows of those that inherit from it, and of its partitions."""

from contextlib import closing

import pytest

from backend.access.policy import load_policy
from backend.access.row_filters import RowFilters
from backend.caller import LOCAL_CALLER, Caller
from backend.core.errors import BadConfiguration
from backend.database.guard import SqlRejected
from tests.database.support import Site, ask, rows

STAFF = """
    CREATE SCHEMA "Conselho";
    CREATE TABLE pessoas (nome text, filial int, salario int);
    CREATE TABLE vendedores (regiao int) INHERITS (pessoas);
    CREATE TABLE diretores () INHERITS (pessoas);
    CREATE TABLE "Conselho".pessoas () INHERITS (diretores);
    INSERT INTO pessoas VALUES ('Ana', 1, 10);
    INSERT INTO vendedores VALUES ('Bia', 1, 20, 1), ('Caio', 2, 30, 2);
    INSERT INTO diretores VALUES ('Davi', 1, 400), ('Elis', 2, 500);
    INSERT INTO "Conselho".pessoas VALUES ('Fabio', 2, 6000);
    CREATE VIEW folha AS SELECT nome, salario FROM pessoas;
    CREATE TABLE notas (ano int, valor int) PARTITION BY LIST (ano);
    CREATE TABLE notas_antigas PARTITION OF notas FOR VALUES IN (2019, 2020) PARTITION BY LIST (ano);
    CREATE TABLE notas_2019 PARTITION OF notas_antigas DEFAULT;
    CREATE TABLE notas_novas PARTITION OF notas DEFAULT;
    INSERT INTO notas VALUES (2019, 700), (2025, 8);
"""
EVERYONE = ["Ana", "Bia", "Caio", "Davi", "Elis", "Fabio"]


@pytest.fixture(scope="module")
def staff(postgres_server, tmp_path_factory):
    url = postgres_server.url(postgres_server.create_database())
    with closing(Site("postgres", url, tmp_path_factory.mktemp("staff"))) as site:
        site.execute(STAFF)
        yield site


def names_known(database, caller=LOCAL_CALLER):
    """A query, the index and the live search must agree."""
    column = database.catalog(caller)["pessoas"].column("nome")
    names = [name for (name,) in rows(database, "SELECT p.nome FROM pessoas p ORDER BY 1", caller)]
    assert sorted(column.profile.values) == names
    assert [name for name in EVERYONE if database.find_values(column, [name], caller)] == names
    return names


def filtered(staff, policy, glossary=""):
    database, path = staff.shared(glossary), staff.folder / "filters.yaml"
    path.write_text(policy)
    filters = RowFilters(load_policy(path), lambda: database.catalog(LOCAL_CALLER))
    return database, Caller("user", row_scope=filters.scope_for({"n": 1}, set()))


def test_with_nothing_withheld_a_parent_shows_every_heir(staff):
    assert names_known(staff.shared()) == EVERYONE


def test_a_hidden_heir_is_left_out_and_never_named(staff):
    database = staff.shared("tables: {diretores: {hidden: true}}")
    assert names_known(database) == ["Ana", "Bia", "Caio"]
    assert database.catalog(LOCAL_CALLER)["pessoas"].column("salario").profile.highest == 30
    assert "diretores" not in database.guard("SELECT * FROM pessoas", LOCAL_CALLER, 10).sql
    with pytest.raises(SqlRejected):
        ask(database, "SELECT * FROM folha")


def test_a_column_hidden_in_an_heir_is_hidden_in_its_parent(staff):
    database = staff.shared("tables: {diretores: {columns: {salario: {hidden: true}}}}")
    assert names_known(database) == EVERYONE
    for table in ("pessoas", "folha"):
        with pytest.raises(SqlRejected):
            ask(database, f"SELECT salario FROM {table}")


@pytest.mark.parametrize("partition", ["notas_antigas", "notas_2019"])
def test_a_hidden_partition_is_left_out(staff, partition):
    database = staff.shared(f"tables: {{{partition}: {{hidden: true}}}}")
    assert rows(database, "SELECT SUM(valor) FROM notas") == [(8,)]


@pytest.mark.parametrize(
    ("policy", "names"),
    [
        ("filters: {vendedores: 'regiao = {n}'}\nshared: [pessoas]", "Ana Bia"),
        ("filters: {diretores: 'filial = {n}'}\nshared: [pessoas, vendedores]", "Ana Bia Caio Davi"),
        ("filters: {pessoas: 'filial = {n}'}", "Ana Bia Davi"),
        ("filters: {pessoas: 'filial = {n}', diretores: 'FALSE'}", "Ana Bia"),
    ],
)
def test_a_parent_keeps_to_the_filters_of_its_heirs(staff, policy, names):
    database, caller = filtered(staff, policy)
    assert names_known(database, caller) == names.split()
    with pytest.raises(SqlRejected):
        ask(database, "SELECT * FROM folha", caller)


def test_one_heir_may_be_hidden_another_filtered_and_a_third_shared(staff):
    policy = "filters: {diretores: 'filial <> {n}'}\nshared: [pessoas, vendedores]"
    database, caller = filtered(staff, policy, "tables: {Conselho.pessoas: {hidden: true}}")
    assert names_known(database, caller) == ["Ana", "Bia", "Caio", "Elis"]
    assert rows(database, "SELECT COUNT(*) FROM vendedores", caller) == [(2,)]


def test_a_filter_on_a_partition_is_refused(staff):
    database, caller = filtered(staff, "filters: {notas_2019: 'valor = {n}'}\nshared: [notas]")
    with pytest.raises(BadConfiguration, match="notas_2019"):
        ask(database, "SELECT * FROM notas", caller)


def test_a_view_is_withheld_with_what_its_functions_read(staff):
    staff.execute("""
        CREATE FUNCTION maior() RETURNS int LANGUAGE sql AS 'SELECT max(valor) FROM NOTAS';
        CREATE FUNCTION teto() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN maior(); END';
        CREATE VIEW tetos AS SELECT teto()
    """)
    assert rows(staff.open(), "SELECT * FROM tetos") == [(700,)]
    scoped = Caller("user", row_scope={"notas": "ano = 2025"})
    for glossary, caller in (("tables: {notas: {hidden: true}}", LOCAL_CALLER), ("", scoped)):
        with pytest.raises(SqlRejected):
            ask(staff.open(glossary), "SELECT * FROM tetos", caller)
