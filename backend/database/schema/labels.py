"""Which words of a column's name a person would say, and in what order."""

from collections.abc import Collection, Sequence

from backend.database.schema.habits import CURRENCY_WORDS
from backend.database.schema.naming import Word, is_adjective, is_in_english
from backend.language.pt.concepts import is_known, is_verb
from backend.language.pt.morphology import fold
from backend.language.pt.units import UNIT_BY_NAME
from backend.language.pt.vocabulary import CONCEPTS, folded

_CARRIED = {fold(word): folded(entry) for word, entry in CONCEPTS["carriers"].items()}
_CODES = ("id", "codigo")


def label_words(words: Sequence[Word], own: Collection[str], *, has_unit: bool, is_date: bool) -> list[str]:
    """The head first. `own` holds the concepts of the column's table, which go without saying."""
    first, *rest = [word for word in words if word.text != "flag"] or words
    if has_unit:
        rest = [word for word in rest if word.text not in (*UNIT_BY_NAME, *CURRENCY_WORDS)]
    if is_in_english(words):
        if not all(is_known(word.text) or word.text.isdigit() for word in (first, *rest)):
            return [word.stored for word in (first, *rest)]
        first, *rest = _head_first([first, *rest], own)
    if rest and (first.concept, rest[0].concept) == ("nome", "prenome"):
        first, rest = Word("primeiro", rest[0].stored), [first, *rest[1:]]
    if rest and rest[0].concept in _CARRIED.get(first.concept, ()) and rest[0].concept not in own:
        first, *rest = rest
    if rest and rest[-1].text in _CODES:
        first, rest = rest[-1], [first, *rest[:-1]]
    if is_date and not rest and is_verb(first.text):  # aberto_em
        return ["data", first.concept]
    head = "codigo" if first.text == "id" else first.text
    return [head, *(word.text for word in rest if not _repeats_the_table(word, own) or len(rest) == 1)]


def _repeats_the_table(word: Word, own: Collection[str]) -> bool:
    """An invoice's "billing city" is not just its city."""
    return word.concept in own and not word.text.endswith("ing")


def _head_first(words: list[Word], own: Collection[str]) -> list[Word]:
    """English puts it last, but for a closing adjective or number: "price each", "address 2"."""
    telling = [word for word in reversed(words) if not _repeats_the_table(word, own)]
    if all(is_adjective(word.text) or word.text.isdigit() for word in telling):
        telling = words[::-1]
    if ordinal := next((word for word in telling if word.concept in ("primeiro", "ultimo", "proximo")), None):
        return [ordinal, *(word for word in telling if word is not ordinal)]
    head = next(
        (word for word in telling if not (is_adjective(word.text) or word.text.isdigit())), telling[0]
    )
    return [head, *sorted((word for word in telling if word is not head), key=lambda w: w.text.isdigit())]
