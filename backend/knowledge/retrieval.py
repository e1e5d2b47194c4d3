"""Finds the passages for a question, in the document that it cites if it cites one."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from backend.knowledge import provisions, relevance
from backend.knowledge.citations import Citation, citations_in
from backend.knowledge.passages import Passage
from backend.knowledge.terms import terms
from backend.knowledge.topics import topics

if TYPE_CHECKING:
    from backend.knowledge.shelf import Shelf

PASSAGES = 3
MOST_RIVALS = 5
# With no other word than these, a question is about the provision and nothing else.
_ASKS_FOR_THE_TEXT = frozenset(terms("ler leia mostre texto conteúdo trata resuma prevê estabelece escrito"))


@dataclass(frozen=True)
class Found:
    passages: list[Passage]
    is_cited: bool = False  # the question is meant for the documents, whatever the database holds
    are_rivals: bool = False  # several documents have the article that was asked for


def retrieved(
    shelf: "Shelf", question: str, earlier: str = "", is_a_table: Callable[[str], bool] = lambda _: False
) -> Found:
    """`earlier` is the question that "e segundo o manual?" leans on."""
    for citation in citations_in(question):
        titled = shelf.titled(citation.name)
        if provisions.asked_in(citation.name) and not citation.is_a_title:
            found = _provision(shelf, question, is_cited=True)
            if found and (found.passages or not is_a_table(citation.head)):
                return found
        elif titled if is_a_table(citation.head) else titled or citation.is_of_a_document:
            return _from_the_cited(shelf, citation, titled, earlier)
    return _provision(shelf, question) or Found(_relevant(shelf, question))


def _from_the_cited(shelf: "Shelf", citation: Citation, titled: Collection[int], earlier: str) -> Found:
    if found := _provision(shelf, citation.rest, titled, is_cited=True):
        return found
    is_a_sequel = citation.rest.lower().startswith("e ") and not topics(citation.rest)
    question = earlier if is_a_sequel and earlier else citation.rest
    if not topics(question):
        return Found(shelf.search(citation.name, PASSAGES, titled) if titled else [], is_cited=True)
    if titled and (passages := _relevant(shelf, question, titled)):
        return Found(passages, is_cited=True)
    # "O manual" is loosely any document. "O contrato da Aurora" is never another client's.
    wanted = set(terms(" ".join(citation.qualifiers)))
    others = [] if citation.is_a_title else _relevant(shelf, question)
    return Found([each for each in others if wanted <= {*terms(f"{each.title} {each.text}")}], is_cited=True)


def _provision(
    shelf: "Shelf", question: str, within: Collection[int] = (), *, is_cited: bool = False
) -> Found | None:
    if not (asked := provisions.asked_in(question)):
        return None
    if not is_cited and any(topic.term not in _ASKS_FOR_THE_TEXT for topic in topics(asked.rest)):
        return None
    owner = Citation(asked.owner, "")
    within = within or shelf.titled(owner.name) or shelf.titled(" ".join(owner.qualifiers))
    is_cited = is_cited or bool(within) or owner.is_of_a_document
    is_of_an_unknown_text = bool(owner.qualifiers) and not within
    stated = () if is_of_an_unknown_text else shelf.stating(asked.provision, within)
    if passages := list(islice(stated, MOST_RIVALS)):
        return Found(passages, is_cited, are_rivals=len(passages) > 1)
    return Found([], is_cited=True) if is_cited else None  # A neighbouring article is no answer.


def _relevant(shelf: "Shelf", question: str, within: Collection[int] = ()) -> list[Passage]:
    return relevance.relevant(question, shelf.search(question, PASSAGES, within))
