"""Answers "como você calcula o faturamento?" from the glossary, with no query run."""

from collections.abc import Callable, Iterable, Sequence

from backend.database.catalog import Metric, NamedFilter
from backend.database.schema import Schema
from backend.language.pt.concepts import concept
from backend.language.pt.tokens import tokenize
from backend.language.pt.vocabulary import GRAMMAR, grammar_phrases, written
from backend.query.joins import NoRoute, joined
from backend.query.lift import filters_of, metrics_of
from backend.query.model import Count, Expr, Filter, Query
from backend.query.parts import measures_of, tables_in
from backend.query.words.narrator import narrated
from backend.query.words.outline import Outline
from backend.query.words.portuguese import sentence, the
from backend.understanding.amounts import Amounts, says_sales
from backend.understanding.definitions import metric_date
from backend.understanding.evidence import Evidence
from backend.understanding.grounding.grammar import FILLERS, GREETINGS
from backend.understanding.meanings import Figure, MetricRef

_HOW, _WHAT = grammar_phrases("how_it_is_computed"), grammar_phrases("what_it_means")
_IDLE = (
    FILLERS.single_words | GREETINGS.single_words | {"e", "ser", "qual", "explica", "explique", "glossario"}
)
_THE_LAST_FIGURE = frozenset(
    token.word for word in written(GRAMMAR["that_figure"]) for token in tokenize(word)
)


class Explanations:
    def __init__(self, schema: Schema, amounts: Amounts) -> None:
        self._schema = schema
        self._amounts = amounts

    def of(
        self, evidence: Evidence, last: Query | None, planned: Callable[[str], Query | None]
    ) -> str | None:
        """None unless the question asks for a definition. `planned` gives the query that some words make."""
        words, catalog = evidence.words, self._schema.catalog
        spans = [
            range(n, end) for ask in (_HOW, _WHAT) for n in range(len(words)) for end, _ in ask.at(words, n)
        ]
        if not spans:
            return None
        subject = _telling(word for n, word in enumerate(words) if not any(n in span for span in spans))
        asks_how = _HOW.occurs_in(words)
        entries: list[Metric | NamedFilter] = [*catalog.metrics, *catalog.filters]
        if entry := _named(entries, subject, is_all_of_it=not asks_how):
            return self._metric(entry) if isinstance(entry, Metric) else self._filter(entry)
        if len(subject) == 1 and (ref := next((ref for _, ref in evidence.best.of(MetricRef)), None)):
            return self._metric(ref.defined.metric)
        if not asks_how:
            return None
        if _THE_LAST_FIGURE.issuperset(subject) and last and measures_of(last):
            return f"Calculei assim. {narrated(last, self._schema).interpretation}"
        if self._amounts.revenue and says_sales(subject) and len(subject) == 1:
            return self._metric(self._amounts.revenue.metric)
        is_a_total = any(isinstance(meaning, Figure) and meaning.function for meaning in evidence.meanings)
        if is_a_total and (query := planned(" ".join(subject))):
            guess = narrated(query, self._schema).interpretation
            return f"O glossário não define isso, então eu calculo assim. {guess}"
        return None

    def _metric(self, metric: Metric) -> str:
        schema, defined = self._schema, metrics_of(self._schema).get(metric)
        outline = defined and self._outline(defined.table, defined.formula, defined.where)
        if not (defined and outline and outline.subject) or outline.outputs[0].vague:
            rows = f", onde {metric.where}" if metric.where else ""
            return _said(metric, f"A fórmula do glossário é {metric.sql}{rows}")
        figure = outline.outputs[0]
        parts = [f"A conta é {figure.definition or the(figure.noun)}, considerando {outline.subject.the()}"]
        stated = (
            t
            for t in (defined.table, *self._amounts.headers(defined.table))
            if schema.catalog[t].default_date
        )
        if date := metric_date(metric, schema) or next((schema.default_dates(t)[0] for t in stated), None):
            parts.append(
                f"Para um período, vale {the(schema.label(date))} {the(schema.noun(date.table), 'de')}"
            )
        return _said(metric, *parts)

    def _filter(self, named: NamedFilter) -> str:
        condition = filters_of(self._schema).get(named)
        table = self._schema.keys.meeting(tables_in(condition)) if condition else None
        outline = self._outline(table, Count(table), [condition]) if table and condition else None
        rows = outline and outline.subject
        return _said(named, f"São {rows.the()}" if rows else f"A regra do glossário é {named.sql}")

    def _outline(self, table: str, figure: Expr, where: Sequence[Filter]) -> Outline | None:
        try:
            query = joined(Query(table, (figure,), tuple(where)), self._schema)
        except NoRoute:
            return None
        return narrated(query, self._schema).outline


def _telling(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in _IDLE]


def _named(
    entries: Sequence[Metric | NamedFilter], subject: Sequence[str], *, is_all_of_it: bool
) -> Metric | NamedFilter | None:
    """The one with the longest name among these words, by the very words before their synonyms."""
    for key in (str, concept):
        said, fitting = set(map(key, subject)), []
        for entry in entries:
            for name in (entry.name.replace("_", " "), *entry.synonyms):
                own = set(map(key, _telling(token.word for token in tokenize(name))))
                if own and (own == said or (own < said and key is concept and not is_all_of_it)):
                    fitting.append((len(own), entry))
        if fitting:
            return max(fitting, key=lambda pair: pair[0])[1]
    return None


def _said(entry: Metric | NamedFilter, *parts: str) -> str:
    name = entry.name.replace("_", " ")
    opening = f"{name}: {entry.description.strip()}" if entry.description else f"O glossário define “{name}”"
    return " ".join(map(sentence, (opening, *parts)))
