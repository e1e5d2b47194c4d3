"""Between the documents and the database. The model is down, so a document's answer is a quote."""

import pytest

from tests.access.support import closed_port_url
from tests.knowledge.support import send
from tests.serving import run_script, values

FEE = "Qual a taxa de armazenagem?"
PRODUCTS = """
CREATE TABLE produtos (id INTEGER PRIMARY KEY, nome TEXT, preco REAL);
INSERT INTO produtos VALUES (1, 'Bola', 10), (2, 'Rede', 20);
"""


@pytest.fixture
def down():
    with closed_port_url() as url:
        yield {"qwen_api_url": url, "qwen_model": "down"}


@pytest.fixture
def demo(serve_demo, down):
    prosa = serve_demo(**down)
    send(prosa, "manual.md", "# Manual\nA taxa de armazenagem é de R$ 35,00. Temos mais de 500 clientes.")
    return prosa


@pytest.fixture
def club(serve, shop_url, down):
    run_script(shop_url, PRODUCTS)
    prosa = serve(**down)
    send(prosa, "estatuto.txt")
    return prosa


def source(reply):
    assert reply["status"] == "answered", reply["content"]
    return "database" if reply["data"] else "R$ 35,00" in reply["content"] and "manual"


def test_when_both_fit_it_asks_and_each_option_works(demo):
    asked = demo.ask(FEE)
    assert (asked["status"], asked["data"]) == ("clarify", [])
    for session in ("s", None):
        assert [source(demo.ask(option, session)) for option in asked["options"]] == ["manual", "database"]
    assert "“Manual”" in demo.ask("Qual o valor da taxa de armazenagem?", None)["options"][0]
    assert source(demo.ask("e segundo o manual?")) == "manual"
    picks = {"a primeira": "manual", "o segundo": "database", "do manual": "manual", "no sistema": "database"}
    for session, (pick, picked) in enumerate(picks.items()):
        assert demo.ask(FEE, str(session))["status"] == "clarify"
        assert source(demo.ask(pick, str(session))) == picked, pick


def test_a_cited_source_is_the_one_that_answers(demo):
    for question in (
        "Segundo o manual, qual a taxa de armazenagem?",
        "segundo o manual qual é a taxa de armazenagem",
        "Qual a taxa de armazenagem, de acordo com a documentação?",
        "Qual a taxa de armazenagem no manual?",
        "O que o manual diz sobre armazenagem?",
    ):
        assert source(demo.ask(question, None)) == "manual", question
    assert source(demo.ask("Qual a taxa de armazenagem no banco de dados?", None)) == "database"
    for question in (
        "Segundo o manual, quantas operações temos?",
        "Segundo o contrato da Zeta, qual a taxa?",
    ):
        reply = demo.ask(question, None)
        assert (reply["status"], reply["data"], reply["documents"]) == ("unanswerable", [], []), question


def test_sharing_words_with_a_document_is_no_reason_to_ask(demo):
    for question in (
        "Quantos clientes temos?",
        "Qual o faturamento?",
        "Qual o valor do frete?",
        "Qual o frete médio?",
        "Qual o valor total do seguro?",
        "Qual a taxa de transporte?",
        "Quantas operações de armazenagem temos?",
        "Qual a taxa de cancelamento?",
    ):
        reply = demo.ask(question, None)
        assert (reply["documents"], "documento" in reply["content"]) == ([], False), question


def test_an_article_is_found_by_its_number_beside_a_table_of_products(club):
    for question in (
        "O que diz o artigo 2?",
        "o que diz o art. 2º do estatuto",
        "O que o artigo dois diz?",
        "O que diz o segundo artigo?",
        "Segundo o artigo 2, quantos convidados posso trazer?",
    ):
        said = club.ask(question, None)["content"]
        assert said.endswith(": Artigo 2. Cada sócio pode trazer dois convidados."), question
    for question in ("O que diz o artigo 9?", "O que diz o artigo 2 da CLT?"):
        assert club.ask(question, None)["status"] == "unanswerable"
    assert values(club.ask("Qual o preço do produto Rede?", None))[0][-1] == 20
    assert len(club.ask("Qual é o artigo 2?", None)["options"]) == 2


def test_it_asks_which_of_two_documents_with_that_article(club):
    send(club, "viagens-riscado.pdf")
    of_the_club, of_trips = (
        club.ask(option)["content"] for option in club.ask("O que diz o artigo 2?")["options"]
    )
    assert "dois convidados" in of_the_club and "R$ 340,00" in of_trips
    assert club.ask("O que diz o artigo 2 da norma de viagens?")["content"] == of_trips


@pytest.mark.parametrize(
    ("name", "question", "right", "wrong"),
    [
        ("viagens-riscado.pdf", "Qual o limite da diária de hotel?", "R$ 340,00", "220"),
        (
            "limites-tabela.pdf",
            "Qual o limite de hotel do estagiário?",
            "Estagiário; Refeição: R$ 45",
            "Hotel:",
        ),
        (
            "contrato-numerado.docx",
            "O que diz a cláusula 2?",
            "Cláusula 2. O pagamento vence no dia 10.",
            "45",
        ),
    ],
)
def test_a_document_is_answered_from_as_a_person_reads_it(club, name, question, right, wrong):
    send(club, name)
    said = club.ask(question)["content"]
    assert right in said and wrong not in said
