"""The values, periods and numbers of a question, each with the conditions that it may stand for."""

from dataclasses import replace
from decimal import Decimal

from backend.datasource.catalog import Column
from backend.understanding.evidence import Cue, Evidence, Mention, Number, TableRef, ValueRef
from backend.understanding.language.periods import Period
from backend.understanding.menu.offer import Offer
from backend.understanding.plan import (
    Compare,
    Condition,
    During,
    Having,
    Match,
    Operand,
    Operator,
    Unplannable,
)
from backend.understanding.schema import Schema

Bound = list[Condition | Having]  # exactly one of them goes into the query

_LEADING: dict[str, Operator] = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<=", "equal": "="}
_TRAILING: dict[str, Operator] = {"or_more": ">=", "or_less": "<="}
_NEGATIONS = ("not", "except")
# Each of these must be taken up by a bound, or the query would ignore it.
_BINDING = (*_LEADING, *_TRAILING, *_NEGATIONS, "or")
_FINENESS = ("year", "month", "day")


class Bounds:
    """Raises Unplannable when the question's conditions are more than a list of plain ones."""

    def __init__(self, evidence: Evidence, schema: Schema, offer: Offer, *, ranks: bool) -> None:
        self._evidence, self._schema, self._offer = evidence, schema, offer
        self._mentions = [m for m in evidence.best.mentions if m.meaning != Cue("is")]
        self._cues_left = {m for m, cue in evidence.best.of(Cue) if cue.name in _BINDING}
        self.required: list[Bound] = []
        self.ranking_size: int | None = None
        for place, mention in enumerate(self._mentions):
            self._read(place, mention, ranks)
        if self._cues_left or not all(self.required):
            raise Unplannable

    @property
    def are_stored_values(self) -> bool:
        is_exact = all(value.exact for _, value in self._evidence.best.of(ValueRef))
        return is_exact and all(isinstance(bound[0], Match) for bound in self.required)

    def _read(self, place: int, mention: Mention, ranks: bool) -> None:
        meaning = mention.meaning
        senses = [
            m for edge in self._evidence.edges if edge.positions == mention.positions for m in edge.meanings
        ]
        number = next((sense for sense in senses if isinstance(sense, Number)), None)
        if number and (operator := self._operator(place)):
            self.required.append(self._thresholds(number, operator, self._counts_rows(place)))
        elif isinstance(meaning, Number) and ranks and not (meaning.unit or self.ranking_size):
            self.ranking_size = int(meaning.value)
        elif isinstance(meaning, Number):
            self.required.append(self._thresholds(meaning, "=", self._counts_rows(place)))
        elif isinstance(meaning, Period):
            self.required.append([During(c, meaning) for c in self._offer.dates if self._tells(c, meaning)])
        elif isinstance(meaning, ValueRef):
            self._read_value(place, [meaning, *(s for s in senses if isinstance(s, ValueRef) and s.exact)])

    def _operator(self, place: int) -> Operator | None:
        cue = self._take(place - 1, *_LEADING) or self._take(place + 1, *_TRAILING)
        return (_LEADING | _TRAILING)[cue] if cue else None

    def _take(self, place: int, *names: str) -> str | None:
        mention = self._mentions[place] if 0 <= place < len(self._mentions) else None
        if mention and isinstance(mention.meaning, Cue) and mention.meaning.name in names:
            self._cues_left.discard(mention)
            return mention.meaning.name
        return None

    def _counts_rows(self, place: int) -> bool:
        """As in "mais de 3 pedidos"."""
        number, *rest = self._mentions[place : place + 2]
        return any(isinstance(after.meaning, TableRef) and after.start == number.end for after in rest)

    def _thresholds(self, number: Number, operator: Operator, counts_rows: bool) -> Bound:
        offer = self._offer
        if counts_rows and not number.unit:
            return [Having(count, operator, number.value) for count in offer.counts]
        on_rows: Bound = [Compare(found, operator, self._converted(number, found)) for found in offer.numbers]
        totals = offer.aggregates("avg" if self._evidence.best.has_cue("average") else "sum")
        on_groups = [
            Having(measure, operator, number.value)
            for measure in (*([] if number.unit else offer.counts), *totals, *offer.metrics)
            if not number.unit or number.unit.size == 1
        ]
        return [*on_rows, *on_groups]

    def _converted(self, number: Number, operand: Operand) -> Decimal:
        stored = self._schema.unit(operand) if isinstance(operand, Column) else None
        if number.unit and stored and stored.dimension == number.unit.dimension:
            return number.value * number.unit.size / stored.size
        return number.value

    def _tells(self, column: Column, period: Period) -> bool:
        return _FINENESS.index(self._schema.grain(column) or "year") >= _FINENESS.index(period.grain)

    def _read_value(self, place: int, senses: list[ValueRef]) -> None:
        """A value that follows another of its column is an alternative to it."""
        values = {sense.column: sense.values for sense in reversed(senses)}
        previous = self.required[-1] if self.required else []
        widened: Bound = [
            replace(match, values=(*match.values, *values[match.column]))
            for match in previous
            if isinstance(match, Match) and match.column in values
        ]
        if widened and self._take(place - 1, "or"):
            self.required[-1] = widened
        elif widened:
            raise Unplannable  # "A e B" may ask for rows that have both
        else:
            self._take(place - 1, "equal")
            negation = self._take(place - 1, *_NEGATIONS)
            columns = dict.fromkeys(sense.column for sense in senses)
            self.required.append([Match(c, values[c], bool(negation), negation == "except") for c in columns])
