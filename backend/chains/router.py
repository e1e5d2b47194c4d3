"""Decides between the database and conversation. What the words show outranks what the model says."""

from contextlib import suppress
from dataclasses import replace

from backend.chains import prompts, sources
from backend.chains.events import Stage
from backend.chains.intake import continues_the_topic
from backend.chains.sql_extraction import extract_sql
from backend.chains.subjects import is_explained_by_a_text, what_is_asked
from backend.chains.turn import Route, Turn
from backend.core.errors import Unavailable
from backend.knowledge import provisions
from backend.knowledge.passages import Passage
from backend.knowledge.relevance import states_a_figure
from backend.knowledge.terms import terms, words
from backend.language.pt.periods import Period
from backend.query.model import Query
from backend.query.parts import measures_of
from backend.understanding.conversation.intent import asks_for_a_figure, greets
from backend.understanding.meanings import TableRef, ValueRef, tables_of
from backend.understanding.reading import Intent, Proposal
from backend.understanding.reasons import Reason

MAX_TOKENS = 24
# Shares of the question's words that a text must hold to answer it. A question that asks for a figure
# leaves the database only for a text that is plainly about it.
RELEVANT, PLAINLY_ABOUT_IT = 0.5, 0.8
_OVER_ROWS = ("count", "sum", "most", "least", "top", "latest", "earliest", "chart")


async def route(turn: Turn) -> Turn:
    with turn.request.timings.of(Stage.ROUTER):
        evident, proposal = _evident_route(turn), _likeliest_proposal(turn)
        if evident is Route.DATA and proposal and (passage := _rival_passage(turn, proposal)):
            return sources.ask_document_or_database(turn, passage, proposal)
    if evident and turn.settings.fast_path:
        return replace(turn, route=evident)
    chosen = await _models_route(turn)
    return replace(turn, route=evident or chosen or _likelier_route(turn))


def custom_coverage(turn: Turn) -> float:
    """The share of the question's words that the custom context holds."""
    asked = set(terms(turn.request.text))
    return len(asked.intersection(terms(turn.request.custom_context))) / max(len(asked), 1)


def is_arithmetic(turn: Turn) -> bool:
    """Figures and no subject, as in "Quanto é 2+2?"."""
    return not any(term.isalpha() for term in terms(turn.request.text))


def _text_coverage(turn: Turn) -> float:
    return max(custom_coverage(turn), max(RELEVANT, turn.passages[0].coverage) if turn.passages else 0)


def _likeliest_proposal(turn: Turn) -> Proposal | None:
    verdict = turn.reading.verdict
    return verdict if isinstance(verdict, Proposal) else next(iter(turn.reading.proposals), None)


def _rival_passage(turn: Turn, proposal: Proposal) -> Passage | None:
    """One that states the very figure that the query would work out. Sharing its words is not enough."""
    is_settled = proposal.source == "verified" or proposal.is_confirmed or proposal.is_follow_up
    if is_settled or turn.is_correction or turn.request.custom_context:
        return None
    text = turn.request.text
    if provisions.asked_in(text):  # "O artigo 2" is a product as well as a rule.
        return next((each for each in turn.passages if each.coverage == 1), None)
    rivals = (each for each in turn.passages if states_a_figure(text, each))
    return None if _asks_for_records(turn) else next(rivals, None)


def _asks_for_records(turn: Turn) -> bool:
    """To count, total, rank or list rows is the database's job, whatever a document says of them."""
    return _asks_for_rows(turn) or turn.reading.evidence.best.has_cue(*_OVER_ROWS)


def _asks_for_rows(turn: Turn) -> bool:
    meanings = (mention.meaning for mention in turn.reading.evidence.best.mentions)
    return isinstance(next(filter(tables_of, meanings), None), TableRef)


def _evident_route(turn: Turn) -> Route | None:
    reading = turn.reading
    if turn.route is Route.CONVERSATION:  # A courtesy, or a question that cites a document.
        return turn.route
    if proposal := _likeliest_proposal(turn):
        if proposal.is_vague and _text_coverage(turn) >= RELEVANT:
            return Route.CONVERSATION
        is_in_a_text = _lists_many_for_one(turn, proposal.query) and _text_coverage(turn) >= PLAINLY_ABOUT_IT
        return Route.CONVERSATION if is_in_a_text else Route.DATA
    if reading.intent is Intent.CHANGE:
        return Route.DATA
    if continues_the_topic(turn.request, reading) or is_explained_by_a_text(turn, what_is_asked(turn)):
        return Route.CONVERSATION
    if reading.intent in (Intent.SMALL_TALK, Intent.RULES):
        return None if _may_be_about_the_data(turn) else Route.CONVERSATION
    if turn.is_correction and turn.request.memory.topic is None:
        return Route.DATA
    if reading.intent is Intent.DATA:
        needed = RELEVANT if reading.reason is Reason.NOT_HELD else PLAINLY_ABOUT_IT
        is_in_a_text = _text_coverage(turn) >= needed and not _follows_up_on_data(turn)
        return Route.CONVERSATION if is_in_a_text else Route.DATA
    if _follows_up_on_data(turn):
        return Route.DATA
    return Route.CONVERSATION if is_arithmetic(turn) or _text_coverage(turn) >= RELEVANT else None


def _may_be_about_the_data(turn: Turn) -> bool:
    """Whatever its words suggest, with no text to answer it a capable model has the last word."""
    reading, text = turn.reading, turn.request.text
    follows_data = reading.memory.query and turn.request.memory.topic is None and not greets(reading.evidence)
    best = reading.evidence.best
    may_ask_why = reading.intent is Intent.RULES and (best.has_cue("change") or best.has(Period))
    could_be = best.tables or may_ask_why or (follows_data and "?" in text)
    return bool(could_be) and turn.has_a_capable_model and _text_coverage(turn) < RELEVANT


def _lists_many_for_one(turn: Turn, plan: Query) -> bool:
    """One rule answers "Qual o prazo de entrega?", and not the dates of every delivery."""
    best, said = turn.reading.evidence.best, words(turn.request.text)
    if measures_of(plan) or plan.limit or turn.is_correction or "qual" not in said:
        return False
    schema = turn.grounds.interpreter.schema
    names_a_row = not "".join(said).isalpha() or any(
        schema.names_rows(v.column) for _, v in best.of(ValueRef)
    )
    return not (names_a_row or _asks_for_rows(turn))


def _follows_up_on_data(turn: Turn) -> bool:
    memory = turn.request.memory
    return turn.reading.needs_history and memory.data_question is not None and memory.topic is None


async def _models_route(turn: Turn) -> Route | None:
    """None when the model is down, or names both routes or neither."""
    with suppress(Unavailable):
        reply = await turn.ask_model(Stage.ROUTER, prompts.router(turn), MAX_TOKENS)
        if extract_sql(reply):  # An eager model answers with the query itself.
            return Route.DATA
        said = words(reply)
        is_data, is_talk = "consulta" in said or "banco" in said, "saudacao" in said or "conversa" in said
        if is_data != is_talk:
            return Route.DATA if is_data else Route.CONVERSATION
    return None


def _likelier_route(turn: Turn) -> Route:
    """In doubt a figure goes to the database, since in conversation a model would make it up."""
    evidence = turn.reading.evidence
    if turn.reading.intent in (Intent.SMALL_TALK, Intent.RULES):
        return Route.CONVERSATION
    is_data = (
        evidence.tables
        or turn.reading.reason in (Reason.NOT_HELD, Reason.UNKNOWN_NAME)
        or asks_for_a_figure(evidence)
    )
    return Route.DATA if is_data else Route.CONVERSATION
