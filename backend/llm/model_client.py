"""One call to an OpenAI-compatible server, and what the servers do differently."""

import asyncio
import logging
import math
import re
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, cast

import openai
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from backend.core.errors import ModelUnavailable
from backend.llm.language_model import Endpoint
from backend.llm.model_endpoint import ModelEndpoint
from backend.llm.sampling import Certainty, Sampling

logger = logging.getLogger(__name__)

# Each server has its own switch. One that refuses another's is not sent it again.
THINKING_OFF = {
    "enable_thinking": False,  # Model Studio
    "chat_template_kwargs": {"enable_thinking": False},  # vLLM and llama.cpp
    "reasoning_effort": "none",  # Ollama
}
OLD_TOKEN_LIMIT = "max_tokens"  # the only name that Ollama reads
OPTIONAL_FIELDS = frozenset({*THINKING_OFF, OLD_TOKEN_LIMIT})
STOPPED_EARLY = ("length", "content_filter")
MAX_COMPLAINT_CHARS = 300
MIN_QUOTATION_CHARS = 12


@dataclass(frozen=True)
class Completion:
    text: str
    is_whole: bool


OnPiece = Callable[[str], None]


class _BrokenOff(Exception):
    """A stream that breaks off raises nothing, and only the missing finish reason shows it."""


class ModelClient:
    def __init__(self, endpoint: ModelEndpoint, timeout_s: float) -> None:
        self._endpoint = endpoint
        self._timeout_s = timeout_s
        self._refused_fields: frozenset[str] = frozenset()
        self._pool: tuple[asyncio.AbstractEventLoop, openai.DefaultAsyncHttpxClient] | None = None

    def chat_model(self, address: Endpoint, sampling: Sampling) -> ChatOpenAI:
        return self._chat_model(address, sampling, self._refused_fields, http_client=None)

    async def complete(
        self, messages: Sequence[BaseMessage], sampling: Sampling, on_piece: OnPiece | None = None
    ) -> Completion:
        """Streams if given `on_piece`. Raises ModelUnavailable, which never repeats what the server said."""
        address = await self._endpoint.address()
        try:
            async with asyncio.timeout(self._timeout_s):
                completion = await self._call(address, messages, sampling, on_piece)
        except Exception as error:  # A body that is not a completion trips the SDK in many ways.
            fault = self._describe(error)
            complaint = str(error).replace(address.key, "***")[:MAX_COMPLAINT_CHARS]
            logger.warning("%s (%s)", fault, _up_to_a_quotation(complaint, messages))
            self._endpoint.record_call(fault)
            raise ModelUnavailable(fault) from error
        self._endpoint.record_call(None)
        return completion

    async def _call(
        self, address: Endpoint, messages: Sequence[BaseMessage], sampling: Sampling, on_piece: OnPiece | None
    ) -> Completion:
        left_out = self._refused_fields
        while True:
            model = self._chat_model(address, sampling, left_out, self._connections())
            try:
                if sampling.certainty:
                    reply = await _while_certain(model, messages, sampling.certainty)
                else:
                    reply = await (
                        _streamed(model, messages, on_piece) if on_piece else _whole(model, messages)
                    )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                refused = {field for field in OPTIONAL_FIELDS - left_out if field in error.message}
                if not refused:
                    raise
                left_out |= refused
            else:
                self._refused_fields = left_out
                return reply

    def _chat_model(
        self, address: Endpoint, sampling: Sampling, left_out: frozenset[str], http_client: object
    ) -> ChatOpenAI:
        optional: dict[str, Any] = {**THINKING_OFF, OLD_TOKEN_LIMIT: sampling.max_tokens}
        if sampling.grammar:
            optional["grammar"] = sampling.grammar
        return ChatOpenAI(
            base_url=address.url,
            api_key=SecretStr(address.key),
            model=address.model,
            temperature=sampling.temperature,
            max_completion_tokens=sampling.max_tokens,
            timeout=self._timeout_s,
            max_retries=1,
            use_responses_api=False,
            default_headers={"X-Prosa-Station": sampling.station},
            extra_body={field: value for field, value in optional.items() if field not in left_out},
            http_async_client=http_client,
        )

    def _connections(self) -> openai.DefaultAsyncHttpxClient:
        """Open connections belong to one event loop, and LangChain's own pool is shared by them all."""
        loop, pool = asyncio.get_running_loop(), self._pool
        if pool is None or pool[0] is not loop:
            # A proxy from the environment must not come between Prosa and its own child process.
            pool = self._pool = (
                loop,
                openai.DefaultAsyncHttpxClient(trust_env=not self._endpoint.is_embedded),
            )
        return pool[1]

    def _describe(self, error: Exception) -> str:
        match error:
            case TimeoutError() | openai.APITimeoutError():
                return f"The model did not reply within {self._timeout_s:g} s."
            case _BrokenOff():
                return "The model's reply broke off."
            case openai.APIConnectionError():
                return "The model's endpoint cannot be reached."
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                return f"The model's endpoint refused QWEN_API_KEY (HTTP {error.status_code})."
            case openai.NotFoundError():
                return "The model's endpoint answered HTTP 404. Check QWEN_API_URL and QWEN_MODEL."
            case openai.RateLimitError():
                return "The model's endpoint is over its rate limit (HTTP 429)."
            case openai.APIStatusError():
                return f"The model's endpoint answered HTTP {error.status_code}; the log has its message."
        return "The model's endpoint sent something that is not a chat completion."


async def _whole(model: ChatOpenAI, messages: Sequence[BaseMessage]) -> Completion:
    reply = await model.ainvoke(messages)
    return Completion(reply.text, reply.response_metadata.get("finish_reason") not in STOPPED_EARLY)


async def _streamed(model: ChatOpenAI, messages: Sequence[BaseMessage], on_piece: OnPiece) -> Completion:
    text, finish_reason = "", None
    async for chunk in model.astream(messages):
        text += chunk.text
        finish_reason = chunk.response_metadata.get("finish_reason") or finish_reason
        on_piece(chunk.text)
    if finish_reason is None:
        raise _BrokenOff
    return Completion(text, finish_reason not in STOPPED_EARLY)


async def _while_certain(
    model: ChatOpenAI, messages: Sequence[BaseMessage], certainty: Certainty
) -> Completion:
    """llama.cpp gives a token's probability without the grammar, so a forced one counts heavily."""
    text, probability, finish_reason = "", 1.0, None
    chunks = cast(
        "AsyncGenerator[AIMessageChunk, None]", model.astream(messages, logprobs=True, top_logprobs=1)
    )
    async with aclosing(chunks):
        async for chunk in chunks:
            if re.search(certainty.counts_after, text, re.DOTALL):
                tokens = (chunk.response_metadata.get("logprobs") or {}).get("content") or ()
                probability *= math.exp(sum(token["logprob"] for token in tokens))
            text += chunk.text
            if probability < certainty.least_probability:
                return Completion(text, is_whole=False)
            finish_reason = chunk.response_metadata.get("finish_reason") or finish_reason
    if finish_reason is None:
        raise _BrokenOff
    return Completion(text, finish_reason not in STOPPED_EARLY)


def _up_to_a_quotation(complaint: str, messages: Sequence[BaseMessage]) -> str:
    """Some servers repeat the prompt that they refuse, and it holds the user's words."""
    prompt = "\n".join(message.text for message in messages)
    for start in range(len(complaint) - MIN_QUOTATION_CHARS + 1):
        if complaint[start : start + MIN_QUOTATION_CHARS] in prompt:
            return f"{complaint[:start]}..."
    return complaint
