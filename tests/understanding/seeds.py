"""Three invented companies, as SQL scripts that SQLite and PostgreSQL both run."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from sqlglot import exp

FOLDER = Path(__file__).parent / "databases"
TODAY = date(2025, 8, 14)  # a Thursday
FIRST_DAY = date(2023, 10, 1)
DAYS = [FIRST_DAY + timedelta(n) for n in range((TODAY - FIRST_DAY).days + 1)]

Tables = dict[str, list[Sequence[object]]]

PLACES = [
    ("SÃO PAULO", "SP"), ("Campinas", "SP"), ("Belo Horizonte", "MG"), ("Curitiba", "PR"), ("Belém", "PA"),
    ("Niterói", "RJ"), ("Campinas", "SP"), ("Uberlândia", "MG"), ("Florianópolis", "SC"),
]  # fmt: skip
PATIENTS = [
    "Helena Prado", "Otávio Nogueira", "Mariana Teixeira", "Mariana Bastos", "Joana D'Ávila", "Caio Furtado",
    "Lívia Sampaio", "Renato Queiroz", "Bianca Schneider", "Tomás Vilela", "Denise Arruda", "Igor Peixoto",
    "Marcos Domingos", "Yara Cavalcanti", "Ulisses Brandão", "Nádia Fontes", "Caio Furtado", "Elisa Macedo",
    "Wagner Tavares", "Sílvia Rangel",
]  # fmt: skip
DOCTORS = [
    ("Augusto Meireles", "Cardiologia", 18500), ("Cecília Amaral", "Pediatria", 14200),
    ("Fábio Lacerda", "Ortopedia", 16900), ("Regina Valadares", "Cardiologia", 21000),
    ("Paulo Siqueira", "Dermatologia", 5500), ("Vera Antunes", "Pediatria", 8000),
    ("Hugo Barcelos", "Ortopedia", 7300),
]  # fmt: skip
SHOPS = [
    "Mercado Aurora", "Padaria Trigal", "Empório Zanetti", "Supermercado Kraemer", "Mercearia Dois Irmãos",
    "Restaurante Bambu", "Hotel Miramar", "Hotel Mirante", "Bar do Juca", "Cantina Sant'Anna", "Armazém 100%",
    "Lanchonete Xodó", "Quitanda'; DROP TABLE pedidos; --", "Confeitaria Lótus", "Pousada Ipê",
]  # fmt: skip
SELLERS = [
    ("Artur Paiva", "Sul"), ("Bruna Leal", "Sudeste"), ("Célio Moura", "Norte"), ("Dora Viana", "Sudeste"),
]  # fmt: skip
PRODUCTS = [
    ("Arroz Agulhinha", "Grãos", 27.9, 340),
    ("Feijão Carioca", "Grãos", 8.5, 0),
    ("Lentilha", "Grãos", 12.3, 45),
    ("Café Torrado", "Bebidas", 38.0, 120),
    ("Suco de Uva", "Bebidas", 15.75, 8),
    ("Água Mineral", "Bebidas", 2.5, 900),
    ("Detergente", "Limpeza", 3.2, 510),
    ("Sabão em Pó", "Limpeza", 21.4, 0),
    ("Queijo Minas", "Laticínios", 44.9, 30),
    ("Manteiga", "Laticínios", 18.6, 77),
    ("Vassoura", "Limpeza", 50.0, 12),
]
FIRMS = [
    "METALURGICA HOFFMANN LTDA", "CONSTRUTORA ALICERCE SA", "TRANSPORTES GAIVOTA LTDA", "OSVALDO PENTEADO",
    "MADEIREIRA JATOBA LTDA", "IRENE CALDEIRA", "VIDRACARIA CRISTALINA ME", "SERRALHERIA BIGORNA ME",
    "AGROPECUARIA SERIEMA SA", "LAURO MESQUITA",
]  # fmt: skip


@cache
def script(name: str) -> str:
    tables = {"clinic": _clinic, "wholesale": _wholesale, "erp": _erp}[name](Random(name))
    schema = (FOLDER / f"{name}.sql").read_text(encoding="utf-8")
    return schema + "".join(insert(table, rows) for table, rows in tables.items())


def insert(table: str, rows: Iterable[Sequence[object]]) -> str:
    """Numbers the rows from 1, in their first column."""
    values = (f"({number}, {', '.join(map(_literal, row))})" for number, row in enumerate(rows, start=1))
    return f"INSERT INTO {table} VALUES {', '.join(values)};\n"


def _literal(value: object) -> str:
    if isinstance(value, str | date):
        return exp.Literal.string(value).sql()
    return "NULL" if value is None else str(value)


def _money(random: Random, low: int, high: int) -> float:
    return random.randint(low * 100, high * 100) / 100


def _if_past(day: date) -> date | None:
    return day if day <= TODAY else None


def _clinic(random: Random) -> Tables:
    """The last two patients and the last doctor have no appointment; the two before them have few."""
    patients = [
        (name, *place, f"p{n}@example.com" if n % 3 else None, 8 + n * 17 % 71, n % 4 != 1)
        for n, (name, place) in enumerate(zip(PATIENTS, cycle(PLACES)))
    ]
    appointments = [
        (
            random.choices(range(1, 19), [*range(40, 8, -2), 1, 1])[0],
            random.choices(range(1, 7), [9, 7, 5, 4, 2, 1])[0],
            f"{day} {hour}",
            random.choices(["REALIZADA", "CANCELADO", "AGENDADA"], [7, 2, 1])[0],
            random.choice(["Vitalis", "Boa Saúde", "Particular", "Vitalis", None]),
            _money(random, 80, 900),
            random.choice([15, 20, 30, 45, 60, 90, 120]),
        )
        for day in DAYS
        for hour in [*["00:00:00", "10:30:00"][: random.randint(0, 2)], "23:59:30"]
    ]
    return {"pacientes": patients, "medicos": DOCTORS, "consultas": appointments}


def _wholesale(random: Random) -> Tables:
    """The last two clients never ordered, and the last product never sold."""
    clients = [
        (name, *place, 2500 * (n + 1), date(2023, 1, 9) + timedelta(61 * n))
        for n, (name, place) in enumerate(zip(SHOPS, cycle(PLACES)))
    ]
    orders, items = [], []
    for number, day in enumerate(sorted(random.choices(DAYS, k=320)), start=1):
        lines = [
            (number, product, random.randint(1, 160), PRODUCTS[product - 1][2])
            for product in random.sample(range(1, 11), random.randint(1, 4))
        ]
        status = random.choices(["ENTREGUE", "CANCELADO", "PENDENTE", "EM_TRANSITO"], [6, 2, 1, 1])[0]
        is_delivered = status == "ENTREGUE"
        items += lines
        orders.append(
            (
                random.choices(range(1, 14), range(27, 1, -2))[0],
                random.choices(range(1, 5), [4, 3, 2, 1])[0],
                day,
                min(TODAY, day + timedelta(random.randint(2, 40))) if is_delivered else None,
                _if_past(day + timedelta(random.randint(20, 90))) if is_delivered and number % 5 else None,
                status,
                random.choice(["PIX", "BOLETO", "BOLETO", "CARTAO"]),
                round(sum(quantity * price for *_, quantity, price in lines), 2),
                _money(random, 20, 600),
                random.randint(500, 40_000) / 10,
            )
        )
    return {
        "clientes": clients,
        "vendedores": SELLERS,
        "produtos": PRODUCTS,
        "pedidos": orders,
        "itens_pedido": items,
    }


def _erp(random: Random) -> Tables:
    """The last client has no invoice."""
    clients = [
        (name, uf, "J" if name.endswith(("LTDA", " SA", " ME")) else "F", "S" if n % 4 else "N")
        for n, (name, (_, uf)) in enumerate(zip(FIRMS, cycle(PLACES)))
    ]
    invoices, bills = [], []
    for number, day in enumerate(sorted(random.choices(DAYS, k=240)), start=1):
        total, state = _money(random, 300, 20_000), random.choices("ACD", [8, 2, 1])[0]
        client, branch = random.choices(range(1, 10), range(18, 0, -2))[0], random.choice([1, 1, 1, 2, 2, 3])
        invoices.append((client, branch, day, state, total, _money(random, 0, 250), round(total * 0.6, 2)))
        for part in range(1, random.randint(2, 4)) if state == "A" else ():
            due = day + timedelta(30 * part)
            paid = _if_past(due + timedelta(random.randint(-9, 25))) if random.random() < 0.75 else None
            standing = "PG" if paid else "PR" if due < TODAY and random.random() < 0.3 else "AB"
            bills.append((number, due, paid, standing, _money(random, 100, 7000)))
    branches = [("MATRIZ",), ("JOINVILLE",), ("SOROCABA",)]
    return {"CAD_CLI": clients, "CAD_FIL": branches, "NF_CAB": invoices, "TIT_REC": bills}
