"""Changes in words, for the ear."""

from backend.analysis.figures import Figure
from backend.language.pt.units import PERCENT
from backend.query.words.formats import Formats
from backend.query.words.portuguese import article, is_plural

STEADY = 0.005  # a smaller change would be said as 0%


def is_steady(before: float, after: float) -> bool:
    return abs(after - before) <= STEADY * abs(before)


def the_figure(figure: Figure) -> str:
    return f"{article(figure.term.noun)} {figure.name}"


def amount(value: float, figure: Figure, *others: float) -> str:
    """It is never rounded into one of the `others`."""
    unit = figure.term.style.unit
    is_coarse = unit == PERCENT and all(round(value, 1) != round(other, 1) for other in set(others) - {value})
    return Formats(figure.schema).spoken(round(value, 1 if is_coarse else 2), unit, among=others)


def percent(share: float) -> str:
    return f"{round(100 * abs(share)):,}%".replace(",", ".")


def step(before: float, after: float, figure: Figure) -> str:
    """How far it moved: in points for a rate, and as an amount where there is no base for a percentage."""
    if figure.term.style.unit == PERCENT:
        points = round(abs(after - before), 1) or round(abs(after - before), 2)
        return f"{Formats(figure.schema).quantity(points)} {'ponto' if points < 2 else 'pontos'}"
    return percent(after / before - 1) if before > 0 <= after else amount(abs(after - before), figure)


def verb(figure: Figure, one: str, many: str) -> str:
    return many if is_plural(figure.term.noun) else one


def came_to(value: float, figure: Figure, *others: float) -> str:
    return f"{the_figure(figure)} {verb(figure, 'foi', 'foram')} de {amount(value, figure, *others)}"


def moved(before: float, after: float, figure: Figure) -> str:
    if is_steady(before, after):
        return verb(figure, "ficou estável", "ficaram estáveis")
    way = verb(figure, "caiu", "caíram") if after < before else verb(figure, "subiu", "subiram")
    return f"{way} {step(before, after, figure)}"


def more_or_less(size: str, change: float) -> str:
    return f"{size} a {'mais' if change > 0 else 'menos'}"
