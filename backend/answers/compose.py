"""Turns a query that ran, and its rows, into the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from backend.answers import english, wording
from backend.answers.charts import Chart, chart_for
from backend.answers.english_filters import filters_applied
from backend.answers.probes import Probes
from backend.answers.result import Result, outline_for
from backend.database.outcomes import NoRows, Rows
from backend.database.schema import Schema
from backend.query.model import Expr, Query
from backend.query.words.formats import Formats
from backend.query.words.narrator import narrated
from backend.query.words.outline import Outline
from backend.understanding.reading import Reading

LONGEST_SPOKEN_METHOD = 400


@dataclass(frozen=True)
class Answer:
    content: str  # ends with the caveats
    interpretation: str
    warnings: tuple[str, ...]
    caveats: tuple[str, ...]  # to follow any wording: the warnings and, in English, the filters
    chart: Chart | None
    history_message: str
    # How the stored codes were said, so that a model's wording may say them so too.
    meanings: Mapping[str, str] = field(default_factory=dict, repr=False)


def compose(
    reading: Reading, probes: Probes, outcome: Rows | NoRows, schema: Schema, doubts: Sequence[str] = ()
) -> Answer:
    """The `probes` hold the query, and count what a list leaves out or look for ties."""
    outline = outline_for(probes.query, outcome.columns, schema)
    interpretation, warnings = narrated(probes.query, schema).interpretation, list(doubts)
    language = english if reading.english else wording
    method, formats = _method(interpretation), Formats(schema, reading.english)
    filters = filters_applied(probes.query, formats) if reading.english else ""
    if isinstance(outcome, NoRows):
        text = english.NOTHING if reading.english else _nothing(outline, method, probes)
        return _answer(text, filters, interpretation, warnings)

    result = Result(outline, outcome, formats, total=len(outcome.rows))
    is_cut = outline.limit == len(outcome.rows) and not outline.is_summary
    if outcome.truncated or (is_cut and not outline.is_ranking):
        result = replace(result, total=None if outline.cuts else probes.total())
        warnings += [] if result.is_whole else [language.left_out(result)]
    elif is_cut and not outline.cuts:
        warnings += language.cutoff_warnings(result, probes.cutoff(outcome, _criteria(probes.query, outline)))
    chart = chart_for(result, reading.chart)
    if reading.chart and not chart:
        warnings.append(language.NO_CHART)

    text = english.reply(result) if reading.english else wording.reply(result, method)
    answer = _answer(text, filters, interpretation, warnings)
    shown = f" {chart.described(english=reading.english)}" if chart else ""
    return replace(answer, chart=chart, history_message=answer.content + shown, meanings=result.meanings())


def _nothing(outline: Outline, method: str, probes: Probes) -> str:
    """A lone row of NULLs also comes as no rows, and "there is no such client" would be untrue of it."""
    may_be_blank = outline.plain and not outline.is_summary
    return wording.nothing(outline, method, probes.total() if may_be_blank else None)


def _criteria(query: Query, outline: Outline) -> list[Expr]:
    """A name or a key after the first criterion only makes the order repeatable: it settles no tie."""
    settles = [not n or s.term.is_measure or s.term.style.is_time for n, s in enumerate(outline.order)]
    return [order.key for order in query.order if not order.settles][: [*settles, False].index(False)]


def _method(interpretation: str) -> str:
    if len(interpretation) > LONGEST_SPOKEN_METHOD:
        return "O cálculo tem várias partes: confira os filtros na interpretação."
    return f"O que calculei: {interpretation[0].lower()}{interpretation[1:]}"


def _answer(text: str, filters: str, interpretation: str, warnings: list[str]) -> Answer:
    caveats = tuple(filter(None, (filters, *warnings)))
    content = " ".join([text, *caveats])
    return Answer(content, interpretation, tuple(warnings), caveats, None, content)
