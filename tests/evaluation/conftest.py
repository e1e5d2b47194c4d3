import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pytest

SCHEMA = """
    CREATE TABLE clientes(id INTEGER PRIMARY KEY, nome TEXT);
    CREATE TABLE pedidos(
        id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes(id), data_emissao DATE, valor REAL
    );
    INSERT INTO clientes VALUES (1, 'Pimenta'), (2, 'Girassol'), (3, 'Aurora'), (4, 'Jatobá'), (5, 'Luar');
    INSERT INTO pedidos VALUES (1, 1, '2024-03-09', 10), (2, 1, '2024-03-09', 20), (3, 2, '2024-05-20', 45);
"""


@pytest.fixture
def shop(tmp_path: Path) -> Path:
    """The database `loja`, where the files of `write_cases` look for it."""
    path = tmp_path / "database" / "loja" / "loja.sqlite"
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCHEMA)
    return path


@pytest.fixture
def write_cases(tmp_path: Path) -> Callable[..., Path]:
    def write(*lines: dict[str, object], name: str = "questions") -> Path:
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines), "utf-8")
        return path

    return write
