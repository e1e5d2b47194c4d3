"""Editing a question, trying again, changing a rating and going back."""

from playwright.sync_api import expect

from tests.scripted_model import Held, Raw
from tests.web.visitor import KEYS

ORDERS, MISHEARD, MEANT = "Quantos pedidos temos?", "E os cancelados?", "E em janeiro?"
STORY = "Me conte uma história bem bonita"


def edit(visitor, question, corrected):
    visitor.page.get_by_role("article").filter(has_text=question).get_by_label("Editar a pergunta").click()
    visitor.page.get_by_label("Pergunta corrigida").fill(corrected)


def shows_and_keeps(page, questions):
    """On the page, and on the server."""
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(questions)
    page.reload()
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(questions)


def test_an_edit_takes_the_place_of_its_turn_and_of_those_that_built_on_it(visitor):
    page = visitor.open()
    for question in (ORDERS, MISHEARD, "E em fevereiro?"):
        visitor.ask(question)
    edit(visitor, MISHEARD, MEANT)
    visitor.sees("As perguntas feitas depois desta saem da conversa")
    page.keyboard.press("Enter")

    expect(visitor.turn.get_by_role("cell")).to_have_text("100")
    shows_and_keeps(page, [ORDERS, MEANT])


def test_a_question_that_is_still_being_answered_can_be_edited(visitor, model):
    model.script(router="saudacao_ou_conversa_simples", conversation=Held("Era uma vez um gato. Ele", "."))
    page = visitor.open()
    visitor.type(STORY)
    visitor.sees("Era uma vez")
    edit(visitor, STORY, ORDERS)
    page.keyboard.press("Enter")
    model.go_on()

    expect(visitor.turn.get_by_role("cell")).to_have_text("509")
    expect(page.get_by_role("heading", level=1)).to_have_text(ORDERS)
    shows_and_keeps(page, [ORDERS])


def test_an_edit_that_does_not_arrive_takes_nothing_away(visitor):
    page = visitor.open()
    visitor.ask(ORDERS)
    visitor.ask(MISHEARD)
    visitor.expects_errors("502")
    page.route("**/chat/stream", lambda route: route.fulfill(status=502), times=1)
    edit(visitor, MISHEARD, MEANT)
    page.keyboard.press("Enter")
    visitor.sees("O servidor está fora do ar")
    expect(page.get_by_role("article")).to_have_count(3)
    expect(visitor.box).to_be_empty()

    visitor.button("Tentar de novo").click()
    expect(visitor.turn.get_by_role("cell")).to_have_text("100")
    shows_and_keeps(page, [ORDERS, MEANT])


def test_the_last_answer_can_be_tried_again_if_it_failed(visitor, model):
    model.script(router=Raw(400), conversation=Raw(400))
    page = visitor.open()
    visitor.ask("Me conte uma piada bem bonita")
    expect(visitor.ask(STORY)).to_contain_text("Não consegui responder")
    expect(page.get_by_role("button", name="Tentar de novo")).to_have_count(1)

    model.reset()
    model.script(router="saudacao_ou_conversa_simples", conversation="Era uma vez um gato.")
    visitor.button("Tentar de novo").click()
    expect(visitor.turn).to_contain_text("Era uma vez um gato.")
    shows_and_keeps(page, ["Me conte uma piada bem bonita", STORY])


def test_the_other_thumb_starts_without_the_old_comment(visitor, prosa):
    page = visitor.open()
    visitor.ask(ORDERS).get_by_label("Resposta ruim").click()
    page.get_by_label("O que saiu errado?").fill("Faltam pedidos")
    visitor.button("Enviar comentário").click()
    visitor.sees("Comentário enviado")

    visitor.button("Boa resposta").click()
    expect(page.get_by_label("Quer comentar algo?")).to_have_value("")
    (item,) = prosa.http.get("/feedback", headers={"X-API-Key": KEYS["ops"]}).json()["items"]
    assert (item["rating"], item["comment"]) == ("up", None)


def test_back_goes_past_a_deleted_conversation(visitor):
    kept, deleted = "Quantos clientes temos?", "Quantos pedidos foram entregues?"
    page = visitor.open()
    visitor.ask(kept)
    visitor.button("Nova conversa").click()
    visitor.ask(deleted)
    visitor.button(f"Apagar a conversa: {deleted}").press("Enter")
    visitor.button("Apagar").click()
    visitor.sees("O que você quer saber hoje?")

    page.go_back()
    expect(visitor.turn).to_contain_text(kept)


def test_more_conversations_leave_none_out_after_a_deletion_elsewhere(visitor):
    page = visitor.open(role="ops")
    for number in range(32):
        page.request.post("/chat", data={"question": ORDERS, "session_id": f"s{number}"})
    page.reload()
    listed = page.locator("#history a")
    expect(listed).to_have_count(30)
    page.request.delete("/sessions/s31")

    visitor.button("Mostrar mais").click()
    expect(listed).to_have_count(31)
    assert listed.evaluate_all("links => links.map((a) => a.dataset.session)") == [
        f"s{n}" for n in range(30, -1, -1)
    ]
