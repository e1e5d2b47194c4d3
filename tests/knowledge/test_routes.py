"""The routes, through a real server whose language model is down."""

import socket
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import httpx
import pytest
import uvicorn

from backend.api.app import create_app
from backend.api.dependencies import current_caller
from backend.config import Settings
from backend.services.container import Services
from tests.store.fixtures import ANA

FILES = Path(__file__).with_name("files")
WARRANTY = {"title": "Garantia", "text": "A garantia dos móveis é de 90 dias."}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with closing(sqlite3.connect(folder / "loja.sqlite")) as database:
        database.execute("CREATE TABLE vendas (id INTEGER PRIMARY KEY, valor REAL)")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings = Settings(
            data_dir=folder,
            database_url=f"sqlite:///{folder}/loja.sqlite",
            qwen_api_url=f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1",
            qwen_model="down",
        )
        yield create_app(Services(settings), preload_speech=False)


@pytest.fixture(scope="module")
def base_url(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(app, base_url):
    with httpx.Client(base_url=base_url, timeout=60, trust_env=False) as client:
        yield client
        app.dependency_overrides.clear()
        for document in client.get("/knowledge").json()["items"]:
            client.delete(f"/knowledge/{document['id']}")


def upload(name):
    return {"file": (name, (FILES / name).read_bytes())}


def search(client, question, **more):
    items = client.get("/knowledge/search", params={"q": question, **more}).json()["items"]
    return [{"title": item["title"], "text": item["text"]} for item in items]


def test_a_text_is_added_read_replaced_and_deleted(client):
    added = client.post("/knowledge", json=WARRANTY)
    path = f"/knowledge/{added.json()['id']}"
    document = added.json()
    assert (added.status_code, document.pop("warnings"), document.pop("replaced")) == (201, [], False)
    assert client.get("/knowledge/").json() == {"items": [document]}
    assert client.get(path).json() == document | {"text": WARRANTY["text"]}
    assert search(client, "garantia de movel") == [WARRANTY]

    assert client.put(path, json={"text": "Vale por um ano."}).json()["id"] == added.json()["id"]
    assert search(client, "garantia") == [{"title": "Garantia", "text": "Vale por um ano."}]

    assert client.delete(path).status_code == 204
    assert search(client, "garantia") == []
    for gone in (client.get(path), client.put(path, json=WARRANTY), client.delete(path)):
        assert (gone.status_code, gone.json()["error"]["code"]) == (404, "not_found")


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "pdf", "docx"])
def test_an_uploaded_file_is_searchable(client, suffix):
    assert client.post("/knowledge", files=upload(f"trocas.{suffix}")).status_code == 201
    assert "A garantia é de 90 dias." in search(client, "Qual a garantia?")[0]["text"]


def test_a_file_replaces_a_document_under_a_new_title(client):
    path = f"/knowledge/{client.post('/knowledge', json=WARRANTY).json()['id']}"
    assert client.put(path, files=upload("duvidas.csv"), data={"title": "Dúvidas"}).json()["passages"] == 3
    assert search(client, "troca gratuita", k=1) == [
        {"title": "Dúvidas", "text": "# A troca é grátis?\nSim, em até 30 dias."}
    ]


def test_search_can_leave_out_what_an_answer_would_not_use(client):
    client.post("/knowledge", json=WARRANTY)
    assert search(client, "Quantos dias tem um ano?") == [WARRANTY]
    assert search(client, "Quantos dias tem um ano?", relevant=True) == []


def test_the_next_question_is_answered_from_a_new_document(client):
    added = client.post("/knowledge", json=WARRANTY).json()
    reply = client.post("/chat", json={"question": "Como funciona a garantia dos móveis?"}).json()
    assert WARRANTY["text"] in reply["content"]
    assert reply["context_source"] == "knowledge"
    assert reply["documents"] == [{"id": added["id"], "title": "Garantia"}]


def test_a_user_reads_but_only_ops_write(app, client):
    path = f"/knowledge/{client.post('/knowledge', json=WARRANTY).json()['id']}"
    app.dependency_overrides[current_caller] = lambda: ANA
    changed = {"title": "Outro", "text": "Sem garantia."}
    for refused in (
        client.post("/knowledge", json=changed),
        client.put(path, json=changed),
        client.delete(path),
    ):
        assert (refused.status_code, refused.json()["error"]["code"]) == (403, "forbidden")
    assert search(client, "garantia") == [WARRANTY]
    assert client.get(path).status_code == 200


def raw(content, media_type):
    return {"content": content, "headers": {"content-type": media_type}}


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"json": {"text": "Sem título."}}, 400, "title"),
        ({"json": {"title": "Vazio"}}, 422, "text: Field required"),
        ({"json": {"title": "Vazio", "text": " "}}, 400, "no text"),
        ({"json": ["Garantia"]}, 422, "JSON object"),
        (raw(b'{"title": ', "application/json"), 400, "not valid JSON"),
        (raw('{"title": "É", "text": "É"}'.encode("cp1252"), "application/json"), 400, "not valid JSON"),
        (raw(b"Garantia", "text/plain"), 415, "multipart"),
        (raw(b"Garantia", "multipart/form-data"), 400, "boundary"),
        (raw(b"Garantia", "multipart/form-data; boundary=x"), 400, "multipart"),
        ({"files": {"document": ("a.txt", b"Oi")}}, 400, "named `file`"),
        ({"files": [("file", ("a.txt", b"Oi")), ("file", ("b.txt", b"Oi"))]}, 400, "Too many files"),
        ({"files": {"file": ("a.txt", b"")}}, 400, "no text"),
        ({"files": upload("digitalizado.pdf")}, 400, "scanned"),
    ],
)
def test_a_bad_document_is_refused_with_the_cause(client, sent, status, cause):
    response = client.post("/knowledge", **sent)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]
    assert client.get("/knowledge").json()["items"] == []


def test_a_file_past_the_limit_is_refused(client):
    response = client.post("/knowledge", files={"file": ("a.txt", bytes(25 * 2**20 + 1))})
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize("query", ["", "q=", "q=frete&k=0", "q=frete&k=51"])
def test_a_bad_search_is_refused(client, query):
    assert client.get(f"/knowledge/search?{query}").status_code == 422


def test_scanned_pages_that_were_left_out_are_named(client, partly_scanned_pdf):
    added = client.post("/knowledge", files={"file": ("misto.pdf", partly_scanned_pdf.read_bytes())}).json()
    assert "left out: 2." in added["warnings"][0]
    assert client.put(f"/knowledge/{added['id']}", files=upload("trocas.pdf")).json()["warnings"] == []
