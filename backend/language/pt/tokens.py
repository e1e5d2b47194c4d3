"""Text to tokens: one spelling for each word, and numbers read however they were said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from unicodedata import normalize

from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import GRAMMAR, NUMBERS, Phrases

_TOKEN = re.compile(
    r"""(?P<pause>[,;:?…()]|!(?!=)|\.(?!\w)|\s[-–—]\s)
    | R\$ | \b[cs]/(?![a-z]\b) | <> | [<>!]= | [%+*=<>≤≥≠]
    | [0-9]{1,2}-[0-9]{1,2}-[0-9]{4} | [0-9]+(?:[.,/][0-9]+)+
    | [0-9]{4}-[0-9]{2}(?:-[0-9]{2})?(?![0-9])
    | (?<![\w-])-[0-9]+(?:[.,][0-9]+)* | [0-9]+(?=(?:kg|km|mil)\b)
    | [^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’°][^\W_]*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_MINUS = re.compile(r"(?<!\w)[−–—](?=[0-9])")
_BRAZILIAN_NUMBER = re.compile(r"-?([0-9]{1,15}|[0-9]{1,3}(\.[0-9]{3}){1,4})(,[0-9]{1,6})?")
_POINT_DECIMAL = re.compile(r"[0-9]{1,15}\.[0-9]{1,2}")
_CARDINALS = {fold(word): value for word, value in NUMBERS["cardinals"].items()}
_SCALES = {fold(word): value for word, value in NUMBERS["scales"].items()}
_REWRITES = Phrases({fold(word): entry for word, entry in GRAMMAR["rewrites"].items()})
# Folding would turn these into other words.
_ACCENTED = {"é": "ser", "tô": "estou", "nº": "numero", "≠": "<>", "c/": "com", "s/": "sem"}
_PLURAL_ACRONYM = re.compile("[A-Z]{2,}s")
_DATE_WITHOUT_SLASHES = re.compile(r"(\d\d?)[-.](\d\d?)[-.](\d{4})")
_BEFORE_A_VERB = re.compile("(que (mais|menos)|o que|a gente|quem( mais| menos)?)$")
_AFTER_A_VERB = re.compile(r"(mais|menos)( (em|no|na|por|que))?")
_BEFORE_A_MINUS = frozenset({"de", "que", "ate", "entre"})
NUMBER_WORDS = frozenset(_CARDINALS | _SCALES)


@dataclass(frozen=True)
class Token:
    text: str  # as written
    plain: str  # folded, with a number in words as its digits
    word: str  # the plain form after rewrites and spelling correction
    start: int
    end: int
    clause: int
    number: Decimal | None = None
    is_mended: bool = False  # `word` is a guess at what was meant

    @property
    def capitalised(self) -> bool:
        return self.text[:1].isupper()


def tokenize(text: str) -> list[Token]:
    return _rewrite(_signed(_join_numbers(_split(text), text), text), text)


def plain_words(text: str) -> list[str]:
    """The words of a stored value, spelled as a question's tokens would be."""
    words = [_plain(match[0]) for match in _TOKEN.finditer(text) if not match["pause"]]
    if NUMBER_WORDS.isdisjoint(words):
        return words
    return [token.plain for token in _join_numbers(_split(text), text)]


def read_digits(text: str) -> Decimal | None:
    """Reads 5.500,00 the Brazilian way; 7.5 can only be a decimal."""
    if _BRAZILIAN_NUMBER.fullmatch(text):
        return Decimal(text.replace(".", "").replace(",", "."))
    return Decimal(text) if _POINT_DECIMAL.fullmatch(text) else None


def _plain(written: str) -> str:
    plain = fold(written).replace("'", "").replace("’", "")
    return plain[:-1] if _PLURAL_ACRONYM.fullmatch(written) else plain


def _split(text: str) -> list[Token]:
    tokens, clause = [], 0
    for match in _TOKEN.finditer(_MINUS.sub("-", text)):
        if match["pause"]:
            clause += 1
            continue
        plain = _plain(match[0])
        word = _ACCENTED.get(normalize("NFC", match[0].lower())) or _DATE_WITHOUT_SLASHES.sub(
            r"\1/\2/\3", plain
        )
        tokens.append(Token(match[0], plain, word, match.start(), match.end(), clause, read_digits(plain)))
    return tokens


def _merged(tokens: Sequence[Token], text: str) -> Token:
    start, end = tokens[0].start, tokens[-1].end
    return replace(tokens[0], text=text[start:end], plain=" ".join(t.plain for t in tokens), end=end)


def _rewrite(tokens: list[Token], text: str) -> list[Token]:
    words = [token.word for token in tokens]
    result, index = [], 0
    while index < len(tokens):
        end, word = next(_REWRITES.at(words, index), (index + 1, words[index]))
        word = "faturou" if word == "fatura" and _is_a_verb(words, index) else word
        merged = _merged(tokens[index:end], text) if end > index + 1 else tokens[index]
        result.append(replace(merged, word=word))
        index = end
    return result


def _is_a_verb(words: list[str], index: int) -> bool:
    """Tells "a loja que mais fatura" from "a fatura mais cara"."""
    before, after = " ".join(words[max(index - 2, 0) : index]), " ".join(words[index + 1 : index + 3])
    return bool(_BEFORE_A_VERB.search(before) or _AFTER_A_VERB.fullmatch(after))


def _join_numbers(tokens: list[Token], text: str) -> list[Token]:
    result, index = [], 0
    while index < len(tokens):
        clause = [token for token in tokens[index : index + 24] if token.clause == tokens[index].clause]
        length, value = _read_number(clause)
        alone = length == 1 and (
            tokens[index].number is not None or tokens[index].word in ("um", "uma", "cento")
        )
        if length == 0 or alone:
            result.append(tokens[index])
        else:
            digits = f"{value.normalize():f}"
            merged = _merged(tokens[index : index + length], text)
            result.append(replace(merged, plain=digits, word=digits, number=value))
        index += max(length, 1)
    return result


def _signed(tokens: list[Token], text: str) -> list[Token]:
    """Reads "abaixo de menos 5" and "5 negativos"."""
    result: list[Token] = []
    for token in tokens:
        before = [earlier.word for earlier in result[-2:]]
        follows_a_minus = token.number and before[1:] == ["menos"] and before[0] in _BEFORE_A_MINUS
        if follows_a_minus or (result and result[-1].number and token.word.startswith("negativ")):
            value = -(token.number or result[-1].number or Decimal(0))
            token = replace(
                _merged([result.pop(), token], text), plain=f"{value:f}", word=f"{value:f}", number=value
            )
        result.append(token)
    return result


def _read_number(tokens: Sequence[Token]) -> tuple[int, Decimal]:
    """How many tokens make the number at the start, and its value: "2 mil e quinhentos", "sete e meio"."""
    words = [token.word for token in tokens]
    total, length, last_scale = Decimal(0), 0, 10**12
    while True:
        start = length + (length > 0 and words[length : length + 1] == ["e"])
        end, group = _read_group(tokens, start)
        scale = _SCALES.get(words[end], 1) if end < len(words) else 1
        nothing = end == start and (scale != 1000 or length > 0)
        # A scale that does not shrink starts another number: "entre dois mil e cinco mil".
        if nothing or scale >= last_scale:
            break
        if last_scale == 10**6 and scale == 1 and group >= 100 and words[end : end + 1] != ["reais"]:
            return end, total + group * 1000  # "um milhão e duzentos" is said for 1.200.000
        total += (group if end > start else 1) * scale
        length, last_scale = end + (scale > 1), scale
    if length and words[length : length + 2] in (["e", "meio"], ["e", "meia"]):
        return length + 2, total + Decimal(last_scale) / 2
    return length, total


def _read_group(tokens: Sequence[Token], start: int) -> tuple[int, Decimal]:
    """A number below a thousand, or any digits at the very start, with what follows a "vírgula"."""
    end, whole = _read_whole(tokens, start)
    if end == start or [token.word for token in tokens[end : end + 1]] != ["virgula"]:
        return end, whole
    digits, at = "", end + 1
    while (more := _read_whole(tokens, at))[0] > at:
        digits += tokens[at].plain if tokens[at].plain.isdecimal() else f"{more[1]:f}"
        at = more[0]
    return (at, whole + Decimal(f"0.{digits}")) if digits else (end, whole)


def _read_whole(tokens: Sequence[Token], start: int) -> tuple[int, Decimal]:
    number = tokens[start].number if start < len(tokens) else None
    # In "2 mil e 200" the digits go on; in "2 mil 2024" they do not.
    goes_on = (
        start and tokens[start - 1].word in ("e", "virgula") and number is not None and number in range(1000)
    )
    if number is not None and (start == 0 or goes_on):
        return start + 1, number
    total, end, room, index = 0, start, 1000, start
    while index < len(tokens) and _CARDINALS.get(tokens[index].word, room) < room:
        value = _CARDINALS[tokens[index].word]
        total, end = total + value, index + 1
        room = 100 if value >= 100 else 10 if value >= 20 else 0
        if end == len(tokens) or tokens[end].word != "e":
            break
        index = end + 1
    return end, Decimal(total)
