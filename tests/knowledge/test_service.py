from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from backend.core.errors import BadInput, NotFound, TooLarge
from backend.demo import DEMO_DOCUMENTS
from backend.knowledge.outline import MAX_DOCUMENT_CHARS
from backend.services.knowledge_service import KnowledgeService
from backend.store.store import Store

FILES = Path(__file__).with_name("files")

on_one_database = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


def found(service, question, k=3):
    return [passage.text for passage in service.search(question, k)]


def test_a_document_is_added_replaced_and_deleted(service):
    assert found(service, "garantia") == []
    added = service.add_text(" Garantia ", "A garantia\0 é de 90 dias.")
    assert (added.title, added.passages, added.characters) == ("Garantia", 1, 24)
    assert service.documents() == [added] == [service.document(added.id)]
    assert found(service, "garantias") == ["A garantia é de 90 dias."]

    replaced = service.replace_text(added.id, None, "Vale por um ano.")
    assert (replaced.id, replaced.title) == (added.id, "Garantia")
    assert found(service, "garantia") == [service.text_of(added.id)] == ["Vale por um ano."]

    service.delete(added.id)
    assert service.documents() == found(service, "garantia") == []
    assert service.add_text("Outro", "Texto.").id != added.id


def test_another_process_sees_every_change(service, url):
    with closing(Store(url)) as store:
        replica = KnowledgeService(store)
        kept, changed = service.add_text("A", "Frete fixo."), service.add_text("B", "Frete por quilo.")
        assert len(found(replica, "frete")) == 2
        service.replace_text(changed.id, "B", "Frete por volume.")
        assert found(replica, "frete") == ["Frete fixo.", "Frete por volume."]
        service.delete(kept.id)
        assert found(replica, "frete") == ["Frete por volume."]


def test_a_missing_document_is_not_found(service):
    for missing in (1, 2**70):
        for use in (service.document, service.text_of, service.delete):
            with pytest.raises(NotFound):
                use(missing)
        with pytest.raises(NotFound):
            service.replace_text(missing, "Título", "Texto.")


def test_the_seed_is_added_once_even_by_two_at_a_time_and_stays_deleted(service):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(service.seed_once, [DEMO_DOCUMENTS] * 2))
    first, *others = service.documents()
    assert (first.title, len(others)) == ("Horário de atendimento", 3)
    service.delete(first.id)
    service.seed_once(DEMO_DOCUMENTS)
    assert service.documents() == others


def test_each_of_many_writers_finds_what_it_wrote(service):
    def add_and_find(number):
        document = service.add_text("Rota", f"A rota r{number} sai cedo.")
        return service.search(f"rota r{number}")[0].document_id == document.id

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(add_and_find, range(12)))


@on_one_database
def test_the_title_is_the_given_one_or_the_documents_or_the_files_name(service):
    docx, pdf = (FILES / "trocas.docx").read_bytes(), (FILES / "trocas.pdf").read_bytes()
    assert service.add_file("a.docx", docx, "Manual").title == "Manual"
    assert service.add_file("b.docx", docx, " ").title == "Política de trocas"
    assert service.add_file(r"C:\docs\regras_de_troca.pdf", pdf).title == "regras de troca"


@on_one_database
def test_a_refused_replacement_leaves_the_document_as_it_was(service):
    document = service.add_text("Trocas", "A troca é grátis.")
    with pytest.raises(BadInput, match="scanned"):
        service.replace_file(document.id, "novo.pdf", (FILES / "digitalizado.pdf").read_bytes())
    assert service.documents() == [document]


@on_one_database
def test_a_document_needs_a_title_and_a_text_within_the_limits(service):
    for title, text, cause in [
        (" ", "Oi.", "title"),
        ("T" * 201, "Oi.", "title"),
        ("T", "\u200b", "no text"),
    ]:
        with pytest.raises(BadInput, match=cause):
            service.add_text(title, text)
    with pytest.raises(TooLarge):
        service.add_text("T", "a" * (MAX_DOCUMENT_CHARS + 1))
    assert service.documents() == []


@on_one_database
def test_exact_and_adjacent_words_rank_first_and_equals_keep_their_order(service):
    texts = ["Produto com nota fiscal.", "Fiscal com nota da carga.", "Carga com nota fiscal."]
    for text in [*texts, "Carga com nota fiscal!"]:
        service.add_text("Aviso", text)
    assert found(service, "nota fiscal", k=2) == [texts[0], texts[2]]
    assert found(service, "carga", k=9)[-1] == texts[0]
    assert found(service, "carga", k=0) == []
