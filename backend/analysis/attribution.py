"""Finds the few values that a change came from, if there are any.

As in Adtributor (Bhagwan et al., NSDI 2014), a value must explain much of the change and its share must have
moved. Here it must also have moved by more than chance, or some client would be blamed for every dip.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

MOST_NAMED = 3
FALSE_ALARMS = 0.002  # the chance, over all the values tried, that noise alone has one named
LEAST_OF_A_VALUE, LEAST_OF_ALL = 0.1, 0.3  # shares of the change, beyond what their size accounts for
_FEWEST_TO_MEASURE_NOISE = 12
_LEAST_REST = 0.1  # of the weight; the others must be enough to compare a value with


@dataclass(frozen=True, eq=False)
class Slice:
    """One value's part in a change."""

    label: str
    before: float | None
    after: float | None
    effect: float  # the effects add up to the change
    weight: float
    noise: float  # the variance that its effect would have if its rows fell on either side by chance
    is_a_remainder: bool = False  # all the values past the row cap


@dataclass(frozen=True)
class Suspects:
    slices: tuple[Slice, ...] = ()
    strength: float = 0  # comparable between dimensions


class _Crowd:
    """Values, each of which is held against all the others."""

    def __init__(self, slices: Sequence[Slice]) -> None:
        self.effect = math.fsum(each.effect for each in slices)
        self.weight = math.fsum(each.weight for each in slices)
        self.noise = math.fsum(each.noise for each in slices)

    def excess(self, one: Slice) -> float:
        """How much of its effect it would not have had, had it moved as the others did."""
        others = self.weight - one.weight
        return one.effect - one.weight * (self.effect - one.effect) / others if others > 0 else 0

    def score(self, one: Slice) -> float:
        """The excess, in standard deviations."""
        others = self.weight - one.weight
        variance = one.noise + (one.weight / others) ** 2 * (self.noise - one.noise) if others > 0 else 0
        return self.excess(one) / math.sqrt(variance) if variance > 0 else 0


def dispersion(slices: Sequence[Slice]) -> float | None:
    """How many times more the values scatter than independent rows would, as when they come in orders."""
    if len(slices) < _FEWEST_TO_MEASURE_NOISE:
        return None
    crowd = _Crowd(slices)
    usual = sorted(slices, key=lambda each: abs(crowd.score(each)))[:-MOST_NAMED]
    crowd = _Crowd(usual)
    kept = len(usual) / len(slices)
    edge = NormalDist().inv_cdf((1 + kept) / 2)
    trimming = 1 - 2 * edge * NormalDist().pdf(edge) / kept  # what leaving out the tails does to a variance
    return max(1, fmean(crowd.score(each) ** 2 for each in usual) / trimming)


def suspects(slices: Sequence[Slice], scatter: float, dimensions: int) -> Suspects:
    """`scatter` is the dispersion to allow for, and `dimensions` how many are being tried."""
    change = math.fsum(each.effect for each in slices)
    if len(slices) < 2 or not change:
        return Suspects()
    bar = -NormalDist().inv_cdf(FALSE_ALARMS / dimensions / len(slices)) * math.sqrt(scatter)
    left, named, explained, strength = list(slices), [], 0.0, 0.0
    while len(named) < MOST_NAMED and left[1:]:
        crowd = _Crowd(left)
        telling = (
            each
            for each in left
            if min(crowd.excess(each) / change, each.effect / change) >= LEAST_OF_A_VALUE
            and not each.is_a_remainder
        )
        best = max(telling, key=lambda each: abs(crowd.score(each)), default=None)
        if best is None or abs(crowd.score(best)) < bar:
            break
        left.remove(best)
        named.append(best)
        explained += crowd.excess(best) / change
        strength += crowd.score(best) ** 2 - bar**2 / scatter
    if explained >= LEAST_OF_ALL:
        return Suspects(tuple(sorted(named, key=lambda each: -abs(each.effect))), strength)
    return _lone_mover(slices, change)


def _lone_mover(slices: Sequence[Slice], change: float) -> Suspects:
    """One large order is no evidence of anything. But where all else stood still, it is the change."""
    best = max(slices, key=lambda each: each.effect / change)
    others = [each for each in slices if each is not best]
    # The fewer they are, the likelier that they stood still by chance.
    stillness = min(0.25, FALSE_ALARMS ** (1 / len(others)))
    stood_still = sum(abs(each.effect) for each in others) <= stillness * abs(best.effect)
    are_enough = sum(each.weight for each in others) >= _LEAST_REST * _Crowd(slices).weight
    return Suspects((best,)) if stood_still and are_enough and not best.is_a_remainder else Suspects()
