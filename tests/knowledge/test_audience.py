"""A caller with a row filter knows nothing of the documents that are not shared with them."""

import pytest

from backend.caller import Caller
from backend.services.priming import vocabulary_for
from tests.access.support import ANA_KEY, BIA_KEY, KEYS, OPS_KEY, TOKENS, bearer, refusal, token
from tests.knowledge.support import found, send, titles
from tests.serving import on_both_databases

POLICY = """
filters: {clientes: "id = {cliente_id}"}
unfiltered_roles: [funcionario]
keys: {ana: {cliente_id: 1}, bia: {cliente_id: 2}}
"""
SECRET = "# Margens da diretoria\nArtigo 7. A margem negociada no projeto Jabuticaba é de 42%."
MARGIN = "Qual a margem negociada?"


@pytest.fixture
def prosa(serve, tmp_path):
    (policy := tmp_path / "filters.yaml").write_text(POLICY)
    return signed_in(serve(**KEYS, **TOKENS, row_filters_path=policy), OPS_KEY)


def signed_in(prosa, credential):
    prosa.http.headers.update(bearer(credential))
    return prosa


@on_both_databases
def test_each_caller_lists_reads_and_finds_their_own(prosa):
    for title, audience in {"Interno": None, "Geral": ["everyone"], "Acordo": ["key:ana", "jwt:rui"]}.items():
        prosa.http.post("/knowledge", json={"title": title, "text": "Vale um ano.", "audience": audience})
    ids = {item["title"]: item["id"] for item in prosa.http.get("/knowledge").json()["items"]}
    for credential, seen in {
        OPS_KEY: ["Interno", "Geral", "Acordo"],
        token(role="funcionario"): ["Interno", "Geral", "Acordo"],
        ANA_KEY: ["Geral", "Acordo"],
        token(sub="rui", cliente_id=3): ["Geral", "Acordo"],
        BIA_KEY: ["Geral"],
        token(sub="ana", cliente_id=1): ["Geral"],
        token(sub="rui/2", cliente_id=3): ["Geral"],
    }.items():
        signed_in(prosa, credential)
        assert titles(prosa) == [item["title"] for item in found(prosa, "vale")] == seen
        assert [title for title, key in ids.items() if prosa.http.get(f"/knowledge/{key}").is_success] == seen


def test_only_ops_learn_who_else_reads_it(prosa):
    added = send(prosa, "acordo.txt", "Vale um ano.", audience=["key:bia", "key:ana"]).json()
    assert added["audience"] == ["key:ana", "key:bia"]
    signed_in(prosa, ANA_KEY)
    assert all(
        "key:" not in prosa.http.get(path).text for path in ("/knowledge", f"/knowledge/{added['id']}")
    )


def test_no_reply_prompt_suggestion_or_priming_tells_of_another_document(prosa, model):
    send(prosa, "margens.md", SECRET)
    assert "42%" in prosa.ask(MARGIN, None)["content"] + model.calls[-1].text
    model.reset()
    signed_in(prosa, ANA_KEY)
    questions = [MARGIN, "e a margem?", "O que diz o artigo 7?", "Segundo o manual, qual a margem?"]
    told = [prosa.ask(question) for question in questions]
    told = [(reply["content"], reply["documents"], reply["options"], reply["suggestions"]) for reply in told]
    chat = {"model": "prosa", "messages": [{"role": "user", "content": MARGIN}]}
    told += [prosa.http.post("/v1/chat/completions", json=chat).json()["choices"]]
    told += [prosa.http.get("/suggestions").raise_for_status().text, *(call.text for call in model.calls)]
    told += vocabulary_for(prosa.services, Caller("key:ana", row_scope={"clientes": "id = 1"}), "s")
    assert not any(word in str(told) for word in ("Jabuticaba", "42%", "diretoria"))


def test_another_document_does_not_take_the_place_of_a_chats_instructions(prosa):
    send(prosa, "margens.md", SECRET)
    messages = [
        {"role": "system", "content": "Seja breve."},
        {"role": "user", "content": "Como funciona a margem?"},
    ]
    for key, source in {OPS_KEY: "knowledge", ANA_KEY: "custom"}.items():
        reply = signed_in(prosa, key).http.post(
            "/v1/chat/completions", json={"model": "prosa", "messages": messages}
        )
        assert reply.json()["prosa"]["context_source"] == source


def test_an_erased_user_is_left_in_no_audience(prosa):
    send(prosa, "acordo.txt", "Vale um ano.", audience=["key:ana", "key:ana/rui", "key:anabela"])
    prosa.http.delete("/users/key:ana")
    assert prosa.http.get("/knowledge/1").json()["audience"] == ["key:anabela"]


def test_no_score_or_spelling_changes_with_another_document(prosa):
    send(prosa, "projeto.txt", "O projeto tem margem para ajustes na jabuticabe.", audience="everyone")
    questions = ("margem do projeto", "projeto jabuticaba", "negociada projeto")
    before = [found(signed_in(prosa, ANA_KEY), question) for question in questions]
    send(signed_in(prosa, OPS_KEY), "margens.md", SECRET)
    assert all(before) and [found(signed_in(prosa, ANA_KEY), question) for question in questions] == before


@on_both_databases
def test_sharing_takes_effect_at_once_and_outlives_a_replacement(prosa):
    path = f"/knowledge/{send(prosa, 'margens.md', SECRET).json()['id']}"
    for change, is_seen in [
        ({"audience": ["key:ana"]}, True),
        ({"text": "A margem é de 40%."}, True),
        ({"audience": []}, False),
        ({"text": "A margem é de 39%.", "audience": ["everyone"]}, True),
        ({"audience": ["internal"]}, False),
    ]:
        assert signed_in(prosa, OPS_KEY).http.put(path, json=change).is_success
        assert bool(found(signed_in(prosa, ANA_KEY), "margem")) == is_seen
    assert refusal(prosa.http.put(path, json={"audience": ["key:ana"]})) == (403, "forbidden")
    assert refusal(prosa.http.get(path)) == (404, "not_found")


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_what_is_shared_with_a_key_reaches_the_users_behind_it(service):
    service.add_text("Acordo", "Vale um ano.", ["key:portal"])
    seen = [
        service.documents(Caller(name, row_scope={"t": "FALSE"})) for name in ("key:portal/rui", "key:port")
    ]
    assert list(map(len, seen)) == [1, 0]


def test_an_audience_that_names_no_one_is_refused(prosa):
    for audience in (["ana"], ["todos"], ["everyone", "key:ana"], ["key:"]):
        assert refusal(send(prosa, "a.txt", "Oi.", audience=audience)) == (400, "bad_audience")
    assert titles(prosa) == []
