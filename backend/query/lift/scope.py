"""What the names in one SELECT refer to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sqlglot import exp

from backend.database.catalog import Catalog, Table
from backend.query.grain import as_used
from backend.query.model import Expr, Opaque, Ref, Source


class Unreadable(Exception):
    """The query as a whole stays Opaque."""


@dataclass(frozen=True, eq=False)
class Use:
    """A table or a step in a FROM."""

    source: Source
    alias: str = ""  # none for a table's first use
    table: Table | None = None
    outputs: Mapping[str, Expr] = field(default_factory=dict)  # of a step

    @property
    def name(self) -> str:
        return self.alias or (self.table.bare_name if self.table else "")

    def column(self, name: str) -> Expr | None:
        if self.table is None:
            known = self.outputs.get(name)
            is_its_own = known or not self.outputs
            return Ref(self.alias, name, known or Opaque(exp.column(name))) if is_its_own else None
        column = self.table.column(name)
        return column and as_used(column, self.alias)


@dataclass
class Scope:
    outer: "Scope | None" = None
    uses: dict[str, Use] = field(default_factory=dict)  # by the name that the SQL calls them
    root: str = ""  # the table that each row stands for, if one does

    @classmethod
    def of_tables(cls, tables: Mapping[str, Table], root: str) -> "Scope":
        return cls(uses={name: Use(table.name, table=table) for name, table in tables.items()}, root=root)

    def use_of(self, node: exp.Column) -> Use | None:
        candidates = (u for s in self._outward() for name, u in s.uses.items() if node.table in ("", name))
        return next((use for use in candidates if use.column(node.name)), None)

    def column(self, node: exp.Column) -> Expr:
        use = self.use_of(node)
        if found := use and use.column(node.name):
            return found
        raise Unreadable

    def _outward(self) -> Iterator["Scope"]:
        yield self
        if self.outer:
            yield from self.outer._outward()


def table_named(node: exp.Table, catalog: Catalog) -> Table | None:
    return catalog.table(f"{node.db}.{node.name}") or catalog.table(node.name)


def conjuncts(node: exp.Expr | None, connector: type[exp.Connector] = exp.And) -> list[exp.Expr]:
    """The conditions that an AND, or an OR, joins."""
    found, pending = [], [node] if node else []
    while pending:
        current = unwrapped(pending.pop())
        if isinstance(current, connector):
            pending += [current.expression, current.this]
        elif connector is exp.Or or current != exp.true():
            found.append(current)
    return found


def unwrapped(node: exp.Expr) -> exp.Expr:
    """Without its alias, its parentheses and the keyword of its clause."""
    while isinstance(node, exp.Paren | exp.Alias | exp.Where | exp.Having) or (
        isinstance(node, exp.Subquery) and not any(map(node.args.get, ("order", "limit", "offset")))
    ):
        node = node.this
    return node
