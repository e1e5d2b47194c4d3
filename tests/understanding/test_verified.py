"""Approved queries: reused for the same question, and offered as examples for a similar one."""

import pytest

from backend.understanding.reading import Proposal, Reading
from tests.understanding.seeds import TODAY
from tests.understanding.support import Approved, Company, Conversation, load


def is_reused(reading: Reading) -> bool:
    return isinstance(reading.verdict, Proposal) and reading.verdict.source == "verified"


@pytest.mark.parametrize(
    ("database", "approved", "question", "expected"),
    [
        pytest.param(
            database,
            Approved(first, entry["sql"], entry.get("asked_on", TODAY)),
            question,
            expected,
            id=f"{first} {question}",
        )
        for database, entries in load("verified").items()
        for first, entry in entries.items()
        for question, expected in entry["then"].items()
    ],
)
def test_reuse(
    companies: dict[str, Company], database: str, approved: Approved, question: str, expected: str
) -> None:
    company = companies[database]
    reading = company.interpreter.read(question, today=TODAY, memory={}, verified=[approved])
    assert is_reused(reading) == (expected != "not reused")
    if is_reused(reading):
        Conversation(company, verified=[approved]).expect(question, expected)


def test_the_most_alike_approved_query_is_the_first_example(companies: dict[str, Company]) -> None:
    company = companies["wholesale"]
    unrelated = Approved("Quais vendedores atuam no Sul?", "SELECT nome FROM vendedores WHERE regiao = 'Sul'")
    alike = Approved("Qual o frete por quilo?", "SELECT SUM(valor_frete) / SUM(peso_kg) FROM pedidos")
    reading = Conversation(company).ask("Como variou o frete por quilo?").reading

    shown = [example.sql for example in company.interpreter.examples(reading, [unrelated, alike])]

    assert shown == [alike.sql]
