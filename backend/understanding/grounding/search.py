"""The cheapest ways to read a whole question, out of the senses of its spans."""

from collections.abc import Sequence

from backend.query.parts import table_of
from backend.understanding import costs
from backend.understanding.evidence import Edge, Mention, Path
from backend.understanding.meanings import ColumnRef, Figure, Meaning, TableRef, ValueRef, tables_of

_BEAM_WIDTH = 60


def cheapest_paths(edges: Sequence[Edge], length: int) -> tuple[Path, ...]:
    """A beam search, left to right."""
    beams: list[list[Path]] = [[Path()]]
    for end in range(1, length + 1):
        steps = [
            (path.cost + _cost_after(path, edge), path, edge)
            for edge in edges
            if edge.end == end
            for path in beams[edge.start]
        ]
        steps.sort(key=lambda step: step[0])
        kept: dict[object, Path] = {}
        for cost, path, edge in steps:
            if len(kept) == _BEAM_WIDTH or cost > steps[0][0] + costs.BEAM_MARGIN:
                break
            added = (Mention(edge.start, edge.end, sense, edge.cost) for sense in edge.meanings)
            mentions = (*path.mentions, *added)
            tables = path.tables.union(*map(tables_of, edge.meanings))
            kept.setdefault(tuple(id(mention.meaning) for mention in mentions), Path(cost, mentions, tables))
        beams.append(list(kept.values()))
    return tuple(beams[-1])


def _cost_after(path: Path, edge: Edge) -> float:
    """Readings that keep to few tables, and whose neighbours agree, are the likelier ones."""
    if not edge.meanings or not (tables := tables_of(edge.meanings[-1])):
        return edge.cost
    cost = edge.cost if tables[0] in path.tables else edge.cost + costs.FURTHER_TABLE
    return cost + _agreement(path.mentions[-1].meaning, edge.meanings[-1]) if path.mentions else cost


def _agreement(first: Meaning, second: Meaning) -> float:
    match first, second:
        case ColumnRef(column), ValueRef(holder) if column == holder:
            return costs.VALUE_AFTER_ITS_COLUMN
        case ColumnRef(operand) | Figure(operand), TableRef(table):
            return costs.NEIGHBOURS_AGREE if table_of(operand) == table else costs.NEIGHBOURS_DISAGREE
        case TableRef(table), ValueRef(column) if column.table == table:
            return costs.NEIGHBOURS_AGREE
    return 0
