"""Signing in and out."""

import pytest
from playwright.sync_api import expect

from backend.access.gate import COOKIE
from tests.web.visitor import INSECURE_HOST, KEYS

COUNT = "Quantos clientes nós temos?"


@pytest.fixture
def second_tab(visitor):
    """It shows a conversation, and holds a question that was not sent."""
    page = visitor.open()
    visitor.ask(COUNT)
    tab = visitor.context.new_page()
    tab.goto(page.url)
    expect(tab.get_by_role("article")).to_contain_text(COUNT)
    tab.get_by_label("Sua pergunta").fill("Um rascunho")
    return tab


def test_signing_in_and_out_under_a_path_prefix(visitor):
    page, outside = visitor.page, []

    def proxy(route):
        if "/prefixo/" not in route.request.url:
            outside.append(route.request.url)
        route.continue_(url=route.request.url.replace("/prefixo/", "/"))

    page.route("**", proxy)
    visitor.expects_errors("401")
    page.goto("/prefixo/#/painel/saude")
    page.get_by_label("Chave de acesso").fill("a-key-that-nobody-was-given")
    visitor.button("Entrar").click()
    visitor.sees("Esta chave não foi aceita")
    page.get_by_label("Chave de acesso").fill(KEYS["user"])
    visitor.button("Entrar").click()

    visitor.ask(COUNT)
    expect(page.get_by_role("link", name="Painel de gestão")).to_have_count(0)
    visitor.button("Sair user").click()
    visitor.sees("Entre no Prosa")
    assert visitor.context.cookies() == []
    assert outside == []


def test_signing_out_clears_every_tab_and_signing_in_opens_them(visitor, second_tab):
    visitor.expects_errors("401")
    visitor.button("Sair user").click()
    expect(second_tab.get_by_role("heading", name="Entre no Prosa")).to_be_visible()
    assert COUNT not in second_tab.content()
    assert "rascunho" not in second_tab.evaluate("JSON.stringify(sessionStorage)")

    visitor.page.get_by_label("Chave de acesso").fill(KEYS["ops"])
    visitor.button("Entrar").click()
    expect(second_tab.get_by_role("button", name="Sair ops")).to_be_visible()


def test_a_tab_that_is_looked_at_again_notices_that_its_cookie_is_gone(visitor, second_tab):
    visitor.context.clear_cookies()
    second_tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(second_tab.get_by_text("O seu acesso expirou")).to_be_visible()
    expect(second_tab.get_by_role("article")).to_have_count(0)
    expect(second_tab).to_have_title("Prosa")


@pytest.mark.parametrize("address", ["/", "/#/painel/saude"])
def test_a_sign_out_that_fails_says_so(visitor, address):
    page = visitor.open(address, role="ops")
    visitor.expects_errors("502")
    page.route("**/auth/session", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    visitor.button("Sair ops").click()
    expect(page.get_by_text("Você ainda não saiu. O servidor está fora do ar.")).to_be_in_viewport()


def test_a_key_without_its_claim_is_explained_and_another_can_be_given(visitor, serve, tmp_path):
    filters = tmp_path / "filters.yaml"
    filters.write_text("filters: {clientes: 'id = {cliente}'}\nkeys: {ops: {cliente: 1}}")
    keys = ",".join(f"{name}:user:{key}" for name, key in KEYS.items())
    address = str(serve(api_keys=keys, row_filters_path=filters).http.base_url)
    visitor.context.add_cookies([{"name": COOKIE, "value": KEYS["user"], "url": address}])
    visitor.expects_errors("403")
    visitor.page.goto(address)
    visitor.sees("Esta chave não diz quais dados você pode ver")

    visitor.page.get_by_label("Chave de acesso").fill(KEYS["ops"])
    visitor.button("Entrar").click()
    expect(visitor.ask(COUNT).get_by_role("cell")).to_have_text("1")


def test_any_other_refusal_of_the_page_is_explained_too(visitor, serve):
    prosa = serve()
    visitor.expects_errors("403")
    visitor.page.goto(str(prosa.http.base_url.copy_with(host=INSECURE_HOST)))
    visitor.sees("Este servidor não atende por este endereço")
