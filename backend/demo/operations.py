"""The demo's operations, drawn a column at a time so that a quarter of a million take a second."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from backend.demo.clients import MOST_CANCELLING, Client

COUNT = 250_000
_CLIENTS_WITHOUT_OPERATIONS = 4

# City, state, share of the traffic.
_PLACES = (
    ("São Paulo", "SP", 16), ("Campinas", "SP", 7), ("Santos", "SP", 5), ("Sorocaba", "SP", 3),
    ("Rio de Janeiro", "RJ", 9), ("Volta Redonda", "RJ", 2), ("Belo Horizonte", "MG", 7),
    ("Juiz de Fora", "MG", 3), ("Vitória", "ES", 3), ("Curitiba", "PR", 7), ("Londrina", "PR", 3),
    ("Florianópolis", "SC", 3), ("Blumenau", "SC", 3), ("Porto Alegre", "RS", 6), ("Caxias do Sul", "RS", 2),
    ("Brasília", "DF", 4), ("Goiânia", "GO", 4), ("Cuiabá", "MT", 2), ("Salvador", "BA", 5),
    ("Recife", "PE", 4), ("Fortaleza", "CE", 4), ("Belém", "PA", 2), ("Manaus", "AM", 2),
)  # fmt: skip
# Nature, reais per kilogram, share of the traffic.
_CARGOES = (
    ("Alimentos", 11, 22), ("Bebidas", 9, 13), ("Eletrônicos", 85, 11), ("Vestuário", 38, 12),
    ("Medicamentos", 70, 9), ("Autopeças", 30, 11), ("Produtos químicos", 16, 8), ("Móveis", 18, 8),
    ("Material de construção", 4, 6),
)  # fmt: skip
_NOTES = (None, "Carga frágil", "Agendar entrega", "Conferir volumes na descarga")

Values = NDArray[Any]


def invent_operations(
    clients: Sequence[Client], first_day: date, today: date, seed: int
) -> Iterator[tuple[object, ...]]:
    """Rows of `operacoes_logisticas`, oldest first. Nothing but a forecast lies after `today`."""
    chance = np.random.default_rng(seed)
    last = (today - first_day).days
    # Days count from `first_day`. The exponent makes the business grow over the years.
    issued = np.sort((chance.random(COUNT) ** 0.9 * (last + 1)).astype(int))
    client_ids = _client_ids(chance, clients, issued, first_day)
    is_storage = chance.random(COUNT) < 0.2
    due = issued + np.where(is_storage, chance.integers(20, 91, COUNT), chance.integers(4, 15, COUNT))
    arrived = due + chance.choice([-2, -1, 0, 1, 2, 5], COUNT, p=[0.25, 0.3, 0.3, 0.08, 0.05, 0.02])
    cancelled = _cancelled(chance, clients, client_ids)
    status = _status(cancelled, is_storage, age=last - issued, days_to_go=arrived - last)
    calendar = _objects([(first_day + timedelta(days=day)).isoformat() for day in range(arrived.max() + 3)])
    numbers = range(1, COUNT + 1)
    columns = (
        np.arange(1, COUNT + 1),
        _objects([f"OP-{100_000 + number}" for number in numbers]),
        _objects(["TRANSPORTE", "ARMAZENAGEM"])[is_storage.astype(int)],
        status,
        client_ids,
        calendar[issued],
        calendar[due],
        _only(status == "ENTREGUE", calendar[arrived]),
        *_route(chance),
        *_cargo(chance, is_charged=~cancelled),
        _only(status != "SOLICITADO", _objects([_tracking_code(number) for number in numbers])),
        _objects(_NOTES)[chance.choice(len(_NOTES), COUNT, p=[0.82, 0.07, 0.07, 0.04])],
    )
    return zip(*(column.tolist() for column in columns), strict=True)


def _client_ids(chance: Generator, clients: Sequence[Client], issued: Values, first_day: date) -> Values:
    """Each operation belongs to a client that was already registered on its day."""
    active = clients[:-_CLIENTS_WITHOUT_OPERATIONS]
    registered = [(date.fromisoformat(client.registered_on) - first_day).days for client in active]
    sizes = 0.3 + 4 * chance.random(len(active)) ** 3
    # Large but not the largest, so that "most cancelled" and "most operations" have different answers.
    sizes[[client.name == MOST_CANCELLING for client in active]] = 2.5
    cumulative = sizes.cumsum()
    newest = np.searchsorted(registered, issued, side="right") - 1
    drawn = np.searchsorted(cumulative, chance.random(COUNT) * cumulative[newest])
    client_ids: Values = np.array([client.id for client in active])[drawn]
    return client_ids


def _cancelled(chance: Generator, clients: Sequence[Client], client_ids: Values) -> Values:
    most_cancelling = next(client.id for client in clients if client.name == MOST_CANCELLING)
    return chance.random(COUNT) < np.where(client_ids == most_cancelling, 0.22, 0.07)


def _status(cancelled: Values, is_storage: Values, age: Values, days_to_go: Values) -> Values:
    first_that_holds = {
        "CANCELADO": cancelled,
        "ENTREGUE": days_to_go <= 0,
        "SOLICITADO": age == 0,
        "AGUARDANDO_COLETA": age == 1,
        "EM_ROTA_DE_ENTREGA": days_to_go == 1,
        "ARMAZENADO": is_storage,
        "EM_TRANSITO": ~is_storage,
    }
    chosen: Values = np.argmax(list(first_that_holds.values()), axis=0)
    return _objects(list(first_that_holds))[chosen]


def _route(chance: Generator) -> tuple[Values, ...]:
    cities, states, shares = zip(*_PLACES, strict=True)
    origin, destination = _draw(chance, shares), _draw(chance, shares)
    return tuple(_objects(names)[place] for place in (origin, destination) for names in (states, cities))


def _cargo(chance: Generator, is_charged: Values) -> tuple[Values, ...]:
    natures, prices, shares = zip(*_CARGOES, strict=True)
    kind = _draw(chance, shares)
    weight = chance.lognormal(6.6, 0.9, COUNT).clip(5, 28_000).round(1)
    packages = np.ceil(weight / chance.uniform(8, 40, COUNT)).astype(int)
    worth = (weight * np.array(prices)[kind] * chance.uniform(0.7, 1.3, COUNT)).round(2)
    freight = (180 + weight * chance.uniform(0.6, 1.5, COUNT)).round(2)
    insurance = (worth * 0.006).round(2)
    charges = _only(is_charged, freight), _only(is_charged, insurance)
    return weight, packages, worth, _objects(natures)[kind], *charges


def _tracking_code(number: int) -> str:
    # A multiplier coprime with the modulus scatters the codes and repeats none.
    return f"BR{10_000_000 + number * 48_271_003 % 90_000_000}"


def _draw(chance: Generator, shares: Sequence[int]) -> Values:
    return chance.choice(len(shares), COUNT, p=np.array(shares) / sum(shares))


def _objects(values: Sequence[object]) -> Values:
    return np.array(values, dtype=object)


def _only(holds: Values, values: Values) -> Values:
    """`values` where the condition holds, and NULL elsewhere."""
    kept = values.astype(object)
    kept[~holds] = None
    return kept
