"""What needs more than a case file: options, live look-ups, and memory against a changed catalog."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import pytest

from backend.language.pt.tokens import plain_words
from backend.understanding.planner.confidence import THRESHOLD
from backend.understanding.reasons import Guess, Reason
from tests.understanding.seeds import TODAY, insert, script
from tests.understanding.support import ASKS, Company, Conversation, company, load, sqlite_file, verdict_of

CANCELLED = "SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'"


@pytest.fixture
def clinic(companies: dict[str, Company]) -> Conversation:
    return Conversation(companies["clinic"])


@pytest.fixture(scope="module")
def crowded(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Company]:
    """More names than the index keeps, with the wanted one last by every order."""
    names = ["Aa" + "".join(letters) for letters in product("bcdfgjklmp", repeat=4)][:5_100]
    rows = [*((name, 1) for name in names), ("Zuleica D'Ângelo", 77)]
    schema = "CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, idade INTEGER);"
    path = sqlite_file(tmp_path_factory.mktemp("crowded") / "db.sqlite", schema + insert("clientes", rows))
    with company(f"sqlite:///{path}", path) as opened:
        yield opened


@pytest.mark.parametrize(("reply", "position"), [("a primeira", 0), ("A segunda, por favor", 1), ("2", 1)])
def test_a_position_completes_a_clarification(clinic: Conversation, reply: str, position: int) -> None:
    verdict = clinic.ask("Quantas consultas canceladas teve a Mariana?").reading.verdict
    assert verdict.reason is Reason.NAMESAKES
    patient = 3 if "Teixeira" in verdict.choices[position].question else 4
    clinic.expect(reply, f"{CANCELLED} AND paciente_id = {patient}")


def test_each_option_is_a_whole_question(clinic: Conversation) -> None:
    verdict = clinic.ask("Quantas consultas canceladas teve a Mariana?").reading.verdict
    assert verdict.reason is Reason.NAMESAKES
    bastos, teixeira = sorted(choice.question for choice in verdict.choices)
    Conversation(clinic.company).expect(teixeira, f"{CANCELLED} AND paciente_id = 3")
    Conversation(clinic.company).expect(bastos, f"{CANCELLED} AND paciente_id = 4")


def test_options_lapse_after_another_question(clinic: Conversation) -> None:
    clinic.expect("Quantas consultas teve a Mariana?", "namesakes")
    clinic.expect("Quantos médicos temos?", "SELECT 7")
    assert "Mariana" not in clinic.ask("a primeira").reading.question


def test_an_unknown_name_offers_the_nearest(clinic: Conversation) -> None:
    verdict = clinic.ask("Quantas consultas canceladas teve o Roberto Queiroz?").reading.verdict
    assert verdict.reason is Reason.UNKNOWN_NAME
    assert "Não encontrei “Roberto Queiroz”" in verdict.message
    assert "Renato Queiroz" in verdict.choices[0].question
    clinic.expect("o primeiro", f"{CANCELLED} AND paciente_id = 8")


def test_not_held_says_what_is_missing_and_what_there_is(clinic: Conversation) -> None:
    verdict = clinic.ask("Quantos fornecedores temos?").reading.verdict
    assert verdict.reason is Reason.NOT_HELD
    assert all(word in verdict.message for word in ("fornecedores", "pacientes", "consultas"))


def test_a_name_past_the_index_is_looked_up_live(crowded: Company) -> None:
    question = "Qual a idade da cliente Zuleica?"
    assert verdict_of(crowded.interpreter.read(question, today=TODAY, memory={})) != "planned"
    Conversation(crowded).expect(question, "SELECT 77")


def test_a_name_that_the_live_look_up_lacks_is_unknown(crowded: Company) -> None:
    Conversation(crowded).expect("Qual a idade da cliente Zoraide Pontes?", "unknown name")


def test_a_pronoun_stands_for_the_row_that_a_model_found(clinic: Conversation) -> None:
    sql = (
        "SELECT nome FROM medicos WHERE salario > (SELECT AVG(salario) FROM medicos) ORDER BY salario LIMIT 1"
    )
    assert clinic.ask("Qual médico ganha logo acima da média?", model_sql=sql).rows == (("Cecília Amaral",),)
    clinic.expect("e qual a especialidade dela?", "SELECT 'Pediatria'")


def test_feedback_edits_the_last_plan(clinic: Conversation) -> None:
    clinic.ask("Quantas consultas em 2024?")
    reading = clinic.expect("só as canceladas", f"{CANCELLED} AND data_hora LIKE '2024%'", correcting=True)
    assert reading.is_correction


def test_a_follow_up_is_restated_to_stand_alone(clinic: Conversation) -> None:
    expected = f"{CANCELLED} AND data_hora LIKE '2024%'"
    clinic.ask("Quantas consultas canceladas?")
    Conversation(clinic.company).expect(clinic.expect("e em 2024?", expected).question, expected)


@pytest.mark.parametrize(
    ("question", "chart"),
    [
        ("Quantas consultas por status?", None),
        ("Faça um gráfico de consultas por status", "any"),
        ("Mostre um gráfico de pizza das consultas por status", "pie"),
    ],
)
def test_a_wish_for_a_chart_leaves_the_rows_alone(clinic: Conversation, question: str, chart: str) -> None:
    assert clinic.expect(question, "SELECT status, COUNT(*) FROM consultas GROUP BY 1").chart == chart


def test_english_is_noticed(clinic: Conversation) -> None:
    assert clinic.ask("Which doctor has the most appointments?").reading.english
    assert not clinic.ask("Top 3 médicos por salário").reading.english


def test_memory_serves_another_interpreter_over_a_wider_catalog(clinic: Conversation, tmp_path: Path) -> None:
    clinic.ask("Quantas consultas canceladas acima de R$ 500,50 em 2025?")
    path = sqlite_file(tmp_path / "db.sqlite", script("clinic") + "ALTER TABLE consultas ADD sala TEXT")
    with company(f"sqlite:///{path}", path) as changed:
        expected = f"{CANCELLED} AND valor > 500.5 AND data_hora LIKE '2024%'"
        Conversation(changed, memory=clinic.memory).expect("e em 2024?", expected)


@pytest.mark.parametrize(
    "change", ["ALTER TABLE consultas DROP status", "ALTER TABLE consultas RENAME TO atendimentos"]
)
def test_memory_that_the_catalog_lost_is_forgotten(clinic: Conversation, tmp_path: Path, change: str) -> None:
    clinic.ask("Quantas consultas canceladas?")
    path = sqlite_file(tmp_path / "db.sqlite", script("clinic") + change)
    with company(f"sqlite:///{path}", path) as changed:
        conversation = Conversation(changed, memory=clinic.memory)
        assert conversation.ask("e em 2024?").rows is None
        conversation.expect("Quantos médicos temos?", "SELECT 7")


@pytest.mark.parametrize(
    "memory", [{"version": 0}, {"type": "Gone", "of": {}}, {"type": "Memory", "of": {"retired": 1}}]
)
def test_memory_in_another_format_is_forgotten(clinic: Conversation, memory: dict[str, Any]) -> None:
    Conversation(clinic.company, memory=memory).expect("Quantos médicos temos?", "SELECT 7")


def test_options_differ_in_words_that_the_user_can_see(companies: dict[str, Company]) -> None:
    asked = [
        Conversation(companies[database]).ask(question).reading.verdict
        for database, questions in load("planner").items()
        for question, expected in questions.items()
        if expected.startswith(ASKS)
    ]
    assert asked
    for verdict in asked:
        wordings = {frozenset(plain_words(choice.question)) for choice in verdict.choices}
        assert 1 <= len(wordings) == len(verdict.choices) <= 3
        assert all(choice.question in verdict.message for choice in verdict.choices)


def test_a_guess_lowers_the_confidence_and_is_named(clinic: Conversation) -> None:
    plain, guessed = (
        clinic.ask(q).reading.proposals[0] for q in ("Quantos médicos temos?", "Qual o convênio mais usado?")
    )
    assert not plain.assumptions and [each.guess for each in guessed.assumptions] == [Guess.MEASURE]
    assert guessed.confidence < THRESHOLD < plain.confidence
