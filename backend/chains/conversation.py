"""Replies that need no query: small talk, and answers from documents or the user's own context."""

from collections.abc import Callable, Sequence

from backend.answers.arithmetic import worked_out
from backend.answers.faithfulness import figures_are_in
from backend.chains import courtesies, phrases
from backend.chains.events import Stage
from backend.chains.reply import DocumentUsed, Status
from backend.chains.router import RELEVANT, custom_coverage, is_arithmetic
from backend.chains.turn import Turn
from backend.core.errors import ModelUnavailable, Unavailable
from backend.knowledge.terms import terms, words
from backend.services.knowledge_service import Passage, best_sentences
from backend.services.priority_context import choose_context
from backend.understanding.reading import Intent

MAX_QUOTE_CHARS = 400
EMBEDDED_PASSAGES = 2
# Of the embedded model's words, the share that must come from the passages or the question.
MIN_SHARE_FROM_THE_TEXT = 0.8
OF_THE_COMPANY = frozenset(
    words("nosso nossa nossos nossas temos tivemos fizemos vendemos faturamos vocês empresa we our company")
)


async def converse(turn: Turn) -> Turn:
    request = turn.request
    if turn.passages and not request.custom_context:
        return await _from_documents(turn)
    known = _known_without_the_model(turn)
    # The embedded model takes seconds over a greeting, and cannot be trusted with a sum.
    if known and turn.settings.fast_path and turn.services.model.is_embedded and not request.custom_context:
        return _said(turn, known)
    try:
        return await _from_the_model(turn)
    except Unavailable:
        if not known:
            raise
        return _said(turn, known)


async def _from_the_model(turn: Turn) -> Turn:
    request = turn.request
    is_about_the_company = bool(
        turn.passages or turn.reading.evidence.tables or OF_THE_COMPANY.intersection(words(request.text))
    )
    has_nothing_to_go_on = is_about_the_company and not request.custom_context
    if has_nothing_to_go_on and turn.reading.intent is Intent.RULES and turn.services.model.is_embedded:
        return _said(turn, turn.say(phrases.NOT_KNOWN), "unanswerable")  # It would make up a policy.
    sources = [request.text, request.custom_context, turn.settings.company_name]
    sources += (message.text for message in request.history)
    reply = await _models_reply(turn, None, may_be_said=lambda beginning: figures_are_in(beginning, sources))
    if words(reply) == words(request.text) and turn.reading.intent is not Intent.SMALL_TALK:
        return _said(turn, turn.say(phrases.NOT_KNOWN), "unanswerable")  # An echo answers nothing.
    speaks_for_the_company = is_about_the_company or _speaks_for_the_company(turn, reply)
    if not speaks_for_the_company or figures_are_in(reply, sources):
        return _said(turn, reply)
    if turn.reading.intent is Intent.SMALL_TALK:
        return _said(turn, turn.say(courtesies.reply_to(request.text) or phrases.GREETING))
    if custom_coverage(turn) >= RELEVANT:
        return _said(turn, best_sentences(request.text, request.custom_context, MAX_QUOTE_CHARS))
    return _said(turn, turn.say(phrases.NOT_KNOWN), "unanswerable")


def _known_without_the_model(turn: Turn) -> str | None:
    courtesy = courtesies.reply_to(turn.request.text)
    return turn.say(courtesy) if courtesy else worked_out(turn.request.text)


def _speaks_for_the_company(turn: Turn, reply: str) -> bool:
    """General knowledge has figures of its own ("2+2"); a greeting or a reply about "us" has none."""
    if turn.reading.intent is Intent.SMALL_TALK or custom_coverage(turn) >= RELEVANT:
        return True
    return not (is_arithmetic(turn) or OF_THE_COMPANY.isdisjoint(words(reply)))


async def _from_documents(turn: Turn) -> Turn:
    passages = turn.passages[:EMBEDDED_PASSAGES] if turn.services.model.is_embedded else turn.passages
    texts = [f"[{passage.title}]\n{passage.text}" for passage in passages]

    def is_faithful(reply: str) -> bool:
        return figures_are_in(reply, texts) and _keeps_to_the_text(turn, reply, texts)

    try:
        reply = await _models_reply(turn, "\n\n".join(texts), may_be_said=is_faithful)
    except Unavailable:
        reply = None
    if reply and is_faithful(reply):
        return _said(turn, reply, passages=passages)
    best = passages[0]
    quote = best_sentences(_question(turn), best.text, MAX_QUOTE_CHARS)
    return _said(turn, turn.say(phrases.QUOTE, title=best.title, text=quote), passages=[best])


def _keeps_to_the_text(turn: Turn, reply: str, texts: Sequence[str]) -> bool:
    """A capable model may paraphrase. When the embedded one leaves the words, it leaves the facts."""
    if not turn.services.model.is_embedded:
        return True
    said, asked = set(terms(reply)), set(terms(_question(turn)))
    news = said - asked
    return bool(news) and len(news.intersection(terms(" ".join(texts)))) >= MIN_SHARE_FROM_THE_TEXT * len(
        news
    )


async def _models_reply(turn: Turn, db_context: str | None, may_be_said: Callable[[str], bool]) -> str:
    """A caller who follows the question gets the sentences as they come, for as long as they may be said."""
    request, progress = turn.request, turn.request.progress

    def release(beginning: str) -> None:
        if may_be_said(beginning):
            progress.say(beginning)

    async with turn.model(Stage.CONVERSATION) as qwen:
        reply = await qwen.respond(
            _question(turn),
            request.custom_context,
            db_context,
            history=request.history,
            on_sentences=release if progress.is_followed else None,
        )
    if not reply:
        raise ModelUnavailable("The model's reply was empty.")
    return reply


def _question(turn: Turn) -> str:
    """As it was said, unless it only picks an option: "a primeira"."""
    return turn.reading.evidence.text


def _said(turn: Turn, content: str, status: Status = "answered", passages: Sequence[Passage] = ()) -> Turn:
    titles = {passage.document_id: passage.title for passage in passages}
    return turn.replied(
        status,
        content,
        generated_sql=phrases.NO_QUERY_NEEDED,
        context_source=choose_context(
            turn.request.custom_context, passages[0].text if passages else None
        ).source,
        documents=[DocumentUsed(id=document_id, title=title) for document_id, title in titles.items()],
    )
