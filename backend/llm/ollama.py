"""Ollama cuts a prompt that does not fit its context, and answers what is left as if it were whole."""

from collections.abc import Sequence
from contextlib import suppress

import openai
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from backend.llm.language_model import Endpoint

FINGERPRINT = "fp_ollama"
DEFAULT_CONTEXT_TOKENS = 4096
_TEMPLATE_TOKENS = 16  # around each message
_KEPT_TOKENS = 5  # from the start of a prompt that it halves


class OllamaContext:
    """Of no effect until a reply shows that the server is Ollama."""

    def __init__(self) -> None:
        self._tokens: int | None = None

    def may_overflow(self, messages: Sequence[BaseMessage]) -> bool:
        return self._tokens is not None and sum(map(_most_tokens, messages)) > self._tokens

    def traceable(self, messages: Sequence[BaseMessage]) -> Sequence[BaseMessage]:
        """It drops whole earlier messages with no trace. A cut inside the only one shows in the count."""
        system = [message for message in messages if message.type == "system"]
        dialogue = [message for message in messages if message.type != "system"]
        if len(dialogue) < 2 or not self.may_overflow(messages):
            return messages
        lines = (f"{'User' if turn.type == 'human' else 'Assistant'}: {turn.text}" for turn in dialogue)
        return [*system, HumanMessage("\n\n".join(lines))]

    async def learn_from(
        self, reply: AIMessage, address: Endpoint, http: openai.DefaultAsyncHttpxClient
    ) -> None:
        """Asks after each reply, since the size is known only while the model is loaded, and can change."""
        if reply.response_metadata.get("system_fingerprint") != FINGERPRINT:
            return
        self._tokens = self._tokens or DEFAULT_CONTEXT_TOKENS
        names = (address.model.lower(), f"{address.model.lower()}:latest")
        with suppress(Exception):  # A gateway need not pass this route on, nor an old version give the size.
            url = f"{address.url.removesuffix('/v1')}/api/ps"
            loaded = await http.get(url, headers={"Authorization": f"Bearer {address.key}"}, timeout=2)
            [model] = (model for model in loaded.json()["models"] if model["name"].lower() in names)
            self._tokens = int(model["context_length"]) or self._tokens

    def was_cut(self, messages: Sequence[BaseMessage], reply: AIMessage) -> bool:
        """It cuts to the context's size or, in later versions, to half; and again if the reply fills it."""
        if self._tokens is None or reply.usage_metadata is None:
            return False
        read, total = reply.usage_metadata["input_tokens"], reply.usage_metadata["total_tokens"]
        was_halved = 0 <= read - self._tokens // 2 <= _KEPT_TOKENS and self.may_overflow(messages)
        return was_halved or read <= self._tokens <= total


def _most_tokens(message: BaseMessage) -> int:
    """Words take a token for two letters at worst, and digits and signs one each."""
    text = message.text
    return _TEMPLATE_TOKENS + len(text) - sum(sign.isalpha() or sign == " " for sign in text) // 2
