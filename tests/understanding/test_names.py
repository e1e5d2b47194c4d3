import pytest

from backend.database.schema.glued import unglued
from backend.database.schema.naming import noun_from_phrase, noun_of
from backend.language.pt.cognates import shared_stem
from tests.understanding.support import company, sqlite_file


@pytest.mark.parametrize(
    "pieces", ["dt emissao", "vlr tot", "cod cli", "valor total", "data cadastro", "qtd sobra", "peso kg"]
)
def test_a_glued_name_is_parted(pieces):
    assert unglued(pieces.replace(" ", "")) == tuple(pieces.split())


@pytest.mark.parametrize(
    "word",
    [
        "materiais",
        "numerador",
        "categoria",
        "produtor",
        "extracao",
        "validacao",
        "buscar",
        "repasse",
        "stadium",
        "password",
    ],
)
def test_a_word_stays_whole(word):
    assert unglued(word) == (word,)


@pytest.mark.parametrize(
    ("portuguese", "english"),
    [
        ("inspecoes", "inspections"),
        ("certificados", "certificates"),
        ("protocolo", "protocols"),
        ("prioridade", "priority"),
        ("perimetros", "perimeter"),
        ("frequencia", "frequency"),
    ],
)
def test_cognates_share_a_stem(portuguese, english):
    assert shared_stem(portuguese) == shared_stem(english) is not None


@pytest.mark.parametrize(
    ("portuguese", "english"), [("carta", "cart"), ("transacao", "transport"), ("inspetor", "inspection")]
)
def test_look_alikes_do_not(portuguese, english):
    assert shared_stem(portuguese) is None or shared_stem(portuguese) != shared_stem(english)


@pytest.mark.parametrize(
    ("table", "said"), [("galpoes", ("galpão", "galpões")), ("semeadores", ("semeador", "semeadores"))]
)
def test_a_noun_outside_the_vocabulary_is_inflected(table, said):
    noun = noun_of([table], plural_head=True)
    assert (noun.singular, noun.plural) == said


def schema_of(tmp_path, table, column):
    path = sqlite_file(tmp_path / "one.sqlite", f'CREATE TABLE "{table}" ({column});')
    with company(f"sqlite:///{path}", path) as found:
        return found.interpreter.schema


@pytest.mark.parametrize(
    ("column", "said"),
    [
        ("last_name TEXT", "sobrenome"),
        ("FirstName TEXT", "primeiro nome"),
        ("billing_country TEXT", "país de cobrança"),
        ("list_price REAL", "preço de lista"),
        ("unitprice REAL", "preço unitário"),
        ("date_of_birth DATE", "data de nascimento"),
        ("date_shipped DATE", "data de envio"),
        ("postal_code TEXT", "CEP"),
        ("last_update DATE", "última atualização"),
        ("address2 TEXT", "endereço 2"),
        ("net_weight_kg REAL", "peso líquido"),
        ("widget_colour TEXT", "widget colour"),
        ("ts_pesagem TIMESTAMP", "data de pesagem"),
        ("dt_ultima_compra DATE", "data da última compra"),
        ("cancelado_em DATE", "data de cancelamento"),
        ("area_util REAL", "área útil"),
        ("data_hora_saida TIMESTAMP", "data e hora de saída"),
        ("premio_mensal REAL", "prêmio mensal"),
        ("hora_chegada TEXT", "hora de chegada"),
        ("idcontrato TEXT", "código de contrato"),
    ],
)
def test_a_column_is_said_in_portuguese(tmp_path, column, said):
    schema = schema_of(tmp_path, "invoices", column)
    assert schema.label(schema.catalog["invoices"].columns[0]).singular == said


@pytest.mark.parametrize(
    ("table", "one", "many"),
    [
        ("estoque_diario", "estoque diário", "estoques diários"),
        ("licencas", "licença", "licenças"),
        ("contas_a_pagar", "conta a pagar", "contas a pagar"),
        ("nota_fiscal", "nota fiscal", "notas fiscais"),
        ("advertencias", "advertência", "advertências"),
        ("dFornecedores", "fornecedor", "fornecedores"),
        ("contas_bancarias", "conta bancária", "contas bancárias"),
        ("branches", "filial", "filiais"),
        ("purchase_orders", "pedido de compra", "pedidos de compra"),
        ("invoicelines", "item de fatura", "itens de fatura"),
    ],
)
def test_a_table_is_said_in_portuguese(tmp_path, table, one, many):
    noun = schema_of(tmp_path, table, "x TEXT").noun(table)
    assert (noun.singular, noun.plural) == (one, many)


@pytest.mark.parametrize(
    ("phrase", "many"), [("nota fiscal", "notas fiscais"), ("ordem de serviço", "ordens de serviço")]
)
def test_a_firms_own_phrase_agrees_in_the_plural(phrase, many):
    assert noun_from_phrase(phrase).plural == many
