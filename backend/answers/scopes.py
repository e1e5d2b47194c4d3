"""What a SELECT reads: its sources, how they join, and what one of its rows is."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlglot import exp

from backend.answers.trees import bare, conditions_in, first_select, operands
from backend.database.catalog import Catalog, Column, Table


@dataclass(frozen=True, eq=False)
class Source:
    alias: str
    table: Table | None = None
    query: exp.Expr | None = None  # a CTE or a subquery
    join: exp.Join | None = None

    @property
    def optional(self) -> bool:
        return self.join is not None and bool(self.join.side)

    def field(self, name: str) -> "Field | None":
        if self.table:
            column = self.table.column(name)
            return Field(self, column) if column else None
        select = first_select(self.query) if self.query else None
        outputs = select.expressions if isinstance(select, exp.Select) else ()
        named = next((output for output in outputs if output.alias_or_name.lower() == name.lower()), None)
        return Field(self, expression=named) if named else None


@dataclass(frozen=True)
class Field:
    """A table's column, or what a subquery computed under that name."""

    source: Source
    column: Column | None = None
    expression: exp.Expr | None = None


@dataclass(frozen=True)
class Link:
    """A join along a key: each row of the child meets one row of the parent."""

    child: Field
    parent: Field


class Scope:
    def __init__(self, select: exp.Select, catalog: Catalog, outer: "Scope | None") -> None:
        self.select = select
        self.outer = outer
        self._catalog = catalog
        start = select.args.get("from_")
        self.sources = [*(self._sources(start.this, None) if start else ()), *self._joined(select)]
        self.links: list[Link] = []
        # What selects rows, once the joins along keys are set aside.
        self.filters: list[exp.Expr] = []
        # The ON conditions of outer joins, which keep the rows that fail them.
        self.matching: dict[Source, list[exp.Expr]] = {}
        for source in self.sources:
            self._read_join(source)
        self.filters += self._unlinked(conditions_in(select, "where"))

    def grain(self, ignoring: Collection[Source] = ()) -> Source | None:
        """The source that has one row for each row of the join, if any does."""
        parents = {link.parent.source for link in self.links if link.child.source not in ignoring}
        finest = [source for source in self.sources if source not in parents and source not in ignoring]
        return finest[0] if len(finest) == 1 else None

    def field(self, node: exp.Expr) -> Field | None:
        node = bare(node)
        if not isinstance(node, exp.Column):
            return None
        sources = (s for s in self.sources if not node.table or s.alias.lower() == node.table.lower())
        found = next(filter(None, (source.field(node.name) for source in sources)), None)
        return found or (self.outer.field(node) if self.outer else None)

    def entity(self, column: Column | None) -> Table | None:
        """The table whose rows this column tells apart, as its primary key or as a key that points to it."""
        if column is None:
            return None
        for relation in self._catalog.relations:
            if [child for child, _ in relation.pairs] == [column]:
                return self._catalog.table(relation.parent)
        table = self._catalog[column.table]
        is_target = any([parent for _, parent in r.pairs] == [column] for r in self._catalog.relations)
        return table if is_target or table.primary_key == (column,) else None

    def role_key(self, source: Source) -> Column | None:
        """The key that reached this table, where another could have: the origin, and not the destination."""
        key = next((link.child.column for link in self.links if link.parent.source is source), None)
        return key if key and source.table and self.has_role(key) else None

    def has_role(self, key: Column) -> bool:
        """Whether it points to a table that its own reaches another way too, or is."""
        relations = [relation for relation in self._catalog.relations if relation.child == key.table]
        parents = [key.table, *(relation.parent for relation in relations)]
        return any(r.pairs[0][0] == key and parents.count(r.parent) > 1 for r in relations)

    def _joined(self, node: exp.Expr) -> Iterator[Source]:
        for join in node.args.get("joins") or ():
            yield from self._sources(join.this, join)

    def _sources(self, node: exp.Expr, join: exp.Join | None) -> Iterator[Source]:
        if isinstance(node, exp.Table):
            cte = None if node.db else _cte_named(node)
            table = self._catalog.table(f"{node.db}.{node.name}") or self._catalog.table(node.name)
            yield Source(node.alias_or_name, None if cte else table, cte, join)
        elif isinstance(node.this, exp.Table):
            yield from self._sources(node.this, join)  # joins in parentheses
        else:
            yield Source(node.alias, None, node.this if isinstance(node.this, exp.Query) else None, join)
        yield from self._joined(node)

    def _read_join(self, source: Source) -> None:
        if source.join is None:
            return
        for shared in source.join.args.get("using") or ():
            left, right = self.field(exp.column(shared.name)), source.field(shared.name)
            self.links += filter(None, [self._link(left, right)])
        rest = self._unlinked(operands(source.join.args.get("on")))
        if source.optional:
            self.matching[source] = rest
        else:
            self.filters += rest

    def _unlinked(self, conditions: list[exp.Expr]) -> list[exp.Expr]:
        """Takes the joins along keys out of the conditions, and into `links`."""
        rest = []
        for condition in conditions:
            is_equality = isinstance(condition, exp.EQ)
            link = is_equality and self._link(self.field(condition.this), self.field(condition.expression))
            if link:
                self.links.append(link)
            elif condition != exp.true():
                rest.append(condition)
        return rest

    def _link(self, left: Field | None, right: Field | None) -> Link | None:
        if not (left and right) or left.source is right.source:
            return None
        if left.source not in self.sources or right.source not in self.sources:
            return None
        for child, parent in ((left, right), (right, left)):
            if any((child.column, parent.column) in relation.pairs for relation in self._catalog.relations):
                return Link(child, parent)
        return next((Link(a, b) for a, b in ((left, right), (right, left)) if _is_sole_key(b, a)), None)


def _is_sole_key(field: Field, other: Field) -> bool:
    """A subquery that has one row for each value of a column, joined by a column of the same name."""
    select = field.source.query and bare(field.source.query)
    if not (isinstance(select, exp.Select) and field.expression and other.column):
        return False
    group = select.args.get("group")
    keys = group.expressions if group else select.expressions if select.args.get("distinct") else []
    key = bare(field.expression)
    is_key = len(keys) == 1 and keys[0].name in (key.name, str((field.expression.index or 0) + 1))
    return is_key and (key.name == other.column.name or other.column.primary_key)


def _cte_named(table: exp.Table) -> exp.Expr | None:
    """Inside its own body, a CTE's name is its own only when it recurs."""
    ancestor = table.parent
    while ancestor is not None:
        for cte in ancestor.ctes if isinstance(ancestor, exp.Query) else ():
            inside = any(node is table for node in cte.find_all(exp.Table))
            if cte.alias.lower() == table.name.lower() and (
                not inside or isinstance(cte.this, exp.SetOperation)
            ):
                body: exp.Expr = cte.this
                return body
        ancestor = ancestor.parent
    return None
