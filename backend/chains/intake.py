"""The first station: gathers the session, reads the question and retrieves passages. No model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.runnables import RunnableConfig

from backend.chains.budget import Budget
from backend.chains.history import StoredHistory
from backend.chains.memory import Memory
from backend.chains.timings import Stage, Timings
from backend.chains.turn import Grounds, Request, Turn
from backend.datasource.catalog import Catalog
from backend.errors import BadInput, DatabaseUnavailable
from backend.knowledge.terms import words
from backend.services.container import Services
from backend.services.knowledge_service import Passage
from backend.understanding.reading import Intent, Reading

NO_TABLES = Catalog("sqlite", ())
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def take_in(services: Services, inputs: Mapping[str, Any], config: RunnableConfig) -> Turn:
    """Blocks. Raises BadInput or StoreUnavailable."""
    request = _request(services, inputs, config["configurable"])
    with request.timings.of(Stage.GROUNDING):
        grounds, reading = _ground(request)
    with request.timings.of(Stage.RETRIEVAL):
        return Turn(request, grounds, reading, _retrieve(request, reading))


def _request(services: Services, inputs: Mapping[str, Any], configurable: Mapping[str, Any]) -> Request:
    history: StoredHistory = configurable["message_history"]
    memory = Memory.model_validate(history.session.memory)
    question, feedback = _cleaned(inputs["question"]), _cleaned(inputs.get("feedback"))
    is_feedback = bool(feedback and memory.answer_id)
    if not (question or is_feedback):
        if feedback:
            raise BadInput("This session has no answer for `feedback` to correct.", code="nothing_to_correct")
        raise BadInput("The question is empty.", code="empty_question")
    return Request(
        services=services,
        caller=configurable["caller"],
        session_id=configurable["session_id"],
        text=feedback if is_feedback else f"{question} {feedback}".strip(),
        custom_context=_cleaned(inputs.get("custom_context")),
        is_feedback=is_feedback,
        is_spoken=inputs.get("spoken", False),
        history=inputs["history"],
        last_sql=history.session.last_sql,
        memory=memory,
        today=services.today(),
        timings=inputs.get("timings") or Timings(),
        budget=Budget(services.settings.question_timeout_s),
    )


def _cleaned(text: str | None) -> str:
    return _NOT_TEXT.sub(" ", text or "").strip()


def _ground(request: Request) -> tuple[Grounds, Reading]:
    data = request.services.data
    try:
        grounds = Grounds(
            data.interpreter(data.catalog(request.caller)), request.services.feedback.verified()
        )
        return grounds, grounds.read(request, request.text, request.memory.understanding, request.is_feedback)
    except DatabaseUnavailable as outage:
        # Small talk and documents need no database, so the question still has to be routed.
        grounds = Grounds(data.interpreter(NO_TABLES), (), outage)
        return grounds, replace(grounds.read(request, request.text, {}), verdict=None)


def _retrieve(request: Request, reading: Reading) -> Sequence[Passage]:
    if request.custom_context or reading.intent is Intent.SMALL_TALK:
        return ()
    request.services.seed_demo_documents()
    knowledge, topic = request.services.knowledge, request.memory.topic
    passages = knowledge.relevant(request.text)
    if not passages and topic and continues_the_topic(request, reading):
        return knowledge.relevant(f"{topic} {request.text}") or knowledge.relevant(topic)
    return passages


def continues_the_topic(request: Request, reading: Reading) -> bool:
    """As "e aos sábados?" does, after a question that was not about the data."""
    leans_back = request.is_feedback or reading.is_correction or words(request.text)[:1] in (["e"], ["and"])
    return request.memory.topic is not None and leans_back and reading.intent is not Intent.DATA
