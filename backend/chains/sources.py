"""Asks which source is meant, when more than one can answer."""

from collections.abc import Sequence
from dataclasses import replace

from backend.chains import phrases
from backend.chains.turn import Route, Turn
from backend.knowledge.citations import citations_in
from backend.knowledge.passages import Passage
from backend.query.words.question import as_question
from backend.understanding.conversation.memory import Choice
from backend.understanding.reading import Declined, Intent, Proposal
from backend.understanding.reasons import Reason

# As a user may name each source in reply.
_A_DOCUMENT, _THE_DATABASE = "segundo o documento, manual, política", "segundo o banco de dados, sistema"


def ask_document_or_database(turn: Turn, passage: Passage, proposal: Proposal) -> Turn:
    question = turn.reading.question
    computed = as_question(proposal.query, turn.grounds.interpreter.schema)
    in_the_database = Choice(f"Segundo o banco de dados, {_uncapitalized(question)}", _THE_DATABASE)
    message = turn.say(phrases.WHICH_SOURCE, title=passage.title, question=computed)
    return _asked(turn, message, [_in_the_document(passage.title, question), in_the_database])


def ask_which_document(turn: Turn) -> Turn:
    titles = list(dict.fromkeys(passage.title for passage in turn.passages))
    if len(titles) == 1:
        return turn
    question = turn.reading.question
    cited = next(citations_in(question), None)
    question = cited.rest if cited and cited.is_of_a_document else question
    message = turn.say(phrases.WHICH_DOCUMENT, titles=", ".join(f"“{title}”" for title in titles))
    return _asked(turn, message, [_in_the_document(title, question) for title in titles])


def _in_the_document(title: str, question: str) -> Choice:
    return Choice(f"Segundo o documento “{title}”, {_uncapitalized(question)}", f"{_A_DOCUMENT}, {title}")


def _asked(turn: Turn, message: str, choices: Sequence[Choice]) -> Turn:
    """As a question about the data, whose options the session remembers: "a primeira" then picks one."""
    verdict = Declined(Reason.UNSURE, message, tuple(choices))
    reading = replace(turn.reading, intent=Intent.DATA, verdict=verdict, proposals=())
    asking = replace(turn, reading=reading, route=Route.DATA)
    return asking.replied("clarify", message, options=[choice.question for choice in choices])


def _uncapitalized(question: str) -> str:
    return question[:1].lower() + question[1:]
