import pytest
from pydantic import JsonValue

from backend.language.pt.units import MONEY, PERCENT, UNIT_BY_NAME
from backend.query.words.formats import Formats, Style
from tests.answers.support import Asker


@pytest.mark.parametrize(
    ("value", "style", "said"),
    [
        (1234567, Style(), "1.234.567"),
        (8.456, Style(), "8,46"),
        (0.0004, Style(), "0,0004"),
        (-5500, Style(unit=MONEY), "-R$ 5.500,00"),
        (99.999, Style(unit=PERCENT), "99,999%"),
        (100.0, Style(unit=PERCENT), "100%"),
        (1, Style(unit=UNIT_BY_NAME["dias"]), "1 dia"),
        (1e40, Style(), "10" + ".000" * 13),
        (2024, Style("year"), "2024"),
        (2024.0, Style("year"), "2024"),
        (58201, Style("code"), "58201"),
        ("2024-03", Style("month"), "março de 2024"),
        ("2024-03-01T00:00:00-03:00", Style("month"), "março de 2024"),
        ("2024-03-05 00:00:00", Style("date"), "05/03/2024"),
        ("2024-02-31", Style("date"), "2024-02-31"),
        ("2024-03", Style("text"), "2024-03"),
        ("0", Style("weekday"), "domingo"),
        (None, Style(unit=MONEY), "não informado"),
        (False, Style(), "não"),
        (["ação"], Style(), '["ação"]'),
        ("longo " * 90, Style("text"), "longo " * 32 + "longo…"),
    ],
)
def test_a_value_is_written_the_brazilian_way(
    rentals: Asker, value: JsonValue, style: Style, said: str
) -> None:
    assert Formats(rentals.schema).say(value, style) == said


@pytest.mark.parametrize(
    ("number", "unit", "among", "said"),
    [
        (1_234_567.89, MONEY, (), "R$ 1,2 milhão"),
        (1_040_000, MONEY, (), "R$ 1,04 milhão"),
        (999_700, MONEY, (), "R$ 1 milhão"),
        (1_970_000, MONEY, (), "R$ 2 milhões"),
        (-45_678.9, MONEY, (), "-R$ 45,7 mil"),
        (456_789, MONEY, (), "R$ 457 mil"),
        (9_999.99, MONEY, (), "R$ 9.999,99"),
        (3.2e9, UNIT_BY_NAME["kg"], (), "3,2 bilhões de kg"),
        (1_234_567, None, (), "1.234.567"),
        (1_234_567.5, None, (), "1,2 milhão"),
        (12_345.6, PERCENT, (), "12.345,6%"),
        (1_234_567, MONEY, (1_234_567, 900_000), "R$ 1,2 milhão"),
        (1_234_567, MONEY, (1_210_000,), "R$ 1,23 milhão"),
        (1_234_567, MONEY, (1_234_000,), "R$ 1.234.567,00"),
    ],
)
def test_only_a_large_amount_is_rounded_and_never_into_a_tie(rentals, number, unit, among, said):
    assert Formats(rentals.schema).spoken(number, unit, among=among) == said
