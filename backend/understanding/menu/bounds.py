"""The values, periods and numbers of a question, each with the conditions that it may stand for."""

from dataclasses import replace
from decimal import Decimal

from backend.database.catalog import Column, StoredValue
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.language.pt.units import MONEY
from backend.query.model import Compare, Expr, Filter, InPeriod, Lit, Match, Operator
from backend.query.parts import is_aggregate
from backend.understanding.evidence import Evidence, Mention
from backend.understanding.meanings import Cue, Meaning, Number, Operand, TableRef, Unknown, ValueRef
from backend.understanding.menu.offer import Offer
from backend.understanding.planner.thresholds import LEADING, TRAILING
from backend.understanding.reasons import Reason, Unplannable

Bound = list[Filter]  # exactly one of them goes into the query

_NEGATIONS = ("not", "except")
# Each of these must be taken up by a bound, or the query would ignore it.
_BINDING = (*LEADING, *TRAILING, *_NEGATIONS, "or")
_LARGEST_SIZE = 1_000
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
            raise Unplannable(Reason.CONDITION)
        if sum(is_aggregate(bound[0]) for bound in self.required) > 1:
            raise Unplannable(Reason.CONDITION)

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
            self.required.append(self._thresholds(number, operator, self._noun_after(place)))
        elif isinstance(meaning, Number) and ranks and self._is_a_size(place, meaning):
            self.ranking_size = int(meaning.value)
        elif isinstance(meaning, Number):
            self.required.append(self._thresholds(meaning, "=", self._noun_after(place)))
        elif isinstance(meaning, Period):
            self.required.append([InPeriod(c, meaning) for c in self._offer.dates if self._tells(c, meaning)])
        elif isinstance(meaning, ValueRef):
            alike = (
                sense for sense in senses if isinstance(sense, ValueRef) and sense.column == meaning.column
            )
            if not meaning.exact and set(alike) != {meaning}:
                raise Unplannable(Reason.CONDITION)  # part of a name that several rows have
            self._read_value(place, [meaning, *(s for s in senses if isinstance(s, ValueRef) and s.exact)])

    def _operator(self, place: int) -> Operator | None:
        cue = self._take(place - 1, *LEADING) or self._take(place + 1, *TRAILING)
        return (LEADING | TRAILING)[cue] if cue else None

    def _take(self, place: int, *names: str) -> str | None:
        mention = self._mentions[place] if 0 <= place < len(self._mentions) else None
        if mention and isinstance(mention.meaning, Cue) and mention.meaning.name in names:
            self._cues_left.discard(mention)
            return mention.meaning.name
        return None

    def _noun_after(self, place: int) -> Meaning | None:
        number, *rest = self._mentions[place : place + 2]
        return next((after.meaning for after in rest if after.start == number.end), None)

    def _is_a_size(self, place: int, number: Number) -> bool:
        is_placed = self._noun_after(place) or (place and self._mentions[place - 1].meaning == Cue("top"))
        is_whole = number.unit is None and number.value == int(number.value)
        return bool(is_placed) and is_whole and 0 < number.value <= _LARGEST_SIZE and not self.ranking_size

    def _thresholds(self, number: Number, operator: Operator, noun: Meaning | None) -> Bound:
        offer, value = self._offer, number.value
        # Rows with no children would meet a low count, and a join does not show them.
        may_count = operator in (">", ">=", "=") and value > 0 and not number.unit
        on_counts: Bound = [Compare(count, operator, Lit(value)) for count in offer.counts if may_count]
        if isinstance(noun, TableRef) and not number.unit:
            return on_counts
        on_rows: Bound = [
            Compare(operand, operator, Lit(stored))
            for operand in offer.numbers
            if (stored := self._as_stored(number, operand)) is not None
        ]
        totals = offer.aggregates("avg" if self._evidence.best.has_cue("average") else "sum")
        on_totals: Bound = [Compare(total, operator, Lit(value)) for total in (*totals, *offer.metrics)]
        return [
            *on_rows,
            *(on_counts if isinstance(noun, Unknown) else ()),
            *(on_totals if number.unit in (None, MONEY) else ()),
        ]

    def _as_stored(self, number: Number, operand: Operand) -> Decimal | None:
        """None when the column cannot be known to be kept in that unit, or one of its kind."""
        stored = self._schema.unit(operand) if isinstance(operand, Column) else MONEY
        if number.unit is None or (stored is None and number.unit == MONEY):
            return number.value
        if stored and stored.dimension == number.unit.dimension:
            return number.value * number.unit.size / stored.size
        return None

    def _tells(self, column: Column, period: Period) -> bool:
        return _FINENESS.index(self._schema.grain(column) or "year") >= _FINENESS.index(period.grain)

    def _read_value(self, place: int, senses: list[ValueRef]) -> None:
        """A value that follows another of its column is an alternative to it."""
        values: dict[Expr, tuple[StoredValue, ...]] = {
            sense.column: sense.values for sense in reversed(senses)
        }
        previous = self.required[-1] if self.required else []
        widened: Bound = [
            replace(match, values=(*match.values, *values[match.column]))
            for match in previous
            if isinstance(match, Match) and match.column in values
        ]
        if widened and self._take(place - 1, "or"):
            self.required[-1] = widened
        elif any(isinstance(m, Match) and m.column in values for bound in self.required for m in bound):
            raise Unplannable(Reason.CONDITION)  # "A e B" may ask for rows that have both
        else:
            self._take(place - 1, "equal")
            negation = self._take(place - 1, *_NEGATIONS)
            columns = dict.fromkeys(sense.column for sense in senses)
            self.required.append([Match(c, values[c], bool(negation), bool(negation)) for c in columns])
