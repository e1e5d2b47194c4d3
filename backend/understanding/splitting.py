"""A metric of whole orders, asked for by product: the items' amount serves only if the data says so."""

from dataclasses import replace
from decimal import Decimal

from backend.database.schema import Schema
from backend.query import model as q
from backend.query.check.asked import Finds
from backend.query.joins import joined
from backend.query.lift import metrics_of
from backend.query.parts import conditions_of, find, rewritten, tables_in
from backend.understanding.amounts import Amounts
from backend.understanding.conversation.clarifying import question_back
from backend.understanding.evidence import Path
from backend.understanding.meanings import MetricRef
from backend.understanding.reading import Declined, Proposal
from backend.understanding.reasons import Reason

ROUNDING = Decimal("0.05")  # by which an order's total may differ from that of its items


def unproved_split(proposal: Proposal, schema: Schema, finds: Finds | None) -> Declined | None:
    """Offers the items' amount under its own name, unless it makes the total of every order asked about."""
    query, own = proposal.query, metrics_of(schema)
    split = next((d for d in find(q.Defined, query) if d.table != own[d.metric].table), None)
    if split is None:
        return None
    rows = query.source if isinstance(query.source, q.Query) else query
    if finds and finds(_differences(rows, split, own[split.metric], schema)) is False:
        return None

    def unnamed(part: q.Part) -> q.Part:
        if isinstance(part, q.Query) and part.root == split.table:
            return replace(part, filters=conditions_of(rows))
        return split.formula if part == split else part

    (choice,) = question_back([replace(proposal, query=rewritten(query, unnamed))], schema).choices
    message = f"{_cannot_be_split(own[split.metric], schema)} Posso responder isto: {choice.question}"
    return Declined(Reason.NO_JOIN, message, (choice,))


def impossible_split(path: Path, schema: Schema, amounts: Amounts) -> Declined | None:
    """Says why, for a question that the planner has turned down."""
    for _, ref in path.of(MetricRef):
        beyond = [table for table in path.tables if not schema.keys.reaches(ref.defined.table, table)]
        if any(schema.keys.reaches(line, t) for line in amounts.lines(ref.defined.table) for t in beyond):
            return Declined(Reason.NO_JOIN, _cannot_be_split(ref.defined, schema))
    return None


def _cannot_be_split(defined: q.Defined, schema: Schema) -> str:
    name, header = defined.metric.name.replace("_", " "), schema.noun(defined.table)
    whole = f"{header.singular} inteir{header.article}"
    return f"O glossário calcula “{name}” por {whole}, e não consigo repartir esse valor entre os itens."


def _differences(query: q.Query, split: q.Defined, whole: q.Defined, schema: Schema) -> q.Query:
    """The orders whose items add up to something else."""
    assert isinstance(whole.formula, q.Agg), "Only a plain sum is split."
    keys = schema.keys
    filters = [f for f in conditions_of(query) if all(keys.reaches(whole.table, t) for t in tables_in(f))]
    gap = q.Arith("-", split.formula, q.Agg("max", whole.formula.operand))
    differs = q.AnyOf((q.Compare(gap, ">", q.Lit(ROUNDING)), q.Compare(gap, "<", q.Lit(-ROUNDING))))
    key = schema.row_key(whole.table)
    probe = q.Query(split.table, key, tuple(filters), groups=key, having=(differs,), limit=1)
    return joined(probe, schema, [join.key for join in query.joins if join.key])
