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
from backend.query.words.terms import named

MOST_DETAILS = 3
LONGEST_CAPTION = 45

Row = Sequence[JsonValue]


def outline_for(query: Query, columns: Sequence[str], schema: Schema) -> Outline:
    """With an output for each column, even of a query that cannot be told."""
    outline = narrated(query, schema).outline
    if len(outline.outputs) == len(columns):
        return outline
    return Outline(tuple(named(name, Style("code")) for name in columns), plain=False)


@dataclass(frozen=True)
class Result:
    outline: Outline  # has an output for each column
    table: Rows
    formats: Formats
    total: int | None  # of the rows that match, shown or not; None where it could not be counted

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
        return [n for n, term in enumerate(terms) if not (term.identifies == "key" and term.owner in named)]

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

    def cell(self, row: Row, column: int) -> str:
        return self.formats.say(row[column], self.term(column).style)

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

    def meanings(self) -> dict[str, str]:
        coded = [n for n, term in enumerate(self.outline.outputs) if term.style.form in ("text", "code")]
        said = ((str(row[n]), self.cell(row, n)) for row in self.rows for n in coded if row[n] is not None)
        return {stored: words for stored, words in said if stored != words}

    def entries(self, rows: Sequence[Row]) -> str:
        return listed(map(self.entry, rows), "and" if self.formats.english else "e")

    @property
    def _is_ranked_by_first(self) -> bool:
        return (
            bool(self.details)
            and self.outline.is_ranking
            and self.term(self.details[0]) == self.outline.order[0].term
        )
