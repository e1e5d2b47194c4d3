import json
import random

import openai
import pytest
from markdown_it import MarkdownIt

from backend.api import event_stream
from backend.api.openai.rendering import MOST_ROWS, details_of, escaped
from backend.audio.synthesis.sentences import sentences_of
from backend.chains.reply import Reply
from backend.core.errors import StoreUnavailable
from tests.openai_api.support import complete, user
from tests.scripted_model import HANG
from tests.serving import values

BY_STATUS = "Qual o valor total dos pedidos por status?"
IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}
AS_JSON = {"type": "json_object"}
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def system(content):
    return {"role": "system", "content": content}


def test_the_model_is_listed(client):
    assert [model.id for model in client.models.list()] == [client.models.retrieve("prosa").id] == ["prosa"]
    with pytest.raises(openai.NotFoundError) as refusal:
        client.models.retrieve("outro")
    assert refusal.value.code == "model_not_found"


def test_a_completion_has_the_answer_its_table_and_the_whole_reply(client, prosa):
    parts = [{"type": "text", "text": BY_STATUS}]
    completion = complete(client, user(parts), temperature=0.2, max_tokens=5, user="x")
    text, reply = completion.choices[0].message.content, completion.prosa
    assert text.startswith(reply["content"]) and reply["interpretation"] in text
    assert "| CANCELADO | 12.775,00 |" in text
    assert reply == prosa.http.get(f"/messages/{reply['message_id']}").json()
    assert (
        completion.usage.total_tokens == completion.usage.prompt_tokens + completion.usage.completion_tokens
    )
    assert not any("|" in sentence for sentence in sentences_of(text))


def test_a_stream_adds_up_to_the_same_completion(client):
    whole = complete(client, user(BY_STATUS))
    options = {"messages": [user(BY_STATUS)], "stream_options": {"include_usage": True}}
    with client.chat.completions.stream(model="qualquer", **options) as stream:
        streamed = stream.get_final_completion()
    [choice] = streamed.choices
    assert (choice.message.role, choice.finish_reason) == ("assistant", "stop")
    assert (choice.message.content, streamed.usage) == (whole.choices[0].message.content, whole.usage)
    assert all(chunk.choices for chunk in complete(client, user(BY_STATUS), stream=True))


def test_a_failure_in_mid_stream_is_raised_by_the_client(client, prosa, monkeypatch):
    def refuse(*_):
        raise StoreUnavailable("The store is away.")

    monkeypatch.setattr(prosa.services.sessions, "save_turn", refuse)
    with pytest.raises(openai.APIError, match="The store is away") as failure:
        list(complete(client, user(BY_STATUS), stream=True))
    assert failure.value.code == "store_unavailable"


def test_a_slow_stream_is_kept_alive_and_ends_when_its_client_leaves(prosa, model, monkeypatch):
    monkeypatch.setattr(event_stream, "KEEP_ALIVE_S", 0.05)
    model.script(conversation=HANG)
    body, headers = {"messages": [user("Bom dia")], "stream": True}, {"X-OpenWebUI-Chat-Id": "left"}
    with prosa.http.stream("POST", "/v1/chat/completions", json=body, headers=headers) as response:
        assert any(line == ": ping" and model.calls for line in response.iter_lines())
    prosa.ask(BY_STATUS, session="left")  # It waits for the session's earlier turn to end.
    assert [turn["question"] for turn in prosa.http.get("/sessions/left").json()["turns"]] == [BY_STATUS]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("request_fields", "status", "code"),
    [
        ({"messages": []}, 422, "invalid_request"),
        ({"messages": [user("Oi")], "n": 2}, 422, "invalid_request"),
        ({"messages": [user(" ")]}, 400, "empty_question"),
        ({"messages": [user("a" * 4001)]}, 413, "too_large"),
        ({"messages": [system("a" * 20_001), user("Oi")]}, 413, "too_large"),
        ({"messages": [user("Oi"), {"role": "assistant", "content": "Olá"}]}, 400, "no_question"),
        ({"messages": [user([IMAGE])]}, 400, "unsupported_content"),
        ({"messages": [user("Oi")], "response_format": AS_JSON}, 400, "unsupported_response_format"),
    ],
)
def test_a_bad_request_gets_a_status_and_a_code(client, request_fields, status, code, stream):
    with pytest.raises(openai.APIStatusError) as refusal:
        client.chat.completions.create(model="prosa", stream=stream, **request_fields)
    assert (refusal.value.status_code, refusal.value.code) == (status, code)


def test_a_system_message_is_context_but_does_not_hide_the_documents(client, prosa, model):
    document = {"title": "Trocas", "text": "A troca de mercadoria é aceita em até 7 dias."}
    assert prosa.http.post("/knowledge", json=document).is_success
    model.script(conversation="A troca é aceita.")
    question = user("Qual o prazo para troca de mercadoria?")

    general = complete(client, system("You are a helpful assistant."), question)
    assert general.prosa["context_source"] == "knowledge"
    assert general.choices[0].message.content.endswith("Fonte: Trocas.")

    specific = complete(client, system("O prazo para troca de mercadoria é de 30 dias."), question)
    assert specific.prosa["context_source"] == "custom" and "30 dias" in model.calls[-1].text


@pytest.mark.parametrize("ending", ["\n{}", "\n<user_query>\n{}\n</user_query>"])
def test_an_attached_file_is_context_and_no_part_of_the_question(client, model, ending):
    question, passage = "Qual a senha do portão?", "A senha do portão é girassol."
    text = f"### Task:\nRespond using the context.\n<context>\n{passage}\n</context>{ending.format(question)}"
    reply = complete(client, user(text)).prosa
    assert (reply["standalone_question"], reply["context_source"]) == (question, "custom")
    assert passage in model.calls[-1].text


@pytest.mark.parametrize("as_parts", [False, True])
@pytest.mark.parametrize("passages", ["", "### Task:\nRespond.\n<context>\nUma nota.\n</context>\n"])
def test_a_list_of_attached_files_is_no_part_of_the_question(client, passages, as_parts):
    files = '<attached_files>\n<file type="file" url="7f" name="pedidos 2019.pdf"/>\n</attached_files>\n\n'
    texts = [passages + files, "Quantos pedidos em janeiro de 2025?"]
    asked = user([{"type": "text", "text": text} for text in texts] if as_parts else "".join(texts))
    first = complete(client, asked)
    assert (first.prosa["standalone_question"], values(first.prosa)) == (texts[1], [[100]])
    answered = {"role": "assistant", "content": first.choices[0].message.content}
    second = complete(client, asked, answered, user("e em fevereiro?")).prosa
    assert (second["session_id"], values(second)) == (first.prosa["session_id"], [[405]])


def test_a_voice_call_needs_no_model_and_keeps_the_users_own_instructions(client, model):
    voice = (
        "You are a friendly, concise voice assistant.\n\nSTYLE:\n- Short.\n\n"
        "Stay consistent, helpful, and easy to listen to."
    )
    assert complete(client, system(voice), user(BY_STATUS)).prosa["context_source"] == "none"
    assert not model.calls
    complete(client, system(f"{voice}\nChame-me de Ana."), user(BY_STATUS))
    assert "Chame-me de Ana." in model.calls[0].text and "STYLE" not in model.calls[0].text


@pytest.mark.parametrize(
    ("order", "options", "content"),
    [
        ("Provide a concise, 5-word-or-less title for the conversation.\n\nConversation:", {}, "Quantos há?"),
        ("Dê um título curto a esta conversa:", {}, "Quantos há?"),
        ("Provide:\n2. A concise title\n", {"response_format": AS_JSON}, '{"title": "Quantos há?"}'),
    ],
)
def test_librechats_request_for_a_title_is_no_question(client, model, order, options, content):
    completion = complete(client, user(f"{order}\nUser: quantos há?\nAI: Há 509."), **options)
    assert (completion.choices[0].message.content, completion.prosa, model.calls) == (content, None, [])


def task(key, *lines):
    quoted = "\n".join(lines)
    return user(
        f'### Task:\nHelp.\nJSON format: {{ "{key}": ... }}\n<chat_history>\n{quoted}\n</chat_history>'
    )


def test_a_front_ends_emoji_and_tool_requests_are_no_questions(client):
    emoji = complete(client, user("Your task is to reflect the speaker's likely facial expression. Oi"))
    tools = complete(client, system('Available Tools: []\nReturn {"tool_calls": []}'), user("Query: Oi"))
    assert (emoji.prosa, tools.prosa, tools.choices[0].message.content) == (None, None, '{"tool_calls": []}')


def test_a_front_ends_tasks_are_done_with_no_model_query_or_record(client, prosa, model, monkeypatch):
    complete(client, user(BY_STATUS))
    before = [prosa.http.get(path).json() for path in ("/sessions", "/audit")]
    chat = ("USER: quantos pedidos há?", 'ASSISTANT: Há 509, "title": x.')

    def result(key, *lines):
        return json.loads(complete(client, task(key, *lines)).choices[0].message.content)[key]

    with monkeypatch.context() as patch:
        patch.setattr(prosa.services.data, "run_sql", None)
        assert result("title", *chat) == "Quantos pedidos há?"
        assert result("title", "USER: a\x00") == "A\N{REPLACEMENT CHARACTER}"
        assert result("queries", *chat) == ["quantos pedidos há?"]
        assert result("tags", *chat) and result("text", *chat) == ""
        assert result("follow_ups", chat[0], "ASSISTANT: Qual?\n\n- Da \\[A]?\n- Da B?") == [
            "Da [A]?",
            "Da B?",
        ]
        follow_ups = result("follow_ups", *chat)
    streamed = complete(client, task("title", *chat), stream=True)
    assert "Quantos pedidos" in "".join(chunk.choices[0].delta.content or "" for chunk in streamed)
    assert [prosa.http.get(path).json() for path in ("/sessions", "/audit")] == before and not model.calls
    assert [complete(client, user(text)).prosa["sql_source"] for text in follow_ups] == ["planner"] * 3


def reply_with(rows, content="Há dados."):
    return Reply(status="answered", content=content, columns=list(rows[0]), data=rows)


def test_a_table_is_written_for_people():
    rows = [{"ano": 2024, "valor": 1234.5, "dia": "2024-03-01", "ativo": True}, {"valor": 0.004}]
    assert details_of(reply_with(rows)).splitlines()[2:] == [
        "| ano | valor | dia | ativo |",
        "| ---: | ---: | --- | --- |",
        "| 2024 | 1.234,50 | 01/03/2024 | sim |",
        "|  | 0,004 |  |  |",
    ]
    assert "| 12.345 |" in details_of(reply_with([{"n": 12345}, {"n": 1}], "São 12.345 e 1."))
    assert details_of(reply_with([{"n": 1}])) == ""
    assert details_of(reply_with([{"n": 1}] * 99)).endswith(f"as primeiras {MOST_ROWS} linhas.")
    assert details_of(Reply(status="clarify", content="Qual?", options=["A?", "B?"])) == "\n\n- A?\n- B?"


def test_stored_text_stays_text():
    rng = random.Random(5)
    scraps = [*"\\`*_[]()<>|~!&;# \n", "a", "b", "![a](b)", "<img src=a>", "<a:b>", "&lt;", "**"]
    for _ in range(300):
        stored = "a" + "".join(rng.choices(scraps, k=rng.randint(1, 10))).replace("\n", " \n ") + "b"
        shown = " ".join(stored.split())
        cells = [t for t in MARKDOWN.parse(details_of(reply_with([{"x": stored, "y": 1}]))) if t.children]
        assert [[(part.type, part.content) for part in cell.children] for cell in cells[2:]] == [
            [("text", shown)],
            [("text", "1")],
        ]
        kinds = {part.type for part in MARKDOWN.parseInline(escaped(shown))[0].children}
        assert kinds <= {"text", "em_open", "em_close", "strong_open", "strong_close"}, stored
