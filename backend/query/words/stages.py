"""A second stage in words: what its result's columns are, and what it does to the query under it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.language.pt.units import PERCENT
from backend.query import model as q
from backend.query.parts import fields_of, measures_of
from backend.query.stages import CLASSES
from backend.query.words.formats import Formats, Style, style_of
from backend.query.words.outline import Outline, Term
from backend.query.words.portuguese import listed, phrase, the

if TYPE_CHECKING:
    from backend.query.words.narrator import Narrator

ORDINALS = ("primeiro", "segundo", "terceiro", "quarto", "quinto")


@dataclass(frozen=True, kw_only=True)
class Staged(Outline):
    figure: Term  # that the stage works on


def staged(narrator: "Narrator", plain: Outline) -> tuple[Outline, str]:
    """The result's outline, and the words that follow those of the plain query."""
    query, stage = narrator.query, narrator.query.stage
    figure = narrator.terms(measures_of(query)[0]) if measures_of(query) else plain.order[0].term
    things, count = plain.item, Term(phrase(f"número de {plain.item.plural}"), aggregate=True)
    outputs = plain.outputs
    match stage:
        case q.Versus():
            outputs, words = _versus(narrator, stage, figure), _versus_words(narrator, stage)
        case q.Rank(within, place):
            each = f"em cada {listed(narrator.terms(key).thing.singular for key in within)}" if within else ""
            words = " ".join(filter(None, [f"a partir do {ORDINALS[place - 1]} lugar" * (place > 1), each]))
        case q.Running(is_growth=True):
            outputs = (*outputs, _percent("variação"))
            words = f"com a variação sobre {the(things)} anterior"
        case q.TopShare():
            outputs, words = (_percent("percentual"), figure), "e então a parte que somam no total de todos"
        case q.Running(periods):
            label = f"média móvel de {periods} {things.plural.split()[0]}" if periods else "acumulado"
            outputs, words = (*outputs, _like(figure, label)), f"com {'a' if periods else 'o'} {label}"
        case q.Pareto(percent, counts):
            classes = [] if percent else [Term(phrase("classe", feminine=True), Style("text"))]
            outputs = (count,) if counts else (*outputs, _percent("percentual acumulado"), *classes)
            bounds = listed(f"{name} até {share}%" for name, share in CLASSES)
            largest = f"só {the(things, many=True)} maiores que, somados, chegam a {percent}% do total"
            words = largest if percent else f"em curva ABC: {bounds} do total"
        case q.Averaged(""):
            outputs = (_like(figure, f"média por {things.singular}"), count)
            words = f"e então a média entre {the(things, many=True)}"
        case q.Averaged(side, counts):
            outputs = (count,) if counts else (*outputs, _like(figure, "média"))
            words = f"só {the(things, many=True)} {'acima' if side == '>' else 'abaixo'} da média"
    return replace(Staged(**vars(plain), figure=figure), outputs=outputs, plain=False, cuts=(words,)), words


def side_of(side: q.Filter, schema: Schema) -> str:
    """With its preposition: "em março de 2025", "para Recife"."""
    if isinstance(side, q.InPeriod):
        return str(side.period)
    assert isinstance(side, q.Match) and isinstance(side.column, Column), "Periods and values are compared."
    say, style = Formats(schema).say, style_of(side.column, schema)
    return f"para {listed({fold(said := say(value, style)): said for value in side.values}.values())}"


def _versus(narrator: "Narrator", versus: q.Versus, figure: Term) -> tuple[Term, ...]:
    sides = (
        _like(figure, f"{figure.label} {side_of(side, narrator.context.schema)}")
        for side in (versus.first, versus.second)
    )
    fields = map(narrator.terms, fields_of(narrator.query))
    return (*fields, *sides, _like(figure, "diferença"), _percent("variação"))


def _versus_words(narrator: "Narrator", versus: q.Versus) -> str:
    first, second = (narrator.conditions.attributes(side)[0].text for side in (versus.first, versus.second))
    words, move = (
        f"{first}, contra {second.removeprefix('com ')}",
        "alta" if versus.way == "rise" else "queda",
    )
    if not versus.size:
        return f"{words}, só onde houve {move}" if versus.way else words
    largest = f"a maior {move}" if versus.size == 1 else f"as {versus.size} maiores {move}s"
    return f"{words}, só {largest}{' em porcentagem' * versus.in_percent}"


def _like(figure: Term, label: str) -> Term:
    is_feminine = label.startswith(("média", "diferença"))
    return Term(phrase(label, feminine=is_feminine), Style(unit=figure.style.unit), aggregate=True)


def _percent(label: str) -> Term:
    return Term(phrase(label), Style(unit=PERCENT), aggregate=True)
