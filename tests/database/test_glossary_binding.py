import re
from pathlib import Path

import pytest

from backend.access.policy import Policy
from backend.access.row_filters import RowFilters
from backend.caller import LOCAL_CALLER, Caller
from backend.core.errors import BadConfiguration
from backend.database.catalog import Example, Metric
from backend.database.glossary import parse_glossary
from backend.database.guard import SqlRejected
from tests.database.support import HIDING, Site, only_postgres, only_sqlite, rows

MANUAL = Path(__file__).parents[2] / "docs" / "glossary.md"


def test_the_manuals_example_reaches_the_catalog(shop_site: Site) -> None:
    [example] = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    catalog = shop_site.catalog(example)
    orders, state = catalog["pedidos"], catalog["pedidos"].columns[2]
    assert (orders.synonyms, orders.default_date) == (("venda", "encomenda"), "emissao")
    assert (state.synonyms, state.meanings["FE"]) == (("status",), ("fechado", "faturado"))
    revenue, *others = catalog.metrics
    assert revenue == Metric("faturamento", "SUM(pedidos.valor)", "pedidos.situacao = 'FE'", ("receita",))
    assert [metric.name for metric in others] == ["perdas", "taxa de perda"]
    assert catalog.examples == (Example("Quantos pedidos há?", "SELECT COUNT(*) FROM pedidos"),)
    assert catalog.table("salarios") is None and orders.column("margem") is None


def test_codes_take_the_form_that_their_column_stores(site: Site) -> None:
    site.execute("CREATE TABLE t (n INTEGER, b BOOLEAN, c TEXT); INSERT INTO t VALUES (1, TRUE, 'AB ')")
    columns = "{N: {values: {01: um}}, b: {values: {true: ativo}}, c: {values: {ab: aberto, ZZ: raro}}}"
    table = site.catalog(f"tables: {{T: {{columns: {columns}}}}}")["t"]
    meanings = [column.meanings for column in table.columns]
    assert meanings == [{1: ("um",)}, {True: ("ativo",)}, {"AB ": ("aberto",), "ZZ": ("raro",)}]


@only_sqlite
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tables: {salario: {hidden: true}}", "names the table salario, which the database does not have"),
        (
            "tables: {pedidos: {columns: {margen: {hidden: true}}}}",
            "column margen, which pedidos does not have",
        ),
        ("tables: {pedidos: {hidden: true}, PEDIDOS: {}}", "names pedidos twice"),
        ("tables: {pedidos: {columns: {margem: {hidden: true}, MARGEM: {}}}}", "names margem twice"),
        ("tables: {pedidos: {date: data}}", "tables.pedidos.date names the column data"),
        (
            "tables: {pedidos: {columns: {id: {values: {A: um}}}}}",
            "has the code A, but the column's kind is integer",
        ),
        ("metrics: {m: {sql: SUM(valor)}}", "metrics.m must write valor as table.column"),
        ("metrics: {m: {sql: SUM(pedidos.total)}}", "metrics.m names the column total"),
        ("metrics: {m: {sql: SUM(pedidos.valor}}", "metrics.m is not a valid SQL expression"),
        ("metrics: {m: {sql: ''}}", "metrics.m is not a valid SQL expression"),
        ("metrics: {m: {sql: VAR_MAP(1)}}", "metrics.m is not a valid SQL expression"),
        ("metrics: {m: {sql: soundex(pedidos.situacao)}}", "metrics.m cannot run: The function SOUNDEX"),
        ("joins: [pedidos.id > clientes.id]", "must read table.column = table.column"),
        ("joins: [pedidos.id = clientes.id AND numeros.n = clientes.id]", "must be between two tables"),
        ("examples: [{question: q, sql: DELETE FROM pedidos}]", "examples.0 cannot run: Only a SELECT"),
        ("examples: [{question: q, sql: SELECT marge FROM pedidos}]", "cannot run: Unknown column marge."),
    ],
)
def test_a_glossary_that_does_not_fit_the_database(shop_site: Site, text: str, said: str) -> None:
    with pytest.raises(BadConfiguration) as caught:
        shop_site.catalog(text)
    assert said in caught.value.message


@only_sqlite
def test_a_date_that_holds_no_dates_is_ignored_aloud(
    shop_site: Site, caplog: pytest.LogCaptureFixture
) -> None:
    assert shop_site.catalog("tables: {pedidos: {date: valor}}")["pedidos"].default_date is None
    assert "valor holds no dates" in caplog.text


@only_postgres
def test_tables_are_named_with_their_schema(site: Site) -> None:
    site.execute("CREATE SCHEMA rh; CREATE TABLE rh.folha (total INTEGER); CREATE TABLE folha (id INTEGER)")
    catalog = site.catalog("tables: {public.folha: {hidden: true}}\nmetrics: {m: {sql: SUM(rh.folha.total)}}")
    assert [table.name for table in catalog.tables] == ["rh.folha"]
    assert [metric.name for metric in catalog.metrics] == ["m"]


def test_what_the_firm_says_of_its_data_reaches_the_catalog(shop_site):
    glossary = """
        tables:
          pedidos:
            description: Vendas do balcão
            where: situacao <> 'CA'
            columns:
              valor: {description: Sem frete, format: cents, currency: usd}
              margem: {unit: kg, currency: SITUACAO}
        metrics:
          receita: {sql: SUM(pedidos.valor), date: pedidos.entregue_em, format: money, description: Bruta}
        filters:
          cliente grande: {sql: clientes.limite > 1000, synonyms: conta chave}
        instructions: Valores sem impostos.
        fiscal_year_start: 04
    """
    catalog = shop_site.open(glossary, time_zone="America/Manaus").catalog(LOCAL_CALLER)
    orders, (metric,), (named,) = catalog["pedidos"], catalog.metrics, catalog.filters
    amount, margin = orders.column("valor"), orders.column("margem")
    assert (orders.comment, orders.where) == ("Vendas do balcão", "pedidos.situacao <> 'CA'")
    assert (amount.comment, amount.format, amount.currency) == ("Sem frete", "cents", "USD")
    assert (margin.unit, margin.currency) == ("kg", "situacao")
    assert (metric.date, metric.format, metric.description) == (("pedidos", "entregue_em"), "money", "Bruta")
    assert (named.name, named.synonyms) == ("cliente grande", ("conta chave",))
    assert (catalog.instructions, catalog.fiscal_year_start) == ("Valores sem impostos.", 4)
    assert catalog.time_zone == "America/Manaus"


@pytest.mark.parametrize("dialect", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("glossary", "told"),
    [
        ("fiscal_year_start: 13", "from 1 to 12"),
        ("tables: {pedidos: {columns: {valor: {format: reais}}}}", "format must be 'yyyymmdd'"),
        ("tables: {pedidos: {columns: {valor: {currency: reais}}}}", "a code such as USD"),
        ("tables: {pedidos: {where: nada = 1}}", "names the column nada"),
        ("tables: {pedidos: {where: clientes.id = 1}}", "through a subquery"),
        ("tables: {pedidos: {where: margem > 1, columns: {margem: {hidden: true}}}}", "something hidden"),
        ("metrics: {x: {sql: SUM(pedidos.valor), date: emissao}}", "emissao as table.column"),
        ("filters: {x: {sql: limite > 1}}", "limite as table.column"),
    ],
)
def test_a_mistaken_declaration_names_its_place(shop_site, glossary, told):
    with pytest.raises(BadConfiguration, match=told):
        shop_site.catalog(glossary)


@pytest.mark.parametrize(
    ("metrics", "told"),
    [
        ("{a: {sql: b + 1}, b: {sql: 2 * a}}", "made of itself: a > b > a"),
        ("{a: {sql: SUM(pedidos.valor)}, b: {sql: MAX(a)}}", "aggregates a metric"),
    ],
)
def test_a_metric_is_made_of_others_only_by_arithmetic(shop_site, metrics, told):
    with pytest.raises(BadConfiguration, match=told):
        shop_site.catalog(f"metrics: {metrics}")


def test_a_metric_of_metrics_keeps_each_ones_conditions_and_none_that_is_hidden(shop_site):
    database = shop_site.open(f"""
        {HIDING}
        metrics:
          fechados: {{sql: COUNT(*), where: pedidos.situacao = 'FE'}}
          todos: {{sql: COUNT(pedidos.id)}}
          conversão: {{sql: fechados / todos, format: percent}}
          ganho: {{sql: SUM(pedidos.margem)}}
          ganho médio: {{sql: ganho / todos}}
    """)
    *_, rate = metrics = database.catalog(LOCAL_CALLER).metrics
    assert [metric.name for metric in metrics] == ["fechados", "todos", "conversão"]
    assert rows(database, f"SELECT {rate.sql} FROM pedidos") == [(pytest.approx(400 / 6),)]


def test_a_listed_view_may_read_a_hidden_table_and_nothing_else_may(shop_site):
    database = shop_site.open("tables: {salarios: {hidden: true}, folha: {synonyms: quadro}}")
    assert rows(database, "SELECT pessoas FROM folha") == [(1,)]
    with pytest.raises(SqlRejected):
        rows(database, "SELECT quantia FROM salarios, folha")


@pytest.mark.parametrize(
    ("file", "taught", "view"),
    [
        ("tables: {salarios: {hidden: true}}", "tables: {folha: {synonyms: quadro}}", "folha"),
        ("tables: {salarios: {hidden: true}, folha: {synonyms: []}}", "", "folha"),
        ("tables: {pedidos: {columns: {margem: {hidden: true}}}, margens: {synonyms: ganho}}", "", "margens"),
    ],
)
def test_a_view_is_not_opened_by_teaching_by_a_drafts_form_or_over_a_hidden_column(
    shop_site, file, taught, view
):
    lesson = parse_glossary(taught)
    assert shop_site.open(file, taught=lambda: lesson).catalog(LOCAL_CALLER).table(view) is None


def test_a_listed_view_gets_round_no_row_filter(site):
    site.execute("""
        CREATE TABLE lojas (id INTEGER PRIMARY KEY); CREATE TABLE custos (loja INTEGER, valor INTEGER);
        INSERT INTO lojas VALUES (1), (2); INSERT INTO custos VALUES (1, 10), (2, 20);
        CREATE VIEW resumo AS SELECT loja, valor FROM custos;
    """)
    database = site.open("tables: {custos: {hidden: true}, resumo: {}}")

    def seen(**filters):
        policy = Policy(filters={"lojas": "id = {loja}", **filters})
        scope = RowFilters(policy, lambda: database.catalog(LOCAL_CALLER)).scope_for({"loja": 1}, set())
        return rows(database, "SELECT valor FROM resumo", Caller("ana", row_scope=scope))

    assert (seen(), seen(resumo="loja = {loja}")) == ([], [(10,)])
