import random
from typing import Any

import pytest
from babel.numbers import format_decimal

from backend.answers.faithfulness import figures_are_in, follows_from
from backend.database.outcomes import Rows, outcome_of
from tests.answers.support import cases

WORDINGS = [
    pytest.param(case, text, verdict == "faithful", id=text)
    for case in cases("wordings")
    for verdict in ("faithful", "unfaithful")
    for text in case[verdict]
]
POLICY = ["Atendemos das 8h às 18h30. A multa é de 10% após trinta dias, até R$ 1.500,00, desde 01/03/2024."]
NAMES = ["Ana Lobo", "Bruno Sá", "Carla Reis", "Davi Luz", "Érica D'Ávila"]


def brazilian(number: float) -> str:
    return format_decimal(number, "#,##0.00", locale="pt_BR")


@pytest.mark.parametrize(("case", "text", "expected"), WORDINGS)
def test_wordings(case: dict[str, Any], text: str, expected: bool) -> None:
    rows = outcome_of(["a", "b"], case["rows"], max_rows=100)
    options = {key: case[key] for key in ("question", "known", "meanings", "english") if key in case}
    assert follows_from(text, rows=rows, **options) is expected


def test_the_cap_is_no_total() -> None:
    rows = tuple((name,) for name in [*NAMES, "Fábio Paz"])
    text, question = "São 6 clientes, como Ana Lobo.", "Quais são os clientes?"
    assert follows_from(text, rows=Rows(("nome",), rows), question=question)
    assert not follows_from(text, rows=Rows(("nome",), rows, truncated=True), question=question)


@pytest.mark.parametrize("seed", range(40))
def test_a_true_wording_passes_and_any_change_to_it_fails(seed: int) -> None:
    draw = random.Random(seed)
    names = draw.sample(NAMES, draw.randint(2, 4))
    amounts = [cents / 100 for cents in draw.sample(range(-(10**7), 10**9), len(names))]
    rows = Rows(("nome", "valor"), tuple(zip(names, amounts, strict=True)))

    def passes(who: list[str], how_much: list[float]) -> bool:
        text = "; ".join(f"{name} tem {brazilian(n)}" for name, n in zip(who, how_much, strict=False))
        return follows_from(f"{text}.", rows=rows, question="Qual o saldo de cada um?")

    assert passes(names, amounts)
    assert not passes(names, [amounts[0] + draw.choice([-0.01, 1, 1000]), *amounts[1:]])
    assert not passes(names, [-amounts[0], *amounts[1:]])
    assert not passes(names, [amounts[1], amounts[0], *amounts[2:]])
    assert not passes(["Zuleica Prado", *names[1:]], amounts)
    assert not passes(names[:-1], amounts)


@pytest.mark.parametrize("seed", range(40))
def test_only_the_nearest_rounding_is_honest(seed: int) -> None:
    amount = random.Random(seed).randrange(2_000_000, 900_000_000)
    rows, tenths = Rows(("total",), ((amount,),)), round(amount / 100_000)
    verdicts = [
        follows_from(f"São {said // 10},{said % 10} milhões.", rows=rows, question="Quanto?")
        for said in (tenths - 1, tenths, tenths + 1)
    ]
    assert verdicts == [False, True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Atendemos em horário comercial.", True),
        ("Das 08:00 às 18:30.", True),
        ("Das oito horas às 18h30.", True),
        ("A multa é de dez por cento após 30 dias, até 1.500 reais.", True),
        ("Vale desde 1/3/2024.", True),
        ("Das 9h às 18h30.", False),
        ("A multa é de 30%.", False),
        ("O prazo é de quinze dias.", False),
        ("Até R$ 1.500,50.", False),
        ("Vale desde 03/01/2024.", False),
    ],
)
def test_figures_from_documents(text: str, expected: bool) -> None:
    assert figures_are_in(text, POLICY) is expected
