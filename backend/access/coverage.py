"""Gives every table a condition, so that one which the policy forgot shows nobody else's rows."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from backend.access.conditions import bind, claims_in, parse_condition
from backend.access.policy import Policy
from backend.core.errors import BadConfiguration
from backend.database.catalog import Catalog, Column, Table
from backend.database.guard.restrictions import scope_conditions
from backend.database.names import identifier

logger = logging.getLogger(__name__)

MAX_DERIVED_CHARS = 4000  # Conditions nest, so in a dense schema they would double at each step.


@dataclass(frozen=True)
class _Link:
    """A key between two tables, read from either end."""

    columns: tuple[Column, ...]
    others: tuple[Column, ...]

    @property
    def table(self) -> str:
        return self.columns[0].table

    @property
    def other(self) -> str:
        return self.others[0].table


def conditions_by_table(policy: Policy, catalog: Catalog) -> dict[str, exp.Expr]:
    """Raises BadConfiguration if the policy does not fit the database."""
    return _Coverage(policy, catalog).complete()


class _Coverage:
    def __init__(self, policy: Policy, catalog: Catalog) -> None:
        self._catalog = catalog
        names = [_table_named(name, catalog).name for name in (*policy.filters, *policy.shared)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise BadConfiguration(f"The row filters name the table {repeated[0]} twice.")
        self._named = frozenset(names)
        self._conditions = {
            catalog[name].name: self._parsed(name, sql) for name, sql in policy.filters.items()
        }

    def complete(self) -> dict[str, exp.Expr]:
        upwards = list(self._links_to_parents())
        downwards = [_Link(link.others, link.columns) for link in upwards]
        # A filter with no claim says nothing about whose rows they are.
        personal = {name for name, condition in self._conditions.items() if claims_in(condition)}
        owned = self._spread(personal, upwards, self._points_only_to_visible_rows)
        self._require_claims_on(link.table for link in upwards if link.other in owned)
        related = self._spread(owned, downwards, self._is_pointed_to_by_a_visible_row)
        closed = self._close_the_rest()
        logger.info(
            "Row filters follow keys to: %s. Closed: %s.", _listed(related - personal), _listed(closed)
        )
        return self._conditions

    def _require_claims_on(self, owned: Iterable[str]) -> None:
        """A filter replaces the derived one, so `status <> 'draft'` alone would show everybody's rows."""
        for table in owned:
            condition = self._conditions.get(table)
            if condition and condition != exp.false() and not claims_in(condition):
                raise BadConfiguration(
                    f"The row filter of {table} has no claim, though its rows belong to a filtered table. "
                    "Add the claim to it."
                )

    def _parsed(self, table: str, template: str) -> exp.Expr:
        dialect = self._catalog.dialect
        try:
            condition = parse_condition(template, dialect)
        except ValueError as error:
            raise BadConfiguration(f"The row filter of {table} is wrong: {error}.") from error
        # The guard's own check, made before any user meets it.
        scope_conditions(
            {table: bind(condition, dict.fromkeys(claims_in(condition), 0), dialect)}, self._catalog
        )
        return condition

    def _links_to_parents(self) -> Iterator[_Link]:
        """A key that was only inferred is too weak to decide who sees a row."""
        for relation in self._catalog.relations:
            ends = (self._catalog[relation.child], self._catalog[relation.parent])
            if relation.origin != "inferred" and ends[0] is not ends[1]:
                link = _Link(*zip(*relation.pairs, strict=True))
                if all(not table.is_view or table.name in self._named for table in ends):
                    yield link

    def _spread(
        self, sources: set[str], links: Sequence[_Link], rule: Callable[[Sequence[_Link]], exp.Expr]
    ) -> set[str]:
        """Derives a condition for each open table that the links reach. Returns those and the sources."""
        waiting = self._reached(sources, links)
        reached, covered = set(waiting), set(sources)
        # Tables in a circle of keys never become ready, and stay closed with all that hangs on them.
        while ready := [name for name, own in waiting.items() if all(k.other in covered for k in own)]:
            for name in ready:
                condition = rule(waiting.pop(name))
                if len(condition.sql()) <= MAX_DERIVED_CHARS:
                    self._conditions[name] = condition
                    covered.add(name)
        self._conditions |= {name: exp.false() for name in reached - covered}
        return covered

    def _reached(self, sources: set[str], links: Sequence[_Link]) -> dict[str, list[_Link]]:
        """Each open table that leads to a source, with its links that do."""
        settled = self._named | self._conditions.keys()
        found: dict[str, list[_Link]] = defaultdict(list)
        frontier = sources
        while step := [link for link in links if link.other in frontier and link.table not in settled]:
            frontier = {link.table for link in step} - found.keys()
            for link in step:
                found[link.table].append(link)
        return found

    def _points_only_to_visible_rows(self, links: Sequence[_Link]) -> exp.Expr:
        if len(links) == 1:
            return self._meets(links[0])
        unset = [self._key(link.columns[:1]).is_(exp.null()) for link in links]
        each = (exp.or_(is_unset, self._meets(link)) for is_unset, link in zip(unset, links, strict=True))
        return exp.and_(*each, exp.not_(exp.and_(*unset)))

    def _is_pointed_to_by_a_visible_row(self, links: Sequence[_Link]) -> exp.Expr:
        return exp.or_(*map(self._meets, links))

    def _meets(self, link: _Link) -> exp.Expr:
        other = self._catalog[link.other]
        schema = self._name(other.schema) if other.schema else None
        visible = (
            exp.select(*(exp.column(self._name(column.name)) for column in link.others))
            .from_(exp.Table(this=self._name(other.bare_name), db=schema))
            .where(self._conditions[other.name].copy())
        )
        return exp.In(this=self._key(link.columns), query=visible.subquery())

    def _key(self, columns: Sequence[Column]) -> exp.Expr:
        parts = [exp.column(self._name(column.name)) for column in columns]
        return parts[0] if len(parts) == 1 else exp.Tuple(expressions=parts)

    def _name(self, name: str) -> exp.Identifier:
        return identifier(name, self._catalog.dialect)

    def _close_the_rest(self) -> list[str]:
        """A view needs no condition: it leaves the catalog if any table behind it has one."""
        settled = self._named | self._conditions.keys()
        # Nor does an heir of a filtered table: its rows are read through that one, under its filter.
        settled |= {heir for name in self._conditions for heir in self._catalog[name].family}
        rest = [
            t.name for t in self._catalog.tables if t.name not in settled and not self._is_seen_through(t)
        ]
        self._conditions |= {name: exp.false() for name in rest}
        return [name for name, condition in self._conditions.items() if condition == exp.false()]

    def _is_seen_through(self, table: Table) -> bool:
        return table.is_view and bool(table.reads) and all(map(self._catalog.table, table.reads))


def _table_named(name: str, catalog: Catalog) -> Table:
    if table := catalog.table(name):
        return table
    raise BadConfiguration(f"The row filters name the table {name}, which is missing or hidden.")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(names)) or "none"
