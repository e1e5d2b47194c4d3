"""Plants the cause of a change in generated sales, and asks "por que?". Also times that question on the demo.

python -m benchmarks.causes [--seeds FIRST COUNT] [--wobble 0.15] [--no-demo] [--verbose]

Each seed makes a wholesaler with six pairs of months, whose orders come at random and in skewed sizes. In
half of the pairs one value, with 8% to 35% of the sales, loses 50% to 90% of them or gains 80% to 200%. In
the others nothing is planted, and all sales drift together by up to 30%. With a wobble, each client's and
product's demand also shifts every month, at times as far as a planted cause does. The thresholds were set on
seeds below 1000.
"""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from uuid import uuid4

import click

from backend.assistant import Assistant
from backend.chains.reply import Reply
from backend.config import Settings
from backend.evaluation.models import open_model
from backend.language.pt.periods import MONTH_NAMES
from backend.services.container import Services

YEAR = 2025
ROUNDS = 7
TABLES = """
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, uf TEXT, segmento TEXT);
CREATE TABLE vendedores (id INTEGER PRIMARY KEY, nome TEXT);
CREATE TABLE produtos (id INTEGER PRIMARY KEY, nome TEXT, categoria TEXT);
CREATE TABLE pedidos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes, vendedor_id INTEGER REFERENCES vendedores,
    canal TEXT, data_pedido DATE
);
CREATE TABLE itens (
    id INTEGER PRIMARY KEY, pedido_id INTEGER REFERENCES pedidos, produto_id INTEGER REFERENCES produtos,
    quantidade INTEGER, preco_unitario NUMERIC
);
"""
GLOSSARY = 'metrics: {faturamento: {sql: "SUM(itens.quantidade * itens.preco_unitario)"}}'
STATES = ["SP", "MG", "RJ", "PR", "RS", "BA", "SC", "PE"]
SEGMENTS = ["Padaria", "Mercado", "Restaurante", "Hotel"]
CATEGORIES = ["Bebidas", "Limpeza", "Mercearia", "Frios", "Higiene", "Bazar"]
CHANNELS = ["Telefone", "Site", "Visita"]

_ZIPF = list(accumulate(1 / place for place in range(1, 20)))

Ask = Callable[[str, str], Reply]


@dataclass(frozen=True)
class Trial:
    month: int
    planted: str | None


class Wholesaler:
    def __init__(self, seed: int, wobble: float) -> None:
        self._wobble = wobble
        self._random = random = Random(seed)
        self._orders_a_month = random.choice([600, 1200, 2500])
        self._clients = [
            (n, f"Loja {n:03}", self._skewed(STATES), self._skewed(SEGMENTS))
            for n in range(1, random.choice([40, 120, 400]) + 1)
        ]
        self._sellers = [(n, f"Representante {n:02}") for n in range(1, random.choice([5, 15]) + 1)]
        self._products = [
            (n, f"Artigo {n:03}", random.choice(CATEGORIES)) for n in range(1, random.choice([20, 80]) + 1)
        ]
        self._prices = [round(random.lognormvariate(3, 0.6), 2) for _ in self._products]
        self._orders: list[tuple[Any, ...]] = []
        self._items: list[tuple[Any, ...]] = []

    def write(self, path: Path) -> list[Trial]:
        trials = [self._two_months(month, is_planted=month % 4 == 0) for month in range(2, 13, 2)]
        tables = {
            "clientes": self._clients,
            "vendedores": self._sellers,
            "produtos": self._products,
            "pedidos": self._orders,
            "itens": self._items,
        }
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executescript(TABLES)
            for name, rows in tables.items():
                connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        return trials

    def _two_months(self, month: int, *, is_planted: bool) -> Trial:
        random, sales = self._random, self._sell(month - 1)
        if not is_planted:
            self._sell(month, drift=random.uniform(0.7, 1.3))
            return Trial(month, None)
        sizable: dict[int, list[str]] = {}
        total = sum(amount for (dimension, _), amount in sales.items() if dimension == 0)
        for (dimension, value), amount in sales.items():
            if 0.08 <= amount / total <= 0.35:
                sizable.setdefault(dimension, []).append(value)
        value = random.choice(random.choice(list(sizable.values())))
        factor = random.uniform(0.1, 0.5) if random.random() < 2 / 3 else random.uniform(1.8, 3)
        self._sell(month, planted=value, factor=factor)
        return Trial(month, value)

    def _sell(
        self, month: int, drift: float = 1, planted: str = "", factor: float = 1
    ) -> Counter[tuple[int, str]]:
        """Returns the sales of each value of each dimension."""
        random, sales = self._random, Counter[tuple[int, str]]()
        clients, products = (
            [random.lognormvariate(0, self._wobble) / place for place, _ in enumerate(rows, 1)]
            for rows in (self._clients, self._products)
        )
        products = list(accumulate(products))
        most = max(factor, 1)  # More are drawn than are kept, so that a value can gain as well as lose.
        expected = self._orders_a_month * drift * most
        for client in random.choices(self._clients, clients, k=round(random.gauss(expected, expected**0.5))):
            seller, channel = self._skewed(self._sellers), self._skewed(CHANNELS)
            header, order, luck = (
                [*client[1:], seller[1], channel],
                len(self._orders) + 1,
                random.random() * most,
            )
            size = random.lognormvariate(1.5, 0.6)
            chosen = random.choices(self._products, cum_weights=products, k=random.randint(1, 5))
            kept = [product for product in chosen if luck < (factor if planted in (*header, *product) else 1)]
            for product in kept:
                quantity, price = 1 + int(size * random.expovariate(1)), self._prices[product[0] - 1]
                self._items.append((len(self._items) + 1, order, product[0], quantity, price))
                sales.update(dict.fromkeys(enumerate([*header, *product[1:]]), quantity * price))
            if kept:
                day = f"{YEAR}-{month:02}-{random.randint(1, 31 if month == 12 else 28):02}"
                self._orders.append((order, client[0], seller[0], channel, day))
        return sales

    def _skewed(self, values: list[Any]) -> Any:
        return self._random.choices(values, cum_weights=_ZIPF[: len(values)])[0]


@contextmanager
def asking(settings: Settings, **options: Any) -> Iterator[Ask]:
    with (
        open_model(settings, off=True) as model,
        asyncio.Runner() as runner,
        closing(Assistant(Services(settings, model=model.endpoint, **options))) as assistant,
    ):
        assistant.services.data.finish_indexing()
        yield lambda question, session: runner.run(assistant.ask(question, session_id=session))


def outcomes(seed: int, wobble: float) -> Iterator[tuple[Trial, str, Reply]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        trials = Wholesaler(seed, wobble).write(folder / "sales.sqlite")
        (folder / "glossary.yaml").write_text(GLOSSARY, encoding="utf-8")
        url = f"sqlite:///{folder}/sales.sqlite"
        settings = Settings(database_url=url, glossary_path=folder / "glossary.yaml", data_dir=folder)
        with asking(settings, clock=lambda: datetime(YEAR + 1, 1, 1, 12)) as ask:
            for trial in trials:
                reply = ask(f"Por que o faturamento mudou em {MONTH_NAMES[trial.month - 1]}?", uuid4().hex)
                assert reply.status == "answered", reply
                _, names, rest = reply.content.partition("se concentra em ")
                is_right = rest.startswith(f"{trial.planted}, ")
                yield trial, "named first" if is_right else "another named" if names else "none named", reply


def demo_ratios() -> Iterator[tuple[str, float, float]]:
    """The time of "por que?" over that of a grouped question about all rows, and about the same days."""
    with TemporaryDirectory() as name, asking(Settings(app_database_url=f"sqlite:///{name}/store")) as ask:
        year = datetime.now().year - 1
        periods = {
            "a month": (f"em novembro de {year}", f"de outubro a novembro de {year}"),
            "a year": (f"em {year}", f"de {year - 1} a {year}"),
        }

        def seconds(*questions: str) -> float:
            session = uuid4().hex
            for question in questions:
                started, reply = perf_counter(), ask(question, session)
                assert reply.status == "answered", reply
            return perf_counter() - started

        for label, (period, both) in periods.items():
            dialogues = [
                (f"Qual o faturamento {period}?", "Por que caiu?"),
                ("Qual o faturamento por estado de destino?",),
                (f"Qual o faturamento por estado de destino {both}?",),
            ]
            rounds = [[seconds(*dialogue) for dialogue in dialogues] for _ in range(ROUNDS)]
            why, whole, same = map(median, zip(*rounds, strict=True))
            yield label, why / whole, why / same


@click.command(help=__doc__)
@click.option("--seeds", nargs=2, type=int, default=(1000, 50), show_default=True, metavar="FIRST COUNT")
@click.option("--wobble", default=0.0, help="The standard deviation of a month's demand, in logarithms.")
@click.option("--verbose", is_flag=True, help="Print each reply that is not right.")
@click.option("--demo/--no-demo", default=True, help="Time the question on the demo.")
def main(seeds: tuple[int, int], wobble: float, verbose: bool, demo: bool) -> None:
    counts = {True: Counter[str](), False: Counter[str]()}
    for seed in range(seeds[0], sum(seeds)):
        for trial, outcome, reply in outcomes(seed, wobble):
            counts[bool(trial.planted)][outcome] += 1
            if verbose and outcome != ("named first" if trial.planted else "none named"):
                click.echo(f"seed {seed}, {trial.planted}: {reply.content}")
    for is_planted, found in counts.items():
        told = ", ".join(f"{outcome} {count}" for outcome, count in found.most_common())
        click.echo(
            f"{'Planted' if is_planted else 'Nothing planted'}, {found.total()} pairs of months: {told}"
        )
    for label, to_whole, to_same in demo_ratios() if demo else ():
        click.echo(
            f"Demo, {label}: {to_whole:.1f}x a breakdown of all rows, {to_same:.1f}x one of the same days"
        )


if __name__ == "__main__":
    main()
