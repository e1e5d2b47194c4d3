"""Small talk, and answers from documents."""

import pytest

from backend.chains.turn import Route
from backend.config import Settings
from backend.demo import DEMO_DOCUMENTS
from tests.access.support import closed_port_url
from tests.scripted_model import AsIfEmbedded, CutOff, Raw
from tests.serving import ORDERS, values

HOURS = "Qual o horário de atendimento?"
RIGHT = "O atendimento é de segunda a sexta-feira, das 8h às 18h."


@pytest.fixture
def serve_documents(serve):
    def start(**changes):
        prosa = serve(**changes)
        prosa.services.knowledge.seed_once(DEMO_DOCUMENTS)
        return prosa

    return start


def test_the_demo_answers_from_its_documents_a_custom_context_or_neither(serve_demo, model):
    prosa = serve_demo()
    model.script(router=Route.DATA, conversation=[RIGHT, "Das 9h às 15h.", "É 4.", "Depende do peso."])

    reply = prosa.ask(HOURS, None)
    assert (reply["content"], reply["context_source"]) == (RIGHT, "knowledge")
    assert [document["title"] for document in reply["documents"]] == ["Horário de atendimento"]
    assert all(text in model.calls[-1].text for text in ("Base de Conhecimento Interna (RAG)", "8h às 18h"))

    reply = prosa.ask(HOURS, None, custom_context="Abrimos das 9h às 15h.")
    assert (reply["content"], reply["context_source"], reply["documents"]) == ("Das 9h às 15h.", "custom", [])
    assert "18h" not in model.calls[-1].text

    reply = prosa.ask("Quanto é 2+2?", None, custom_context="  ")
    assert (reply["content"], reply["context_source"], reply["documents"]) == ("É 4.", "none", [])
    assert "Sem Contexto Específico" in model.calls[-1].text

    assert prosa.ask("Qual é a política de frete?", None)["context_source"] == "knowledge"
    assert model.stations == ["conversation"] * 4


def test_the_model_cannot_route_a_policy_to_the_database(serve_documents, model):
    model.script(router=Route.DATA)
    reply = serve_documents(fast_path=False).ask("Qual é a política de cancelamento?")
    assert (reply["context_source"], model.stations) == ("knowledge", ["router", "conversation"])


@pytest.mark.parametrize("said", ["Atendemos das 6h às 23h.", Raw(500), CutOff("Atendemos das 8h"), ""])
def test_the_passage_is_quoted_when_the_model_cannot_be(serve_documents, model, said):
    model.script(conversation=said)
    reply = serve_documents().ask(HOURS)
    assert (reply["status"], reply["error"], len(reply["documents"])) == ("answered", None, 1)
    assert "das 8h às 18h" in reply["content"]


def test_a_follow_up_stays_with_the_document(serve_documents, model):
    prosa = serve_documents()
    prosa.ask(HOURS)
    assert prosa.ask("e no natal?")["documents"][0]["title"] == "Horário de atendimento"


def test_a_custom_context_answers_what_the_database_lacks(serve, model):
    model.script(conversation=["São 12 funcionários.", "São 40 funcionários."])
    prosa, context = serve(), "A loja tem 12 funcionários."
    replies = [prosa.ask("Quantos funcionários temos?", None, custom_context=context) for _ in range(2)]
    assert [reply["content"] for reply in replies] == ["São 12 funcionários.", context]


@pytest.mark.parametrize("question", ["Olá, tudo bem?", "Conte uma curiosidade sobre a empresa"])
def test_small_talk_invents_no_figure_about_the_company(serve, model, question):
    model.script(router=Route.CONVERSATION, conversation="Já temos 5.000 clientes.")
    assert "5.000" not in serve().ask(question)["content"]


def test_a_small_model_is_held_to_the_documents_words(serve_documents, model):
    prosa = serve_documents(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)))
    model.script(conversation=[RIGHT, "O atendimento funciona durante toda a madrugada."])
    assert prosa.ask(HOURS)["content"] == RIGHT
    assert "das 8h às 18h" in prosa.ask(HOURS)["content"]


def test_a_small_model_that_rambles_is_stopped_at_a_whole_sentence(serve, model):
    model.script(router=Route.CONVERSATION, conversation=CutOff("Olá! Tudo bem. E eu queria"))
    prosa = serve(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)))
    assert prosa.ask("Fale um pouco de você")["content"] == "Olá! Tudo bem."


def test_a_small_model_is_spared_greetings_and_sums(serve, model):
    prosa = serve(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)))
    assert prosa.ask("Olá, tudo bem?")["content"].startswith("Olá!")
    assert prosa.ask("Quanto é 2+2?")["content"] == "2 mais 2 é 4."
    assert model.stations == []


def test_courtesies_are_returned_while_the_model_is_down(serve):
    with closed_port_url() as down:
        prosa = serve(qwen_api_url=down, qwen_model="down")
        prosa.ask("Quantos clientes temos?")
        for said, opening in {
            "Olá": "Olá!",
            "Bom dia, tudo bem com você?": "Olá!",
            "obrigado": "De nada!",
            "Muito obrigada pela ajuda!": "De nada!",
            "tchau": "Até logo!",
            "Valeu, até amanhã": "Até logo!",
            "ok, entendi": "Certo.",
            "Quanto é 2+2?": "2 mais 2 é 4.",
            "Olá, quantos pedidos temos? Obrigado": "",
        }.items():
            reply = prosa.ask(said)
            assert reply["status"] == "answered" and reply["content"].startswith(opening), said
        assert values(reply) == [[ORDERS]]
        assert prosa.ask("Olá, conte uma piada", None)["error"]["code"] == "model_unavailable"


def test_a_deadline_is_a_rule_unless_the_question_names_a_row(serve_demo):
    prosa = serve_demo()
    for question, source in {
        "Qual o prazo de entrega?": "knowledge",
        "Qual o prazo para cancelar uma operação?": "knowledge",
        "Qual a previsão de entrega da operação OP-100005?": "none",
        "Qual a previsão de entrega das operações do cliente Pimenta?": "none",
        "Qual cliente não tem operação cancelada?": "none",
        "Qual o cliente sem operação cancelada?": "none",
    }.items():
        assert prosa.ask(question, session=None)["context_source"] == source, question


def test_an_echo_of_the_question_is_no_answer(serve_documents, model):
    model.script(conversation="Quanto é 2+2?")

    assert serve_documents().ask("Quanto é 2+2?", None)["status"] == "unanswerable"
