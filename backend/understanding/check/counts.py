"""Whether a query counts the things that "quantos" asks about."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.schema import Schema
from backend.language.pt.units import MONEY
from backend.understanding.check.joins import repeated_by
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import Evidence, TableRef
from backend.understanding.sql.facts import source_column, sources


def miscounts(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    nouns = (
        ref.table for m, ref in evidence.best.of(TableRef) if evidence.words[: m.start][-1:] == ["quantos"]
    )
    table = next(nouns, None)
    if table is None or not isinstance(tree, exp.Select) or len(tree.selects) != 1 or tree.args.get("group"):
        return
    figure = tree.selects[0].unalias()
    doubt = f"Posso não ter contado {schema.noun(table).plural}."
    summed = source_column(figure.this, schema.catalog) if isinstance(figure, exp.Sum) else None
    if summed and schema.unit(summed) == MONEY:
        yield Violation(f"The question counts rows of {table}: use COUNT.", doubt)
    if isinstance(figure, exp.Count) and not figure.find(exp.Distinct):
        aliases = (alias for alias, source in sources(tree, schema.catalog).items() if source.name == table)
        if any(repeated_by(alias, tree, schema) for alias in aliases):
            yield Violation(f"The join repeats rows of {table}: count them with DISTINCT.", doubt)
