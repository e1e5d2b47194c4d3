"""A column of numbers, in its plain unit. A unit that leaves the cells goes into the name."""

from collections.abc import Sequence
from functools import cached_property

from backend.core.errors import BadInput
from backend.spreadsheets.cells import words_in
from backend.spreadsheets.conventions import Conventions
from backend.spreadsheets.currencies import CODES, DOLLAR_SIGN, HOME, currency_in
from backend.spreadsheets.durations import HOURS, MINUTE_WORDS, has_two_parts, hours_in
from backend.spreadsheets.grid import Cell, Quantity
from backend.spreadsheets.notes import quote
from backend.spreadsheets.numbers import multiplied
from backend.spreadsheets.scales import Scale, name_without_scale, without_scale
from backend.spreadsheets.survey import Survey
from backend.spreadsheets.table import Column, Type

MAX_INTEGER = 2**63
_ENDINGS = ("usd", "eur", "gbp")  # Answers take a currency from the end of the name.
_UNIT_WORDS = {"%": "pct", HOME: "", "l": "litros", HOURS: "horas"}


class Amounts:
    def __init__(self, survey: Survey, conventions: Conventions, scale: Scale | None) -> None:
        self._survey, self._options, self._scale = survey, conventions.options, scale
        self._assume = survey.notes.assumptions.append
        mark = conventions.decimal_mark(survey)
        values = {cell: number.under(mark) or 0 for cell, number in survey.numbers.items()}
        if debit := next(
            (cell for cell in values if isinstance(cell, str) and cell.endswith("D") and values[cell] < 0),
            None,
        ):
            self._assume(f"{survey.cite(debit)} is a debit, and so negative.")
        if survey.units == {HOURS}:
            values = self._hours()
        self.values = self._scaled(values)
        self.type = Type.INTEGER if self._are_whole(values) else Type.DECIMAL
        convert = int if self.type == Type.INTEGER else float
        self.values = {cell: convert(value) for cell, value in self.values.items()}
        self.heading = tuple(filter(None, map(without_scale, survey.heading))) if scale else survey.heading

    @property
    def name(self) -> str:
        name = name_without_scale(self._survey.name) if self._scale else self._survey.name
        words, word = words_in(name), self.unit_word
        if self._survey.units == {HOURS}:
            words = [part for part in words if part not in {*MINUTE_WORDS, "hh", "mm", "h"}]
        if word in _ENDINGS:
            words = [part for part in words if part != word]
        is_said = word in words or (
            word == "pct" and any(part.startswith(("perc", "porc")) for part in words)
        )
        return "_".join([*words, word] if word and not is_said else words)

    @property
    def unit_word(self) -> str:
        units = list(set(self._currencies.values()) or self._survey.units)
        return _UNIT_WORDS.get(units[0], units[0].lower()) if len(units) == 1 else ""

    def currency_columns(self) -> list[Column]:
        if len(codes := set(self._currencies.values())) < 2:
            return []
        self._assume(
            f"{self.name} has amounts in {' and '.join(sorted(codes))}. The column beside it says which."
        )
        return [Column("moeda", Type.TEXT, list(map(self._currencies.get, self._survey.cells)))]

    def _are_whole(self, written: dict[Cell, float]) -> bool:
        survey = self._survey
        if HOME in survey.units or HOURS in survey.units:
            return False
        is_whole = survey.has_idle_decimals or all(isinstance(value, int) for value in written.values())
        return is_whole and all(abs(value) < MAX_INTEGER for value in self.values.values())

    def _hours(self) -> dict[Cell, float]:
        survey, given = self._survey, self._options.durations
        in_minutes = given == "mm:ss" if given else not MINUTE_WORDS.isdisjoint(survey.words)
        values = {cell: hours_in(cell, starts_with_minutes=in_minutes) or 0 for cell in survey.numbers}
        example = next(filter(has_two_parts, values), next(iter(values)))
        other = "h:mm" if in_minutes else "mm:ss"
        remedy = (
            f" If it is {other}, pass --durations {other}." if has_two_parts(example) and not given else ""
        )
        self._assume(f"{survey.cite(example)} is a duration, stored as {values[example]:g} hours.{remedy}")
        return values

    def _scaled(self, values: dict[Cell, float]) -> dict[Cell, float]:
        survey, scale = self._survey, self._scale
        if not scale or scale.factor == 1:
            return values
        if any(isinstance(cell, Quantity) and cell.is_abridged for cell in values):
            return values
        survey.notes.scaled.setdefault(f"by {scale.factor:,}, as {quote(scale.source)} says", []).append(
            self.name
        )
        return {cell: multiplied(value, scale.factor) for cell, value in values.items()}

    @cached_property
    def _currencies(self) -> dict[Cell, str]:
        """Of each cell: its own, else the user's, the header's or the title's. Empty if this is not money."""
        survey = self._survey
        if not survey.units <= {*CODES, DOLLAR_SIGN}:
            return {}
        headed = currency_in(" ".join(survey.heading)) or (self._scale and self._scale.currency)
        if not survey.units:
            is_rate = "/" in "".join(survey.heading)
            return dict.fromkeys(survey.numbers, headed) if headed and not is_rate else {}
        default = self._options.currency or headed
        found = {cell: number.unit for cell, number in survey.numbers.items() if number.unit in CODES}
        if dollars := [cell for cell, number in survey.numbers.items() if number.unit == DOLLAR_SIGN]:
            found |= dict.fromkeys(dollars, default or "USD")
            if not default:
                self._assume(f"{survey.cite(dollars[0])} is in US dollars. If not, pass --currency CODE.")
        bare = [
            cell
            for cell, number in survey.numbers.items()
            if cell not in found and (number.comma or number.point)
        ]
        if bare and not default and set(found.values()) != {HOME}:
            signs = " and ".join(sorted(set(found.values())))
            raise BadInput(
                f"{survey.cite(bare[0])} has no currency, among amounts in {signs}. "
                f"Say which it is in, as with --currency {HOME}."
            )
        return found | dict.fromkeys(bare, default or HOME)


def without_repeated_currencies(columns: Sequence[Column]) -> list[Column]:
    """One column of currencies serves all the amounts that agree with it. Another is named for its amount."""
    kept: list[Column] = []
    for column in columns:
        if first := next((other for other in kept if other.name == column.name == "moeda"), None):
            if all(code in (None, other) for code, other in zip(column.values, first.values, strict=True)):
                continue
            column.name = f"moeda_{kept[-1].name}"
        kept.append(column)
    return kept
