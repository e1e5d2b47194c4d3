"""Tells a passage that answers a question from one that only shares its words."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from backend.knowledge.passages import Passage, label_and_body, sentences_of, topics_in
from backend.knowledge.terms import content_words, stem, terms, words
from backend.knowledge.topics import NUMBER, Topic, topics

_MIN_COVERAGE = 0.5
# Passages far behind the best one cost the model time and add nothing.
_MIN_SHARE_OF_BEST_SCORE = 0.5
_NUMBER_REACH = 3  # in words, on either side of what it counts

# These patterns read `words`: lower case, no accents, single spaces.
_ABOUT_A_RULE = re.compile(
    r"\b(posso|pode\w*|devo|deve\w*|precis(a|am|amos)|necessari\w+|permitid\w+|proibid\w+|politica|regras?)\b"
)
_COMPUTATION = re.compile(
    r"\b(total|soma|medi[ao]|maior|menor|ranking|grafico|hoje|ontem|passad[oa]|20\d\d)\b"
)
_HOW_MANY = re.compile(r"\b(?:quant[oa]s|(?:quantidade|numero) de(?= \w+s\b)) (.+)")
_WHICH_ONES = re.compile(
    r"\b(?:quais|(?:so|apenas|somente) [oa]s|(?:list|mostr)(?:a|e|ar)(?: tod[oa]s)?(?: [oa]s)?) (\w+s)\b"
)
_ORDINAL = re.compile("(segund|terceir|unic)[oa]")


def relevant(question: str, found: Sequence[Passage]) -> list[Passage]:
    """Of the matches, best first: the first that covers the question, and those close behind it."""
    # One word out of two is a coincidence, however rare the word.
    needed = _MIN_COVERAGE if len(topics(question)) > 2 else 1
    rest = list(dropwhile(lambda passage: passage.coverage < needed, found))
    kept = [passage for passage in rest if passage.score >= _MIN_SHARE_OF_BEST_SCORE * rest[0].score]
    text = "\n".join(f"{passage.title}\n{passage.text}" for passage in kept)
    return [] if _wants_records(" ".join(words(question)), text) else kept


def states_a_figure(question: str, passage: Passage) -> bool:
    """A sentence gives a number of its own, and one of its clauses is about just what was asked."""
    wanted, asked = topics(question), set(words(question))
    label, body = label_and_body(passage.text)
    return any(
        _is_about(wanted, clause, f"{passage.title}\n{label}")
        for sentence in sentences_of(body)
        if any(word[0].isdigit() or NUMBER.fullmatch(word) for word in set(words(sentence)) - asked)
        for clause in sentence.split(", ")
    )


def _is_about(wanted: Sequence[Topic], clause: str, headings: str) -> bool:
    """It may use synonyms, or leave words to its headings. Both at once are too loose."""
    own, above, needed = set(terms(clause)), set(terms(headings)), {topic.term for topic in wanted}
    heading = set(terms(headings.rpartition("\n")[2].rpartition(">")[2]))
    has_them_all = len(topics_in(clause, wanted)) == len(wanted) and bool(needed & own)
    return has_them_all or (needed <= own | above and bool(needed & (own | heading)))


def _wants_records(asked: str, text: str) -> bool:
    """A policy names clients and orders too, but it does not total, count or list them."""
    if _ABOUT_A_RULE.search(asked):
        return False
    if not set(terms(text)).issuperset(map(stem, _COMPUTATION.findall(asked))):
        return True
    if (how_many := _HOW_MANY.search(asked)) and (counted := terms(how_many[1])):
        return not _gives_number_of(counted[0], text)
    if (which := _WHICH_ONES.search(asked)) and content_words(which[1]):
        return _speaks_of_one_only(which[1], text)
    return False


def _gives_number_of(term: str, text: str) -> bool:
    """`10 dias` and `vagas: 40` do; `R$ 180 por operação` does not."""
    said = words(text)
    return any(
        near[0].isdigit() or NUMBER.fullmatch(near) or _ORDINAL.fullmatch(near)
        for at, word in enumerate(said)
        if stem(word) == term and said[at - 1] != "por"
        for near in said[max(at - _NUMBER_REACH, 0) : at + _NUMBER_REACH + 1]
    )


def _speaks_of_one_only(plural: str, text: str) -> bool:
    forms = {word for word in words(text) if stem(word) == stem(plural)}
    return bool(forms) and plural not in forms
