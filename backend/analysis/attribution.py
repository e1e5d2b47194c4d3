"""Finds the few values that a change came from, if there are any.

As in Adtributor (Bhagwan et al., NSDI 2014), a value must explain much of the change and its share must have
moved. Here it must also have moved by more than chance, or some client would be blamed for every dip.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

MOST_NAMED = 3
# benchmarks/causes.py weighs these three: what they let through against what they miss.
FALSE_ALARMS = 0.1  # the chance, over all values, that the luck of its rows alone makes one seem to move
EVERYDAY_SWING = 0.45  # of its size, allowed on top of that luck: demand varies, however many the rows
AMOUNTS_MARGIN = 1.5  # amounts come in lumps, and so scatter more than counts do
LEAST_OF_A_VALUE, LEAST_OF_ALL = 0.1, 0.3  # shares of the change, beyond what their size accounts for
_FEWEST_TO_MEASURE_NOISE = 12
_LEAST_REST = 0.1  # of the weight; the others must be enough to compare a value with
_STILL_BY_CHANCE = 0.002


@dataclass(frozen=True)
class Swing:
    """How one value moved one figure."""

    effect: float  # the effects add up to the change
    weight: float
    noise: float  # the variance that its effect would have if its rows fell on either side by chance
    size: float  # its usual part in the figure

    @classmethod
    def of_a_total(cls, own: Sequence[float], whole: Sequence[float], squares: float) -> "Swing":
        """Each is before and after. `squares` is the sum of the squares of its rows."""
        balance = 4 * abs(whole[0] * whole[1]) / (sum(map(abs, whole)) ** 2 or 1)
        weight = sum(map(abs, own))
        return cls(own[1] - own[0], weight, balance * squares, balance * weight / 2)


@dataclass(frozen=True, eq=False)
class Slice:
    """One value's part in a change."""

    label: str
    before: float | None
    after: float | None
    # Of the figure and then, for a total, of the number of its deals, which shows a loss through less noise.
    swings: tuple[Swing, ...]
    is_a_remainder: bool = False  # all the values past the row cap

    @property
    def effect(self) -> float:
        return self.swings[0].effect


@dataclass(frozen=True)
class Split:
    slices: Sequence[Slice]
    branch: str  # the splits of one branch scatter alike


class _Crowd:
    """Values, each of which is held against all the others."""

    def __init__(self, swings: Sequence[Swing]) -> None:
        self.effect = math.fsum(each.effect for each in swings)
        self.weight = math.fsum(each.weight for each in swings)
        self.noise = math.fsum(each.noise for each in swings)

    def excess(self, one: Swing) -> float:
        """How much of its effect it would not have had, had it moved as the others did."""
        others = self.weight - one.weight
        return one.effect - one.weight * (self.effect - one.effect) / others if others > 0 else 0

    def variance(self, one: Swing) -> float:
        """Of that excess."""
        others = self.weight - one.weight
        return one.noise + (one.weight / others) ** 2 * max(self.noise - one.noise, 0) if others > 0 else 0

    def score(self, one: Swing) -> float:
        """The excess, in standard deviations."""
        return self.excess(one) / math.sqrt(variance) if (variance := self.variance(one)) > 0 else 0

    def stands_out(self, one: Swing, way: float, scatter: float, chance: float) -> bool:
        """The chance of a false alarm is shared out by weight, since only weighty values can matter."""
        bar = NormalDist().inv_cdf(max(chance * one.weight / (self.weight or 1), 1e-12))
        usual = bar**2 * scatter * self.variance(one) + (EVERYDAY_SWING * one.size) ** 2
        return self.excess(one) * math.copysign(1, way) > math.sqrt(usual)


def attributed(splits: Sequence[Split]) -> tuple[int, list[Slice]]:
    """Which split tells best where the change came from, and its values that do. There may be none."""
    scatters = [[_dispersion(swings) for swings in _by_figure(split.slices)] for split in splits]
    found = []
    for split, own in zip(splits, scatters, strict=True):
        kin = (theirs for other, theirs in zip(splits, scatters, strict=True) if other.branch == split.branch)
        borrowed = (max(filter(None, each), default=1) for each in zip(*kin, strict=True))
        scatter = [mine or theirs for mine, theirs in zip(own, borrowed, strict=True)]
        scatter[0] *= AMOUNTS_MARGIN
        found.append(_suspects(split.slices, scatter, FALSE_ALARMS / len(splits)))
    best = max(range(len(found)), key=lambda n: (bool(found[n][0]), found[n][1]))
    return best, sorted(found[best][0], key=lambda each: -abs(each.effect))


def largest_excess(slices: Sequence[Slice]) -> float:
    """As a share of the change."""
    crowd = _Crowd(swings := _by_figure(slices)[0])
    return max(min(crowd.excess(each) / crowd.effect, each.effect / crowd.effect) for each in swings)


def _by_figure(slices: Sequence[Slice]) -> list[tuple[Swing, ...]]:
    return list(zip(*(each.swings for each in slices), strict=True))


def _dispersion(swings: Sequence[Swing]) -> float | None:
    """How many times more the values scatter than independent rows would. None if too few to tell."""
    if len(swings) < _FEWEST_TO_MEASURE_NOISE:
        return None
    crowd = _Crowd(swings)
    usual = sorted(swings, key=lambda each: abs(crowd.score(each)))[:-MOST_NAMED]
    crowd, kept = _Crowd(usual), len(usual) / len(swings)
    edge = NormalDist().inv_cdf((1 + kept) / 2)
    trimming = 1 - 2 * edge * NormalDist().pdf(edge) / kept  # what leaving out the tails does to a variance
    return max(1, fmean(crowd.score(each) ** 2 for each in usual) / trimming)


def _suspects(slices: Sequence[Slice], scatters: Sequence[float], chance: float) -> tuple[list[Slice], float]:
    """And how well they fit, which tells a state from its largest client."""
    change = math.fsum(each.effect for each in slices)
    left, named, explained, fit = list(slices), list[Slice](), 0.0, 0.0
    while change and len(named) < MOST_NAMED and left[1:]:
        crowds = list(map(_Crowd, _by_figure(left)))
        fits = {
            one: sum(crowd.score(swing) ** 2 for crowd, swing in zip(crowds, one.swings, strict=True))
            for one in left
            if min(crowds[0].excess(one.swings[0]) / change, one.effect / change) >= LEAST_OF_A_VALUE
            and not one.is_a_remainder
            and any(
                crowd.stands_out(swing, change, scatter, chance)
                for crowd, swing, scatter in zip(crowds, one.swings, scatters, strict=True)
            )
        }
        if not fits:
            break
        best = max(fits, key=fits.__getitem__)
        left.remove(best)
        named.append(best)
        explained += crowds[0].excess(best.swings[0]) / change
        fit += fits[best] / len(named)  # Two values must fit far better than one.
    return (named, fit) if explained >= LEAST_OF_ALL else (_lone_mover(slices, change), 0)


def _lone_mover(slices: Sequence[Slice], change: float) -> list[Slice]:
    """One large order is no evidence of anything. But where all else stood still, it is the change."""
    best = max(slices, key=lambda each: each.effect * change)
    others = [each.swings[0] for each in slices if each is not best]
    # The fewer they are, the likelier that they stood still by chance.
    stillness = min(0.25, _STILL_BY_CHANCE ** (1 / len(others)))
    stood_still = sum(abs(each.effect) for each in others) < stillness * abs(best.effect)
    rest = _Crowd(others).weight
    are_enough = rest >= _LEAST_REST * (rest + best.swings[0].weight)
    return [best] if stood_still and are_enough and not best.is_a_remainder else []
