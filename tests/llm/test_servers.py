"""What servers refuse, each in its own words."""

import asyncio
import json
import time

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

from backend.config import Settings
from backend.core.errors import ModelUnavailable, PromptTooLong
from backend.llm.model_endpoint import ModelEndpoint
from backend.services.qwen_service import QwenService
from tests.llm.support import settings_for
from tests.scripted_model import CutOff, Raw
from tests.serving import model, serve, shop_url

__all__ = ["model", "serve", "shop_url"]

OLD, NEW = "max_tokens", "max_completion_tokens"
REFUSALS = {
    "OpenAI's o-series": {
        "enable_thinking": "Unknown parameter: 'enable_thinking'.",
        "chat_template_kwargs": "Unknown parameter: 'chat_template_kwargs'.",
        OLD: f"Unsupported parameter: '{OLD}' is not supported with this model. Use '{NEW}' instead.",
        "temperature": "Unsupported value: 'temperature' does not support 0.7 with this model.",
        "reasoning_effort": "Unsupported value: 'reasoning_effort' does not support 'none' with this model.",
    },
    "Gemini": {
        OLD: f"{OLD} and {NEW} cannot both be set",
        "reasoning_effort": "Budget 0 is invalid. This model only works in thinking mode.",
    },
    "Vertex": {"reasoning_effort": "The model does not support setting thinking_budget to 0."},
    "an older server": {NEW: f"Unrecognized request argument supplied: {NEW}"},
    "an older server that advises": {NEW: f"{NEW} is not supported; use {OLD}."},
}
OVERFLOWS = [
    (400, "This model's maximum context length is 4096 tokens. 'max_tokens' is too large: 2000."),
    (400, "Range of input length should be [1, 30720]"),
    (400, "The input token count (134123) exceeds the maximum number of tokens allowed (131072)."),
    (413, "Request Entity Too Large"),
]
FILLER = "O relatório mensal é revisado pela equipe antes do envio. " * 170
LONG_CONTEXT = f"Chame-me de Ana. {FILLER}A senha do portão é girassol. {FILLER}"


def refusal(message, status=400):
    return Raw(status, json.dumps({"error": {"message": message}}))


def service_of(model):
    settings = Settings(qwen_api_url=model.url, qwen_model="q")
    return QwenService(settings, ModelEndpoint(settings))


@pytest.mark.parametrize("server", REFUSALS)
def test_only_the_refused_fields_are_left_out_and_for_good(model, server):
    refused, qwen = REFUSALS[server], service_of(model)
    model.script(
        conversation=lambda call: next((refusal(refused[f]) for f in refused if f in call.body), "Oi.")
    )
    assert asyncio.run(qwen.respond("Oi")) == "Oi."
    everything = model.calls[0].body.keys()
    model.calls.clear()
    assert asyncio.run(qwen.respond("Oi")) == "Oi."
    assert [call.body.keys() for call in model.calls] == [everything - refused.keys()]


def test_a_complaint_that_never_ends_is_not_remembered(model):
    qwen = service_of(model)
    model.script(conversation=refusal(f"temperature, {OLD}, {NEW}"))
    with pytest.raises(ModelUnavailable):
        asyncio.run(qwen.respond("Oi"))
    model.script(conversation="Oi.")
    asyncio.run(qwen.respond("Oi"))
    assert model.calls[-1].body == model.calls[0].body


@pytest.mark.parametrize(
    "no_room", [CutOff(""), CutOff("<think>Hm"), refusal("max_tokens or model output limit was reached.")]
)
def test_a_model_that_must_think_is_given_room(model, no_room):
    qwen = service_of(model)
    model.script(router=lambda call: "Sim." if call.body[NEW] > 1000 else no_room)
    for _ in range(2):
        assert asyncio.run(qwen.complete([HumanMessage("Oi")], station="router", max_tokens=10)) == "Sim."
    assert len(model.calls) == 3


@pytest.mark.parametrize("wait", ["45", "3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_rate_limit_is_told_at_once(serve, model, wait):
    prosa = serve()
    model.script(conversation=Raw(429, retry_after=wait))
    started = time.monotonic()
    assert prosa.ask("Qual é a capital do Peru?")["error"]["code"] == "model_rate_limited"
    assert time.monotonic() - started < 30 and len(model.calls_to("conversation")) == 1


def test_a_short_rate_limit_is_waited_out(model):
    model.script(conversation=[Raw(429, retry_after="0.1"), "Oi."])
    assert asyncio.run(service_of(model).respond("Oi")) == "Oi."


@pytest.mark.parametrize(("status", "message"), OVERFLOWS)
def test_a_context_that_is_too_long_is_cut_to_what_the_question_needs(model, status, message):
    model.script(conversation=lambda call: refusal(message, status) if len(call.text) > 9000 else "Girassol.")
    assert asyncio.run(service_of(model).respond("Qual a senha do portão?", LONG_CONTEXT)) == "Girassol."
    whole, fitted = model.calls
    assert LONG_CONTEXT.strip() in whole.text
    assert all(part in fitted.text for part in ("só alguns trechos", "Chame-me de Ana", "é girassol"))


def test_a_prompt_that_cannot_fit_is_no_outage(serve, model):
    prosa = serve()
    model.script(conversation=refusal(OVERFLOWS[0][1]))
    assert prosa.ask("Qual é a capital do Peru?")["error"]["code"] == "prompt_too_long"
    assert prosa.services.model.health().status == "ok"


def test_the_embedded_model_names_a_prompt_that_is_too_long(small_gguf):
    settings = settings_for(small_gguf, small_gguf.parent)
    endpoint = ModelEndpoint(settings, patient=True)
    prompt = [HumanMessage(LONG_CONTEXT)]
    try:
        with pytest.raises(PromptTooLong):
            asyncio.run(QwenService(settings, endpoint).complete(prompt, station="answer", max_tokens=5))
        assert endpoint.health().status == "ok"
    finally:
        endpoint.stop()


def as_ollama(model, context_tokens, cut_to):
    """It reads three letters a token, and says nothing of what it drops."""

    def reply(call):
        tokens = len(call.text) // 3
        read = tokens if tokens <= context_tokens else cut_to
        message = {"role": "assistant", "content": "Inteiro." if read == tokens else "Cortado. Mesmo."}
        if call.body["stream"]:
            return message["content"]
        usage = {"prompt_tokens": read, "completion_tokens": 2, "total_tokens": read + 2}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        return Raw(200, json.dumps({"system_fingerprint": "fp_ollama", "choices": choices, "usage": usage}))

    model.listing = Raw(200, json.dumps({"models": [{"name": "q:latest", "context_length": context_tokens}]}))
    model.script(conversation=reply, sql_writer=reply)


@pytest.mark.parametrize(
    ("context_tokens", "cut_to", "calls"), [(4096, 4096, 2), (4096, 2050, 2), (6000, 6000, 2), (8192, 0, 1)]
)
def test_a_reply_to_a_prompt_that_ollama_cut_is_never_said(model, context_tokens, cut_to, calls):
    qwen, said = service_of(model), []
    as_ollama(model, context_tokens, cut_to)
    asyncio.run(qwen.respond("Oi"))
    model.calls.clear()
    assert asyncio.run(qwen.respond("Qual a senha?", LONG_CONTEXT, on_sentences=said.append)) == "Inteiro."
    assert (len(model.calls), said) == (calls, [])


def test_ollama_cannot_drop_the_question_from_a_repair(model):
    qwen = service_of(model)
    as_ollama(model, 4096, 4096)
    prompt = [SystemMessage(FILLER), HumanMessage("Quantos? " * 250)]
    asyncio.run(qwen.complete(prompt, station="sql", max_tokens=5))
    with pytest.raises(PromptTooLong, match="OLLAMA_CONTEXT_LENGTH"):
        repair = [*prompt, AIMessage("SELECT 1, " * 40), HumanMessage("Again.")]
        asyncio.run(qwen.complete(repair, station="sql", max_tokens=5))
    assert [message["role"] for message in model.calls[-1].messages] == ["system", "user"]
