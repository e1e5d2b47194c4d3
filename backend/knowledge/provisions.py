"""The numbered articles and clauses of a statute or a contract, which are asked for by their number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from backend.knowledge.passages import label_and_body
from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import NUMBERS

MAX_CHARS = 1600

_LATER_ORDINALS = {"non": 9, "decim": 10, "vigesim": 20, "trigesim": 30, "quadragesim": 40}
_ORDINALS = {fold(word): value for word, value in NUMBERS["ordinals"].items()}
_ORDINALS |= {root + ending: value for root, value in _LATER_ORDINALS.items() for ending in "oa"}
_CARDINALS = {fold(word): value for word, value in NUMBERS["cardinals"].items()}

# These read folded text, in which "2º" is "2o".
_ORDINAL = r"(?:{0})(?: (?:{0}))?".format("|".join(_ORDINALS))
_CARDINAL = r"(?:{0})(?: e (?:{0})){{0,2}}".format("|".join(_CARDINALS))
_NUMBER = rf"\d{{1,4}}(?:\.\d{{1,3}})*(?:\.?[°oa])?(?:-[a-z])?|{_ORDINAL}|{_CARDINAL}"
_KIND = r"(?P<kind>art(?:igo)?|clausula|item)"
_NAMED = re.compile(rf"\b{_KIND}\.? ?(?:n(?:umero|\.?[o°])\.? ?)?(?P<number>{_NUMBER})(?!\w)")
_NAMED_BACKWARDS = re.compile(rf"\b(?P<number>\d+[°oa]|{_ORDINAL}) {_KIND}\b")
_BARE_NUMBER = re.compile(r"(?P<kind>)(?P<number>\d{1,2}(?:\.\d{1,2})+(?![\d,])|\d{1,2}(?=[.)] ))")
_OWNER = re.compile(r" d[oa]s? ([\w -]+?)(?= (sobre|que|diz|fala|qua\w+)\b|[^\w -]|$)")
_OF_ANOTHER_TEXT = re.compile(r",? d[ao] (lei|codigo|constituicao|clt|decreto)\b")

# With a capital, at the start of a line, a heading or a sentence: elsewhere it is a reference to one.
_OPENING = re.compile(r"(?:^(?:# )?|> |[.;:] )(?=[AC](?i:rt|l[aá]usula))|(?:^(?:# )?|> )(?=\d)", re.MULTILINE)
_LONGEST_NAME = 60


class Provision(NamedTuple):
    kind: str  # `art`, `cla`, or empty for an item that has only its number
    number: str


class Reference(NamedTuple):
    provision: Provision
    owner: str  # the "estatuto" of "o artigo 2 do estatuto"
    rest: str  # the question's other words


def asked_in(question: str) -> Reference | None:
    plain = fold(question)
    if not (match := _NAMED.search(plain) or _NAMED_BACKWARDS.search(plain)):
        return None
    owner = _OWNER.match(plain, match.end())
    rest = f"{plain[: match.start()]} {plain[(owner or match).end() :]}"
    return Reference(_provision(match), owner[1] if owner else "", rest)


def texts_in(passages: Sequence[str]) -> dict[Provision, str]:
    """A number that is used twice, as in an annex, gives both texts."""
    parts: dict[Provision, list[str]] = defaultdict(list)
    for label, section in groupby(map(label_and_body, passages), itemgetter(0)):
        body = "\n".join(text for _, text in section)
        for provision, text in _provisions(f"{label}\n{body}"):
            parts[provision].append(text)
    return {provision: _cut("\n".join(texts)) for provision, texts in parts.items()}


def _provisions(section: str) -> Iterator[tuple[Provision, str]]:
    """Each runs up to the next that is not one of its own numbered items."""
    opened: dict[Provision, int] = {}
    for at, provision in _openings(section):
        for earlier in [each for each in opened if _closes(provision, each)]:
            yield earlier, section[opened.pop(earlier) : at].strip("\n #>")
        opened.setdefault(provision, at)
    for provision, start in opened.items():
        yield provision, section[start:]


def _closes(later: Provision, earlier: Provision) -> bool:
    is_a_part = later.number.startswith(f"{earlier.number}.")
    return not is_a_part and bool(later.kind or not earlier.kind)


def _openings(text: str) -> Iterator[tuple[int, Provision]]:
    for opening in _OPENING.finditer(text):
        name = fold(text[opening.end() : opening.end() + _LONGEST_NAME])
        match = _NAMED.match(name) or _BARE_NUMBER.match(name)
        if match and not _OF_ANOTHER_TEXT.match(name, match.end()):
            yield opening.end(), _provision(match)


def _provision(match: re.Match[str]) -> Provision:
    kind, number = match["kind"].replace("item", "")[:3], match["number"]
    if not number[0].isdigit():
        return Provision(kind, str(sum((_ORDINALS | _CARDINALS).get(word, 0) for word in number.split())))
    number = re.sub(r"(?<=\d)\.?[°oa]|^0(?=\d)", "", number)
    # Contracts speak of "cláusula 2.1" and write only "2.1".
    return Provision("" if kind == "cla" and "." in number else kind, number)


def _cut(text: str) -> str:
    return text if len(text) <= MAX_CHARS else f"{text[:MAX_CHARS].rpartition(' ')[0]}…"
