"""What the short codes in a column stand for, where no glossary says."""

from collections.abc import Collection

from backend.database.catalog import Column, Kind, StoredValue
from backend.language.pt.morphology import fold, in_order
from backend.language.pt.vocabulary import ABBREVIATIONS, folded, written

_YES, _NO = (frozenset(folded(ABBREVIATIONS["flags"][answer])) for answer in ("yes", "no"))
_CANDIDATES = {fold(subject): written(entry) for subject, entry in ABBREVIATIONS["codes"].items()}
MAX_CODE_LENGTH = 4


def flag_values(column: Column) -> dict[bool, StoredValue]:
    """The stored yes and no of a two-valued column; empty for any other."""
    if column.kind == Kind.BOOLEAN and all(isinstance(value, bool) for value in column.profile.values):
        return {True: True, False: False}
    spelled = {fold(str(value)): value for value in column.profile.values}
    if not (column.profile.complete and 0 < len(spelled) <= 2 and spelled.keys() <= _YES | _NO):
        return {}
    flags = {text in _YES: value for text, value in spelled.items()}
    return flags if len(flags) == len(spelled) else {}


def decoded(column: Column, subjects: Collection[str]) -> dict[StoredValue, tuple[str, ...]]:
    """Each code with the words that it may be short for, among those usual for the column's subjects."""
    words = [word for subject in sorted(subjects) for word in _CANDIDATES.get(subject, ())]
    codes = [v for v in column.profile.values[:20] if isinstance(v, str) and 0 < len(v) <= MAX_CODE_LENGTH]
    meanings: dict[StoredValue, tuple[str, ...]] = {}
    for code in codes:
        if fixed := ABBREVIATIONS["fixed_codes"].get(code.upper()):
            meanings[code] = (fixed,)
        elif fitting := [w for w in words if fold(w).startswith(fold(code))] or _skeletons(
            code, words, codes
        ):
            meanings[code] = tuple(fitting)
    return meanings


def _skeletons(code: str, words: list[str], codes: list[str]) -> list[str]:
    """BLT for "boleto": the letters in order, in a word that no other code starts."""
    free = (word for word in words if not fold(word).startswith(tuple(map(fold, codes))))
    return [word for word in free if fold(word)[0] == fold(code)[0] and in_order(fold(code), fold(word))]
