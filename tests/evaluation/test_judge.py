from datetime import date, datetime
from decimal import Decimal

import pytest

from backend.evaluation.judge import Row, same_rows

SAME: dict[str, tuple[list[Row], list[Row]]] = {
    "no rows": ([], []),
    "row order": ([("b", 2), ("a", 1)], [("a", 1), ("b", 2)]),
    "column order": ([(1, "a"), (2, "b")], [("a", 1), ("b", 2)]),
    "extra columns": ([(7, "a", 1.5), (8, "b", None)], [("a",), ("b",)]),
    "a decoy column with the same values": ([("a", 2, 1), ("b", 1, 2)], [("a", 1), ("b", 2)]),
    "rounded to cents": ([(10.33,)], [(10.33333,)]),
    "the gold is the rounded one": ([(10.33333,)], [(10.3,)]),
    "a half, either way": ([(2.68,), (2.67,)], [(2.675,), (2.675,)]),
    "a large figure to the unit": ([(15230,)], [(15230.41,)]),
    "rounding makes a tie": ([("a", 1.5), ("b", 1.5)], [("a", 1.504), ("b", 1.501)]),
    "float noise": ([("a", 0.1 + 0.2), ("b", 0.3)], [("a", 0.3), ("b", 0.1 + 0.2)]),
    "a year as text": ([(2024, 3.0)], [("2024", 3)]),
    "decimals": ([(10.5,)], [(Decimal("10.50"),)]),
    "dates": ([("2024-03-01", "2024-03-01T08:30:00")], [(date(2024, 3, 1), "2024-03-01 08:30:00")]),
    "a day as midnight": ([("2024-03-01",)], [(datetime(2024, 3, 1),)]),
    "nulls among mixed types": ([(None,), ("x",), (1,), (None,)], [(1,), (None,), (None,), ("x",)]),
    "another case": ([("PIMENTA ",)], [("Pimenta",)]),
    "infinity": ([(float("inf"),)], [(Decimal("Infinity"),)]),
}

DIFFERENT: dict[str, tuple[list[Row], list[Row]]] = {
    "nothing": ([], [(1,)]),
    "an extra row": ([("a",), ("b",)], [("a",)]),
    "other repeats": ([("a",), ("a",), ("b",)], [("a",), ("b",), ("b",)]),
    "a missing column": ([("a",)], [("a", 1)]),
    "one column for two": ([(1, 2)], [(1, 1)]),
    "figures on the wrong rows": ([("a", 2), ("b", 1)], [("a", 1), ("b", 2)]),
    "a count off by one": ([(1_000_001,)], [(1_000_000,)]),
    "a cent off": ([(1234567.88,)], [(1234567.89,)]),
    "near, but not a rounding": ([(6.41,)], [(6.44,)]),
    "integer division": ([(6,)], [(6.4,)]),
    "a small figure as zero": ([(0,)], [(0.04,)]),
    "a share for a percentage": ([(0.125,)], [(12.5,)]),
    "null for zero": ([(None,)], [(0,)]),
    "a lost leading zero": ([("1310100",)], [("01310100",)]),
    "long codes": ([("123456789012345678",)], [("123456789012345679",)]),
    "another word": ([("Pimentão",)], [("Pimenta",)]),
}


@pytest.mark.parametrize("case", SAME)
def test_forgiven(case: str) -> None:
    assert same_rows(*SAME[case])


@pytest.mark.parametrize("case", DIFFERENT)
def test_not_forgiven(case: str) -> None:
    assert not same_rows(*DIFFERENT[case])


def test_a_long_shuffled_result_is_judged_to_its_last_row() -> None:
    gold = [(f"cliente {n}", n / 7) for n in range(700, 5000)]
    got = [(round(value, 2), name) for name, value in reversed(gold)]
    assert same_rows(got, gold)
    assert not same_rows([*got[:-1], (0.5, "cliente 700")], gold)
