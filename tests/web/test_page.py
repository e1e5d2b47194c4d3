"""The page, used in Chromium."""

import json
import re
from pathlib import Path

import yaml
from playwright.sync_api import expect

from backend.core.health import ComponentHealth
from tests.scripted_model import Held
from tests.serving import eventually
from tests.web.visitor import INSECURE_HOST, KEYS, MARKUP

COUNT = "Quantos clientes nós temos?"
CHART = "Quantos pedidos por cliente?"
PHONE = {"width": 390, "height": 844}
HEARD = re.compile("Ouvi.*(cliente|temos)", re.IGNORECASE)  # A busy machine drops some of the sound.
WIDER_THAN_THE_SCREEN = """() => [document.documentElement, ...document.querySelectorAll('.scroller, .dock')]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
WRITE_CELLS = """async (cases) => {
    const { parse } = await import('./static/js/api.js');
    const { formatterFor } = await import('./static/js/formats.js');
    return cases.map(([name, json, , legend]) => {
        const data = parse(json).map((value) => ({ [name]: value }));
        return parse(json).map(formatterFor({ data, legend: { [name]: legend } }, name));
    });
}"""


def as_ops(prosa, method, path, **options):
    return prosa.http.request(method, path, headers={"X-API-Key": KEYS["ops"]}, **options).json()


def download(visitor, name):
    with visitor.page.expect_download() as saved:
        visitor.turn.get_by_label(name).click()
    return saved.value.path().read_bytes()


def test_the_page_runs_only_its_own_files(prosa):
    page = prosa.http.get("/", headers={"X-API-Key": KEYS["user"]})
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert prosa.http.get("/static/js/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("missing.js", "js", "..%2Findex.html", "%00"):
        assert prosa.http.get(f"/static/{path}").status_code == 404


def test_a_typed_question_gets_its_chart_table_sql_and_files(visitor):
    page = visitor.open()
    turn = visitor.ask(CHART)

    expect(turn).to_contain_text("O que calculei")
    expect(turn.get_by_role("row").nth(1)).to_have_text(re.compile(r"Padaria Aurora\s*300"))
    chart = turn.get_by_role("img", name=re.compile("Gráfico de barras.*Padaria Aurora: 300"))
    expect(chart).to_have_css("opacity", "1")
    visitor.button("Usar tema escuro").click()
    expect(chart).to_have_attribute("src", re.compile("width=7.*theme=dark"))

    expect(turn.get_by_text("SELECT")).to_be_hidden()
    visitor.button("Ver o SQL").click()
    expect(turn.get_by_text("SELECT")).to_be_visible()
    assert b"Padaria Aurora" in download(visitor, "Baixar CSV")
    assert download(visitor, "Baixar Excel").startswith(b"PK")
    assert download(visitor, "Baixar Gráfico").startswith(b"\x89PNG")

    cases = yaml.safe_load(Path(__file__).with_name("cells.yaml").read_text(encoding="utf-8"))
    assert page.evaluate(WRITE_CELLS, cases) == [case[2] for case in cases]


def test_a_table_shows_money_with_its_currency_and_codes_in_words(visitor):
    visitor.open()
    turn = visitor.ask("Qual é o valor total dos pedidos por status?")
    expect(turn.get_by_role("row").nth(2)).to_have_text(re.compile(r"anulado\s*R\$\s12\.775,00"))
    expect(turn.get_by_role("cell", name="anulado")).to_have_attribute(
        "title", "No banco de dados: CANCELADO"
    )


def test_ideas_and_suggestions_are_asked_with_a_click(visitor, model):
    page = visitor.open()
    idea = page.get_by_label("Perguntas para começar").get_by_role("button").first
    question = idea.inner_text()
    idea.click()
    expect(visitor.turn).to_contain_text(question)
    expect(visitor.turn).to_contain_text("O que calculei")

    model.script(router="consulta_ao_banco_de_dados", rephraser="Quantos fornecedores temos?")
    suggestions = visitor.ask("Quantos fornecedores temos?").get_by_label("Você pode perguntar")
    suggestions.get_by_role("button").first.click()
    expect(page.get_by_role("article")).to_have_count(3)
    expect(visitor.turn).to_contain_text("O que calculei")


def test_only_the_last_answer_offers_what_to_ask_next(visitor):
    page = visitor.open()
    visitor.ask("Qual o valor total dos pedidos?").get_by_role("button", name="E por cliente?").click()
    expect(visitor.turn).to_contain_text("por cliente:")
    expect(page.get_by_role("article").first.get_by_label("Você pode perguntar")).to_be_hidden()


def test_text_streams_in_and_can_be_stopped(visitor, model):
    model.script(router="saudacao_ou_conversa_simples", conversation=Held("Era uma vez um gato. Ele", "."))
    visitor.open()
    visitor.type("Me conte uma história bem bonita")
    expect(visitor.turn).to_contain_text("Era uma vez um gato.")
    expect(visitor.turn.get_by_label("Andamento")).to_contain_text("Escrevendo a resposta")

    visitor.button("Parar a resposta").click()
    expect(visitor.turn).to_contain_text("Resposta interrompida")
    expect(visitor.box).to_have_value("Me conte uma história bem bonita")
    eventually(model.was_left.is_set)


def test_holding_the_key_records_and_what_was_heard_can_be_corrected(speaking_visitor):
    visitor = speaking_visitor
    page = visitor.open()
    visitor.button("Falar").focus()
    page.keyboard.down("Space")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:(0[4-9]|[1-5])"))
    page.keyboard.up("Space")
    expect(visitor.turn.get_by_role("heading")).to_have_text(HEARD)
    expect(visitor.turn.get_by_label("Boa resposta")).to_be_visible()

    visitor.button("Corrigir o que ouvi").click()
    page.get_by_label("Pergunta corrigida").fill("Quantos pedidos nós temos?")
    page.keyboard.press("Enter")
    expect(visitor.turn.get_by_role("cell")).to_have_text("509")
    expect(page.get_by_role("article")).to_have_count(1)


def test_a_tap_records_until_it_is_discarded(visitor):
    visitor.context.grant_permissions(["microphone"])
    page = visitor.open()
    visitor.button("Falar").dispatch_event("click")
    visitor.sees("Toque de novo para enviar")
    page.keyboard.press("Escape")
    visitor.ask(COUNT)
    expect(page.get_by_role("article")).to_have_count(1)


def test_hands_free_hears_the_end_of_a_question_and_answers(speaking_visitor):
    visitor = speaking_visitor
    page = visitor.open()
    visitor.button("Mãos livres").click()
    answered = page.get_by_role("article").filter(has=page.get_by_label("Boa resposta"))
    expect(answered.filter(has_text=HEARD).first).to_be_visible()
    visitor.button("Encerrar").click()
    expect(visitor.box).to_be_visible()


def test_speaking_over_a_reply_silences_it_and_a_lost_connection_is_explained(visitor):
    sockets = []
    visitor.context.grant_permissions(["microphone"])
    visitor.page.route_web_socket(re.compile("/live"), lambda socket: sockets.append(socket))
    page = visitor.open()
    visitor.button("Mãos livres").click()
    socket = eventually(lambda: page.title() and sockets)[0]

    socket.send(json.dumps({"type": "ready", "session_id": "s", "voice": True}))
    for _ in range(10):  # five minutes in all, so that only an interruption ends it
        socket.send(json.dumps({"type": "audio", "text": "Olá.", "sample_rate": 8000}))
        socket.send(bytes(2 * 8000 * 30))
    visitor.sees("Fale por cima para me interromper")
    socket.send(json.dumps({"type": "speech_start"}))
    visitor.sees("Ouvindo você")
    socket.close()
    visitor.sees("perdeu a conexão")


def test_a_refused_microphone_and_an_insecure_address_are_explained(visitor, prosa):
    visitor.context.grant_permissions([])
    page = visitor.open()
    visitor.button("Falar").click()
    visitor.sees("O acesso ao microfone foi negado")

    visitor.expects_errors("401")
    page.goto(str(prosa.http.base_url.copy_with(host=INSECURE_HOST)))
    page.get_by_label("Chave de acesso").fill(KEYS["user"])
    page.keyboard.press("Enter")
    visitor.button("Mãos livres").click()
    visitor.sees("só libera o microfone em endereços seguros")


def test_loading_limits_and_outages_are_explained_and_lose_nothing(visitor, prosa, monkeypatch):
    monkeypatch.setattr(prosa.services.model, "health", lambda: ComponentHealth("starting", progress=0.42))
    page = visitor.open(role="ops")
    visitor.sees(re.compile(r"O modelo de linguagem ainda está carregando.*\s*42%"))
    monkeypatch.undo()

    visitor.expects_errors("429", "ERR_INTERNET_DISCONNECTED")
    refusal = {"status": 429, "headers": {"Retry-After": "7"}, "json": {"error": {"code": "rate_limited"}}}
    page.route("**/chat/stream", lambda route: route.fulfill(**refusal), times=1)
    visitor.type(COUNT)
    visitor.sees("muitos pedidos em pouco tempo. Tente de novo em 7 segundos")
    page.reload()
    expect(visitor.box).to_have_value(COUNT)

    visitor.context.set_offline(True)
    visitor.box.press("Enter")
    visitor.sees("Sem conexão com o servidor")
    visitor.context.set_offline(False)
    visitor.button("Tentar de novo").click()
    expect(visitor.turn.get_by_role("cell")).to_have_text("3")
    expect(visitor.box).to_be_empty()


def test_a_comment_reaches_ops_who_approve_and_withdraw_a_query(visitor):
    question = "Quantos pedidos foram cancelados?"
    page = visitor.open(role="ops")
    visitor.ask(question).get_by_label("Resposta ruim").click()
    page.get_by_label("O que saiu errado?").fill(MARKUP)
    visitor.button("Enviar comentário").click()
    visitor.sees("Comentário enviado")
    visitor.ask("Quantos pedidos são zirconados?")

    page.get_by_role("link", name="Painel de gestão").click()
    visitor.sees("Banco de dados")
    page.get_by_role("link", name="Avaliações").click()
    visitor.sees(MARKUP)
    visitor.sees("palavra desconhecida · 1")
    page.get_by_text("Revisar e aprovar").click()
    visitor.expects_errors("400")
    visitor.button("Ver o resultado").click()
    visitor.sees("Corrija o SQL antes de aprovar")
    sql = page.get_by_label("SQL que a responde")
    for status, orders in (("ENTREGUE", "459"), ("CANCELADO", "50")):
        sql.fill(f"SELECT COUNT(id) FROM pedidos WHERE status = '{status}'")
        expect(visitor.button("Aprovar")).to_have_count(0)
        visitor.button("Ver o resultado").click()
        expect(page.get_by_role("cell")).to_have_text(orders)
    visitor.button("Aprovar").click()
    visitor.sees("Rever a consulta")

    page.reload()
    page.get_by_text("Rever a consulta").click()
    expect(sql).to_have_value(re.compile(r"COUNT\(.*id.*\)"))
    visitor.button("Ver o resultado").click()
    visitor.button("Aprovar").click()
    expect(sql).to_be_hidden()

    visitor.button("Nova conversa").click()
    visitor.ask(question).get_by_text("Ver o SQL").click()
    visitor.sees("Consulta verificada")
    expect(visitor.turn.get_by_text("SELECT")).to_contain_text(re.compile(r"COUNT\(.*id.*\)"))
    page.goto("/#/painel/verificadas")
    visitor.button(f"Retirar: {question}").click()
    visitor.button("Retirar").click()
    visitor.sees("Nenhuma ainda")


def test_more_ratings_follow_the_last_one_shown_whatever_was_approved_meanwhile(visitor, prosa):
    comments = [f"Nota {number}" for number in range(28)]
    for comment in comments:
        message_id = as_ops(prosa, "POST", "/chat", json={"question": COUNT})["message_id"]
        as_ops(
            prosa, "POST", "/feedback", json={"message_id": message_id, "rating": "up", "comment": comment}
        )
    page = visitor.open("/#/painel/avaliacoes", role="ops")
    panel = page.get_by_role("region", name="Avaliações")
    with page.expect_response(re.compile("approved=false")):
        page.get_by_label("Mostrar").select_option("Não aprovadas")
    newest = as_ops(prosa, "GET", "/feedback")["items"][0]
    verified = as_ops(prosa, "POST", f"/feedback/{newest['id']}/approve")

    panel.get_by_role("button", name="Mostrar mais").click()
    expect(panel.get_by_role("button", name="Mostrar mais")).to_be_hidden()
    assert panel.get_by_text(re.compile(r"^Nota \d+")).all_inner_texts() == comments[::-1]
    prosa.services.feedback.withdraw(verified["id"])


def test_ops_upload_write_read_and_delete_documents(visitor, prosa):
    page = visitor.open("/#/painel/documentos", role="ops")
    visitor.expects_errors("400")
    files = {"garantia.txt": b"A garantia dura 90 dias.", "vazio.txt": b" "}
    page.get_by_label("Enviar arquivos").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    visitor.sees("garantia.txt: adicionado")
    visitor.sees("vazio.txt: Este documento não tem texto")

    page.get_by_text("Ou escreva um texto").click()
    page.get_by_label("Título").fill(MARKUP)
    page.get_by_role("textbox", name="Texto").fill("Trocas em até <i>sete</i> dias.")
    visitor.button("Adicionar").click()
    page.get_by_role("listitem").filter(has_text=MARKUP).get_by_text("Ler o texto").click()
    visitor.sees("Trocas em até <i>sete</i> dias.")

    visitor.button(f"Apagar: {MARKUP}").click()
    visitor.button("Apagar").click()
    expect(page.get_by_role("heading", name=MARKUP)).to_have_count(0)
    assert [item["title"] for item in as_ops(prosa, "GET", "/knowledge")["items"]] == ["garantia"]


def test_conversations_survive_a_reload_as_text_and_can_be_deleted(visitor, model):
    model.script(router="saudacao_ou_conversa_simples", conversation="Olá.")
    page = visitor.open()
    visitor.ask(MARKUP)
    visitor.ask("Liste os clientes")
    page.reload()
    expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()

    visitor.button("Nova conversa").click()
    expect(page.get_by_role("article")).to_have_count(0)
    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("article")).to_have_count(2)
    expect(page.locator("b, img[src=x]")).to_have_count(0)

    visitor.button(f"Apagar a conversa: {MARKUP}").press("Enter")
    visitor.button("Apagar").click()
    expect(page.get_by_role("link", name=MARKUP)).to_have_count(0)
    visitor.sees("O que você quer saber hoje?")


def test_nothing_is_wider_than_a_phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    page = visitor.open(role="ops")
    visitor.ask("Liste os pedidos").get_by_text("Ver o SQL").click()
    visitor.sees("Há mais linhas do que estas 100")
    assert page.evaluate(WIDER_THAN_THE_SCREEN) == []

    visitor.button("Abrir o menu").click()
    page.get_by_role("link", name="Painel de gestão").click()
    for tab in ("Saúde", "Avaliações", "Verificadas", "Documentos"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_role("region", name=tab).get_by_role("heading", level=2)).to_be_visible()
        assert page.evaluate(WIDER_THAN_THE_SCREEN) == []
