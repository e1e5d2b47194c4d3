"""What a row's label says about whether it adds up other rows."""

import re
from enum import IntEnum

from backend.language.pt.vocabulary import PLACES, folded
from backend.spreadsheets.cells import words_in
from backend.spreadsheets.grid import Cell

TOTAL_WORDS = {
    "total",
    "totais",
    "subtotal",
    "subtotais",
    "soma",
    "somatorio",
    "totalizador",
    "totals",
    "sum",
}
_QUALIFIERS = {
    "geral",
    "gerais",
    "sub",
    "final",
    "global",
    "acumulado",
    "grand",
    "valor",
    "r",
    "em",
    "parcial",
}
_LINKS = {"de", "do", "da", "dos", "das", "no", "na", "por", "para", "em", "geral", "of", "for"}
_TOTAL = re.compile(rf"\b({'|'.join(TOTAL_WORDS)}|somatório|t o t a l)\b", re.I)
_BALANCE = (
    r"(s ?a ?l ?d ?o|sdo\.?)( (anterior|ant\.?|inicial|final|atual|total|parcial|dispon[ií]vel|bloqueado|"
    r"(d[oa]|n[oa]|em) (dia|m[eê]s|per[ií]odo|conta( corrente)?|c/c)|(em |de )?[\d/]{5,10}|dia))*"
)
_SUMMARY = re.compile(rf"(m[eé]dia( geral)?|{_BALANCE}|contagem):?", re.I)
_FOOTNOTE_CALL = re.compile(r"\s*(\(\d\)|\(\*+\)|\*+)$")
MAX_LABEL_LENGTH = 80
_REGIONS = ("norte", "nordeste", "sudeste", "sul", "centro oeste")


class Claim(IntEnum):
    NONE = 0
    MENTION = 1  # "Total Express", which may be a firm
    PHRASE = 2  # "Total do mês"
    BARE = 3  # "Total geral"


class Place(IntEnum):
    COUNTRY = 0
    REGION = 1
    STATE = 2
    OTHER = 3


_PLACES = {
    "brasil": Place.COUNTRY,
    **dict.fromkeys(_REGIONS, Place.REGION),
    **{name: Place.STATE for entry in PLACES["states"] for name in folded(entry)[:2]},
}


def mentions_total(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) <= MAX_LABEL_LENGTH and bool(_TOTAL.search(cell))


def is_summary(cell: Cell) -> bool:
    """A mean or a balance: no total, and no record either."""
    return isinstance(cell, str) and bool(_SUMMARY.fullmatch(cell))


def is_balance(cell: Cell) -> bool:
    return is_summary(cell) and str(cell)[0] in "sS"


def claim_of(cell: Cell) -> Claim:
    if not mentions_total(cell):
        return Claim.NONE
    text = plain(str(cell))
    words = words_in(text)
    if set(words) <= TOTAL_WORDS | _QUALIFIERS or words[:5] == list("total"):
        return Claim.BARE
    is_linked = words[0] in TOTAL_WORDS and words[1] in _LINKS
    return Claim.PHRASE if is_linked or words[0] in ("sub", "subtotal") or ":" in text else Claim.MENTION


def place_of(label: str) -> Place:
    words = [word for word in words_in(plain(label)) if word != "regiao" and not word.isdigit()]
    return _PLACES.get(" ".join(words), Place.OTHER)


def plain(label: str) -> str:
    return _FOOTNOTE_CALL.sub("", label)


def subject_of(label: str) -> str:
    """
    >>> subject_of("Total de bebidas"), subject_of("BEBIDAS TOTAL (1)"), subject_of("Total geral")
    ('bebidas', 'BEBIDAS', '')
    """
    if claim_of(label) == Claim.BARE:
        return ""
    rest = re.sub(rf"{_TOTAL.pattern}( d[aeo]s?\b)?", "", plain(label), flags=re.I)
    return " ".join(rest.split()).strip(" :-–")
