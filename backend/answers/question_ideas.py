"""Questions that a table's column types and relations invite. Whether each is understood is tested later."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from backend.database.catalog import Column, Kind, Table
from backend.database.schema import Schema
from backend.database.schema.naming import Noun
from backend.language.pt.units import MONEY
from backend.query.words.portuguese import agreeing, article, is_plural, qualified, the

MOST_CATEGORIES = 12
MOST_ROWS_LISTED = 30
TOP = 5
# Past this many rows, trying out a grouping or a join would keep the user waiting.
LARGE_TABLE = 1_000_000


class Ideas:
    def __init__(self, schema: Schema, table: Table, today: date) -> None:
        self._schema = schema
        self._table = table
        self._today = today
        self._noun = schema.noun(table.name)
        self._of_them = the(self._noun, "de", many=True)
        self._how_many = f"{agreeing('Quanto', self._noun, many=True)} {self._noun.plural}"

    def by_kind(self) -> list[Iterator[str]]:
        """For each kind of question, the count first, its candidates from the most promising down."""
        if self._table.row_count > LARGE_TABLE:
            return [self._count(), self._totals()]
        return [
            self._count(),
            self._breakdowns(),
            self._rankings(),
            self._totals(),
            self._series(),
            self._extremes(),
            self._averages(),
            self._list(),
            self._absences(),
        ]

    def overviews(self) -> Iterator[str]:
        """One of each kind that finds something wherever there are rows."""
        if 0 < self._table.row_count <= LARGE_TABLE:
            for kind in (self._breakdowns(), self._rankings(), self._totals(), self._extremes()):
                yield from islice(kind, 1)

    def _count(self) -> Iterator[str]:
        yield f"{self._how_many} temos?"

    def _breakdowns(self) -> Iterator[str]:
        for category in self.categories():
            yield f"{self._how_many} temos por {category.singular}?"

    def _rankings(self) -> Iterator[str]:
        for parent in self._parents():
            top = f"{article(parent, many=True)} {TOP} {parent.plural}"
            yield f"Quais são {top} com mais {self._noun.plural}?"

    def _totals(self) -> Iterator[str]:
        for column in filter(self._schema.is_additive, self._quantities()):
            yield f"Qual é {self._figure(column, 'total', 'a soma')} {self._of_them}?"

    def _series(self) -> Iterator[str]:
        dates = self._schema.default_dates(self._table.name)
        latest = str(dates[0].profile.highest)[:4] if len(dates) == 1 and dates[0].is_date else ""
        if latest.isdecimal():
            yield f"{self._how_many} tivemos por mês em {min(int(latest), self._today.year)}?"

    def _extremes(self) -> Iterator[str]:
        for label in map(self._schema.label, self._quantities()):
            size = "mais" if is_plural(label) else f"{article(label)} maior"
            if self._schema.name_column(self._table.name):
                yield f"Qual {self._noun.singular} tem {size} {label.singular}?"

    def _averages(self) -> Iterator[str]:
        split = next((f" por {category.singular}" for category in reversed(self.categories())), "")
        for column in self._quantities():
            yield f"Qual é {self._figure(column, 'médio', 'a média')} {self._of_them}{split}?"

    def _list(self) -> Iterator[str]:
        if self._schema.is_named(self._table.name) and self._table.row_count <= MOST_ROWS_LISTED:
            yield f"Quais são {the(self._noun, many=True)}?"

    def _absences(self) -> Iterator[str]:
        for parent in self._parents():
            yield f"Quais {parent.plural} não têm {agreeing('nenhum', self._noun)} {self._noun.singular}?"

    def _figure(self, column: Column, adjective: str, otherwise: str) -> str:
        """It is "o valor médio", but "a média de faltas" and "a média do valor total"."""
        label = self._schema.label(column)
        if is_plural(label):
            return f"{otherwise} de {label.singular}"
        return (
            f"{otherwise} {the(label, 'de')}"
            if "total" in label.singular
            else the(qualified(label, adjective))
        )

    def _quantities(self) -> list[Column]:
        """Money first, and totals before their parts."""
        schema = self._schema
        columns = filter(schema.is_quantity, self._table.columns)
        return sorted(columns, key=lambda c: (schema.unit(c) != MONEY, "total" not in schema.concepts(c)))

    def categories(self) -> list[Noun]:
        """Short lists of values that every row has one of."""
        schema = self._schema
        return [
            schema.label(column)
            for column in self._table.columns
            if column.kind == Kind.TEXT
            and column.profile.complete
            and 1 < len(column.profile.values) <= MOST_CATEGORIES
            and not (column.profile.unique or column.profile.has_nulls)
            and not (schema.is_identifier(column) or schema.flags(column))
            and not any(map(str.isdigit, schema.label(column).singular))  # a name that nobody would say
        ]

    def _parents(self) -> list[Noun]:
        relations = self._schema.catalog.relations
        parents = dict.fromkeys(r.parent for r in relations if r.child == self._table.name != r.parent)
        return [self._schema.noun(parent) for parent in parents if self._schema.is_named(parent)]
