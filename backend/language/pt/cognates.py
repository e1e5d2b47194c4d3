"""The stem that a Portuguese word shares with its English cousin: inspeção and inspection."""

import re

from backend.language.pt.morphology import singular

_SPELLINGS = tuple(
    (re.compile(spelling), common)
    for spelling, common in (
        ("ph", "f"), ("y", "i"), ("qu|k", "c"), ("h", ""), ("z", "s"), ("^es(?=[cpt])", "s"),
        (r"(.)\1", r"\1"), ("[cp](?=t|cao$)", ""),
    )
)  # fmt: skip
_SUFFIX = re.compile(r"(tion|cao|(?<=s)(ion|ao)|dade|tur[ae]|nci[ao]?|nce|[ai]do|[dt]?or|er|r[eo]|ed|ing)?$")
_TAIL = "aeiot"
# Below these, look-alikes are mostly strangers: carta and cart, pasta and paste.
_SHORTEST_WORD, _SHORTEST_STEM = 6, 4


def shared_stem(word: str) -> str | None:
    """Of a folded word in either language."""
    word = singular(word)
    if len(word) < _SHORTEST_WORD:
        return None
    for spelling, common in _SPELLINGS:
        word = spelling.sub(common, word)
    stem = _SUFFIX.sub("", word, count=1).rstrip(_TAIL)
    doer = "or" if word.endswith("or") else ""  # an inspector is no inspection
    return stem + doer if len(stem) >= _SHORTEST_STEM else None
