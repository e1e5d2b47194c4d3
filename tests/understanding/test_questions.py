"""Single questions and dialogues, from the case files."""

from datetime import date

import pytest

from tests.understanding.support import Company, Conversation, cases

Companies = dict[str, Company]


@pytest.mark.parametrize(
    ("database", "question", "expected"), [*cases("planner"), *cases("speech"), *cases("verdicts")]
)
def test_question(companies: Companies, database: str, question: str, expected: str) -> None:
    Conversation(companies[database]).expect(question, expected)


@pytest.mark.parametrize(("database", "question", "expected"), cases("planner"))
def test_on_postgres(postgres_companies: Companies, database: str, question: str, expected: str) -> None:
    Conversation(postgres_companies[database]).expect(question, expected)


@pytest.mark.parametrize(("today", "said", "days"), cases("periods"))
def test_period(companies: Companies, today: date, said: str, days: list[date | None] | str) -> None:
    """A sum over rows at both ends of each day shows a bound that is off by seconds."""
    conversation, question = (
        Conversation(companies["clinic"], today),
        f"Qual o valor total das consultas {said}?",
    )
    if isinstance(days, list):
        bounds = f"'{days[0] or date.min}' AND '{days[1] or date.max}'"
        conversation.expect(
            question, f"SELECT SUM(valor) FROM consultas WHERE date(data_hora) BETWEEN {bounds}"
        )
    else:
        assert not conversation.ask(question).reading.proposals


@pytest.mark.parametrize(("database", "title", "turns"), cases("dialogues"))
def test_dialogue(companies: Companies, database: str, title: str, turns: dict[str, str]) -> None:
    conversation = Conversation(companies[database])
    for question, expected in turns.items():
        conversation.expect(question, expected)
