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
