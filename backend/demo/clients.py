"""The demo's clients. Every name is invented."""

import random
import re
import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

MOST_CANCELLING = "Pimenta"

# Each brand is used once, so a single word tells a client apart. Only the two Guaraúna share one.
_TRADE_FIRST = """
    Metalúrgica Brandolt, Laticínios Serrabela, Cerâmica Itaverava, Têxtil Fiorano, Drogaria Vitalume,
    Atacadão Bonfarto, Vinícola Casteloni, Frigorífico Boiadal, Madeireira Cedrinhal, Gráfica Letravia,
    Papelaria Folhamar, Construtora Alicerçal, Cervejaria Lupulina, Moinho Trigalvo, Torrefação Grãomor,
    Vidraçaria Translume, Malharia Pontofino, Curtume Couraçal, Editora Paginário, Fundição Ferrovale,
    Cooperativa Sementeira, Ótica Belvisão, Granja Ovolar, Tecelagem Urdimar, Serralheria Aldrava,
    Empório Sant'Elmo, Marmoraria Pedralva, Laboratório Biovenna, Pescados Marambá, Supermercado Tabuleiro
"""
_BRANDS = """
    Abaretama Albuquim Amoreiral Andorim Aracuã Arvoredal Azaleia Bacuriti Baldrini Barlavento Bertolaz
    Bicudal Borbarema Buritizal Cabriúva Cajazal Calandre Camboatá Candeial Capixim Carnaubal Catuípa
    Corruíra Cravinal Dalmasso Damascal Dornelas Embaúba Engelmar Ervalina Falconi Fandangal Figueiral
    Flamboiã Gabiroba Gameleira Gaivotal Girassolar Gravatal Grünvald Holzmark Horizontina Ibirapitã
    Imbuial Ingazeiro Itaúnas Jabuticabal Jacarandá Jatobazal Juazeiral Juritis Kaminsk Kuroda Lavandal
    Lindquist Louveiral Macaúba Mandacaru Manacá Maritaca Montebrisa Muricizal Nakamori Nogueiral Oiticica
    Orvalhal Paineiral Pequizal Piaçava Pitangal Quaresmeira Quindim Rabelino Romãzeira Sabiazal Sapucaial
    Seriema Sibipiruna Tamarindal Tangará Tucumã Umbuzal Urucum Valdameri Veredal Wendhal Zanfolin
"""
_TRADES = """
    Agropecuária Calçados Cosméticos Embalagens Equipamentos Ferragens Importadora Informática Máquinas
    Plásticos Tintas Utilidades Brinquedos Colchões Fertilizantes
"""
_AREA_CODES = (11, 11, 19, 21, 31, 41, 47, 51, 62, 71, 81, 85)


class Client(NamedTuple):
    """A row of `clientes`."""

    id: int
    name: str
    tax_number: str
    email: str | None
    phone: str | None
    registered_on: str


def invent_clients(first_day: date, last_day: date, seed: int) -> list[Client]:
    """In order of registration: the first half were there when operations began, the rest came later."""
    chance = random.Random(seed)
    names = _names(chance)
    founders = len(names) // 2
    offsets = [-chance.randint(1, 700) for _ in names[:founders]]
    offsets += [chance.randint(1, (last_day - first_day).days) for _ in names[founders:]]
    return [
        Client(
            id=number,
            name=name,
            # The check digits are always 00 and the phones start with 90000: neither is meant to be real.
            tax_number=f"00.{100 + 7 * number}.{chance.randint(100, 999)}/0001-00",
            email=None if number % 17 == 0 else f"contato@{_slug(name)}.example",
            phone=None if number % 29 == 0 else _phone(chance),
            registered_on=(first_day + timedelta(days=offset)).isoformat(),
        )
        for number, (name, offset) in enumerate(zip(names, sorted(offsets), strict=True), start=1)
    ]


def _names(chance: random.Random) -> list[str]:
    names = [name.strip() for name in _TRADE_FIRST.split(",")]
    names += [f"{brand} {chance.choice(_TRADES.split())}" for brand in _BRANDS.split()]
    chance.shuffle(names)
    return [*names[:6], MOST_CANCELLING, "Guaraúna Tintas", *names[6:20], "Guaraúna Calçados", *names[20:]]


def _phone(chance: random.Random) -> str:
    return f"({chance.choice(_AREA_CODES)}) 90000-{chance.randint(1000, 9999)}"


def _slug(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())
