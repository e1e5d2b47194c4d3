"""What no longer holds stops answering: a file's old version, and the demo's policies."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import text

from backend.caller import Caller
from backend.demo import DEMO_DOCUMENTS, DEMO_GLOSSARY, demo_url
from backend.knowledge.passages import split_passages
from backend.knowledge.readers import read_file
from backend.knowledge.versions import NameTaken
from backend.store.store import Store
from tests.access.support import refusal
from tests.knowledge.support import found, send, titles
from tests.serving import on_both_databases, run_script
from tests.store.test_store import alembic_on

OLD, NEW = "O prazo de troca é de 7 dias.", "O prazo de troca é de 30 dias."
RELEASED = Path(__file__).parents[1] / "store" / "released.sql"


def texts(prosa, question="prazo"):
    return [item["text"] for item in found(prosa, question)]


@on_both_databases
def test_a_new_version_replaces_the_old(serve):
    prosa = serve()
    first, second = send(prosa, "Trocas.txt", OLD, title="Trocas na loja"), send(prosa, "trocas.TXT", NEW)
    assert [(each.json()["id"], each.json()["replaced"]) for each in (first, second)] == [
        (1, False),
        (1, True),
    ]
    assert (titles(prosa), texts(prosa)) == (["Trocas na loja"], [NEW])
    send(prosa, "manual.md", "# Manual de 2024\nAbrimos cedo.")
    send(prosa, "manual.md", "# Manual de 2025\nAbrimos tarde.")
    assert titles(prosa) == ["Trocas na loja", "Manual de 2025"]


def test_two_uploads_at_once_leave_one_document(service):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(service.add_file, ["trocas.txt"] * 4, [NEW.encode()] * 4))
    assert len(service.documents()) == 1


def test_another_file_of_the_same_name_loses_and_leaks_nothing(serve):
    prosa = serve()
    send(prosa, "contrato.txt", OLD, audience="key:ana")
    send(prosa, "contrato.txt", NEW, audience="key:bia")
    assert refusal(send(prosa, "contrato.txt", "O prazo da diretoria.")) == (409, "name_taken")
    assert send(prosa, "contrato.txt", OLD, audience="key:bia").json()["id"] == 2

    send(prosa, "leia.md", "# Férias\nSão trinta dias.")
    assert refusal(send(prosa, "leia.md", "# Garagem\nFecha cedo.")) == (409, "name_taken")
    assert send(prosa, "leia.md", "# Garagem\nFecha cedo.", title="Garagem").json()["replaced"] is False

    prosa.http.post("/knowledge", json={"title": "aviso", "text": OLD})
    assert send(prosa, "aviso.txt", NEW).json()["replaced"] is False
    assert titles(prosa) == ["contrato", "contrato", "Férias", "Garagem", "aviso", "aviso"]


def test_the_demos_policies_are_silent_beside_a_database_of_ones_own(serve, serve_demo, tmp_path):
    demo = serve_demo()
    send(demo, "trocas.txt", OLD)
    demo.http.put("/knowledge/1", json={"text": "Nosso horário de atendimento é das 9h às 15h."})
    own = serve(app_database_url=f"sqlite:///{tmp_path}/store.sqlite")
    assert (titles(own), texts(own)) == (["Horário de atendimento", "trocas"], [OLD])
    assert own.ask("Qual a política de frete?")["documents"] == []
    assert own.http.get("/knowledge/3").status_code == 404
    assert len(titles(demo)) == 5


def test_the_demo_under_a_database_url_is_known_by_its_glossary(serve, demo_dir, tmp_path):
    (glossary := tmp_path / "glossary.yaml").write_bytes(DEMO_GLOSSARY.read_bytes())
    assert len(titles(serve(database_url=demo_url(demo_dir), glossary_path=glossary))) == 4
    assert titles(serve()) == []


@pytest.fixture
def released(url, tmp_path):
    """The store of a user who tried the demo, rewrote one of its documents and added three of their own."""
    if url.startswith("sqlite"):
        (tmp_path / "new folder").mkdir()
        run_script(url, RELEASED.read_text(encoding="utf-8"))
    seeded = [read_file(path.name, path.read_bytes()).text for path in sorted(DEMO_DOCUMENTS.iterdir())]
    documents = [("Horário", "Abrimos às 9h."), *(("Demo", each) for each in seeded[1:])]
    documents += [("trocas", OLD), ("aviso", "Fechado."), ("aviso", "Aberto.")]
    with (store := Store(url)).transaction() as connection:
        command.downgrade(alembic_on(connection), "0002")
        connection.execute(
            text("INSERT INTO prosa_revisions VALUES ('seeded_documents', 'a'), ('documents', 'b')")
        )
        for title, content in documents:
            key = connection.scalar(
                text(
                    "INSERT INTO prosa_documents (title, text, characters, revision, updated_at)"
                    " VALUES (:title, :text, :size, 'b', '2025-01-02 03:04:05') RETURNING id"
                ),
                {"title": title, "text": content, "size": len(content)},
            )
            rows = [{"id": key, "at": at, "text": each} for at, each in enumerate(split_passages(content))]
            connection.execute(text("INSERT INTO prosa_passages VALUES (:id, :at, :text)"), rows)
    store.close()


def test_a_released_store_keeps_the_users_documents_as_internal_ones(released, service):
    kept = [(each.title, service.text_of(each.id)) for each in service.documents()]
    assert kept == [
        ("Horário", "Abrimos às 9h."),
        ("trocas", OLD),
        ("aviso", "Fechado."),
        ("aviso", "Aberto."),
    ]
    assert [passage.text for passage in service.search("prazo")] == [OLD]
    assert service.documents(Caller("key:ana", row_scope={"clientes": "id = 1"})) == []

    assert service.add_file("trocas.txt", NEW.encode()).id == 5
    with pytest.raises(NameTaken, match="6, 7"):
        service.add_file("aviso.txt", b"Em obras.")
    service.seed_once(DEMO_DOCUMENTS)
    assert len(service.documents()) == 7
