from playwright.sync_api import expect

from backend.core.health import ComponentHealth
from tests.scripted_model import Raw


def test_each_fault_is_explained_in_portuguese(visitor, prosa, model, monkeypatch):
    model.script(health=Raw(403))
    model.listing = Raw(403)
    prosa.health_when("llm", "down")
    monkeypatch.setattr(prosa.services.store, "health", lambda: ComponentHealth("down", "It is full."))
    visitor.expects_errors("503")
    page = visitor.open(role="ops")
    page.get_by_role("link", name="Painel de gestão").click()
    page.get_by_role("link", name="Saúde", exact=True).click()
    visitor.sees("Não é possível ler ou gravar")
    card = page.get_by_role("listitem").filter(has_text="O serviço recusou a chave de acesso.")
    english = card.get_by_text("refused QWEN_API_KEY")
    expect(english).to_be_hidden()
    card.get_by_text("Mensagem técnica").click()
    with page.expect_response("**/health"):
        visitor.button("Atualizar").click()
    expect(english).to_be_visible()
