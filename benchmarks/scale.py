"""Measures start-up, indexing, planning, row scopes and refreshing on a large invented database.

python -m benchmarks.scale URL [--tables 500] [--rows 2500000]

URL names a SQLite file or a PostgreSQL database, which is filled unless it already has been.
"""

import resource
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from statistics import median

import click
import psycopg2

from backend.caller import LOCAL_CALLER, Caller
from backend.config import Settings
from backend.core.errors import DatabaseUnavailable
from backend.database.urls import engine_url
from backend.evaluation.judge import same_rows
from backend.services.data_service import DataService
from benchmarks.company import build, connect
from benchmarks.planning import Answer, Dialogue

OPERATIONS = "operacoes_logisticas"
QUESTIONS = {
    "Quantos clientes temos?": "SELECT count(*) FROM clientes",
    "Quantas operações estão em trânsito?": f"SELECT count(*) FROM {OPERATIONS} WHERE status = 'EM_TRANSITO'",
    "Quantas operações canceladas tem o cliente Pimenta?": f"""SELECT count(*) FROM {OPERATIONS}
        JOIN clientes c ON c.id = cliente_id WHERE status = 'CANCELADO' AND nome_razao_social = 'Pimenta'""",
    "Qual o telefone do cliente Pimenta?": """SELECT telefone_contato FROM clientes
        WHERE nome_razao_social = 'Pimenta'""",
    "Qual o peso médio das operações?": f"SELECT avg(peso_kg) FROM {OPERATIONS}",
    "Quantos fornecedores ativos há em Curitiba?": """SELECT count(*) FROM fornecedores
        WHERE ativo = 'S' AND cidade = 'Curitiba'""",
    "Quantos contratos estão pendentes?": "SELECT count(*) FROM contratos WHERE status = 'PENDENTE'",
    "Qual o valor total das faturas aprovadas?": """SELECT sum(valor_total) FROM faturas
        WHERE status = 'APROVADO'""",
    "Quantos chamados por status?": "SELECT status, count(*) FROM chamados GROUP BY status",
    "Quantas multas foram emitidas em 2025?": """SELECT count(*) FROM multas
        WHERE data_emissao >= '2025-01-01' AND data_emissao < '2026-01-01'""",
    "Qual o valor médio dos pedidos urgentes?": "SELECT avg(valor_total) FROM pedidos WHERE tipo = 'URGENTE'",
    "Quantos motoristas por cidade?": "SELECT cidade, count(*) FROM motoristas GROUP BY cidade",
    "Quantas parcelas de contratos estão canceladas?": """SELECT count(*) FROM parcelas_contratos
        WHERE status = 'CANCELADO'""",
    "Qual o maior valor total de uma compra?": "SELECT max(valor_total) FROM compras",
    "Quantos veículos são de SP?": "SELECT count(*) FROM veiculos WHERE uf = 'SP'",
    "Quantos anexos de viagens temos?": "SELECT count(*) FROM anexos_viagens",
}
SCOPES = 20


class Trial:
    def __init__(self, url: str) -> None:
        self._url = url
        self._gold = {question: self._execute(sql) for question, sql in QUESTIONS.items()}
        self._data = DataService(Settings(database_url=url, catalog_refresh_s=0, query_timeout_s=120))

    def run(self) -> None:
        data = self._data
        with closing(data.database):
            with _timed("Ready for questions"):
                data.interpreter(data.catalog(LOCAL_CALLER))
            with _timed("Indexing, with the questions asked meanwhile"):
                self._ask_all("While indexing")
                data.finish_indexing()
            values = sum(len(column.profile.values) for column in data.catalog(LOCAL_CALLER).columns())
            peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            click.echo(f"{values} values indexed; peak memory {peak_mb} MB")
            self._ask_all("Once indexed")
            self._ask_in_scopes()
            self._change()

    def _ask_all(self, when: str) -> None:
        answers = {question: self._ask(question) for question in QUESTIONS}
        planned = {question: a for question, a in answers.items() if a and a.verdict == "Planned"}
        wrong = [question for question, a in planned.items() if not same_rows(a.rows, self._gold[question])]
        times = [answer.planning_s * 1000 for answer in answers.values() if answer] or [0]
        click.echo(
            f"{when}: {len(planned) - len(wrong)} right, {len(wrong)} wrong, {len(answers) - len(planned)} "
            f"not planned; planning took {median(times):.0f} ms of CPU (median), {max(times):.0f} at most"
        )
        for question in wrong:
            click.echo(f"  {question} {planned[question].sql}")

    def _ask_in_scopes(self) -> None:
        with _timed(f"The first question in each of {SCOPES} row scopes"):
            for client in range(1, SCOPES + 1):
                scope = {"clientes": f"id = {client}", OPERATIONS: f"cliente_id = {client}"}
                self._ask("Quantas operações estão em trânsito?", Caller(str(client), row_scope=scope))

    def _change(self) -> None:
        with _timed("A refresh that finds nothing new"):
            self._data.database.refresh()
        self._execute("CREATE TABLE brindes AS SELECT 1 AS id")
        try:
            with _timed("A refresh that finds a new table"):
                self._data.database.refresh()
            click.echo(getattr(self._ask("Quantos brindes temos?"), "text", "No answer."))
        finally:
            self._execute("DROP TABLE brindes")

    def _ask(self, question: str, caller: Caller = LOCAL_CALLER) -> Answer | None:
        try:
            return Dialogue(self._data, date.today(), caller).ask(question)
        except DatabaseUnavailable:
            return None

    def _execute(self, sql: str) -> list[tuple[object, ...]]:
        with closing(connect(self._url)) as connection, connection:
            cursor = connection.cursor()
            cursor.execute(sql)
            rows = cursor.fetchall() if cursor.description else []
        return [
            tuple(value if isinstance(value, str | None) else float(value) for value in row) for row in rows
        ]


@contextmanager
def _timed(label: str) -> Iterator[None]:
    started, computed = time.monotonic(), time.process_time()
    yield
    click.echo(f"{label}: {time.monotonic() - started:.2f} s, {time.process_time() - computed:.2f} s of CPU")


def _is_filled(url: str) -> bool:
    target = engine_url(url)
    if target.drivername == "sqlite" and not Path(str(target.database)).exists():
        return False
    try:
        with closing(connect(url)) as connection:
            connection.cursor().execute("SELECT 1 FROM anexos_viagens LIMIT 1")
    except (sqlite3.Error, psycopg2.Error):
        if target.drivername == "sqlite":
            raise click.ClickException(f"{target.database} is another database. Name a new file.") from None
        return False
    return True


@click.command(help=__doc__)
@click.argument("url")
@click.option("--tables", type=click.IntRange(150, 530), default=500)
@click.option("--rows", type=click.IntRange(250_000), default=2_500_000, help="Of the largest table.")
def main(url: str, tables: int, rows: int) -> None:
    if not _is_filled(url):
        with _timed("Building the database"):
            build(url, tables, rows)
    Trial(url).run()


if __name__ == "__main__":
    main()
