from contextlib import closing
from pathlib import Path

import pytest
import yaml

from backend.demo import DEMO_DOCUMENTS
from backend.services.knowledge_service import KnowledgeService
from backend.store.store import Store

QUESTIONS = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with closing(Store(f"sqlite:///{tmp_path_factory.mktemp('demo')}/store.sqlite")) as store:
        service = KnowledgeService(store)
        service.seed_once(DEMO_DOCUMENTS)
        yield service


@pytest.mark.parametrize(("question", "answer"), QUESTIONS["answered"].items())
def test_a_policy_question_finds_its_passage(demo, question, answer):
    assert answer in demo.relevant(question)[0].text


@pytest.mark.parametrize("question", QUESTIONS["not_answered"])
def test_an_irrelevant_best_match_is_not_used(demo, question):
    assert demo.relevant(question) == []


def test_search_still_shows_the_match_that_is_not_used(demo):
    assert demo.search("Quantas operações foram canceladas?")[0].title == "Política de cancelamento"


def test_passages_far_behind_the_best_are_dropped(demo):
    question = "Qual o prazo para acionar o seguro com fotos?"
    assert len(demo.search(question)) == 3
    assert len(demo.relevant(question)) == 1


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("Quantos clientes temos?", "Temos mais de 500 clientes."),
        ("Quantas vagas há na garagem?", "Vagas na garagem: 40."),
        ("Quais filiais abrem à noite?", "As filiais de Recife e Natal abrem à noite."),
        ("Qual a meta de 2025?", "A meta de 2025 é dobrar a frota."),
    ],
)
def test_a_document_that_does_count_or_list_is_used(service, question, text):
    service.add_text("Apresentação", text)
    assert [passage.text for passage in service.relevant(question)] == [text]


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("wifi", "Wi-Fi"),
        ("Wi-Fi", "WiFi"),
        ("wi fi", "wifi"),
        ("ecommerce", "e-commerce"),
        ("e-book", "ebook"),
    ],
)
def test_a_hyphen_makes_no_difference(service, asked, written):
    service.add_text("Avisos", f"A senha do {written} é girassol.")
    assert [passage.coverage for passage in service.relevant(f"Qual a senha do {asked}?")] == [1]
