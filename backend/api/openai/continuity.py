"""Gives each request the session that holds just what its client shows.

These clients send the whole history and no id. So each turn is marked, in the store, with a fingerprint of
the chat up to it, and the next request's history leads back to that turn on any replica.
"""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from hashlib import sha256
from uuid import uuid4

from backend.api.openai.context import custom_context_for
from backend.api.openai.rendering import escaped
from backend.api.openai.request import Chat, Exchange
from backend.assistant import Assistant
from backend.caller import Caller
from backend.chains.events import Listener
from backend.chains.reply import Reply
from backend.core.errors import BadInput, StoreUnavailable
from backend.store.branches import Branches

logger = logging.getLogger(__name__)

QUESTIONS_REPLAYED = 3
MAX_CHAT_ID_CHARS = 150  # leaves room for a branch's suffix in a session's id


class Continuation:
    """One request's question, asked after the history that came with it."""

    def __init__(self, assistant: Assistant, caller: Caller, chat: Chat, chat_id: str | None) -> None:
        self._assistant = assistant
        self._services = assistant.services
        self._branches = Branches(assistant.services.store)
        self._caller = caller
        self._chat = chat
        self._chat_id = chat_id
        opening = chat.history[0].question if chat.history else chat.question
        self._family = chat_id or f"chat-{_digest(opening.split())[:12]}"

    async def answer(self, listener: Listener) -> Reply:
        """Raises what `Assistant.ask` does."""
        context = await asyncio.to_thread(
            custom_context_for, self._chat, self._services.knowledge, self._caller
        )
        fingerprint = await asyncio.to_thread(self._fingerprint, self._chat.history)
        async with self._alone_with(fingerprint):
            session_id = await self._session_at(fingerprint)
            reply = await self._assistant.ask(
                self._chat.question,
                session_id=session_id,
                custom_context=context,
                caller=self._caller,
                listener=listener,
            )
            await asyncio.to_thread(self._mark, reply)
        return reply

    def _alone_with(self, fingerprint: str) -> AbstractAsyncContextManager[None]:
        """Two chats that are alike so far must not both take the same session for their own."""
        if not (self._chat.history or self._chat_id):
            return nullcontext()
        return self._services.records.one_turn_at_a_time(self._caller, fingerprint)

    async def _session_at(self, fingerprint: str) -> str:
        place = None
        if self._chat.history:
            place = await asyncio.to_thread(self._branches.find, self._caller, self._family, fingerprint)
        if place and place.is_last:
            return place.session_id
        session_id = await asyncio.to_thread(self._unused_session_id)
        if place:  # The user edited or regenerated a message, or a chat alike went on first.
            await asyncio.to_thread(self._branches.branch, self._caller, place, session_id)
        else:
            await self._replay(session_id)
        return session_id

    def _unused_session_id(self) -> str:
        if self._chat_id and not self._services.sessions.last_turn(self._caller, self._chat_id):
            return self._chat_id
        return f"{self._family}-{uuid4().hex[:16]}"

    async def _replay(self, session_id: str) -> None:
        """For a history that the store lacks. Its answers are the client's word, so they are not trusted."""
        for exchange in self._chat.history[-QUESTIONS_REPLAYED:]:
            with suppress(BadInput):
                await self._assistant.ask(exchange.question, session_id=session_id, caller=self._caller)

    def _mark(self, reply: Reply) -> None:
        history = (*self._chat.history, Exchange(self._chat.question, escaped(reply.content)))
        try:
            self._branches.mark(self._caller, reply.message_id or "", self._fingerprint(history))
        except StoreUnavailable:
            logger.warning("A turn was saved but not marked, so its chat's next question will replay it.")

    def _fingerprint(self, history: Sequence[Exchange]) -> str:
        """Of an answer only the first line counts, since clients reformat tables and drop footers."""
        said = [(turn.question.split(), turn.answer.strip().partition("\n")[0].split()) for turn in history]
        return _digest([self._chat_id, said])


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()
