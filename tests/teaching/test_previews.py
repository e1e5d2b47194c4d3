"""An entry shows its figure before it is saved, and one that could only mislead is refused."""

import pytest

from tests.access.support import refusal
from tests.serving import on_both_databases, run_script
from tests.teaching.support import DELIVERED, EVERYTHING, REVENUE, SECRET, Analyst, entry, removal

TOWNS = """
CREATE TABLE pracas (rotulo TEXT, frete INTEGER);
INSERT INTO pracas VALUES ('SÃO PAULO', 10), ('Natal', 20);
"""
REFUSED = [
    (entry("metric", "x", sql="SUM(valor)"), "bad_entry"),
    (entry("metric", "x", sql="SUM(pedidos.total)"), "bad_entry"),
    (entry("metric", "x", sql="1; DELETE FROM pedidos"), "bad_entry"),
    (entry("metric", "x", sql=["SUM(pedidos.valor)"]), "bad_entry"),
    (entry("metric", "x"), "bad_entry"),
    (entry("metric", "x", sql="pedidos.valor"), "not_a_figure"),
    (entry("metric", "x", sql="COUNT(*)"), "no_route"),
    (entry("metric", "x", sql="SUM(pedidos.valor * pracas.frete)"), "no_route"),
    (entry("metric", "x", sql="SUM(clientes.limite)", where="pedidos.valor > 1"), "repeated_sum"),
    (entry("metric", "x", sql="COUNT(clientes.observacao)"), "uses_hidden"),
    (entry("filter", "x", sql="clientes.observacao = 'a'"), "uses_hidden"),
    (entry("filter", "x", sql="SUM(pedidos.valor) > 1"), "sql_failed"),
    (entry("join", "pedidos.status = clientes.cidade"), "join_repeats_rows"),
    (entry("join", "pedidos.status > clientes.cidade"), "bad_entry"),
    (entry("column", "id", "pedidos", values={"A": "aberto"}), "bad_entry"),
    (entry("column", "valor", "pedidos", format="reais"), "bad_entry"),
    (entry("column", "salario", "clientes", hidden=True), "bad_entry"),
    (entry("column", "valor", "pedidos", hidden=None), "bad_entry"),
    (entry("column", "valor", "pedidos", hiden=True), "invalid_request"),
    (entry("table", "pedidos", columns={}), "invalid_request"),
    (entry("metric", " ", sql="SUM(pedidos.valor)"), "invalid_request"),
    (entry("general", fiscal_year_start=13), "bad_entry"),
]


def figures(preview):
    return [figure["values"] for figure in preview["figures"]]


@on_both_databases
def test_a_metric_shows_its_total_its_months_and_an_answer_and_binds_nobody(analyst, model):
    preview = analyst.preview(REVENUE, "Qual o faturamento de janeiro?")
    total, months = preview["figures"]
    assert (total["values"], total["rows"]) == ([[DELIVERED]], [["R$ 117.274,50"]])
    assert [row[0] for row in months["rows"]] == ["março de 2025", "fevereiro de 2025", "janeiro de 2025"]
    assert "R$ 4.545,00" in preview["answer"]["content"]
    assert (analyst.figure("Qual o faturamento?"), model.calls) == (EVERYTHING, [])


@on_both_databases
def test_each_kind_has_its_figure(serve, shop_url):
    run_script(shop_url, TOWNS)
    analyst = Analyst(serve())
    codes = analyst.preview(entry("column", "status", "pedidos", values={"CANCELADO": "gorado"}))
    assert codes["figures"][0]["rows"] == [["ENTREGUE", "459"], ["gorado", "50"]]
    assert figures(analyst.preview(entry("column", "valor", "pedidos"))) == [[[1.5, 509.5, EVERYTHING]]]
    dated = entry("table", "pedidos", date="data_pedido")
    assert figures(analyst.preview(dated)) == [[[509]], [["2025-01-20", "2025-03-14"]]]
    delivered = entry("table", "pedidos", where="status = 'ENTREGUE'")
    assert figures(analyst.preview(delivered)) == [[[459]]]
    local = entry("filter", "pedido local", sql="clientes.cidade = 'Recife' AND pedidos.valor > 400")
    assert figures(analyst.preview(local)) == [[[101]], [[509]]]
    join = analyst.preview(entry("join", "pracas.rotulo = clientes.cidade"))
    assert (figures(join), join["warnings"]) == ([[[2, 3]]], ["Só 66% das linhas encontram o seu par."])
    nothing = analyst.preview(entry("metric", "x", sql="SUM(pedidos.valor)", where="pedidos.status = 'X'"))
    assert nothing["warnings"] == ["Nenhuma linha atende a esta definição."]


def test_a_metric_may_be_made_of_others_which_then_cannot_go(analyst):
    counted = entry("metric", "entregas", sql="COUNT(pedidos.id)", where=REVENUE["content"]["where"])
    analyst.save(REVENUE, counted, entry("metric", "crédito", sql="SUM(clientes.limite)"))
    ticket, apart = entry("metric", "tíquete", sql="faturamento / entregas"), "faturamento - crédito"
    assert figures(analyst.preview(ticket))[0] == [[DELIVERED / 459]]
    assert "só o modelo" in analyst.preview(entry("metric", "folga", sql=apart))["warnings"][0]
    analyst.save(ticket)
    assert refusal(analyst.try_to_save(removal("metric", "entregas"))) == (400, "bad_entry")


@on_both_databases
def test_what_could_only_mislead_is_neither_previewed_nor_saved(serve, shop_url):
    run_script(shop_url, TOWNS)
    analyst = Analyst(serve())
    analyst.save(SECRET)
    for refused, code in REFUSED:
        previewed = analyst.http.post("/glossary/preview", json={"entry": refused})
        assert [refusal(each)[1] for each in (previewed, analyst.try_to_save(refused))] == [code] * 2, refused
    assert len(analyst.get("changes")["items"]) == 1


@pytest.mark.parametrize(
    ("search", "names"),
    [
        ("", ["clientes", "pedidos"]),
        ("CLIENTE", ["clientes", "pedidos"]),
        ("observação", ["clientes"]),
        ("%", []),
    ],
)
def test_tables_are_found_by_their_names_and_their_columns(analyst, search, names):
    assert [table["name"] for table in analyst.get("tables", q=search)["items"]] == names
