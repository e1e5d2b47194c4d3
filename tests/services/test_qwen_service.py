import asyncio

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_openai import ChatOpenAI

from backend.config import Settings, get_settings
from backend.core.errors import BadConfiguration, ModelUnavailable, ReplyCutOff
from backend.llm.model_endpoint import ModelEndpoint
from backend.services import qwen_service
from backend.services.qwen_service import QwenService, generate_response, get_llm_response, get_qwen_llm
from tests.scripted_model import HANG, CutOff, Raw

KEY = "sk-very-secret"


@pytest.fixture(autouse=True)
def configured(model, monkeypatch):
    variables = {
        "QWEN_API_URL": model.url,
        "QWEN_API_KEY": KEY,
        "QWEN_MODEL": "q",
        "COMPANY_NAME": "Acme {x}",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    get_settings.cache_clear()
    yield
    get_settings.cache_clear()
    qwen_service.service_for.cache_clear()


def service(reply_cache=None, **changes):
    settings = Settings(**changes)
    return QwenService(settings, ModelEndpoint(settings), reply_cache)


def test_the_conversation_model_is_a_chat_openai_that_works(model):
    model.script(conversation="Oi!")
    llm = get_qwen_llm()
    assert isinstance(llm, ChatOpenAI)
    assert (llm.temperature, llm.max_tokens, llm.model_name, llm.request_timeout) == (0.7, 2000, "q", 60)
    assert llm.invoke("Olá").content == "Oi!"


@pytest.mark.parametrize(
    ("custom", "retrieved", "source", "used", "unused"),
    [
        ("meu {texto}", "passagem", "Contexto Personalizado do Usuário", "meu {texto}", "passagem"),
        (" \n", "passagem", "Base de Conhecimento Interna (RAG)", "passagem", "Nenhuma informação"),
        (None, " ", "Sem Contexto Específico", "Nenhuma informação adicional disponível.", "RAG"),
    ],
)
def test_exactly_one_context_is_used(model, custom, retrieved, source, used, unused):
    model.script(conversation="Resposta.")
    assert asyncio.run(get_llm_response("E {isto}?", custom, retrieved)) == "Resposta."
    system, user = model.calls[0].messages
    assert all(part in system["content"] for part in ("Acme {x}", source, used))
    assert unused not in system["content"]
    assert user == {"role": "user", "content": "E {isto}?"}


def test_history_goes_between_the_one_system_message_and_the_text(model):
    asyncio.run(generate_response("E você?", history=[HumanMessage("Oi"), AIMessage("Olá")]))
    assert [message["role"] for message in model.calls[0].messages] == ["system", "user", "assistant", "user"]


def test_every_server_is_told_not_to_think_and_when_to_stop(model):
    asyncio.run(get_llm_response("Oi"))
    call = model.calls[0]
    assert call.authorization == f"Bearer {KEY}"
    assert (
        call.body.items()
        >= {
            "temperature": 0.7,
            "max_tokens": 2000,
            "max_completion_tokens": 2000,
            "enable_thinking": False,
            "reasoning_effort": "none",
        }.items()
    )
    assert call.body["chat_template_kwargs"] == {"enable_thinking": False}


def test_a_switch_that_the_server_refuses_is_dropped_for_good(model):
    model.script(conversation=[Raw(400, '{"error": {"message": "bad reasoning_effort"}}'), "Oi."])
    assert [asyncio.run(get_llm_response("Oi")) for _ in range(2)] == ["Oi.", "Oi."]
    assert ["reasoning_effort" in call.body for call in model.calls] == [True, False, False]
    assert model.calls[-1].body["enable_thinking"] is False


def test_another_services_key_is_not_sent(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-someone-else")
    asyncio.run(service(qwen_api_key=None).respond("Oi"))
    assert "for-someone-else" not in model.calls[0].authorization


@pytest.mark.parametrize("reply", ["<think>hm\nhm</think>\nOi.", "hm</think>Oi.", "Oi.<think>hm"])
def test_reasoning_is_never_returned(model, reply):
    model.script(conversation=reply)
    assert asyncio.run(get_llm_response("Olá")) == "Oi."


def test_a_cut_off_reply_is_an_error(model):
    model.script(conversation=CutOff("Bom dia. O prazo é de"))
    with pytest.raises(ReplyCutOff):
        asyncio.run(get_llm_response("Oi"))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(500), "HTTP 500"),
        (Raw(429), "rate limit"),
        (Raw(401, f'{{"error": {{"message": "bad key {KEY}"}}}}'), "QWEN_API_KEY"),
        (Raw(404), "QWEN_MODEL"),
        (Raw(200, "<html>"), "not a chat completion"),
        (Raw(200, '{"choices": []}'), "not a chat completion"),
        (HANG, "did not reply within 1 s"),
    ],
)
def test_a_fault_is_named_without_the_key(model, caplog, reply, cause):
    model.script(conversation=reply)
    with pytest.raises(ModelUnavailable, match=cause) as raised:
        asyncio.run(service(qwen_timeout_s=1 if reply is HANG else 60).respond("Oi"))
    assert KEY not in raised.value.message + caplog.text


def test_a_reply_cache_answers_a_repeated_prompt(model):
    model.script(conversation=["um", "dois"])
    cache = {}
    assert [asyncio.run(service(cache).respond(text)) for text in ("a", "a", "b")] == ["um", "um", "dois"]


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://127.0.0.1/v1", "http://", "http://127.0.0.1:x"])
def test_a_malformed_address_stops_the_start(url):
    with pytest.raises(BadConfiguration, match="QWEN_API_URL"):
        ModelEndpoint(Settings(qwen_api_url=url))
