"""The forms that a query may take, by what the question's grammar asks for."""

from dataclasses import dataclass
from functools import partial

from backend.database.schema import Schema
from backend.query.model import Measure
from backend.understanding.evidence import Evidence
from backend.understanding.meanings import Cue, Figure, GrainRef
from backend.understanding.menu.choices import Choices, spelled_out
from backend.understanding.menu.limits import ranks_within_groups
from backend.understanding.menu.offer import Offer
from backend.understanding.planner.items import Field

_UPWARD, _DOWNWARD = ("most", "largest", "commonest", "latest", "top"), ("least", "smallest", "earliest")
_SORTING = ("sorted", "ascending", "descending")


@dataclass(frozen=True)
class Sorting:
    keys: Choices[Field | Measure]
    descending: bool
    limit: int | None = None


@dataclass(frozen=True)
class Shape:
    outputs: Choices[Field | Measure]
    needed: Choices[Field | Measure]  # one of these is among the outputs
    groups: Choices[Field]
    sorting: Sorting | None = None


class Shapes:
    def __init__(self, evidence: Evidence, schema: Schema, offer: Offer) -> None:
        self._evidence, self._path, self._offer = evidence, evidence.best, offer
        self._spell = partial(spelled_out, schema=schema)
        path = evidence.best
        self.ranks = path.has_cue(*_UPWARD, *_DOWNWARD)
        self.breaks_down = path.has_cue("by") or any(ref.series for _, ref in path.of(GrainRef))
        first = next((cue for _, cue in path.of(Cue) if cue.name not in ("which", "is", "has")), None)
        self.is_one_figure = first == Cue("count") and not (self.breaks_down or self.ranks)

    def possible(self, ranking_size: int | None) -> tuple[Shape, ...]:
        shapes = self._superlatives(ranking_size) if self.ranks else [self._plain()]
        return tuple(s for s in shapes if s.needed and s.groups and (s.sorting is None or s.sorting.keys))

    def _plain(self) -> Shape:
        path, offer, figures = self._path, self._offer, self._figures()
        is_listed = not figures or self.breaks_down or path.has_cue("and")
        # "Quantos quartos tem a casa?" asks for a stored number, and so may "o total do pedido".
        stored = [] if path.has_cue("average") or self.breaks_down else offer.numbers
        needed: list[Field | Measure] = [*figures, *stored] if figures else [*offer.fields]
        sorting = Sorting(self._spell([*offer.fields, *figures]), path.has_cue("descending"))
        return Shape(
            self._spell([*needed, *(offer.fields if is_listed else ())]),
            self._spell(needed),
            self._spell(offer.fields),
            sorting if path.has_cue(*_SORTING) else None,
        )

    def _superlatives(self, size: int | None) -> list[Shape]:
        path = self._path
        is_up, is_down = path.has_cue(*_UPWARD), path.has_cue(*_DOWNWARD)
        if any(figure.inverted for _, figure in path.of(Figure)):
            is_up, is_down = is_down, is_up
        # One ORDER BY finds neither both ends, nor the winner of each group.
        may_rank = is_up != is_down and not ranks_within_groups(self._evidence)
        names_a_winner = size or path.has_cue("commonest", "top", "who")
        shapes = [self._ranking(is_up, size or 1)] if may_rank else []
        return shapes if names_a_winner else [*shapes, self._extremes(is_up, is_down)]

    def _ranking(self, descending: bool, size: int) -> Shape:
        fields, keys = self._offer.fields, self._ranking_keys()
        outputs, spelled = self._spell([*fields, *self._figures(), *keys]), self._spell(fields)
        return Shape(outputs, self._spell(fields), spelled, Sorting(self._spell(keys), descending, size))

    def _extremes(self, is_up: bool, is_down: bool) -> Shape:
        offer = self._offer
        extremes = (offer.aggregates("max") if is_up else []) + (offer.aggregates("min") if is_down else [])
        outputs = [*extremes, *self._figures(), *(offer.fields if self.breaks_down else ())]
        return Shape(self._spell(outputs), self._spell(extremes), self._spell(offer.fields))

    def _figures(self) -> list[Measure]:
        """Those that the question's words call for."""
        path, offer = self._path, self._offer
        figures, averages = offer.metrics, path.has_cue("average")
        if averages:
            figures += offer.aggregates("avg")
        if path.has_cue("count"):
            figures += [*offer.distinct_counts, *([] if path.has_cue("distinct") else offer.counts)]
        if path.has_cue("count", "sum", "how_much") and not (averages and path.has_cue("how_much")):
            figures += offer.aggregates("sum")
        if path.has_cue("sum"):
            figures += offer.counts
        implied = (figure.function for _, figure in path.of(Figure) if figure.function)
        return figures + ([] if averages else offer.aggregates(*implied))

    def _ranking_keys(self) -> list[Field | Measure]:
        path, offer = self._path, self._offer
        if path.has_cue("latest", "earliest"):
            return [*offer.dates]
        if path.has_cue("commonest"):
            return [*offer.counts]
        if offer.metrics:
            return [*offer.metrics]
        totals = offer.aggregates("avg" if path.has_cue("average") else "sum")
        return [*offer.numbers, *(offer.dates if path.has(Figure) else offer.counts), *totals]
