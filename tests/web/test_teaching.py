"""An analyst takes a bare ERP to right answers in the glossary tab, with no YAML and no SQL."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from backend.config import Settings
from backend.evaluation.models import open_model
from tests.serving import Prosa, run_script
from tests.teaching.support import Analyst, entry
from tests.web.visitor import KEYS, MARKUP

ERP = (Path(__file__).parents[1] / "teaching" / "erp.sql").read_text(encoding="utf-8")
TAB = "/#/painel/glossario"
PHONE = {"width": 360, "height": 740}
ABBREVIATED = """
CREATE TABLE pedvend (id INTEGER PRIMARY KEY, codcli INTEGER, vlrtot REAL, qtdprod INTEGER, dtemis DATE);
INSERT INTO pedvend VALUES (1, 1, 10.5, 2, '2025-01-02'), (2, 2, 20.5, 3, '2025-01-03');
"""
MANY_TABLES = "".join(f"CREATE TABLE zz{n:04} (campo_{n} TEXT);" for n in range(2997))


@pytest.fixture
def prosa(request, chromium, tmp_path):
    """With no model, so that every right answer is owed to what was taught."""
    run_script(
        url := f"sqlite:///{tmp_path}/erp.sqlite", f"BEGIN; {ERP} {getattr(request, 'param', '')} COMMIT;"
    )
    keys = ",".join(f"{role}:{role}:{key}" for role, key in KEYS.items())
    settings = Settings(database_url=url, data_dir=tmp_path, api_keys=keys, rate_limit="off")
    with open_model(settings, off=True) as no_model:
        prosa = Prosa(settings, model=no_model.endpoint)
        prosa.http.headers["Authorization"] = f"Bearer {KEYS['ops']}"
        yield prosa
        prosa.stop()


class Tab:
    def __init__(self, visitor):
        self.page = visitor.open(TAB, role="ops")
        self.editor = self.page.get_by_role("dialog")
        self.preview = self.editor.get_by_role("region", name="Prévia")
        self.outcome = self.page.get_by_role("region", name="Resultado da mudança")

    def click(self, name):
        self.page.locator("#ops, dialog[open]").get_by_role("button", name=name).last.click()

    def box(self, label):
        return self.editor.get_by_role("textbox", name=label, exact=True)

    def menu(self, label):
        return self.editor.get_by_role("combobox", name=label, exact=True)

    def choose(self, choices):
        for label, value in choices.items():
            self.menu(label).select_option(value)

    def save(self, said):
        self.editor.get_by_role("button", name="Salvar").click()
        expect(self.outcome).to_contain_text(said)
        expect(self.editor).to_have_count(0)

    def open_table(self, name):
        self.page.locator("summary").filter(has=self.page.get_by_text(name, exact=True)).click()

    def fits_the_screen(self):
        scrollers = self.page.locator("html, #ops, dialog")
        return scrollers.evaluate_all("(all) => all.every((each) => each.scrollWidth <= each.clientWidth)")


def test_from_a_bare_erp_to_right_answers(visitor, prosa):
    user = Analyst(prosa)
    user.asks("Quantas notas glosadas temos?")
    user.asks("Quantas notas em fevereiro?", "a segunda")
    tab = Tab(visitor)

    tab.click("glosadas")
    tab.click("Um código")
    tab.choose({"Tabela": "notas", "Coluna": "situacao", "Código": "W"})
    expect(tab.box("W")).to_have_value("glosadas")
    expect(tab.preview).to_contain_text("Há 1 nota")
    tab.save("Salvo: Coluna notas.situacao")
    expect(tab.page.get_by_role("complementary")).to_contain_text("Nenhuma nas últimas perguntas.")

    tab.click("Quantas notas em fevereiro?")
    expect(tab.menu("Data principal")).to_have_value("data_chegada")
    expect(tab.preview).to_contain_text("Há 3 notas")
    tab.save("Salvo: Tabela notas")

    tab.click("Métricas")
    tab.click("Nova métrica")
    tab.box("Nome").fill("faturamento")
    tab.choose({"Tabela": "notas", "Coluna": "valor_produtos"})
    expect(tab.preview).to_contain_text("R$ 5.231,50")
    tab.editor.get_by_text("Montar uma condição").click()
    tab.choose({"Tabela da condição": "notas", "Coluna da condição": "situacao"})
    tab.menu("Valor").fill("K")
    tab.click("Acrescentar a condição")
    expect(tab.preview).to_contain_text("R$ 1.231,00")
    tab.save("Salvo: Métrica faturamento")
    visitor.sees("Por key:ops em")

    tab.click("Filtros")
    tab.click("Novo filtro")
    tab.box("Nome").fill("nota graúda")
    tab.choose(
        {"Tabela da condição": "notas", "Coluna da condição": "valor_produtos", "Teste": "é maior que"}
    )
    tab.menu("Valor").fill("1.000,00")
    tab.click("Acrescentar a condição")
    expect(tab.preview.get_by_role("cell")).to_have_text(["2", "4"])
    tab.save("Salvo: Filtro nota graúda")

    tab.click("Ligações")
    tab.click("Nova ligação")
    tab.choose({"Da tabela": "notas", "Pela coluna": "xr", "Para a tabela": "zb_repr", "Na coluna": "zb_k"})
    expect(tab.preview.get_by_role("cell")).to_have_text(["4", "4"])
    tab.save("Salvo: Ligação notas.xr = zb_repr.zb_k")

    tab.click("AAAAMMDD")
    expect(tab.preview).to_contain_text("28/02/2025")
    tab.click("Não é assim")
    expect(tab.preview).to_contain_text("20250228")
    tab.click("Fechar")
    tab.click("AAAAMMDD")
    tab.save("Salvo: Coluna notas.vencimento")
    expect(tab.page.get_by_role("complementary")).not_to_contain_text("AAAAMMDD")

    assert user.figure("Quantas notas glosadas temos?") == 1
    assert user.figure("Qual o faturamento de Teresa Lins em fevereiro?") == 1000.5


@pytest.mark.parametrize("prosa", [ABBREVIATED], ids=["abbreviated"], indirect=True)
def test_drafts_are_saved_one_by_one_or_together(visitor, prosa):
    tab = Tab(visitor)
    tab.click("pedvend.codcli = clientes.codigo")
    expect(tab.preview.get_by_role("cell")).to_have_text(["2", "2"])
    tab.save("Salvo: Ligação")
    tab.click("Rever os nomes de uma vez")
    tab.editor.get_by_role("checkbox", name="qtdprod").uncheck()
    tab.save("entradas")
    taught = Analyst(prosa).taught()
    assert "vlrtot" in taught and "qtdprod" not in taught
    expect(tab.page.get_by_role("region", name="Rascunhos").get_by_role("listitem")).to_have_count(1)


def test_a_change_shows_the_answers_that_moved_and_is_undone(visitor, prosa):
    analyst = Analyst(prosa)
    analyst.save(entry("metric", "faturamento", sql="SUM(notas.valor_produtos)", description=MARKUP))
    analyst.verifies("Qual o faturamento?")
    visitor.expects_errors("400", "409")
    tab = Tab(visitor)
    tab.page.set_viewport_size(PHONE)
    tab.click("Métricas")
    tab.click(MARKUP)

    tab.box("Fórmula").fill("notas.valor_servicos")
    expect(tab.preview).to_contain_text("precisa resumir as linhas")
    tab.click("Salvar")
    expect(tab.editor.get_by_role("alert").last).to_contain_text("precisa resumir as linhas")
    tab.box("Fórmula").fill("SUM(notas.valor_servicos)")
    expect(tab.preview).to_contain_text("R$ 102,00")
    expect(tab.editor.get_by_role("button", name="R$ 102,00")).to_be_in_viewport()
    assert tab.fits_the_screen()
    tab.save("Refiz 1 pergunta verificada: 1 resposta mudou.")
    expect(tab.outcome.get_by_role("definition")).to_contain_text(["5.231,50", "102,00", "5.231,50"])
    assert tab.fits_the_screen()

    tab.click("Fechar o resultado")
    tab.click("Histórico")
    expect(tab.page.get_by_role("button", name="Desfazer")).to_have_count(2)
    tab.click("Desfazer")
    visitor.sees("Uma mudança mais recente alterou a mesma entrada.")
    tab.page.get_by_role("button", name="Desfazer").first.click()
    expect(tab.outcome).to_contain_text("igual à verificada")
    visitor.sees("desfeita por key:ops")


def test_a_hidden_column_leaves_in_the_export_and_comes_back_in_an_import(visitor, prosa):
    visitor.expects_errors("400")
    tab = Tab(visitor)
    tab.open_table("clientes")
    visitor.sees("<b>Mercado</b> Bonfim")
    tab.click("111.222.333-44")
    tab.editor.get_by_label("Ocultar de todas as respostas").check()
    tab.save("Salvo: Coluna clientes.cpf")
    expect(tab.page.get_by_role("main")).not_to_contain_text("111.222")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Exportar").click()
    tab.click("cpf")
    tab.click("Remover")
    visitor.sees("111.222")

    picker = tab.page.get_by_label("Importar")
    picker.set_input_files({"name": "a.yaml", "mimeType": "text/plain", "buffer": b"tabelas: {}"})
    visitor.sees("Nada foi importado.")
    picker.set_input_files(download.value.path())
    expect(tab.page.get_by_role("button", name="cpf oculta").first).to_be_visible()


@pytest.mark.parametrize("prosa", [MANY_TABLES], ids=["3,000 tables"], indirect=True)
def test_among_thousands_of_tables(visitor, prosa):
    tab = Tab(visitor)
    tab.page.set_viewport_size(PHONE)
    visitor.sees("20 de 3.000 tabelas")
    tab.page.get_by_label("Buscar tabela ou coluna").fill("campo_2996")
    expect(tab.page.locator(".taught summary strong")).to_have_text(["zz2996"])
    tab.click("Métricas")
    tab.click("Nova métrica")
    tab.box("Nome").fill("faturamento")
    tab.menu("Tabela").fill("NOTAS")
    tab.choose({"Coluna": "valor_produtos"})
    expect(tab.preview).to_contain_text("R$ 5.231,50")
    assert tab.fits_the_screen()
    tab.save("Salvo: Métrica faturamento")
