"""A model's SQL, held to the evidence of the question."""

import pytest

from tests.understanding.seeds import TODAY
from tests.understanding.support import Company, load


@pytest.mark.parametrize(
    ("database", "question", "sql", "expected"),
    [
        pytest.param(database, question, sql, expected, id=f"{question} {sql}")
        for database, questions in load("check").items()
        for question, queries in questions.items()
        for sql, expected in queries.items()
    ],
)
def test_check(companies: dict[str, Company], database: str, question: str, sql: str, expected: str) -> None:
    company = companies[database]
    reading = company.interpreter.read(question, today=TODAY, memory={})
    violations = company.interpreter.check(reading, company.guard(sql).tree)
    worst = "hard" if any(found.hard for found in violations) else "soft" if violations else "passes"
    assert worst in expected.split(" | "), violations
    assert all(found.advice and found.warning for found in violations)


@pytest.mark.parametrize(("test", "is_doubted"), [("> 8000", True), (">= 8000", False)])
def test_an_inclusive_bound_keeps_its_number(companies, test, is_doubted):
    clinic = companies["clinic"]
    reading = clinic.interpreter.read("Quantos médicos têm salário de 8000 ou mais?", today=TODAY, memory={})
    tree = clinic.guard(f"SELECT COUNT(*) FROM medicos WHERE salario {test}").tree
    assert bool(clinic.interpreter.check(reading, tree)) == is_doubted
