"""Asks the user to choose between readings, and understands the reply."""

from collections.abc import Sequence

from backend.database.schema import Schema
from backend.language.pt.morphology import fold, lemma, sound
from backend.language.pt.tokens import plain_words
from backend.language.pt.vocabulary import GRAMMAR, NUMBERS, folded
from backend.understanding.conversation.memory import Choice
from backend.understanding.conversation.phrasing import as_question
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.plan import Plan

MAX_OPTIONS = 5
_POSITIONS = {fold(word): n - 1 for word, n in NUMBERS["ordinals"].items()} | {"ultimo": -1, "ultima": -1}
_POSITIONS |= {str(n): n - 1 for n in range(1, MAX_OPTIONS + 1)}
_YES = frozenset(folded(GRAMMAR["agreement"]))
_ORDINALS = ("primeira", "segunda", "terceira", "quarta", "quinta")


def choices_between(plans: Sequence[Plan], schema: Schema) -> tuple[str, tuple[Choice, ...]]:
    """The question back, and its options."""
    plans = plans[:MAX_OPTIONS]
    questions = [as_question(plan, schema) for plan in plans]
    names = [_own_name(plan, plans, schema) for plan in plans]
    if all(names) and len(set(names)) == len(names):
        message = f"Encontrei mais de um nome parecido: {either(names)}. Qual você quer?"
        return message, tuple(map(Choice, questions, names, plans))
    listed = " ".join(
        f"{ordinal.capitalize()}: {question}" for ordinal, question in zip(_ORDINALS, questions, strict=False)
    )
    message = f"Posso entender de mais de um jeito. {listed} Qual você quer?"
    return message, tuple(map(Choice, questions, questions, plans))


def either(names: Sequence[str]) -> str:
    return " ou ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def chosen(reply: str, choices: Sequence[Choice]) -> Choice | None:
    """By its text, its position, or words that only it has."""
    words = plain_words(reply)
    if exact := [choice for choice in choices if plain_words(choice.question) == words]:
        return exact[0]
    if len(choices) == 1 and words and set(words) <= _YES:
        return choices[0]
    telling = [
        word
        for word in words
        if word in _POSITIONS or (word not in FUNCTION_WORDS | _YES and word != "opcao")
    ]
    refuses = "nao" in words[:-1] and "," not in reply
    if (
        not refuses
        and len(telling) == 1
        and -1 <= (position := _POSITIONS.get(telling[0], MAX_OPTIONS)) < len(choices)
    ):
        return choices[position] if choices else None
    fitting = [
        choice for choice in choices if telling and _heard(telling) <= _heard(plain_words(choice.label))
    ]
    if refuses and fitting:
        fitting = [choice for choice in choices if choice not in fitting]
    return fitting[0] if len(fitting) == 1 else None


def _heard(words: Sequence[str]) -> set[str]:
    return {sound(lemma(word)) for word in words}


def _own_name(plan: Plan, plans: Sequence[Plan], schema: Schema) -> str:
    """The name that tells this plan from the others, with its kind where kinds differ."""
    matches = [{match for match in other.matches if schema.names_rows(match.column)} for other in plans]
    own = matches[plans.index(plan)] - set.intersection(*matches)
    if len(own) != 1:
        return ""
    match = own.pop()
    tables = {m.column.table for found in matches for m in found - set.intersection(*matches)}
    name = str(match.values[0])
    return f"{name} ({schema.noun(match.column.table).singular})" if len(tables) > 1 else name
