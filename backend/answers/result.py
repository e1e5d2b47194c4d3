"""Rows, with what each column is and how its values are said."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.query.model import Query
from backend.query.words.formats import Formats, Style
from backend.query.words.narrator import narrated
from backend.query.words.outline import Outline, Term
from backend.query.words.portuguese import listed
from backend.query.words.speech import surname_after
from backend.query.words.terms import named

MOST_SPOKEN = 3  # items of a list
MOST_DETAILS = 3
LONGEST_CAPTION = 45

Row = Sequence[JsonValue]


def outline_for(query: Query, columns: Sequence[str], schema: Schema) -> Outline:
    return fitted(narrated(query, schema).outline, columns)


def fitted(outline: Outline, columns: Sequence[str]) -> Outline:
    """With an output for each column, even of a query that cannot be told."""
    if len(outline.outputs) == len(columns):
        return outline
    return Outline(tuple(named(name, Style("code")) for name in columns), plain=False)


@dataclass(frozen=True)
class Result:
    outline: Outline  # has an output for each column
    table: Rows
    formats: Formats
    total: int | None  # of the rows that match, shown or not; None where it could not be counted
    rounds: bool = False  # large totals are said as people say them
    bounds: tuple[float, ...] = ()  # what the totals were held to, and must not be rounded to
    running: Row | None = None  # the row of a period that has not ended
    is_past: bool = False  # it is all of a period that has
    verb: str = ""  # the asker's: "faturamos"

    @property
    def rows(self) -> Sequence[Row]:
        return self.table.rows

    @property
    def is_whole(self) -> bool:
        return self.total == len(self.rows)

    @cached_property
    def spoken(self) -> list[int]:
        """The columns worth saying: a key is not, beside the name of the same thing."""
        terms = self.outline.outputs
        named = {term.owner for term in terms if term.identifies == "name"}
        keys = [n for n, term in enumerate(terms) if term.identifies == "key" and term.owner in named]
        return [n for n in range(len(terms)) if n not in (*keys, *self._surnames.values())]

    @cached_property
    def _surnames(self) -> dict[int, int]:
        """By the column of the first name, with which each is said."""
        terms, schema = self.outline.outputs, self.formats.schema
        places = {(t.owner, t.style.column): n for n, t in enumerate(terms) if t.owner and t.style.column}
        lasts = ((n, (owner, surname_after(name, schema))) for (owner, name), n in places.items())
        return {n: places[owner, last] for n, (owner, last) in lasts if last and (owner, last) in places}

    @cached_property
    def heading(self) -> list[int]:
        """The columns that say which row is which."""
        terms = self.outline.outputs
        groups = {group.thing for group in self.outline.groups}
        choices = (
            [n for n in self.spoken if terms[n].thing in groups and not terms[n].aggregate],
            [n for n in self.spoken if terms[n].identifies and terms[n].owner == self.outline.item][:1],
            [n for n in self.spoken if terms[n].identifies == "name"][:1],
            [n for n in self.spoken if not terms[n].is_measure][:1],
        )
        return next(filter(None, choices), self.spoken[:1])

    @cached_property
    def details(self) -> list[int]:
        """The other columns, with what the rows were ranked by first."""
        terms = self.outline.outputs
        ranked_by = self.outline.order[0].term if self.outline.is_ranking else None
        return sorted((n for n in self.spoken if n not in self.heading), key=lambda n: terms[n] != ranked_by)

    def term(self, column: int) -> Term:
        return self.outline.outputs[column]

    def cell(self, row: Row, column: int, among: Sequence[Row] = ()) -> str:
        """`among` are the rows that it is said with, where those are not the first few."""
        value, term = row[column], self.term(column)
        if self.rounds and self._is_a_total(column) and isinstance(value, int | float):
            return self.formats.spoken(value, term.style.unit, among=self._rivals(row, column, among))
        said, surname = self.formats.say(value, term.style), self._surnames.get(column)
        return f"{said} {self.cell(row, surname)}" if surname is not None and row[surname] else said

    def caption(self, column: int) -> str:
        """Short enough to stand before a value."""
        label = self.term(column).label
        name = self.table.columns[column]
        is_word = name.replace("_", "").isalnum()
        if self.formats.english:
            return name.replace("_", " ") if is_word else f"value {column + 1}"
        is_too_long = len(label) > LONGEST_CAPTION and not self.outline.plain
        return name.replace("_", " ") if is_too_long and is_word else label

    def name(self, row: Row) -> str:
        return " / ".join(self.cell(row, column) for column in self.heading)

    def pairs(self, row: Row, columns: Sequence[int]) -> str:
        return "; ".join(f"{self.caption(column)}: {self.cell(row, column)}" for column in columns)

    def entry(self, row: Row) -> str:
        """A row as an item of a list: "Recife (12)"."""
        details = self.details[: None if len(self.details) <= MOST_DETAILS else self._is_ranked_by_first]
        if not details:
            return self.name(row)
        speaks_for_itself = not details[1:] and (self.term(details[0]).aggregate or self._is_ranked_by_first)
        aside = self.cell(row, details[0]) if speaks_for_itself else self.pairs(row, details)
        return f"{self.name(row)} ({aside})"

    def _is_a_total(self, column: int) -> bool:
        """And not a stored value, such as a price."""
        term = self.term(column)
        return term.is_measure and term.style.column is None and (term.aggregate or not self.outline.plain)

    def _rivals(self, row: Row, column: int, among: Sequence[Row]) -> list[float]:
        """The figures that rounding must not make it equal to."""
        rows, unit = (*(among or self.rows[:MOST_SPOKEN]), self.running or row), self.term(column).style.unit
        beside = (row[n] for n in self.spoken if self._is_a_total(n) and self.term(n).style.unit == unit)
        figures = (*(other[column] for other in rows), *beside, *self.bounds)
        return [figure for figure in figures if isinstance(figure, int | float)]

    def meanings(self) -> dict[str, str]:
        coded = [n for n, term in enumerate(self.outline.outputs) if term.style.form in ("text", "code")]
        said = ((str(row[n]), self.cell(row, n)) for row in self.rows for n in coded if row[n] is not None)
        return {stored: words for stored, words in said if stored != words}

    def first_entries(self) -> str:
        """The first few, and how many more there are."""
        first, english = self.rows[:MOST_SPOKEN], self.formats.english
        said, left = [self.entry(row) for row in first], (self.total or len(self.rows)) - len(first)
        if self.total is None:
            said.append("more" if english else "outros")
        elif left:
            said.append(("{} more" if english else "mais {}").format(self.formats.quantity(left)))
        return listed(said, "and" if english else "e")

    @property
    def _is_ranked_by_first(self) -> bool:
        return (
            bool(self.details)
            and self.outline.is_ranking
            and self.term(self.details[0]) == self.outline.order[0].term
        )
