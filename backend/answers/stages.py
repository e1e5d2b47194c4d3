"""The reply in Portuguese to a query with a second stage."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from backend.answers.result import MOST_SPOKEN, Result, Row
from backend.database.outcomes import Rows
from backend.language.pt.units import PERCENT
from backend.query import model as q
from backend.query.parts import fields_of, measures_of
from backend.query.words.formats import Formats
from backend.query.words.interpretation import the_top
from backend.query.words.outline import Outline, all_of
from backend.query.words.portuguese import agreeing, article, listed, sentence, the
from backend.query.words.stages import ORDINALS, Staged, side_of


def reply(result: Result, query: q.Query) -> str:
    match stage := query.stage:
        case q.Versus():
            words = _Comparison(result, query, stage).words()
        case q.Rank():
            words = _ranked(result, query, stage)
        case q.Running(is_growth=True):
            words = _growth(result, query)
        case q.TopShare():
            words = _top_share(result, query)
        case q.Running():
            words = _running(result, query)
        case q.Pareto():
            words = _pareto(result, query, stage)
        case q.Averaged():
            words = _averaged(result, query, stage)
    return " ".join(map(sentence, (words, *result.outline.caveats)))


class _Comparison:
    def __init__(self, result: Result, query: q.Query, versus: q.Versus) -> None:
        self._result, self._versus = result, versus
        self._fields = len(fields_of(query))
        self._first, self._second, self._difference, self._growth = range(self._fields, self._fields + 4)
        self._sides = [side_of(side, result.formats.schema) for side in (versus.first, versus.second)]

    def words(self) -> str:
        result, way = self._result, self._versus.way
        if not self._fields:
            return self._of_the_whole(result.rows[0])
        things, sides = result.outline.item, ", comparado ao que houve ".join(self._sides)
        if not way:
            return f"{_figure(result)} {sides}: {_some(result, self._beside_its_growth)}"
        move = "alta" if way == "rise" else "queda"
        if len(result.rows) == self._versus.size == 1:
            row = result.rows[0]
            return f"a maior {move} foi a de {self._name(row)}, com {self._change(row)}: {self._levels(row)}"
        some = _some(result, lambda row: f"{self._name(row)} ({self._change(row)})")
        if self._versus.size:
            return f"as maiores {move}s são as de {some}, em {_figure(result)} {sides}"
        who = f"{_how_many(result)} {things.plural}" if result.total != 1 else f"1 {things.singular}"
        return f"houve {move} em {who}: {some}. É {_figure(result, definite=True)} {sides}"

    def _of_the_whole(self, row: Row) -> str:
        if not (row[self._first] and row[self._second]):
            return self._levels(row)
        if row[self._difference] == 0:
            return f"não há diferença: {self._levels(row)}"
        if self._versus.in_percent or self._result.term(self._first).style.unit == PERCENT:
            return f"{self._moved(row, self._growth)}: {self._levels(row)}"
        difference = self._result.cell(_unsigned(row), self._difference)
        return f"{self._levels(row)}: {self._moved(row, self._growth)}, uma diferença de {difference}"

    def _levels(self, row: Row) -> str:
        """A side with no rows is not said to be zero: they may never have been loaded."""
        result, figure = self._result, _figure(self._result, definite=True)
        both = [row[self._first], row[self._second]]
        rivals = [(*row[: self._first], value, value) for value in both]
        said = [
            f"{result.cell(row, column, rivals)} {side}"
            for column, side in zip((self._first, self._second), self._sides, strict=True)
            if row[column]
        ]
        missing = [side for value, side in zip(both, self._sides, strict=True) if not value]
        levels = f"{figure} foi de {', contra '.join(said)}" if said else f"não há como comparar {figure}"
        return f"{levels}; não há registro {' nem '.join(missing)}" if missing else levels

    def _beside_its_growth(self, row: Row) -> str:
        level = self._result.cell(row, self._first) if row[self._first] else "nada"
        growth = self._moved(row, self._growth) if row[self._second] else "sem base de comparação"
        return f"{self._name(row)} ({level}, {growth})"

    def _change(self, row: Row) -> str:
        return self._moved(row, self._growth if self._versus.in_percent else self._difference)

    def _moved(self, row: Row, column: int) -> str:
        """A margin moves by points, and not by a percentage of itself."""
        is_a_rate = self._result.term(self._first).style.unit == PERCENT
        column = self._difference if is_a_rate else column
        return _moved(self._result, row, column, in_percent=column == self._growth)

    def _name(self, row: Row) -> str:
        return _name(self._result, row, range(self._fields))


def _ranked(result: Result, query: q.Query, rank: q.Rank) -> str:
    outline, shown = result.outline, query.shown
    assert outline.subject and query.sort and query.limit
    within = [shown.index(key) for key in rank.within]
    figure = shown.index(query.sort.key) if query.sort.key in shown else None
    others = [n for n in range(len(shown)) if n not in (*within, figure)]
    own = tuple(term for term in outline.groups if term not in map(result.term, within))
    *scopes, top = the_top(replace(outline, groups=own), outline.subject, query.limit, None)
    scope, place = "".join(f", {words}" for words in scopes), ORDINALS[rank.place - 1]
    field = f", entre {outline.item.plural} {all_of(outline.having)}" if outline.having else ""
    criterion = outline.order[0].term.over(outline.subject) + field

    def entry(row: Row) -> str:
        group = f"para {_name(result, row, within)}, " if within else ""
        value = "" if figure is None else result.cell(row, figure)
        name = _name(result, row, others[:1] if figure is None or not query.groups else others)
        return f"{group}{name} ({value})" if name and value else group + (name or value)

    if not within:
        verb = "está" if len(result.rows) == 1 else "empatam"
        return f"em {place} lugar {verb} {_some(result, entry)}, por {criterion}"
    each = listed(dict.fromkeys(result.term(column).thing.singular for column in within))
    title = f"o {place} lugar em {criterion}, por {each}" if rank.place > 1 else f"{top}, por {each}{scope}"
    return f"{title}: {_some(result, entry, '; ')}"


def _running(result: Result, query: q.Query) -> str:
    row, last = result.rows[-1], len(query.shown)
    period = result.cell(row, query.shown.index(fields_of(query)[-1]))
    figure = f"{the(result.term(last).noun)} {_figure(result, of=True)}"
    if result.table.truncated:
        return f"a tabela traz {figure}"
    return f"{figure} chega a {result.cell(row, last)} em {period}. A tabela traz cada período"


def _growth(result: Result, query: q.Query) -> str:
    last = len(query.shown)
    steps = sorted(
        (growth, n) for n, row in enumerate(result.rows) if isinstance(growth := row[last], int | float)
    )
    if not (steps and result.is_whole):
        return f"a tabela traz {_figure(result, definite=True)} de cada período, com a variação onde há base"
    period = query.shown.index(fields_of(query)[0])
    ends = (result.rows[n] for _, n in dict.fromkeys((steps[-1], steps[0])))
    best, *worst = (f"{_moved(result, row, last)} em {result.cell(row, period)}" for row in ends)
    span = f"foi de {best} a {worst[0]}" if worst else f"foi de {best}"
    return f"a variação {_figure(result, of=True)}, sobre {the(result.outline.item)} anterior, {span}"


def _top_share(result: Result, query: q.Query) -> str:
    things, row = result.outline.item, result.rows[0]
    who = f"{article(things, many=True)} {query.limit} maiores {things.plural} respondem"
    who = f"{article(things)} maior {things.singular} responde" if query.limit == 1 else who
    return f"{who} por {result.cell(row, 0)} {_figure(result, of=True)}: {result.cell(row, 1)}"


def _moved(result: Result, row: Row, column: int, *, in_percent: bool = True) -> str:
    change = row[column]
    if not (isinstance(change, int | float) and change):
        return "nenhuma variação"
    if in_percent:
        size = result.formats.quantity(
            float(f"{abs(change):.2g}") if abs(change) < 1 else round(abs(change), 1)
        )
        amount = f"{size}%"
    elif result.term(column).style.unit == PERCENT:
        points = "ponto percentual" if abs(change) < 2 else "pontos percentuais"
        amount = f"{result.formats.quantity(abs(change))} {points}"
    else:
        amount = result.cell(_unsigned(row), column)
    return f"{amount} a {'mais' if change > 0 else 'menos'}"


def _pareto(result: Result, query: q.Query, pareto: q.Pareto) -> str:
    things, whole = result.outline.item, _figure(result)
    count = result.cell(result.rows[0], 0) if pareto.counts else _how_many(result)
    who = f"1 {things.singular} responde" if count == "1" else f"{count} {things.plural} respondem"
    if pareto.percent:
        words = f"{who} por pelo menos {pareto.percent}% {_figure(result, of=True)}"
        return words if pareto.counts else f"{words}: {_largest(result, query)}"
    if pareto.counts or not result.is_whole:
        return f"a curva ABC {_figure(result, of=True)} tem {count} {things.plural}"
    classes = Counter(str(row[-1]) for row in result.rows)
    sizes = listed(f"{size} na classe {name}" for name, size in sorted(classes.items()))
    return f"de {count} {things.plural}, há {sizes}, por {whole}. No topo: {_largest(result, query)}"


def _averaged(result: Result, query: q.Query, averaged: q.Averaged) -> str:
    things, row = result.outline.item, result.rows[0]
    if not averaged.side:
        those = f"{result.cell(row, 1)} {things.singular if row[1] == 1 else things.plural}"
        counted = "" if query.gaps else " com registro"
        mean = f"{result.cell(row, 0)} por {things.singular}"
        return f"a média é de {mean}, em {those}{counted}, considerando {_figure(result, definite=True)}"
    side = f"{'acima' if averaged.side == '>' else 'abaixo'} da média {_figure(result, of=True)}"
    count = result.cell(row, 0) if averaged.counts else _how_many(result)
    who = f"1 {things.singular} está" if count == "1" else f"{count} {things.plural} estão"
    if averaged.counts:
        return f"{who} {side}"
    return f"{who} {side}, que é de {result.cell(row, len(query.shown))}: {_largest(result, query)}"


def nothing(outline: Outline, query: q.Query, formats: Formats) -> str:
    things, result = outline.item, Result(outline, Rows((), ()), formats, total=0)
    match query.stage:
        case q.Versus(first, second, way=way) if way:
            sides = ", comparado ao que houve ".join(
                side_of(s, result.formats.schema) for s in (first, second)
            )
            move = "alta" if way == "rise" else "queda"
            nobody = f"{agreeing('nenhum', things)} {things.singular}"
            return sentence(f"{nobody} teve {move} {_figure(result, of=True)} {sides}")
        case q.Rank(place=place) if place > 1:
            return sentence(f"não há um {ORDINALS[place - 1]} lugar")
    return sentence(f"não encontrei dados para calcular {_figure(result, definite=True)}")


def _largest(result: Result, query: q.Query) -> str:
    figure = query.shown.index(measures_of(query)[0])
    fields = [n for n in range(len(query.shown)) if n != figure]
    return _some(result, lambda row: f"{_name(result, row, fields)} ({result.cell(row, figure)})")


def _figure(result: Result, *, definite: bool = False, of: bool = False) -> str:
    """What the stage works on, with the rows that it is of."""
    assert isinstance(result.outline, Staged)
    term = result.outline.figure
    words = term.over(result.outline.subject)
    return f"{article(term.noun, 'de' * of)} {words}" if definite or of else words


def _some(result: Result, entry: Callable[[Row], str], joint: str = "") -> str:
    said = [entry(row) for row in result.rows[:MOST_SPOKEN]]
    left = (result.total or 0) - len(said)
    more = ["outros"] if result.total is None else [f"mais {result.formats.quantity(left)}"] * (left > 0)
    return joint.join([*said, *(f"e {words}" for words in more)]) if joint else listed([*said, *more])


def _how_many(result: Result) -> str:
    size = result.formats.quantity(result.total or len(result.rows))
    return f"mais de {size}" if result.total is None else size


def _name(result: Result, row: Row, columns: Iterable[int]) -> str:
    return " / ".join(result.cell(row, column) for column in columns if column in result.spoken)


def _unsigned(row: Row) -> Row:
    return [abs(value) if isinstance(value, int | float) else value for value in row]
