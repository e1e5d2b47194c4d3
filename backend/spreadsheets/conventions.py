"""Settles what "1.234" and "01/02/2024" mean: by option, else by the column, else by the rest of the file."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from backend.core.errors import BadInput
from backend.language.pt.concepts import is_portuguese
from backend.spreadsheets.cells import words_in
from backend.spreadsheets.currencies import HOME
from backend.spreadsheets.dates import Moment
from backend.spreadsheets.grid import Cell
from backend.spreadsheets.numbers import Number
from backend.spreadsheets.options import DateOrder, DecimalMark, Options
from backend.spreadsheets.survey import Survey

Reading = TypeVar("Reading", Number, Moment)
_SAID = {
    "comma": "a decimal comma",
    "point": "a decimal point",
    "dmy": "the day first",
    "mdy": "the month first",
}


class Conventions:
    def __init__(self, surveys: Sequence[Survey], separator: str | None, options: Options) -> None:
        self.options, self._separator = options, separator
        numbers = [number for survey in surveys for number in survey.numbers.values()]
        self._marks = {mark for number in numbers if (mark := number.proves)}
        self._orders = {order for s in surveys for moment in s.dates.values() if (order := moment.proves)}
        words = [word for survey in surveys for word in words_in(" ".join(survey.heading))]
        self._is_portuguese = any(map(is_portuguese, words))

    def decimal_mark(self, survey: Survey) -> DecimalMark:
        given = self.options.decimal
        proof = _proof(survey, survey.numbers, "--decimal", given)
        doubt = next((cell for cell, number in survey.numbers.items() if number.is_ambiguous), None)
        if given or proof or doubt is None:
            return given or (proof.proves if proof else None) or "comma"
        number = survey.numbers[doubt]
        if not (evidence := self._mark_from_file(survey, number)):
            raise BadInput(
                f"{survey.cite(doubt)} is {number.comma} with a decimal comma and {number.point} with "
                "a decimal point, and nothing else in the file says which. "
                "Pass --decimal comma or --decimal point."
            )
        mark, reason = evidence
        other = "point" if mark == "comma" else "comma"
        survey.notes.assumptions.append(
            f"{survey.cite(doubt)} is {number.under(mark)}, since {reason}. If not, pass --decimal {other}."
        )
        return mark

    def date_order(self, survey: Survey) -> DateOrder:
        given = self.options.dates
        proof = _proof(survey, survey.dates, "--dates", given)
        doubt = next((cell for cell, moment in survey.dates.items() if moment.is_ambiguous), None)
        if given or proof or doubt is None:
            return given or (proof.proves if proof else None) or "dmy"
        moment = survey.dates[doubt]
        if not (evidence := self._order_from_file()):
            raise BadInput(
                f"{survey.cite(doubt)} is {moment.dmy} with the day first and {moment.mdy} with the month "
                "first, and nothing else in the file says which. Pass --dates dmy or --dates mdy."
            )
        order, reason = evidence
        other = "mdy" if order == "dmy" else "dmy"
        survey.notes.assumptions.append(
            f"{survey.cite(doubt)} is {moment.under(order)}, since {reason}. If not, pass --dates {other}."
        )
        return order

    def _mark_from_file(self, survey: Survey, number: Number) -> tuple[DecimalMark, str] | None:
        stored = [cell for cell in survey.numbers if isinstance(cell, int | float)]
        if len(stored) > len(survey.numbers) / 2 and all(isinstance(cell, int) for cell in stored):
            return "comma" if isinstance(number.comma, int) else "point", "the numbers around it are whole"
        if len(self._marks) == 1:
            (mark,) = self._marks
            return mark, f"other columns have {_SAID[mark]}"
        if self._marks:
            return None
        if number.unit == HOME:
            return "comma", "it is in reais"
        if self._separator == ";":
            return "comma", "semicolons separate the fields, as they do where the comma is decimal"
        if self._separator != "," and self._orders == {"dmy"}:
            return "comma", "the file's dates are Brazilian"
        return None

    def _order_from_file(self) -> tuple[DateOrder, str] | None:
        if len(self._orders) == 1:
            (order,) = self._orders
            return order, f"other columns have {_SAID[order]}"
        if self._orders:
            return None
        if self._marks == {"comma"} or self._separator == ";":
            return "dmy", "the file is written the Brazilian way"
        return ("dmy", "the header is in Portuguese") if self._is_portuguese else None


def _proof(
    survey: Survey, readings: Mapping[Cell, Reading], option: str, given: str | None
) -> Reading | None:
    """A value that can be read one way only. Refuses a column with both ways, or against the option."""
    proofs: dict[str, Cell] = {}
    for cell, reading in readings.items():
        if reading.proves:
            proofs.setdefault(reading.proves, cell)
    if len(proofs) > 1:
        first, second = (f"{survey.cite(cell)} has {_SAID[way]}" for way, cell in proofs.items())
        raise BadInput(
            f"One column mixes two conventions: {first}, and {second}. "
            f"Correct the file, or keep the column as written with --text {survey.name}."
        )
    for way, cell in proofs.items():
        if given and way != given:
            raise BadInput(f"{survey.cite(cell)} has {_SAID[way]}, which goes against {option} {given}.")
        return readings[cell]
    return None
