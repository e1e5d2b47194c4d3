"""Invents a company's database: the demo's two tables, grown, among hundreds from its other departments."""

import csv
import io
import random
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg2

from backend.database.urls import engine_url
from backend.demo import ensure_demo, load_demo

DEMO_ROWS = 250_000
REGISTERS = """fornecedores funcionarios motoristas veiculos produtos filiais armazens transportadoras
    vendedores bancos projetos equipamentos seguradoras departamentos parceiros""".split()  # noqa: SIM905
EVENTS = """contratos pedidos faturas pagamentos compras orcamentos chamados manutencoes abastecimentos multas
    viagens treinamentos inventarios devolucoes campanhas visitas sinistros auditorias reembolsos comissoes
    licencas reservas inspecoes adiantamentos cotacoes""".split()  # noqa: SIM905
DETAILS = """itens historico anexos parcelas aprovacoes ocorrencias rateios metas avaliacoes enderecos
    contatos documentos""".split()  # noqa: SIM905
FIRST_NAMES = "Ana Bruno Carla Diego Elisa Fábio Gisele Heitor Iara Jonas Lívia Murilo Nádia Otávio Paula"
SYLLABLES = "ba be ca co da du fe ga la li lo ma mi na no pa ra ri ro sa ta te va vi za"
CATEGORIES = {
    "status": ["ABERTO", "APROVADO", "CANCELADO", "CONCLUIDO", "PENDENTE"],
    "tipo": ["INTERNO", "EXTERNO", "URGENTE"],
    "uf": ["SP", "RJ", "MG", "PR", "SC", "RS", "BA", "PE"],
    "cidade": ["São Paulo", "Curitiba", "Recife", "Salvador", "Campinas", "Joinville"],
    "ativo": ["S", "N"],
}
REGISTER_COLUMNS = "nome TEXT, cnpj TEXT, cidade TEXT, uf TEXT, tipo TEXT, ativo TEXT, data_cadastro DATE"
EVENT_COLUMNS = "codigo TEXT, status TEXT, tipo TEXT, data_emissao DATE, valor_total NUMERIC, observacao TEXT"
DETAIL_COLUMNS = (
    "descricao TEXT, status TEXT, tipo TEXT, data_registro DATE, quantidade INTEGER, valor NUMERIC"
)


@dataclass(frozen=True)
class Design:
    name: str
    columns: str
    parents: Sequence[str]
    rows: int
    declares_keys: bool = True

    def definition(self) -> str:
        keys = (f"{_key(p)} INTEGER" + f" REFERENCES {p}" * self.declares_keys for p in self.parents)
        return f"CREATE TABLE {self.name} ({', '.join(['id INTEGER PRIMARY KEY', self.columns, *keys])})"


def build(url: str, tables: int, rows: int) -> None:
    """The database must be empty, or a SQLite file that does not exist yet."""
    target, chance = engine_url(url), random.Random(1)
    if is_sqlite := target.drivername == "sqlite":
        with TemporaryDirectory(dir=Path(str(target.database)).parent) as folder:
            Path(str(engine_url(ensure_demo(Path(folder))).database)).rename(str(target.database))
    else:
        load_demo(url)
    with closing(connect(url)) as connection:
        cursor = connection.cursor()
        _grow_operations(cursor, rows)
        for design in islice(_designs(chance), tables - 2):
            cursor.execute(design.definition())
            insert(cursor, design.name, list(_rows(design, chance)), is_sqlite)
        cursor.execute("ANALYZE")
        connection.commit()


def connect(url: str) -> Any:
    target = engine_url(url)
    return sqlite3.connect(str(target.database)) if target.drivername == "sqlite" else psycopg2.connect(url)


def insert(cursor: Any, table: str, rows: Sequence[Sequence[object]], is_sqlite: bool) -> None:
    if is_sqlite:
        cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        return
    lines = io.StringIO()
    csv.writer(lines).writerows(rows)
    lines.seek(0)
    cursor.copy_expert(f"COPY {table} FROM STDIN (FORMAT csv)", lines)


def _grow_operations(cursor: Any, rows: int) -> None:
    cursor.execute("SELECT * FROM operacoes_logisticas LIMIT 1")
    others = ", ".join(column[0] for column in cursor.description[2:])
    for shift in range(DEMO_ROWS, rows, DEMO_ROWS):
        cursor.execute(f"""
            INSERT INTO operacoes_logisticas SELECT id + {shift}, 'OP-' || (1000000 + id + {shift}), {others}
            FROM operacoes_logisticas WHERE id <= {min(DEMO_ROWS, rows - shift)}
        """)


def _designs(chance: random.Random) -> Iterator[Design]:
    """One table in five declares no keys, as in a database that grew over the years."""
    for name in REGISTERS:
        yield Design(name, REGISTER_COLUMNS, (), chance.choice([100, 400, 3_000]))
    for name in EVENTS:
        parents = chance.sample([*REGISTERS, *["clientes"] * 4], 3)
        yield Design(name, EVENT_COLUMNS, list(dict.fromkeys(parents)), chance.choice([500, 3_000, 20_000]))
    for detail, owner in product(DETAILS, [*EVENTS, *REGISTERS, "clientes"]):
        parents = dict.fromkeys([owner, "produtos" if detail == "itens" else "funcionarios"])
        rows = chance.choice([0, 50, 300, 1_500])
        yield Design(f"{detail}_{owner}", DETAIL_COLUMNS, list(parents), rows or 1, chance.random() > 0.2)


def _key(table: str) -> str:
    endings = {"oes": "ao", "ais": "al", "ns": "m", "res": "r", "s": ""}
    ending = next(ending for ending in endings if table.endswith(ending))
    return f"{table.removesuffix(ending)}{endings[ending]}_id"


def _rows(design: Design, chance: random.Random) -> Iterator[list[object]]:
    names = [column.split()[0] for column in design.columns.split(", ")]
    for number in range(1, design.rows + 1):
        values = (_value(name, number, design, chance) for name in names)
        yield [number, *values, *(chance.randint(1, 100) for _ in design.parents)]


def _value(column: str, number: int, design: Design, chance: random.Random) -> object:
    if column in CATEGORIES:
        return chance.choice(CATEGORIES[column])
    if column.startswith("data"):
        return (date.today() - timedelta(chance.randrange(1_000))).isoformat()
    word = "".join(chance.choices(SYLLABLES.split(), k=4)).title()
    return {
        "nome": f"{chance.choice(FIRST_NAMES.split())} {word}",
        "cnpj": f"{chance.randrange(10**14):014d}",
        "codigo": f"{design.name[:3].upper()}-{number:05d}",
        "descricao": f"Lançamento {word}",
        "observacao": f"Conferir com {word}" if number % 10 == 0 else None,
        "quantidade": chance.randint(1, 80),
    }.get(column, chance.randrange(100, 900_000) / 100)
