import random
from collections.abc import Callable
from datetime import date
from pathlib import Path

import pytest

from backend.core.errors import BadInput
from backend.evaluation.cases import read_cases

TURN = {"question": "Quantos clientes?", "sql": "SELECT 1"}


def test_each_line_says_what_it_is(write_cases: Callable[..., Path]) -> None:
    file = write_cases(
        TURN,
        TURN | {"kind": "verified", "today": "2024-03-10", "question_en": "How many?"},
        {"turns": [TURN, TURN]},
        {"question": "Quantos caminhões?", "why": "no vehicles"},
    )
    assert [(case.kind, len(case.turns), case.today) for case in read_cases(file)] == [
        ("question", 1, None),
        ("verified", 1, date(2024, 3, 10)),
        ("dialogue", 2, None),
        ("unanswerable", 1, None),
    ]


def test_a_sample_is_the_seeded_draw_sorted_by_database(write_cases: Callable[..., Path]) -> None:
    file = write_cases(*(TURN | {"db": "ab"[line % 2]} for line in range(1, 31)))
    drawn = random.Random(7).sample(range(1, 31), 10)
    assert [case.line for case in read_cases(file, 10, 7)] == sorted(drawn, key=lambda line: line % 2)
    assert len(read_cases(file, 99)) == 30


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"\n", "holds no questions"),
        (b"\n{oops", "line 2: Invalid JSON"),
        (b'{"question": "a", "query": "SELECT 1"}', "line 1: give either `sql` or"),
        (b'{"question": " ", "sql": "SELECT 1"}', "line 1: question"),
        (b'{"turns": []}', "line 1: turns"),
        (b'{"question": "a", "sql": "SELECT 1", "today": "ontem"}', "line 1: today"),
        ('{"question": "ação"}'.encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path: Path, content: bytes, complaint: str) -> None:
    file = tmp_path / "questions.jsonl"
    file.write_bytes(content)
    with pytest.raises(BadInput, match=complaint):
        read_cases(file)
