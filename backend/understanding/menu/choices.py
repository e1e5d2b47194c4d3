"""What a model may write at one place in its query, and what each text stands for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from sqlglot import exp

from backend.database.schema import Schema
from backend.understanding.plan import Condition, Count, Field, Having, Measure
from backend.understanding.sql.compiler import compile_part
from backend.understanding.sql.expressions import Expressions

Part = Field | Measure | Condition | Having
P = TypeVar("P", bound=Part)
T = TypeVar("T")

# One text may stand for several things: `nome` is a column of many tables, and `COUNT(*)` counts any.
Choices = dict[str, list[T]]


def spelled_out(parts: Iterable[P], schema: Schema) -> Choices[P]:
    """Each in all its usual spellings, since a model that is forced out of its habit loses its way."""
    choices: Choices[P] = defaultdict(list)
    for part in dict.fromkeys(parts):
        for text in dict.fromkeys(_spellings(part, schema)):
            choices[text].append(part)
    return dict(choices)


def _spellings(part: Part, schema: Schema) -> Iterator[str]:
    tree, measure = compile_part(part, schema), part.measure if isinstance(part, Having) else part
    trees = [tree]
    if isinstance(measure, Count) and not measure.distinct:
        always_there = (c for c in schema.catalog[measure.table].columns if not c.profile.has_nulls)
        trees += (_counting(Expressions(schema).field(column), tree) for column in always_there)
    for found in trees:
        yield found.sql(schema.catalog.dialect)
        for column in found.find_all(exp.Column):
            column.set("table", None)
        yield found.sql(schema.catalog.dialect)


def _counting(column: exp.Expr, tree: exp.Expr) -> exp.Expr:
    return tree.transform(lambda node: column if isinstance(node, exp.Star) else node)
