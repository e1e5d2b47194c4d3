"""In a large database "status" is in hundreds of tables. Only those near the named ones count."""

from collections.abc import Iterable, Sequence

from backend.database.schema import Schema
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.shelves import shelf
from backend.understanding.meanings import TableRef, tables_of

CROWD = 10  # tables with a sense for one span


class Subject:
    def __init__(self, edges: Iterable[Edge], schema: Schema) -> None:
        sure = (meaning for edge in edges if edge.cost < costs.SURE for meaning in edge.meanings)
        named = {meaning.table for meaning in sure if isinstance(meaning, TableRef) and schema.is_large}
        self._keys = schema.keys
        self._named = set(named)

    def thinned(self, edges: Sequence[Edge]) -> Sequence[Edge]:
        """Takes edges that start together. Of a crowd, it keeps the nearest that are about as good as any."""
        if not self._named or len(edges) <= CROWD:
            return edges
        spans = shelf((edge.end, edge) for edge in edges)
        return [edge for rivals in spans.values() for edge in self._nearest(rivals)]

    def _nearest(self, rivals: list[Edge]) -> list[Edge]:
        if len(set(map(_table, rivals))) <= CROWD:
            return rivals
        keys, limit = self._keys, min(edge.cost for edge in rivals) + costs.FURTHER_TABLE
        above = {table for named in self._named for table in keys.ancestors(named)}
        below = {relation.child for named in self._named for relation in keys.children(named)}
        for circle in (above, above | below):
            near = [edge for edge in rivals if _table(edge) in circle]
            if any(edge.cost <= limit for edge in near):
                return near
        return rivals


def _table(edge: Edge) -> str:
    return tables_of(edge.meanings[-1])[0]
