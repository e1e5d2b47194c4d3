"""The key graph. Routes only climb from child to parent, so following one never multiplies rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from backend.database.catalog import Catalog, Column, Relation

Route = tuple[Relation, ...]
MAX_HOPS = 4


class KeyGraph:
    def __init__(self, catalog: Catalog) -> None:
        self._places = {table.name: place for place, table in enumerate(catalog.tables)}
        self._up: dict[str, list[Relation]] = defaultdict(list)
        self._down: dict[str, list[Relation]] = defaultdict(list)
        self._own: dict[str, list[Relation]] = defaultdict(list)
        for relation in catalog.relations:
            self._own[relation.child].append(relation)
            if relation.child != relation.parent:
                self._up[relation.child].append(relation)
                self._down[relation.parent].append(relation)
        self._catalog = catalog
        self._routes = cache(self._shortest_routes)
        self.leading_to = cache(self._descendants)

    def from_table(self, table: str) -> list[Relation]:
        """Its keys, those that point back to it included."""
        return self._own.get(table, [])

    def parents(self, table: str) -> list[Relation]:
        return self._up.get(table, [])

    def children(self, table: str) -> list[Relation]:
        return self._down.get(table, [])

    def by_connections(self, tables: Iterable[str]) -> list[str]:
        return sorted(tables, key=lambda table: -len(self.parents(table)) - len(self.children(table)))

    def ancestors(self, table: str) -> list[str]:
        """The table itself, then those it leads to, the nearest first."""
        return list(self._routes(table))

    def reaches(self, child: str, parent: str) -> bool:
        return parent in self._routes(child)

    def hops(self, child: str, parent: str) -> int:
        return len(self._routes(child)[parent][0])

    def routes(self, child: str, parent: str) -> list[Route]:
        return self._routes(child).get(parent, [])

    def route(self, child: str, parent: str, via: Collection[Relation] = ()) -> Route | None:
        """None when there is none, or two that `via` does not decide between."""
        routes = self.routes(child, parent)
        most = max((sum(step in via for step in route) for route in routes), default=0)
        routes = [route for route in routes if sum(step in via for step in route) == most]
        return routes[0] if len(routes) == 1 else None

    def meeting(self, tables: Iterable[str]) -> str | None:
        """The nearest table that leads to all of these. None when there is none, or an unrelated rival."""
        wanted = set(tables)
        if not wanted <= self._places.keys():
            return None
        if own := [table for table in wanted if wanted <= self._routes(table).keys()]:
            leading = own  # which outrank any other
        else:
            leading = list(set.intersection(*map(self.leading_to, wanted)) if wanted else self._places)
        leading.sort(key=self._places.__getitem__)
        distances = {table: sum(self.hops(table, other) for other in wanted) for table in leading}
        if not distances:
            return None
        if not own and len(ties := [table for table in distances if self._only_ties(table, wanted)]) == 1:
            return ties[0]
        nearest = min(distances, key=lambda table: (table not in wanted, distances[table]))
        rivals = (table for table, distance in distances.items() if distance <= distances[nearest] + 1)
        return nearest if nearest in wanted or all(self.reaches(t, nearest) for t in rivals) else None

    def _only_ties(self, table: str, ends: set[str]) -> bool:
        """It is there for nothing but to say which of these go together."""
        keys = self.parents(table)
        others = set(self._catalog[table].columns) - {child for key in keys for child, _ in key.pairs}
        return {key.parent for key in keys} == ends and all(column.primary_key for column in others)

    def _descendants(self, start: str) -> set[str]:
        found = frontier = {start}
        for _ in range(MAX_HOPS):
            frontier = {step.child for table in frontier for step in self.children(table)} - found
            found = found | frontier
        return found

    def _shortest_routes(self, start: str) -> dict[str, list[Route]]:
        found: dict[str, list[Route]] = {start: [()]}
        frontier = dict(found)
        for _ in range(MAX_HOPS):
            reached: dict[str, list[Route]] = defaultdict(list)
            for table, routes in frontier.items():
                for step in self.parents(table):
                    if step.parent not in found:
                        reached[step.parent] += [(*route, step) for route in routes]
            found |= reached
            frontier = reached
        return found


def key_of(relation: Relation) -> Column:
    """The child's column that points to the parent; of a composite key, the first."""
    return relation.pairs[0][0]
