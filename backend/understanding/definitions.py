"""Which of the firm's own definitions a question says, for the check and for whoever asks what one means."""

from collections.abc import Iterator, Sequence

from backend.database.catalog import Column, Metric, NamedFilter
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import is_verb
from backend.language.pt.morphology import lemma
from backend.language.pt.periods import Period
from backend.query.check.definitions import AskedMetric, Definitions, excludes
from backend.query.lift import filters_of
from backend.query.model import Defined, Filter, Match
from backend.query.parts import columns_of
from backend.understanding import costs
from backend.understanding.amounts import Amounts, are_plain, is_participle, says_sales
from backend.understanding.evidence import Evidence, Path
from backend.understanding.meanings import (
    ColumnRef,
    Figure,
    FilterRef,
    GrainRef,
    MetricRef,
    TableRef,
    ValueRef,
)

_UNBINDING = ("not", "except", "never", "without", "instead", "including")


def definitions_asked(evidence: Evidence, schema: Schema, amounts: Amounts) -> Definitions:
    """None of them, where a word may turn one round or widen it."""
    path = evidence.best
    if path.has_cue(*_UNBINDING) or not word_classes.MAY_EXCLUDE.isdisjoint(evidence.words):
        return Definitions()
    picked = [Match(value.column, value.values) for _, value in path.of(ValueRef)]
    named = [
        ref.defined for m, ref in path.of(MetricRef) if m.cost < 0 and not _is_a_state(m.start, evidence)
    ]
    metrics = [_asked(defined, path, evidence.words, schema, amounts) for defined in named]
    if not named and (revenue := amounts.revenue) and _implies_revenue(evidence):
        sums = [amount for table in amounts.kin(revenue.table) for amount, _ in amounts.of(table)]
        money = (c for c in columns_of(revenue.formula, *sums) if c != amounts.quantity(c.table))
        if not any(excludes(revenue, match) for match in picked):
            metrics.append(_asked(revenue, path, evidence.words, schema, amounts, frozenset(money)))
    overridden = (match.column for match in picked if any(excludes(each, match) for each in named))
    filters = {} if path.has_cue("or", "comparison") else dict(_filters_said(path, schema))
    return Definitions(tuple(metrics), filters, frozenset(overridden))


def definition_hints(evidence: Evidence, schema: Schema, amounts: Amounts) -> Iterator[str]:
    """For a model, of what the evidence's own hints leave out."""
    for named, _ in _filters_said(evidence.best, schema):
        yield f"the filter {named.name} applies"
    for asked in definitions_asked(evidence, schema, amounts).metrics:
        if asked.amounts:
            yield f"the value of the sales is the metric {asked.defined.metric.name}"


def _filters_said(path: Path, schema: Schema) -> Iterator[tuple[NamedFilter, Filter]]:
    said = [ref.condition for mention, ref in path.of(FilterRef) if mention.cost < 0]
    return ((named, condition) for named, condition in filters_of(schema).items() if condition in said)


def metric_date(metric: Metric, schema: Schema) -> Column | None:
    table = schema.catalog.table(metric.date[0]) if metric.date else None
    return table.column(metric.date[1]) if table and metric.date else None


def _asked(
    defined: Defined,
    path: Path,
    words: Sequence[str],
    schema: Schema,
    amounts: Amounts,
    sums: frozenset[Column] = frozenset(),
) -> AskedMetric:
    nouns = (words[m.start] for m, ref in path.of(TableRef) if ref.table == defined.table and not ref.verb)
    may_be_whole = any(not says_sales([noun]) for noun in nouns)  # "dos pedidos que têm cadeira"
    names_a_date = any(ref.column.is_date for _, ref in path.of(ColumnRef))
    is_dated = (path.has(Period) or path.has(GrainRef)) and not names_a_date
    lines = frozenset(() if may_be_whole else amounts.lines(defined.table))
    return AskedMetric(defined, sums, lines, metric_date(defined.metric, schema) if is_dated else None)


def _is_a_state(start: int, evidence: Evidence) -> bool:
    """The "pedidos faturados" are no figure. A plural noun may be rows to count, or to list."""
    word, path = evidence.words[start], evidence.best
    rivals = (edge for edge in evidence.edges if edge.start == start and edge.cost < costs.SURE)
    is_a_table = any(isinstance(meaning, TableRef) for edge in rivals for meaning in edge.meanings)
    if is_verb(word):
        return is_participle(word) or not path.has_cue("how_much", "sum")
    return is_a_table and lemma(word) != word and not path.has_cue("how_much", "sum")


def _implies_revenue(evidence: Evidence) -> bool:
    """It speaks of selling, and of no quantity but the plain amount."""
    path = evidence.best
    spans = [m for m, ref in path.of(ColumnRef) if ref.column.is_number]
    spans += (m for m, figure in path.of(Figure) if figure.function != "sum" or figure.spending)
    in_values = {position for m, _ in path.of(ValueRef) for position in m.positions}
    words = [word for position, word in enumerate(evidence.words) if position not in in_values]
    is_plain = all(are_plain(evidence.words[span.start : span.end]) for span in spans)
    return says_sales(words) and is_plain and not path.has_cue("average")
