"""What a figure can be broken down by: the things that its rows point to, and their kinds and places."""

from collections.abc import Iterator
from dataclasses import dataclass

from backend.analysis.figures import Figure
from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS
from backend.query import model as q
from backend.query.joins import keys_of
from backend.query.parts import conditions_of
from backend.understanding.planner.groups import identity

MOST_DIMENSIONS = 12  # each costs a query
_MOST_KINDS = 60  # of a column that nothing but its few values marks as a category
_LONGEST_LABEL = 60
_TELLING = KINDS["place"] | {"tipo", "categoria", "canal", "marca", "forma", "segmento", "departamento"}


@dataclass(frozen=True)
class Dimension:
    columns: tuple[Column, ...]  # a name first, then what tells namesakes apart
    branch: str  # the first table on the way to it; its values share their rows with others of that branch


def dimensions_of(figure: Figure) -> list[Dimension]:
    """The likeliest to matter first. Joins only climb, so an order's amount is never split by product."""
    ranked = sorted(_candidates(figure), key=lambda pair: pair[0])
    fixed = {
        test.column for test in conditions_of(figure.total()) if isinstance(test, q.Match) and test.is_single
    }
    schema = figure.schema
    single = {c.table for c in fixed if isinstance(c, Column) and schema.names_rows(c)}
    free = (
        each for _, each in ranked if each.columns[0] not in fixed and each.columns[0].table not in single
    )
    return list(free)[:MOST_DIMENSIONS]


def _candidates(figure: Figure) -> Iterator[tuple[tuple[int, int], Dimension]]:
    schema, root = figure.schema, figure.rows.root
    for table in schema.keys.ancestors(root):
        route = schema.keys.route(root, table, keys_of(figure.total()))
        if route is None:
            continue
        branch, hops = route[0].parent if route else root, len(route)
        naming = _naming(table, schema) if route else ()
        if naming:
            yield (0, hops), Dimension(naming, branch)
        for column in schema.catalog[table].columns:
            if column not in naming and _is_a_category(column, schema):
                is_telling = column.synonyms or schema.concepts(column) & _TELLING or not route
                yield (1 if is_telling else 2, hops), Dimension((column,), branch)


def _naming(table: str, schema: Schema) -> tuple[Column, ...]:
    """None for rows that go by a number. Under a coded column, only the glossary shows a name."""
    if schema.is_named(table):
        return tuple(identity(table, schema))
    names = [column for column in schema.catalog[table].columns if "nome" in column.synonyms]
    return (names[0], *schema.row_key(table)) if names else ()


def _is_a_category(column: Column, schema: Schema) -> bool:
    """A status is left out: recent rows are open and old ones closed, which would look like a change."""
    profile, about = column.profile, schema.concepts(column)
    is_ruled_out = schema.is_status(column) or schema.grain(column) or schema.is_key(column) or profile.unique
    is_worded = column.kind in (Kind.TEXT, Kind.BOOLEAN) or column.meanings
    if is_ruled_out or not is_worded or about & (KINDS["contact"] | {"observacao", "sobrenome", "cep"}):
        return False
    if len(profile.values) < 2 or any(len(str(value)) > _LONGEST_LABEL for value in profile.values[:10]):
        return False
    names_things = about & (_TELLING | KINDS["people"] | {"produto"}) and not schema.is_identifier(column)
    return bool(names_things) or (profile.complete and len(profile.values) <= _MOST_KINDS)
