"""Cuts a context that the model has no room for down to the parts that bear on the question."""

from collections import Counter

from backend.knowledge.passages import split_passages
from backend.knowledge.terms import terms

NOTICE = "(O contexto é longo, e aqui há só alguns trechos. Se a resposta depender do resto, diga isso.)"


def excerpts(text: str, question: str, limit_chars: int) -> str:
    """In their order. The question's rarest words choose, and the beginning takes the room that is left."""
    passages, asked = split_passages(text), set(terms(question))
    shared = [asked.intersection(terms(passage)) for passage in passages]
    frequency = Counter(term for held in shared for term in held)
    ranked = sorted(range(len(passages)), key=lambda at: -sum(1 / frequency[term] for term in shared[at]))
    chosen: list[int] = []
    for at in ranked:
        limit_chars -= len(passages[at])
        if chosen and limit_chars < 0:
            break
        chosen.append(at)
    return "\n\n".join([NOTICE, *(passages[at] for at in sorted(chosen))])
