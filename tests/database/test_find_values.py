import pytest

from backend.caller import LOCAL_CALLER
from backend.core.errors import DatabaseUnavailable
from backend.database.catalog import Column
from backend.database.database import Database
from tests.database.support import Site, only_sqlite, rows

NAME, CITY = Column("clientes", "nome"), Column("clientes", "cidade")


@pytest.mark.parametrize(
    ("column", "words", "found"),
    [
        (CITY, ["sao paulo"], {"SÃO PAULO", "São Paulo"}),
        (NAME, ["UNIAO", "açucar"], {"Açúcar União"}),
        (NAME, ["d'avila"], {"Padaria D'Ávila"}),
        (NAME, ["MALHAS", "sul"], {"Malhas 100% Sul"}),
        (NAME, ["[", "*"], set()),
        (NAME, ["%"], {"Malhas 100% Sul"}),
        (NAME, [";"], {"a;b"}),
        (NAME, ["_"], set()),
        (NAME, ["\\", "!"], set()),
        (NAME, ["padaria", "sul"], set()),
        (NAME, ["' OR 1 = 1 --"], set()),
        (NAME, [" "], set()),
        (NAME, ["\0"], set()),
        (NAME, ["\ud800"], set()),
        (Column("Fornecedores", "Razão Social"), ["tres"], {"Moinho Três Rios"}),
    ],
)
def test_words_match_whatever_their_case_and_accents(
    shop: Database, column: Column, words: list[str], found: set[str]
) -> None:
    assert set(shop.find_values(column, words, LOCAL_CALLER)) == found


def test_the_shortest_come_first_up_to_the_limit(shop: Database) -> None:
    assert shop.find_values(NAME, ["a"], LOCAL_CALLER, limit=2) == ["a;b", "Açúcar União"]


def test_a_value_newer_than_the_catalog_is_found_in_either_unicode_form(site: Site) -> None:
    site.execute("CREATE TABLE clientes (nome TEXT)")
    database = site.open()
    assert database.find_values(NAME, ["joao"], LOCAL_CALLER) == []
    site.execute("INSERT INTO clientes VALUES ('João'), ('Joa\u0303o')")
    assert database.find_values(NAME, ["joao"], LOCAL_CALLER) == ["João", "Joa\u0303o"]


@only_sqlite
def test_latin_1_text_is_found(site: Site) -> None:
    site.execute("CREATE TABLE clientes AS SELECT CAST(x'4a6fe36f' AS TEXT) AS nome")
    assert site.open().find_values(NAME, ["joao"], LOCAL_CALLER) == ["João"]


def test_a_failed_search_is_not_an_empty_one(site: Site) -> None:
    site.execute("CREATE TABLE clientes (nome TEXT)")
    database = site.open()
    database.catalog(LOCAL_CALLER)
    site.execute("DROP TABLE clientes")
    with pytest.raises(DatabaseUnavailable):
        database.find_values(NAME, ["ana"], LOCAL_CALLER)


@only_sqlite
def test_windows_1252_text_is_read_and_compared_as_it_reads(site: Site) -> None:
    stored = "Joe’s Bar".encode("cp1252").hex()
    site.execute(f"""
        CREATE TABLE bares (nome TEXT, mesas INTEGER);
        INSERT INTO bares VALUES (CAST(x'{stored}' AS TEXT), 1), ('Joe’s Bar', 2), ('Adega', 4), (NULL, 8)
    """)
    database = site.open()
    assert database.catalog(LOCAL_CALLER)["bares"].column("nome").profile.values == ("Joe’s Bar", "Adega")
    for condition in ("nome = 'Joe’s Bar'", "nome LIKE 'joe%'", "UPPER(nome) = 'JOE’S BAR'"):
        assert rows(database, f"SELECT nome, SUM(mesas) FROM bares WHERE {condition} GROUP BY 1") == [
            ("Joe’s Bar", 3)
        ]
