"""Asks the user to choose between readings, and understands the reply."""

from collections.abc import Sequence
from itertools import repeat

from backend.database.schema import Schema
from backend.language.pt.morphology import fold, lemma, sound
from backend.language.pt.tokens import plain_words
from backend.language.pt.vocabulary import GRAMMAR, NUMBERS, folded
from backend.query.model import Query
from backend.query.parts import matches_of
from backend.query.words.portuguese import listed
from backend.query.words.question import as_question
from backend.understanding.conversation.memory import Choice
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.reading import Declined, Proposal
from backend.understanding.reasons import Assumption, Guess, Reason

MAX_OPTIONS, MAX_READINGS = 5, 3  # of names, and of ways to read a question
_POSITIONS = {fold(word): n - 1 for word, n in NUMBERS["ordinals"].items()} | {"ultimo": -1, "ultima": -1}
_POSITIONS |= {str(n): n - 1 for n in range(1, MAX_OPTIONS + 1)}
_YES = frozenset(folded(GRAMMAR["agreement"]))
_ALL = frozenset({"todos", "todas", "ambos", "ambas", "juntos", "juntas"})
_ORDINALS = ("Primeira", "Segunda", "Terceira")


def question_back(proposals: Sequence[Proposal], schema: Schema) -> Declined:
    """Offers the likeliest readings, as many as the user can tell apart."""
    first, *others = proposals
    tied = [first, *(other for other in others if _differs_by_a_name(other, first, schema))]
    names = [_own_name(proposal.query, [p.query for p in tied], schema) for proposal in tied[:MAX_OPTIONS]]
    if len(tied) > 1 and all(names) and len(set(names)) == len(names):
        message = f"Encontrei mais de um nome parecido: {listed(names, 'ou')}. Qual você quer?"
        if tied[MAX_OPTIONS:]:
            message = (
                f"Encontrei mais de {MAX_OPTIONS} nomes parecidos, entre eles {listed(names)}. "
                "Escolha um, ou diga o nome completo."
            )
        # No model can know which of two people is meant. Whether a word is a name at all, it can.
        said = [each.about for each in first.assumptions if each.guess in (Guess.LOOSE_ROW, Guess.CHANCE_ROW)]
        picked = {
            m.column for each in tied for m in set(matches_of(each.query)) ^ set(matches_of(first.query))
        }
        are_people = len(picked) == 1 and all(map(schema.names_people, picked))
        is_a_name = any(words.split()[0] in fold(names[0]) for words in said)
        reason = Reason.NAMESAKES if are_people and is_a_name else Reason.UNSURE
        return Declined(reason, message, tuple(map(_choice, tied, names, repeat(schema))))
    worded: dict[frozenset[str], Choice] = {}
    for proposal in proposals:
        choice = _choice(proposal, "", schema)
        worded.setdefault(frozenset(map(lemma, plain_words(choice.question))), choice)
    choices = tuple(worded.values())[:MAX_READINGS]
    if len(choices) == 1:
        message = f"Não tenho certeza de ter entendido. Você quer saber: {choices[0].question}"
        return Declined(Reason.UNSURE, message, choices)
    told = " ".join(f"{place}: {choice.question}" for place, choice in zip(_ORDINALS, choices, strict=False))
    return Declined(Reason.UNSURE, f"Posso entender de mais de um jeito. {told} Qual você quer?", choices)


def _choice(proposal: Proposal, label: str, schema: Schema) -> Choice:
    question = as_question(proposal.query, schema)
    # To pick one of two rivals is to pick it however close they come next time.
    rivals = (each for each in proposal.assumptions if each.guess in (Guess.RIVAL, Guess.RIVAL_FIGURE))
    picked = (Assumption(Guess.TIE, rival.about) for rival in rivals)
    keys = tuple(assumption.key for assumption in (*proposal.assumptions, *picked))
    return Choice(question, label or question, proposal.query, keys, proposal.source)


def _differs_by_a_name(one: Proposal, other: Proposal, schema: Schema) -> bool:
    queries = [one.query, other.query]
    is_tied = any(assumption.guess is Guess.TIE for assumption in other.assumptions)
    is_alike = is_tied and one.query.shown == other.query.shown
    return is_alike and all(_own_name(query, queries, schema) for query in queries)


def chosen(reply: str, choices: Sequence[Choice]) -> Choice | None:
    """By its text, its position, or words that only it has."""
    words = plain_words(reply)
    if exact := [choice for choice in choices if plain_words(choice.question) == words]:
        return exact[0]
    if len(choices) == 1 and words and set(words) <= _YES:
        return choices[0]
    if not _ALL.isdisjoint(words) and set(words) <= FUNCTION_WORDS | _ALL:
        return next((choice for choice in choices if choice.label in _ALL), None)
    telling = [word for word in words if word in _POSITIONS or word not in FUNCTION_WORDS | _YES | {"opcao"}]
    refuses = "nao" in words[:-1] and "," not in reply
    position = _POSITIONS.get(telling[0], MAX_OPTIONS) if len(telling) == 1 else MAX_OPTIONS
    if not refuses and -1 <= position < len(choices):
        return choices[position] if choices else None
    fitting = [each for each in choices if telling and _heard(telling) <= _heard(plain_words(each.label))]
    if refuses and fitting:
        fitting = [choice for choice in choices if choice not in fitting]
    return fitting[0] if len(fitting) == 1 else None


def _heard(words: Sequence[str]) -> set[str]:
    return {sound(lemma(word)) for word in words}


def _own_name(plan: Query, plans: Sequence[Query], schema: Schema) -> str:
    """The name that tells this plan from the others, with its kind where kinds differ."""
    matches = [{match for match in matches_of(other) if schema.names_rows(match.column)} for other in plans]
    own = matches[plans.index(plan)] - set.intersection(*matches)
    if len(own) != 1:
        return ""
    match = own.pop()
    tables = {m.column.table for found in matches for m in found - set.intersection(*matches)}
    name = str(match.values[0])
    return f"{name} ({schema.noun(match.column.table).singular})" if len(tables) > 1 else name
