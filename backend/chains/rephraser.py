"""Turns a follow-up into a question that stands alone."""

import re
from dataclasses import replace

from backend.chains import phrases, prompts
from backend.chains.events import Stage
from backend.chains.turn import Turn
from backend.core.errors import ReplyCutOff
from backend.knowledge.terms import terms, words
from backend.language.pt.periods import Period
from backend.understanding.conversation.clarifying import question_back
from backend.understanding.meanings import ValueRef
from backend.understanding.reading import Declined, Intent, Proposal, Reading
from backend.understanding.reasons import Reason

MAX_TOKENS = 96
MIN_SHARE_KEPT = 0.5  # of the follow-up's words
MIN_SHARE_KNOWN = 0.7  # of the rewrite's words, in the conversation
_LABEL = re.compile(r"^\W*(pergunta|question|standalone)[\w ]{0,20}:", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


async def rephrase(turn: Turn) -> Turn:
    reading = turn.reading
    if reading.intent is Intent.CHANGE and (reading.is_an_order_beyond_doubt or not turn.has_a_capable_model):
        return turn.replied("refused", turn.say(phrases.REFUSED))
    if turn.grounds.outage:
        raise turn.grounds.outage
    verdict = reading.verdict
    if isinstance(verdict, Declined) and verdict.reason is Reason.DEFINITION:
        return turn.replied("answered", verdict.message, generated_sql=phrases.NO_QUERY_NEEDED)
    # A capable model follows up and writes its query in one call.
    is_spared = (
        not reading.needs_history
        or (turn.has_a_capable_model and not turn.is_correction)
        or (isinstance(verdict, Declined) and verdict.message)
    )
    if (turn.settings.fast_path and is_spared) or (isinstance(verdict, Proposal) and verdict.is_confirmed):
        return turn
    is_follow_up = reading.needs_history or reading.question != turn.request.text
    if is_follow_up and isinstance(reading.verdict, Proposal):
        # The model will write this query, so its hints and its check must cover the whole question.
        whole = await turn.read_alone(reading.question)
        turn = replace(turn, reading=replace(reading, evidence=whole.evidence))
    rewrite = await _models_rewrite(turn)
    # A complete question may only be tidied: a rewrite is how an earlier filter would creep into it.
    is_usable = _is_faithful(turn, rewrite) if is_follow_up else words(rewrite) == words(reading.question)
    if is_usable:
        standalone = await turn.read_alone(rewrite)
        if _agrees_with_the_plan(turn, standalone):
            is_the_models_guess = is_follow_up and not isinstance(verdict, Proposal)
            if is_the_models_guess and standalone.proposals and not turn.has_a_capable_model:
                asked = question_back(standalone.proposals, turn.grounds.interpreter.schema)
                standalone = replace(standalone, verdict=asked)
            return replace(turn, reading=standalone)
    if not reading.needs_history or turn.has_a_capable_model:
        return turn
    if turn.is_correction and (corrected := turn.request.memory.data_question):
        both = await turn.read_alone(f"{corrected} ({turn.request.text})")
        return replace(turn, reading=replace(both, verdict=Declined(Reason.FOLLOW_UP), needs_history=False))
    return turn.replied("clarify", turn.say(phrases.ASK_IN_FULL))


def question_in(reply: str) -> str:
    """The first line of a model's reply, without the label and quotes that models add."""
    lines = (_LABEL.sub("", line).strip(' \t*"“”`') for line in reply.splitlines())
    return next(filter(None, lines), "")


async def _models_rewrite(turn: Turn) -> str:
    try:
        return question_in(await turn.ask_model(Stage.REPHRASER, prompts.rephraser(turn), MAX_TOKENS))
    except ReplyCutOff:
        return ""


def _is_faithful(turn: Turn, rewrite: str) -> bool:
    """A small model may answer the follow-up, repeat it, or copy an earlier question instead."""
    request = turn.request
    earlier = [request.memory.data_question or "", *(message.text for message in request.history)]
    conversation = " ".join([request.text, *earlier])
    # A statement that repeats a figure from an earlier reply is an answer, and a wrong one.
    is_an_answer = rewrite.endswith(".") and not _numbers(rewrite) <= _numbers(f"{request.text} {earlier[0]}")
    asked, written = set(terms(request.text)), set(terms(rewrite))
    if (
        is_an_answer
        or rewrite.upper().startswith("SELECT ")
        or not _numbers(request.text) <= _numbers(rewrite)
    ):
        return False
    if turn.has_a_capable_model:
        return bool(written - asked)
    return (
        bool(written - asked)
        and len(asked & written) >= MIN_SHARE_KEPT * len(asked)
        and len(written.intersection(terms(conversation))) >= MIN_SHARE_KNOWN * len(written)
        and _numbers(rewrite) <= _with_neighbouring_years(_numbers(conversation))
    )


def _agrees_with_the_plan(turn: Turn, standalone: Reading) -> bool:
    """Where the follow-up was already understood, a rewrite must name the same values and periods."""
    if not isinstance(turn.reading.verdict, Proposal):
        return True
    return literals(standalone) == literals(turn.reading)


def literals(reading: Reading) -> set[object]:
    """The stored values and the periods that a question names."""
    best = reading.evidence.best
    values = {value for _, found in best.of(ValueRef) for value in found.values}
    return {*values, *((period.start, period.end) for _, period in best.of(Period))}


def _numbers(text: str) -> set[int]:
    return {int(digits) for digits in _NUMBER.findall(text) if len(digits) < 20}


def _with_neighbouring_years(numbers: set[int]) -> set[int]:
    """For "e no ano anterior?"."""
    return numbers | {year + step for year in numbers if 1900 < year < 2200 for step in (-1, 1)}
