import pytest

from backend.answers.arithmetic import worked_out


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Quanto é 2+2?", "2 mais 2 é 4."),
        ("quanto dá 1.500 vezes 2,5", "1.500 vezes 2,5 é 3.750."),
        ("Quanto é 10 / 3?", "10 dividido por 3 dá cerca de 3,333."),
        ("Quanto é 1/0?", None),
        ("Quanto é 2+2+2?", None),
        ("Quanto é o frete?", None),
    ],
)
def test_one_operation_is_worked_out(question, answer):
    assert worked_out(question) == answer
