"""Splits what is said of a subject into claims, each about other rows: "compraram em maio e não em junho"."""

import re
from dataclasses import dataclass, field

from backend.database.catalog import Column
from backend.language.pt.morphology import fold
from backend.language.pt.periods import MONTH_NAMES, Ago, Period
from backend.query.model import Filter, InPeriod
from backend.query.parts import columns_of, origin, tables_in
from backend.understanding.meanings import TableRef
from backend.understanding.planner.items import Item
from backend.understanding.planner.sentence import GLUE, Sentence

DENIALS = ("not", "never", "without", "never_again", "stopped", "idle")
OVER_TIME = ("never_again", "stopped", "idle", "first_time", "newcomer")
_JOINTS = (*GLUE, "and", "also", "not", "never", "without")
_OF_FIGURES = ("how_much", "most", "least", "largest", "smallest", "sum", "average", "change")
_AFTER_THE_CLAIMS = ("by", "which", "count", "name", "sorted", "how_much", "who")
_A_PART_OF_A_YEAR = re.compile("|".join([*map(fold, MONTH_NAMES), r"(?:ro|do|to) \w+mestre"]))
_BOTH = frozenset({"tanto", "tambem", "ambos", "ambas"})


@dataclass
class Claim:
    """That the subject has rows of some kind, or has none."""

    items: list[Item] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)  # the tables that it has a word for
    conditions: list[Filter] = field(default_factory=list)
    period: Period | None = None
    date: Column | None = None  # the one that is named for the period

    @property
    def tables(self) -> list[str]:
        return [*self.deeds, *tables_in(*self.conditions, *filter(None, [self.date]))]

    def says(self, *cues: str) -> bool:
        return any(item.cue in cues for item in self.items)

    def add(self, item: Item) -> None:
        self.items.append(item)
        if isinstance(item.meaning, TableRef):
            self.deeds.append(item.meaning.table)
        elif isinstance(item.meaning, Period):
            self.period = item.meaning
        elif isinstance(item.condition, InPeriod) and not self.period:
            self.period, self.date = item.condition.period, origin(item.condition.column)
        elif item.condition:
            self.conditions.append(item.condition)


def is_below(sentence: Sentence, subject: str, item: Item) -> bool:
    """It speaks of rows that are neither the subject's nor its parents'."""
    named = [item.meaning.table] if isinstance(item.meaning, TableRef) else []
    tables = tables_in(item.condition) if item.condition else named
    return not all(sentence.schema.keys.reaches(subject, table) for table in tables)


def claims_in(sentence: Sentence, subject: str, items: list[Item]) -> list[Claim]:
    """Empty where a word among them has no place in one."""
    claims, joints = [Claim()], list[Item]()
    for position, item in enumerate(items):
        if item.cue == "not" and not sentence.right_after(item):
            return []  # "em março, não, em abril" corrects itself
        if item.cue in _JOINTS:
            joints.append(item)
            continue
        if isinstance(item.meaning, Period) or item.cue in OVER_TIME or is_below(sentence, subject, item):
            claims += [Claim()] * _opens_another(sentence, claims[-1], joints, item)
            if isinstance(item.meaning, Period) and claims[-1].period:
                return []
            for each in (*joints, item):
                claims[-1].add(each)
        elif claims[-1].items:
            return [] if _goes_on(sentence, claims[-1], joints, items[position:]) else claims
        joints = []
    claims[-1].items += [item for item in joints if item.cue == "never"]  # "não compraram nada"
    return claims if claims[-1].items and not any(item.cue in ("not", "without") for item in joints) else []


def _opens_another(sentence: Sentence, claim: Claim, joints: list[Item], item: Item) -> bool:
    cues = {each.cue for each in (*joints, item)}
    if not claim.tables and (claim.period is None or isinstance(claim.period, Ago)):
        return False  # "há um mês sem comprar"
    if item.is_verb and isinstance(item.meaning, TableRef):
        events = set(filter(sentence.amounts.is_event, tables_in(*claim.conditions)))
        if events.difference(sentence.amounts.kin(item.meaning.table)):
            return True  # "com títulos vencidos que compraram"
    is_an_echo = claim.says(*DENIALS) and cues & {*DENIALS} == {"never"}
    return "and" in cues or bool(cues & {*DENIALS} and not is_an_echo)


def _goes_on(sentence: Sentence, claim: Claim, joints: list[Item], rest: list[Item]) -> bool:
    """What follows the claims may only ask for columns or groups."""
    asks = rest[0].cue in _AFTER_THE_CLAIMS or rest[0].attribute
    is_denied = any(item.cue in DENIALS for item in (*joints, *rest))
    return is_denied or (not asks and sentence.share_a_clause(claim.items[-1], rest[0]))


def are_several(sentence: Sentence, claims: list[Claim]) -> bool:
    """Those "com pedidos em maio e não pagos" make a single one."""
    first, *others = claims
    if not (others and all(claim.deeds or _contrasts(sentence, first, claim) for claim in others)):
        return False
    if any(claim.says(*DENIALS) for claim in claims):
        return True
    # With no denial, "em maio e junho" may ask for either month, or for a figure of each.
    schema, named = sentence.schema, tables_in(*others[0].conditions)
    says_both = any(token.word in _BOTH for token in sentence.tokens) or all(claim.deeds for claim in others)
    are_goods = named and all(schema.is_named(table) and not schema.is_people(table) for table in named)
    are_narrow = all(claim.conditions or claim.period for claim in claims)
    return bool(says_both or are_goods) and are_narrow and not asks_for_amounts(sentence)


def _contrasts(sentence: Sentence, first: Claim, other: Claim) -> bool:
    """It gives another period, or another value of the same column."""
    columns = set(columns_of(*other.conditions))
    clashes = (other.period and first.period) or columns.intersection(columns_of(*first.conditions))
    return bool(clashes) and other.says("and", "not") and not any(map(sentence.schema.is_status, columns))


def asks_for_amounts(sentence: Sentence) -> bool:
    return bool(sentence.cues(*_OF_FIGURES)) or any(map(sentence.is_measurable, sentence.items))


def share_what_is_said_once(sentence: Sentence, claims: list[Claim]) -> None:
    """A later claim leaves out what it has in common with the first, and a closing period is of them all."""
    first, last = claims[0], claims[-1]
    _share_the_year(sentence, claims)
    before = sentence.preceding(first.items[0])
    opening = next((item for item in before if isinstance(item.meaning, Period)), None)
    if opening and not any(claim.period for claim in claims):
        first.add(opening)
    is_of_the_same = not last.deeds or last.deeds[0] in first.deeds
    if is_of_the_same and last.conditions and first.conditions and type(last.period) is Period:
        first.period = first.period or last.period
    for claim in claims[1:]:
        if not claim.deeds or claim.deeds[0] in first.deeds:
            _complete(sentence, claim, first)


def _share_the_year(sentence: Sentence, claims: list[Claim]) -> None:
    """In "em dezembro de 2023 e não em janeiro" the month with no year is the nearest, in the order said."""
    dated = [
        (claim, claim.period, _words(sentence, claim)) for claim in claims if type(claim.period) is Period
    ]
    known = next((n for n, (_, _, words) in enumerate(dated) if re.search(r"\d{4}", words)), None)
    if known is None or not (anchor := dated[known][1].start):
        return
    for n, (claim, period, words) in enumerate(dated):
        if period.start and _A_PART_OF_A_YEAR.search(words) and not re.search(r"\d{4}|\bano\b", words):
            period = period.shifted(12 * (anchor.year - period.start.year))
            is_out_of_order = (
                str(period.start) < str(anchor) if n > known else str(period.start) > str(anchor)
            )
            claim.period = period.shifted(12 * is_out_of_order * (1 if n > known else -1))


def _words(sentence: Sentence, claim: Claim) -> str:
    return " ".join(token.word for token in sentence.tokens[claim.items[0].start : claim.items[-1].end])


def _complete(sentence: Sentence, claim: Claim, first: Claim) -> None:
    is_a_pronoun = not claim.tables and any(sentence.word(item).startswith("nenhum") for item in claim.items)
    is_of_anything = (claim.says("never") and not is_a_pronoun) or not (first.deeds or first.date)
    has_conditions, own = bool(claim.conditions), set(tables_in(*claim.conditions))
    if not claim.deeds:
        claim.deeds, claim.date = first.deeds, claim.date or first.date
    if not is_of_anything and (claim.period or not has_conditions):
        claim.conditions += [test for test in first.conditions if own.isdisjoint(tables_in(test))]
    if first.period and not claim.period:
        if claim.says("never_again", "stopped") and first.period.end:
            claim.period = Period(first.period.end, None)
        elif has_conditions and not claim.says("never"):
            claim.period = first.period
