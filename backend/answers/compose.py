"""Turns a query that ran, and its rows, into the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from backend.answers import echo, english, running, stages, wording
from backend.answers.charts import Chart, chart_for, comparison_chart
from backend.answers.english_filters import filters_applied
from backend.answers.probes import Probes
from backend.answers.result import Result, fitted
from backend.database.outcomes import NoRows, Rows
from backend.database.schema import Schema
from backend.query.model import Expr, Lit, Query, Versus
from backend.query.parts import find, matches_of
from backend.query.words.formats import Formats
from backend.query.words.narrator import Narration, narrated
from backend.query.words.outline import Outline
from backend.query.words.speech import Speech, spoken
from backend.understanding.reading import Reading

LONGEST_SPOKEN_METHOD = 400
_EXACTLY = frozenset({"exato", "exata", "exatamente", "centavos", "exact", "exactly"})


@dataclass(frozen=True)
class Answer:
    content: str  # ends with the caveats
    interpretation: str
    warnings: tuple[str, ...]
    caveats: tuple[str, ...]  # to follow any wording: warnings, a running period and, in English, the filters
    chart: Chart | None
    history_message: str
    # How the stored codes were said, so that a model's wording may say them so too.
    meanings: Mapping[str, str] = field(default_factory=dict, repr=False)
    may_be_reworded: bool = True


def compose(
    reading: Reading,
    probes: Probes,
    outcome: Rows | NoRows,
    schema: Schema,
    doubts: Sequence[str] = (),
    today: date | None = None,
    *,
    exact: bool = False,
) -> Answer:
    """The `probes` hold the query, and count what a list leaves out or look for ties."""
    query, warnings = probes.query, list(doubts)
    speech = echo.speech_for(reading, query, schema, today)
    interpretation, aloud = narrated(query, schema).interpretation, _aloud(reading, probes, speech, schema)
    outline = fitted(aloud.outline, outcome.columns)
    language = english if reading.english else wording
    method, formats = _method(aloud.interpretation), Formats(schema, reading.english)
    filters = [filters_applied(query, formats)] if reading.english else []
    if isinstance(outcome, NoRows):
        if query.stage:
            text = stages.nothing(aloud.outline, query, formats)
        else:
            text = english.NOTHING if reading.english else _nothing(outline, method, probes)
        return _answer(text, filters, interpretation, warnings)

    present = running.present_in(query, schema, today) if outline.plain and outline.measures else None
    result = Result(
        outline,
        outcome,
        formats,
        total=len(outcome.rows),
        rounds=not (exact or speech.words & _EXACTLY or _is_looked_up(query, schema)),
        bounds=tuple(
            float(n.value) for n in find(Lit, *query.having) if isinstance(n.value, int | float | Decimal)
        ),
        running=present.row_in(outcome) if present else None,
        is_past=running.has_ended(query, schema, today),
        verb=echo.verb_in(reading.evidence),
    )
    is_cut = outline.limit == len(outcome.rows) and not outline.is_summary
    if outcome.truncated or (is_cut and not outline.is_ranking):
        result = replace(result, total=None if outline.cuts else probes.total())
        warnings += [] if result.is_whole else [language.left_out(result)]
    stage = query.stage
    chart = comparison_chart(result, stage) if isinstance(stage, Versus) else chart_for(result, reading.chart)
    if is_cut and outline.is_ranking and not (outline.cuts or outcome.truncated):
        warnings += language.cutoff_warnings(result, probes.cutoff(outcome, _criteria(query, outline)))
    if reading.chart and not chart:
        warnings.append(language.NO_CHART)

    if query.stage:
        text = stages.reply(result, query)
    else:
        text = english.reply(result) if reading.english else wording.reply(result, method)
    answer = _answer(text, [*filters, *running.remarks(result, query, today)], interpretation, warnings)
    shown = f" {chart.described(english=reading.english)}" if chart else ""
    return replace(
        answer,
        chart=chart,
        history_message=answer.content + shown,
        meanings=result.meanings(),
        # Only Prosa's own wording is sure not to pass off the row cap as the total, or a part as the worst.
        may_be_reworded=not (outcome.truncated or result.running),
    )


def _aloud(reading: Reading, probes: Probes, speech: Speech, schema: Schema) -> Narration:
    written = narrated(probes.query, schema)
    if reading.english or not written.outline.outputs:
        return written
    return spoken(echo.by_names(probes, speech, schema), schema, speech)


def _is_looked_up(query: Query, schema: Schema) -> bool:
    """The sum of one invoice's items is a fact about it, and is wanted to the cent."""
    for column in (match.column for match in matches_of(query) if match.is_single):
        keys = [key for key in schema.keys.from_table(column.table) if key.pairs[0][0] == column]
        table = keys[0].parent if keys else column.table
        is_one_row = keys or column.profile.unique or schema.row_key(table) == (column,)
        is_its_own_figure = table == query.root
        if is_one_row and (is_its_own_figure or (schema.default_dates(table) and not schema.is_named(table))):
            return True
    return False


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


def _answer(text: str, remarks: list[str], interpretation: str, warnings: list[str]) -> Answer:
    caveats = tuple(filter(None, (*remarks, *warnings)))
    content = " ".join([text, *caveats])
    return Answer(content, interpretation, tuple(warnings), caveats, None, content)
