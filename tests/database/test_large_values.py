"""Files and long texts in a result."""

import base64
import random
import tracemalloc

import pytest

from backend.caller import LOCAL_CALLER
from backend.database.cells import FILE, MAX_CELL_CHARS
from tests.database.support import ask, only_postgres, rows

NUMBERS = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"


def attach(site, count, size):
    kind, content = (
        ("BLOB", f"zeroblob({size})")
        if site.dialect == "sqlite"
        else ("bytea", f"repeat('x', {size})::bytea")
    )
    site.execute(f"""
        CREATE TABLE anexos (id INTEGER PRIMARY KEY, nome TEXT, arquivo {kind});
        INSERT INTO anexos VALUES (0, 'vazio', NULL);
        {NUMBERS.format(count=count)} INSERT INTO anexos SELECT i, 'contrato ' || i, {content} FROM n
    """)


def test_files_are_named_and_never_held_together(site):
    attach(site, 12, 3_000_000)
    database = site.open()
    assert "contrato 7" in database.catalog(LOCAL_CALLER)["anexos"].column("nome").profile.values
    tracemalloc.start()
    found = rows(database, "SELECT * FROM anexos ORDER BY id")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found == [(0, "vazio", None), *((n, f"contrato {n}", FILE) for n in range(1, 13))]
    assert peak < (10_000_000 if site.dialect == "sqlite" else 1_000_000)
    assert rows(database, "SELECT MAX(LENGTH(arquivo)), COUNT(arquivo) FROM anexos") == [(3_000_000, 12)]
    assert rows(database, "SELECT CAST(arquivo AS TEXT) FROM anexos WHERE id = 1") == [(FILE,)]


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_a_file_kept_as_text_is_a_file(site, prefix):
    text = prefix + base64.b64encode(random.Random(0).randbytes(3000)).decode()
    site.execute(f"CREATE TABLE fotos AS SELECT '{text}' AS foto")
    assert rows(site.open(), "SELECT foto FROM fotos") == [(FILE,)]


def test_long_texts_are_cut_and_so_is_a_result_full_of_them(site):
    text = "Cláusula única. " * 3000
    site.execute(f"CREATE TABLE atas AS {NUMBERS.format(count=60)} SELECT i, '{text}' AS texto FROM n")
    database, sql = site.open(), "SELECT i, texto, texto FROM atas ORDER BY i DESC"
    reply = ask(database, sql)
    assert reply.truncated and [row[0] for row in reply.rows] == list(range(60, 53, -1))
    assert reply.rows[0][1] == text[: MAX_CELL_CHARS - 1] + "…"
    download = ask(database, sql, max_rows=100_000)
    assert (len(download.rows), download.truncated, download.rows[0]) == (60, False, reply.rows[0])


@only_postgres
def test_large_json_and_arrays_are_cut_too(site):
    site.execute("""
        CREATE TABLE t AS SELECT jsonb_build_object('a', repeat('x ', 99999)) AS doc,
            array_fill(7, ARRAY[99999]) AS lista, ARRAY['ab'::bytea] AS arquivos, '[1]'::json AS curto
    """)
    [(doc, numbers, files, short)] = rows(site.open(), "SELECT * FROM t")
    assert (len(doc), len(numbers), files, short) == (MAX_CELL_CHARS, MAX_CELL_CHARS, [FILE], [1])
