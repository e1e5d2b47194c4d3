"""Turns a query that ran, and its rows, into the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from sqlglot import exp

from backend.answers import english, wording
from backend.answers.charts import Chart, chart_for
from backend.answers.formats import Formats, Style
from backend.answers.interpretation import interpret
from backend.answers.narrator import Narrator
from backend.answers.outline import Outline
from backend.answers.probes import Probes, Run
from backend.answers.result import Result
from backend.answers.terms import named
from backend.answers.trees import bare, sort_keys
from backend.database.guard import GuardedQuery
from backend.database.outcomes import NoRows, Rows
from backend.database.schema import Schema
from backend.understanding.reading import Planned, Reading
from backend.understanding.sql.facts import compares_date_text_with_number

__all__ = ["Answer", "Chart", "compose"]

LONGEST_SPOKEN_METHOD = 400
TOO_INTRICATE = "Um cálculo com etapas e condições demais para descrever."

Narration = tuple[Outline, str, list[exp.Expr]]
# The guard gives the same object for a query that it has seen lately.
_narrations: WeakKeyDictionary[GuardedQuery, tuple[Schema, Narration]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Answer:
    content: str  # ends with the warnings
    interpretation: str
    warnings: tuple[str, ...]
    chart: Chart | None
    history_message: str
    # How the stored codes were said, so that a model's wording may say them so too.
    meanings: Mapping[str, str] = field(default_factory=dict, repr=False)


def compose(
    reading: Reading, query: GuardedQuery, outcome: Rows | NoRows, schema: Schema, run: Run
) -> Answer:
    """`run` guards and runs one more query, to count what a list leaves out or to look for ties."""
    outline, interpretation, criteria = _read_once(query, outcome, schema)
    probes = Probes(query, schema.catalog.dialect, run)
    warnings = list(reading.verdict.warnings if isinstance(reading.verdict, Planned) else ())
    if warnings and outline.is_ranking:
        outline = replace(outline, caveats=())  # the planner has said whom its ranking leaves out
    language = english if reading.english else wording
    if compares_date_text_with_number(query.tree):
        warnings.append(language.BROKEN_DATE_FILTER)
    method = _method(interpretation)
    if isinstance(outcome, NoRows):
        text = english.NOTHING if reading.english else _nothing(outline, method, probes)
        return _answer(text, interpretation, warnings)

    result = Result(outline, outcome, Formats(schema, reading.english), total=len(outcome.rows))
    is_cut = outline.limit == len(outcome.rows) and not outline.is_summary
    if outcome.truncated or (is_cut and not outline.is_ranking):
        result = replace(result, total=None if outline.cuts else probes.total())
        warnings += [] if result.is_whole else [language.left_out(result)]
    elif is_cut and not outline.cuts:
        warnings += language.cutoff_warnings(result, probes.cutoff(outcome, criteria))
    chart = chart_for(result, reading.chart)
    if reading.chart and not chart:
        warnings.append(language.NO_CHART)

    text = english.reply(result) if reading.english else wording.reply(result, method)
    answer = _answer(text, interpretation, warnings)
    shown = f" {chart.described(english=reading.english)}" if chart else ""
    return replace(answer, chart=chart, history_message=answer.content + shown, meanings=result.meanings())


def _nothing(outline: Outline, method: str, probes: Probes) -> str:
    """A lone row of NULLs also comes as no rows, and "there is no such client" would be untrue of it."""
    may_be_blank = outline.plain and not outline.is_summary
    return wording.nothing(outline, method, probes.total() if may_be_blank else None)


def _read_once(query: GuardedQuery, outcome: Rows | NoRows, schema: Schema) -> Narration:
    known = _narrations.get(query)
    if known is None or known[0] is not schema:
        known = _narrations[query] = schema, _read(query, outcome, schema)
    return known[1]


def _read(query: GuardedQuery, outcome: Rows | NoRows, schema: Schema) -> Narration:
    """The outline, with an output for each column; the interpretation; and the keys that rank the rows."""
    by_name = tuple(named(name, Style("code")) for name in outcome.columns)
    try:
        narrator = Narrator(query.tree, schema)
        outline = narrator.outline(query.tree)
        steps = [narrator.outline(step) for step in narrator.context.steps]
        interpretation = interpret(outline, steps, vague=narrator.terms.any_vague)
    except RecursionError:
        return Outline(by_name, plain=False), TOO_INTRICATE, []
    if len(outline.outputs) != len(outcome.columns):
        outline = replace(outline, outputs=by_name, plain=False)
    if narrator.context.steps:
        outline = replace(outline, plain=False)
    keys = [narrator.terms.expanded(key.this) for key in sort_keys(bare(query.tree))]
    # A name or a key after the first criterion only makes the order repeatable: it settles no tie.
    settles = [
        n == 0 or sort.term.is_measure or sort.term.style.is_time for n, sort in enumerate(outline.order)
    ]
    return outline, interpretation, keys[: [*settles, False].index(False)]


def _method(interpretation: str) -> str:
    if len(interpretation) > LONGEST_SPOKEN_METHOD:
        return "O cálculo tem várias partes: confira os filtros na interpretação."
    return f"O que calculei: {interpretation[0].lower()}{interpretation[1:]}"


def _answer(text: str, interpretation: str, warnings: list[str]) -> Answer:
    content = " ".join([text, *warnings])
    return Answer(content, interpretation, tuple(warnings), None, content)
