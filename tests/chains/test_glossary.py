"""What the firm has defined binds the planner and a model alike."""

import pytest

from backend.caller import LOCAL_CALLER
from backend.chains.turn import Route
from backend.query.lift import lift
from tests.scripted_model import Raw
from tests.serving import eventually, run_script, values

SALES = """
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, uf TEXT, limite NUMERIC(10, 2), ativo TEXT);
CREATE TABLE produtos (id INTEGER PRIMARY KEY, nome TEXT, categoria TEXT);
CREATE TABLE pedidos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), situacao TEXT, emissao DATE,
    saida DATE, valor_total NUMERIC(10, 2), custo NUMERIC(10, 2)
);
CREATE TABLE itens_pedido (
    pedido_id INTEGER REFERENCES pedidos (id), produto_id INTEGER REFERENCES produtos (id),
    quantidade INTEGER, preco NUMERIC(10, 2), PRIMARY KEY (pedido_id, produto_id)
);
CREATE TABLE titulos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), estagio TEXT, valor NUMERIC(10, 2)
);
INSERT INTO clientes VALUES
    (1, 'Padaria Aurora', 'PE', 900.5, 'S'), (2, 'Mercado Bonfim', 'GO', 100.5, 'S'),
    (3, 'Oficina Castelo', 'GO', 700.5, 'S');
INSERT INTO produtos VALUES (1, 'Suco', 'Bebidas'), (2, 'Arroz', 'Grãos');
INSERT INTO pedidos VALUES
    (1, 1, 'F', '2025-01-30', '2025-02-02', 100.5, 60.5),
    (2, 2, 'F', '2025-02-10', '2025-02-11', 200.5, 90.5),
    (3, 2, 'C', '2025-02-12', '2025-02-13', 400.5, 10.5),
    (4, 1, 'F', '2025-02-27', '2025-03-03', 800.5, 500.5),
    (5, 3, 'F', '2024-03-10', '2024-03-11', 50.5, 20.5);
INSERT INTO itens_pedido VALUES
    (1, 1, 1, 30.5), (1, 2, 2, 35), (2, 2, 1, 200.5), (3, 1, 1, 400.5), (4, 1, 1, 800.5), (5, 2, 1, 50.5);
INSERT INTO titulos VALUES (1, 1, 'AT', 25.5), (2, 2, 'OK', 76.5);
"""
GLOSSARY = """
tables:
  pedidos:
    synonyms: [pedido, venda]
    date: emissao
    columns:
      situacao: {synonyms: situação de venda, values: {F: faturado, C: cancelado}}
metrics:
  faturamento:
    sql: SUM(pedidos.valor_total)
    where: pedidos.situacao = 'F'
    date: pedidos.saida
    description: o que saiu do depósito
  cmv: {sql: SUM(pedidos.custo), where: pedidos.situacao = 'F'}
  perdas: {sql: SUM(pedidos.valor_total), where: pedidos.situacao = 'C'}
  lucro bruto: {sql: faturamento - cmv, format: money}
  rentabilidade: {sql: lucro_bruto / faturamento, format: percent}
  quebra: {sql: perdas / faturamento, format: percent}
  volume: {sql: SUM(itens_pedido.quantidade), where: pedidos.situacao = 'F'}
  remessas: {sql: COUNT(*), where: pedidos.situacao = 'F'}
  carga: {sql: volume / remessas}
  inadimplência: {sql: SUM(titulos.valor), where: titulos.estagio = 'AT'}
  caixa: {sql: faturamento - inadimplência}
filters:
  cliente ativo:
    sql: EXISTS (SELECT 1 FROM pedidos p WHERE p.cliente_id = clientes.id AND p.emissao > '2025-02-20')
  cliente grande: {sql: clientes.limite > 500, synonyms: conta chave}
instructions: Nunca some fretes.
fiscal_year_start: 3
"""
FEBRUARY = "saida >= '2025-02-01' AND saida < '2025-03-01'"


@pytest.fixture
def firm(serve, tmp_path):
    def start(changes="", glossary=GLOSSARY):
        url, path = f"sqlite:///{tmp_path / 'firm.sqlite'}", tmp_path / "firm.yaml"
        run_script(url, SALES + changes)
        path.write_text(glossary, encoding="utf-8")
        return serve(database_url=url, glossary_path=path)

    return start


def figures(reply):
    assert reply["sql_source"] in ("planner", "verified"), reply["content"]
    return [round(row[-1], 2) for row in values(reply)]


def test_the_planner_keeps_to_the_definitions(firm):
    expected = {
        "Qual o faturamento de fevereiro?": [301],
        "Quanto faturamos em fevereiro?": [301],
        "Quanto vendemos em fevereiro?": [301],
        "Qual o total de vendas em fevereiro?": [301],
        "Qual o valor das vendas em fevereiro?": [301],
        "Vendas de fevereiro": [301],
        "Vendas por mês em 2025": [0, 301, 800.5],
        "Faturamento dos pedidos emitidos em fevereiro": [1001],
        "Qual o valor total dos pedidos com situação de venda cancelado?": [400.5],
        "Qual o valor total dos pedidos por situação de venda?": [1152, 400.5],
        "Quantas vendas em fevereiro?": [3],
        "Qual o lucro bruto em fevereiro?": [150],
        "Qual a rentabilidade em fevereiro?": [49.83],
        "Qual a quebra em fevereiro?": [133.06],
        "Qual a carga?": [1.5],
        "Qual o percentual de inadimplência?": [25],
        "Que porcentagem do faturamento vem de Goiás?": [21.79],
        "Quantos clientes ativos temos?": [1],
        "Quantos clientes estão ativos?": [1],
        "Quantas contas chave temos?": [2],
        "Faturamento dos grandes clientes": [951.5],
        "Faturamento no exercício de 2024": [351.5],
        "Faturamento neste ano fiscal": [800.5],
        "Faturamento no último trimestre do ano fiscal passado": [301],
    }
    prosa = firm()
    assert {each: figures(prosa.ask(each, session=f"s{n}")) for n, each in enumerate(expected)} == expected


def test_a_metric_is_said_in_its_format(firm):
    prosa = firm()
    assert "R$ 150,00" in prosa.ask("Qual o lucro bruto em fevereiro?")["content"]
    assert "49,83%" in prosa.ask("Qual a rentabilidade em fevereiro?")["content"]
    assert "25%" in prosa.ask("Qual o percentual de inadimplência?")["content"]


def test_a_named_filter_stays_whole_in_a_follow_up(firm):
    prosa = firm()
    assert figures(prosa.ask("Faturamento dos clientes ativos em março")) == [800.5]
    assert figures(prosa.ask("e em fevereiro?")) == [100.5]


def test_an_orders_metric_is_split_by_its_items_only_where_they_add_up_to_it(firm, model):
    prosa = firm("UPDATE pedidos SET valor_total = valor_total + 12 WHERE id = 4")
    assert figures(prosa.ask("Quanto vendemos de bebidas em fevereiro?")) == [30.5]
    model.script(sql_writer=Raw(500))
    asked = prosa.ask("Qual o faturamento de bebidas em março?", session="another")
    assert (asked["status"], asked["data"]) == ("clarify", [])
    assert "por pedido inteiro" in asked["content"]
    taken = prosa.ask(asked["options"][0], session="another")
    assert figures(taken) == [800.5]
    assert "faturamento" not in taken["content"].lower()


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        (
            "Quanto vendemos em fevereiro, chefia?",
            f"SELECT SUM(valor_total) FROM pedidos WHERE {FEBRUARY}",
            f"SELECT SUM(valor_total) FROM pedidos WHERE situacao = 'F' AND {FEBRUARY}",
        ),
        (
            "Quanto a firma faturou, chefia?",
            "SELECT SUM(valor_total) FROM pedidos WHERE situacao IN ('F', 'C')",
            "SELECT SUM(CASE WHEN situacao = 'C' THEN 0 ELSE valor_total END) FROM pedidos",
        ),
        (
            "Qual o faturamento de fevereiro, chefia?",
            "SELECT SUM(valor_total) FROM pedidos WHERE situacao = 'F' AND emissao LIKE '2025-02%'",
            "SELECT SUM(valor_total) FROM pedidos WHERE situacao <> 'C' AND saida LIKE '2025-02%'",
        ),
        (
            "Quantos clientes grandes temos, chefia?",
            "SELECT COUNT(*) FROM clientes WHERE limite > 1000",
            "SELECT COUNT(*) FROM clientes WHERE limite > 500",
        ),
        (
            "Quantos clientes ativos temos, chefia?",
            "SELECT COUNT(*) FROM clientes WHERE ativo = 'S'",
            "SELECT COUNT(DISTINCT cliente_id) FROM pedidos WHERE emissao > '2025-02-20'",
        ),
        (
            "Qual o faturamento de suco, chefia?",
            "SELECT SUM(valor_total) FROM pedidos JOIN itens_pedido ON pedido_id = pedidos.id"
            " WHERE situacao = 'F' AND produto_id = 1",
            "SELECT SUM(quantidade * preco) FROM pedidos JOIN itens_pedido ON pedido_id = pedidos.id"
            " WHERE situacao = 'F' AND produto_id = 1",
        ),
    ],
)
def test_a_models_query_is_held_to_the_definitions(firm, question, wrong, right):
    prosa = firm()
    data, caller = prosa.services.data, LOCAL_CALLER
    interpreter, today = data.interpreter(data.catalog(caller)), prosa.services.today()
    reading = interpreter.read(question, today=today, memory={})

    def is_stopped(sql):
        query = lift(data.guard(sql, caller).tree, interpreter.schema)
        return any(not found.doubt for found in interpreter.check(reading, query, today, lambda _: False))

    assert (is_stopped(wrong), is_stopped(right)) == (True, False)


def test_a_model_is_told_all_that_the_firm_said_and_gets_what_spans_unrelated_rows(firm, model):
    total = "(SELECT SUM(valor_total) FROM pedidos WHERE situacao = 'F')"
    sql = f"SELECT {total} - (SELECT SUM(valor) FROM titulos WHERE estagio = 'AT')"
    model.script(router=Route.DATA, sql_writer=sql)
    assert values(firm().ask("Qual o caixa?")) == [[1126.5]]
    (call,) = model.calls_to("sql_writer")
    told = ("caixa: faturamento - inadimplência", "conta chave: clientes.limite > 500", "Nunca some fretes.")
    assert all(text in call.text for text in (*told, "on pedidos.saida", "do depósito", "starts in March"))


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("Como você calcula o faturamento?", ("o que saiu do depósito", "pedidos faturados", "saída")),
        ("Como é calculado o lucro bruto?", ("menos", "custo")),
        ("O que é um cliente grande?", ("acima de R$ 500,00",)),
    ],
)
def test_a_definition_is_explained_and_nothing_runs(firm, model, question, told):
    reply = firm().ask(question)
    assert (reply["status"], reply["data"], reply["sql_source"], model.calls) == ("answered", [], None, [])
    assert all(words in reply["content"] for words in told), reply["content"]


def test_with_no_definition_the_planners_own_way_is_explained(firm):
    reply = firm(glossary="tables: {}").ask("Como você calcula o faturamento?")
    assert (reply["data"], reply["content"].split(",")[0]) == ([], "O glossário não define isso")


def test_a_broken_file_shows_in_the_health_check_and_a_mended_one_answers(firm, tmp_path):
    prosa, path = firm(), tmp_path / "firm.yaml"
    assert figures(prosa.ask("Qual o cmv?")) == [672]
    path.write_text("metrics: {cmv: {sql: cmv + 1}}")
    assert figures(prosa.ask("Qual o cmv?")) == [672]
    eventually(lambda: "made of itself" in prosa.http.get("/health").text)
    path.write_text("metrics: {cmv: {sql: SUM(pedidos.custo)}}")
    assert figures(prosa.ask("Qual o cmv?")) == [682.5]


def test_a_metrics_now_is_the_firms_day(serve, tmp_path):
    where = "pedidos.data_pedido >= date('now', '-7 days')"
    metric = f'metrics: {{giro: {{sql: "COUNT(pedidos.id)", where: "{where}"}}}}'
    (glossary := tmp_path / "now.yaml").write_text(metric, encoding="utf-8")
    assert values(serve(glossary_path=glossary).ask("Qual o giro?")) == [[4]]
