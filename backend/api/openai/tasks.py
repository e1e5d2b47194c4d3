"""The chores that Open WebUI and LibreChat send to a chat's model: a title, tags, follow-ups and the like.

They are no questions, so they are answered here, with no model, no query and nothing stored.
"""

import json
import re
import textwrap
from collections.abc import Callable
from copy import copy

from backend.api.openai.request import Chat
from backend.assistant import MAX_QUESTION_CHARS
from backend.caller import Caller
from backend.core.errors import DatabaseUnavailable
from backend.services.container import Services

LONGEST_TITLE = 50
FOLLOW_UPS = 3
UNTITLED = "Conversa"
TAGS = ["Dados da empresa"]

_EMOJI_TASK = "Your task is to reflect the speaker's likely facial expression"
_TOOLS_TASK = "Available Tools:"
_WANTED_KEY = re.compile(r'"(title|tags|follow_ups|queries|prompt|text)" ?:')
_TITLE = re.compile(r"\b(title|título)\b", re.IGNORECASE)
_SPEAKER = re.compile(r"^(USER|ASSISTANT|SYSTEM): ", re.MULTILINE)
_OPTION = re.compile(r"^- (.+)", re.MULTILINE)


def is_a_task(chat: Chat) -> bool:
    """An admin may reword the prompts, but a front end always quotes the chat in the same way."""
    quotes_a_chat = "<chat_history>" in chat.question and "</chat_history>" in chat.question
    is_a_chore = quotes_a_chat or chat.question.startswith(_EMOJI_TASK) or _chooses_tools(chat)
    return (is_a_chore or _question_to_name(chat) is not None) and not chat.history


def do_task(chat: Chat, services: Services, caller: Caller, *, wants_json: bool) -> str:
    """Blocks."""
    if (question := _question_to_name(chat)) is not None:
        title = _title(question)
        return json.dumps({"title": title}, ensure_ascii=False) if wants_json else title
    if chat.question.startswith(_EMOJI_TASK):
        return "🙂"
    if _chooses_tools(chat):
        return json.dumps({"tool_calls": []})
    before, _, rest = chat.question.partition("<chat_history>")
    quoted, _, after = rest.rpartition("</chat_history>")
    questions, answers = _said_by("USER", quoted) or [UNTITLED], _said_by("ASSISTANT", quoted) or [""]
    results: dict[str, Callable[[], object]] = {
        "title": lambda: _title(questions[0]),
        "tags": lambda: TAGS,
        "follow_ups": lambda: _options_in(answers[-1]) or _follow_ups(services, caller, questions),
        "queries": lambda: questions[-1:],
        "prompt": lambda: questions[-1],
        "text": lambda: "",  # no autocompletion
    }
    if wanted := _WANTED_KEY.search(before + after):
        return json.dumps({wanted[1]: results[wanted[1]]()}, ensure_ascii=False)
    return _title(questions[0])  # Older versions ask for a title in plain text.


def _question_to_name(chat: Chat) -> str | None:
    """LibreChat asks for a title, then quotes the first exchange."""
    order, _, exchange = chat.question.partition("\nUser: ")
    question, is_quoted, _ = exchange.partition("\nAI:")
    return question if is_quoted and _TITLE.search(order) and "<chat_history>" not in order else None


def _chooses_tools(chat: Chat) -> bool:
    return chat.instructions.startswith(_TOOLS_TASK) and '"tool_calls"' in chat.instructions


def _said_by(speaker: str, quoted: str) -> list[str]:
    _, *parts = _SPEAKER.split(quoted)
    return [text.strip() for who, text in zip(parts[::2], parts[1::2], strict=True) if who == speaker]


def _title(question: str) -> str:
    title = textwrap.shorten(question[: 2 * LONGEST_TITLE], LONGEST_TITLE, placeholder="…")
    return title[:1].upper() + title[1:] or UNTITLED


def _options_in(answer: str) -> list[str]:
    """The choices of a question back, which the client then shows as buttons."""
    question, _, choices = answer.partition("\n\n")
    return [re.sub(r"\\(.)", r"\1", line) for line in _OPTION.findall(choices)] if "?" in question else []


def _follow_ups(services: Services, caller: Caller, asked: list[str]) -> list[str]:
    """Questions on the same subject that the planner understands."""
    from backend.answers.suggestions import suggest

    today, latest = services.today(), reversed(asked[-FOLLOW_UPS:])
    try:
        # A copy, or /suggestions would take these untried questions for ones that are known to find rows.
        interpreter = copy(services.data.interpreter(services.data.catalog(caller)))
        readings = (interpreter.read(text[:MAX_QUESTION_CHARS], today=today, memory={}) for text in latest)
        subject = next(filter(None, (reading.evidence.tables for reading in readings)), ())
        ideas = suggest(
            interpreter, today=today, verified=(), subject_tables=subject, answerable=lambda _: True
        )
    except DatabaseUnavailable:
        return []
    return [idea for idea in ideas if idea not in asked][:FOLLOW_UPS]
