"""Turns a follow-up into a question that stands alone."""

import re
from dataclasses import replace

from backend.chains import phrases, prompts
from backend.chains.timings import Stage
from backend.chains.turn import Turn
from backend.errors import ReplyCutOff
from backend.knowledge.terms import terms, words
from backend.understanding.reading import Intent, Planned

MAX_TOKENS = 96
MIN_SHARE_KEPT = 0.5  # of the follow-up's words
MIN_SHARE_KNOWN = 0.7  # of the rewrite's words, in the conversation
_LABEL = re.compile(r"^\W*(pergunta|question|standalone)[\w ]{0,20}:", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


async def rephrase(turn: Turn) -> Turn:
    reading = turn.reading
    if reading.intent is Intent.CHANGE:
        return turn.replied("refused", turn.say(phrases.REFUSED))
    if turn.grounds.outage:
        raise turn.grounds.outage
    if turn.settings.fast_path and not reading.needs_history:
        return turn
    rewrite = await _models_rewrite(turn)
    if _is_faithful(turn, rewrite):
        standalone = await turn.read_alone(rewrite)
        if not standalone.needs_history and _agrees_with_the_plan(turn, standalone.evidence.hints()):
            return replace(turn, reading=standalone)
    if not reading.needs_history:
        return turn
    if turn.is_correction and (corrected := turn.request.memory.data_question):
        both = await turn.read_alone(f"{corrected} ({turn.request.text})")
        return replace(turn, reading=replace(both, verdict=None, needs_history=False))
    return turn.replied("clarify", turn.say(phrases.ASK_IN_FULL))


def question_in(reply: str) -> str:
    """The first line of a model's reply, without the label and quotes that models add."""
    lines = (_LABEL.sub("", line).strip(' \t*"“”`') for line in reply.splitlines())
    return next(filter(None, lines), "")


async def _models_rewrite(turn: Turn) -> str:
    if turn.settings.fast_path and turn.request.memory.data_question is None:
        return ""  # There is nothing for the follow-up to follow.
    try:
        return question_in(await turn.ask_model(Stage.REPHRASER, prompts.rephraser(turn), MAX_TOKENS))
    except ReplyCutOff:
        return ""


def _is_faithful(turn: Turn, rewrite: str) -> bool:
    """A small model answers the question, copies an earlier one, or carries an old filter over."""
    request, reading = turn.request, turn.reading
    is_follow_up = reading.needs_history or reading.question != request.text
    if not (is_follow_up and request.memory.data_question):
        return words(rewrite) == words(reading.question)
    conversation = " ".join([request.text, request.memory.data_question, *(m.text for m in request.history)])
    asked, written = set(terms(request.text)), set(terms(rewrite))
    return (
        bool(written - asked)
        and len(asked & written) >= MIN_SHARE_KEPT * len(asked)
        and len(written.intersection(terms(conversation))) >= MIN_SHARE_KNOWN * len(written)
        and _numbers(request.text) <= _numbers(rewrite) <= _with_neighbouring_years(_numbers(conversation))
        and not rewrite.upper().startswith("SELECT ")
    )


def _agrees_with_the_plan(turn: Turn, hints: list[str]) -> bool:
    """Where the follow-up was already understood, a rewrite must name the same values and periods."""
    if not isinstance(turn.reading.verdict, Planned):
        return True
    return _literals(hints) == _literals(turn.reading.evidence.hints())


def _literals(hints: list[str]) -> set[str]:
    return {literal for hint in hints for literal in re.findall(r"'(?:[^']|'')*'", hint.partition('": ')[2])}


def _numbers(text: str) -> set[int]:
    return {int(digits) for digits in _NUMBER.findall(text) if len(digits) < 20}


def _with_neighbouring_years(numbers: set[int]) -> set[int]:
    """For "e no ano anterior?"."""
    return numbers | {year + step for year in numbers if 1900 < year < 2200 for step in (-1, 1)}
