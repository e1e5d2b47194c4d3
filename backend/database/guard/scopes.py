"""What a name can mean at one place in a query."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from sqlglot import exp

from backend.database.catalog import name_key


@dataclass(frozen=True)
class Name:
    """A name, spelt so that the database finds it."""

    text: str
    quoted: bool = False

    @classmethod
    def of(cls, identifier: exp.Identifier) -> "Name":
        return cls(identifier.name, identifier.quoted)

    def respell(self, identifier: exp.Identifier) -> None:
        identifier.set("this", self.text)
        identifier.set("quoted", self.quoted)


def find_name(text: str, names: Iterable[Name]) -> Name | None:
    """Ignores case, but prefers the exact spelling."""
    wanted = name_key(text)
    alike = [name for name in names if name_key(name.text) == wanted]
    return next((name for name in alike if name.text == text), alike[0] if alike else None)


@dataclass(frozen=True)
class RowSource:
    """A table, subquery or CTE, under the name that the query gives it."""

    name: Name
    columns: tuple[Name, ...]


@dataclass(frozen=True)
class Scope:
    sources: tuple[RowSource, ...] = ()
    outputs: tuple[Name, ...] = ()  # the select list, for the clauses that may refer to it
    ctes: Mapping[str, RowSource] = field(default_factory=dict)  # by lower-case name
    outer: "Scope | None" = None

    def outwards(self) -> Iterator["Scope"]:
        yield self
        if self.outer:
            yield from self.outer.outwards()

    def source_columns(self) -> list[Name]:
        return [column for source in self.sources for column in source.columns]

    def column(self, text: str) -> Name | None:
        for scope in self.outwards():
            if name := find_name(text, scope.source_columns()) or find_name(text, scope.outputs):
                return name
        return None

    def source(self, text: str) -> RowSource | None:
        for scope in self.outwards():
            if name := find_name(text, (source.name for source in scope.sources)):
                return next(source for source in scope.sources if source.name == name)
        return None
