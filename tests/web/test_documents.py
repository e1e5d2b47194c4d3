"""Ops choose who reads each document."""

from playwright.sync_api import expect


def test_ops_choose_and_change_the_audience_and_send_a_new_version(visitor, prosa):
    page = visitor.open("/#/painel/documentos", role="ops")
    visitor.expects_errors("400", "409")

    def upload(text):
        file = {"name": "trocas.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("Enviar arquivos").set_input_files(file)

    def stored():
        knowledge = prosa.services.knowledge
        return [(knowledge.text_of(each.id), each.audience) for each in knowledge.documents()]

    page.get_by_label("Quem pode ler os próximos envios").select_option("everyone")
    upload("Troca em 7 dias.")
    visitor.sees("Leitores: Todas as pessoas")
    upload("Troca em 30 dias.")
    visitor.sees("trocas.txt: substituiu a versão anterior")
    expect(page.get_by_label("Enviar arquivos")).to_have_value("")
    assert stored() == [("Troca em 30 dias.", ("everyone",))]

    card = page.get_by_role("listitem").filter(has_text="Leitores")
    card.get_by_text("Leitores").click()
    card.get_by_label("Quem pode ler").select_option("some")
    card.get_by_label("Pessoas, uma por linha").fill("ana")
    visitor.button("Salvar").click()
    visitor.sees("key:NAME")
    card.get_by_label("Pessoas, uma por linha").fill("key:portal\njwt:<b>ana</b>\n")
    visitor.button("Salvar").click()
    visitor.sees("Leitores: jwt:<b>ana</b>, key:portal")

    upload("Troca em 90 dias.")
    visitor.sees("trocas.txt: já existe um documento")
    assert stored() == [("Troca em 30 dias.", ("jwt:<b>ana</b>", "key:portal"))]
