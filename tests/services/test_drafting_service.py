import asyncio
import json
import re
from contextlib import closing

import pytest

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.core.errors import NotFound
from backend.database.glossary import parse_glossary
from backend.database.glossary.drafting import trials
from backend.database.glossary.drafting.writing import draft_text
from backend.services import drafting_service
from backend.services.container import Services
from tests.scripted_model import AsIfEmbedded, CutOff, Raw
from tests.serving import run_script

on_both = pytest.mark.parametrize("url", ["sqlite", "postgresql"], indirect=True)
on_postgres = pytest.mark.parametrize("url", ["postgresql"], indirect=True)

PROTHEUS = """
CREATE TABLE SA1{0} (A1_FILIAL TEXT, A1_COD TEXT, A1_LOJA TEXT, A1_NOME TEXT, A1_TIPO TEXT, D_E_L_E_T_ TEXT);
INSERT INTO SA1{0} VALUES ('  ', '000001', '01', 'ALFA', 'F', ' '),
    ('  ', '000001', '02', 'ALFA SUL', 'R', ' '),
    ('  ', '000001', '01', 'ALFA VELHA', 'F', '*');
CREATE TABLE SF2{0} (
    F2_FILIAL TEXT, F2_DOC TEXT, F2_CLIENTE TEXT, F2_LOJA TEXT, F2_EMISSAO TEXT, F2_TIPO TEXT, F2_DUPL TEXT,
    F2_VALBRUT FLOAT, F2_XCANAL TEXT, D_E_L_E_T_ TEXT
);
INSERT INTO SF2{0} VALUES
    ('01', '1', '000001', '01', '20240105', 'N', '1  ', 100, '1', ' '),
    ('01', '2', '000001', '02', '20240205', 'N', '2  ', 20, '2', ' '),
    ('01', '3', '000001', '01', '20240205', 'N', '3  ', 4000, '1', '*'),
    ('01', '4', '000001', '01', '20240205', 'D', '4  ', 50000, '1', ' '),
    ('01', '5', '000001', '01', '20240205', 'N', '   ', 600000, '1', ' ');
CREATE TABLE SE1{0} (E1_NUM TEXT, E1_TIPO TEXT, E1_VENCREA TEXT, E1_SALDO FLOAT, D_E_L_E_T_ TEXT);
INSERT INTO SE1{0} VALUES ('1', 'NF ', '20240205', 7, ' '), ('2', 'NF ', '20990205', 30, ' '),
    ('3', 'RA ', '20240205', 500, ' '), ('1', 'IR-', '20240205', 1, ' '), ('4', 'NF ', '20240205', 0, ' ');
"""
SX = """
CREATE TABLE SX2070 (X2_CHAVE TEXT, X2_NOME TEXT, D_E_L_E_T_ TEXT);
INSERT INTO SX2070 VALUES ('ZZ1', 'Cadastro de Viagens Técnicas   ', ' '), ('ZZ9', 'Ausente', ' ');
CREATE TABLE SX3070 (
    X3_ARQUIVO TEXT, X3_CAMPO TEXT, X3_TITULO TEXT, X3_DESCRIC TEXT, X3_CBOX TEXT, D_E_L_E_T_ TEXT
);
INSERT INTO SX3070 VALUES
    ('SF2', 'F2_XCANAL ', 'Antigo', 'Antigo', '1=Errado', '*'),
    ('SF2', 'F2_XCANAL ', 'Canal       ', 'Canal de Venda   ', '&1=Balcão; 2=Telefone   ', ' '),
    ('SA1', 'A1_TIPO   ', 'Tipo', 'Tipo do Cliente', 'F=Franquia', ' '),
    ('ZZ1', 'ZZ1_VLR   ', 'Vlr.Diaria', 'Valor da diaria em viagen', '#U_LISTA("A=B")', ' '),
    ('ZZ1', 'ZZ1_VIRTUA', 'Virtual', 'Virtual', ' ', ' ');
CREATE TABLE ZZ1070 (ZZ1_VLR FLOAT);
CREATE TABLE ZZ1080 (ZZ1_VLR FLOAT);
"""
WINTHOR = """
CREATE TABLE "PCPEDC" ("NUMPED" INT, "CODCLI" INT, "DTFAT" DATE, "POSICAO" TEXT, "CONDVENDA" INT);
INSERT INTO "PCPEDC" VALUES (1, 1, '2024-01-05', 'F', 1), (2, 1, '2024-01-06', 'F', 5), (3, 2, NULL, 'L', 1);
CREATE TABLE "PCPEDI" ("NUMPED" INT, "QT" FLOAT, "PVENDA" FLOAT);
INSERT INTO "PCPEDI" VALUES (1, 2, 10), (1, 1, 5), (2, 1, 300), (3, 1, 4000);
CREATE TABLE "PCCLIENT" ("CODCLI" INT, "CLIENTE" TEXT);
INSERT INTO "PCCLIENT" VALUES (1, 'Alfa'), (1, 'Alfa de novo'), (2, 'Beta');
CREATE TABLE "PCPREST" ("DTVENC" DATE, "DTPAG" DATE, "VALOR" FLOAT, "CODCOB" TEXT);
INSERT INTO "PCPREST" VALUES ('2024-02-05', NULL, 25, 'BK'), ('2099-02-05', NULL, 100, 'BK'),
    ('2024-02-05', NULL, 300, 'BNF'), ('2024-02-05', '2024-02-05', 9000, 'BK');
"""
WORKSHOP = """
CREATE TABLE tb_cli (cod_cli INTEGER PRIMARY KEY, nome TEXT, segredo TEXT);
INSERT INTO tb_cli VALUES (1, 'Ana Prado', 'cofre'), (2, 'Rui Sales', 'cofre');
CREATE TABLE os (cod_cli INTEGER, k INTEGER, dt_emis DATE, sit TEXT, vl_total FLOAT);
INSERT INTO os VALUES (1, 1, '2024-01-01', 'NO', 10), (1, 2, '2024-01-02', '01', 20),
    (2, 2, '2024-01-03', 'NO', 300), (2, 1, '2024-01-04', 'null', 4000);
CREATE TABLE folha (salario FLOAT);
INSERT INTO folha VALUES (98765);
"""
HIDING = "tables: {FOLHA: {hidden: true}, TB_CLI: {columns: {segredo: {hidden: true}}}}"


@pytest.fixture
def url(request, tmp_path):
    in_postgres = getattr(request, "param", "sqlite") == "postgresql"
    return request.getfixturevalue("postgres_url") if in_postgres else f"sqlite:///{tmp_path}/erp.sqlite"


class Drafted:
    """A draft, which has been checked to load as it is, and with every line uncommented."""

    def __init__(self, services, tables):
        draft = asyncio.run(drafting_service.draft_glossary(services, tables=tables))
        database = services.data.database
        self.text = draft_text(draft, database.glossary, database.catalog(LOCAL_CALLER))
        self.file = parse_glossary(self.text)
        self.catalog = database.trial_catalog(self.file)
        self.approved = database.trial_catalog(parse_glossary(re.sub(r"(?m)^( *)# ", r"\1", self.text)))
        self.tables, self.notes = draft.tables, " ".join(draft.notes)
        self.proposals = {p.name.replace('"', "").lower(): p for p in draft.proposals}

    def figures(self, kind):
        return {name: proposal.figure for name, proposal in self.proposals.items() if proposal.kind == kind}


@pytest.fixture
def drafted(url, tmp_path):
    def draft(script="", glossary="", tables=(), endpoint=None, **changes):
        if script:
            run_script(url, script)
        path = tmp_path / "glossary.yaml"
        path.write_text(glossary, encoding="utf-8")
        settings = Settings(database_url=url, data_dir=tmp_path / "data", glossary_path=path, **changes)
        with closing(Services(settings, model=endpoint and endpoint(settings))) as services:
            return Drafted(services, tables)

    return draft


@on_both
def test_the_protheus_starter_counts_only_live_sales_and_what_is_owed(drafted):
    draft = drafted(PROTHEUS.format("T10"))
    metrics = {"faturamento": 120, "ticket médio": 60, "saldo a receber": 37, "inadimplência": 7}
    assert draft.figures("metric") == metrics
    assert draft.figures("filter") == {"título em aberto": 2, "título vencido": 1}
    assert draft.figures("join") == {
        "sf2t10.f2_cliente = sa1t10.a1_cod and sf2t10.f2_loja = sa1t10.a1_loja": 100
    }
    assert draft.catalog["sa1t10"].synonyms == ("cliente",)
    assert "not run on a live installation" in draft.notes and "Protheus starter" in draft.text


@on_both
def test_metrics_filters_and_joins_bind_nobody_until_they_are_uncommented(drafted):
    draft = drafted(WINTHOR)
    assert (draft.file.metrics, draft.file.filters, draft.file.joins) == ({}, {}, ())
    assert "# faturamento:  # starter; trial: 25.00" in draft.text
    assert {metric.name for metric in draft.approved.metrics} == set(draft.figures("metric"))
    assert [(r.origin, r.child, r.parent) for r in draft.approved.relations] == [
        ("glossary", "PCPEDI", "PCPEDC")
    ]


@on_both
def test_the_winthor_starter_leaves_out_gifts_and_a_join_that_repeats_rows(drafted):
    draft = drafted(WINTHOR)
    expected = {"faturamento": 25, "quantidade vendida": 3, "saldo a receber": 125, "inadimplência": 25}
    assert draft.figures("metric").items() >= expected.items()
    assert "PCCLIENT has that key more than once" in draft.notes


def test_each_company_has_its_own_figures_and_a_backup_is_no_company(drafted):
    script = "".join(map(PROTHEUS.format, ("010", "020", "010_BKP")))
    figures = drafted(script + "UPDATE SF2020 SET F2_VALBRUT = 1").figures("metric")
    revenues = {name: figure for name, figure in figures.items() if "faturamento" in name}
    assert revenues == {"faturamento da empresa 01": 120, "faturamento da empresa 02": 2}


def test_a_starter_needs_more_than_a_table_s_name(drafted):
    assert "starter" not in drafted("CREATE TABLE PCCLIENT (id INT, CLIENTE TEXT); CREATE TABLE SA1 (x)").text


def test_a_metric_is_not_offered_without_a_condition_that_is_hidden(drafted):
    draft = drafted(PROTHEUS.format("010"), "tables: {SF2010: {columns: {F2_DUPL: {hidden: true}}}}")
    assert set(draft.figures("metric")) == {"saldo a receber", "inadimplência"}


def test_a_trial_obeys_the_table_s_own_condition(drafted):
    draft = drafted(PROTHEUS.format("010"), "tables: {SF2010: {where: F2_LOJA = '02'}}")
    assert draft.figures("metric")["faturamento"] == 20


def test_a_word_that_names_a_metric_is_not_proposed_for_another(drafted):
    own = "metrics: {receita: {sql: SUM(PCPREST.VALOR), synonyms: Inadimplencia}}"
    draft = drafted(WINTHOR, own)
    assert "inadimplência" not in draft.proposals
    assert draft.proposals["faturamento"].entry["synonyms"] == ["vendas"]


@on_both
def test_protheus_s_dictionary_names_its_own_company_s_tables_and_codes(drafted):
    draft = drafted(PROTHEUS.format("070") + SX)
    entries = {name: p.entry for name, p in draft.proposals.items() if p.source == "dictionary"}
    assert entries == {
        "sf2070.f2_xcanal": {
            "synonyms": ["canal de venda", "canal"],
            "values": {"1": ["balcão"], "2": ["telefone"]},
        },
        "zz1070": {"synonyms": ["viagem técnica"], "description": "Cadastro de Viagens Técnicas"},
        "zz1070.zz1_vlr": {"synonyms": ["valor diária"]},
    }
    codes = draft.proposals["sa1070.a1_tipo"].entry["values"]
    assert (codes["F"], codes["R"]) == (["franquia"], ["revendedor"])


def test_a_hidden_dictionary_is_not_read(drafted):
    assert "balcão" not in drafted(PROTHEUS.format("070") + SX, "tables: {SX3070: {hidden: true}}").text


@on_both
def test_sankhya_s_dictionary_names_tables_columns_and_the_codes_that_they_can_hold(drafted):
    draft = drafted("""
        CREATE TABLE TGFCAB (TIPMOV TEXT, GRAU INT); INSERT INTO TGFCAB VALUES ('V', 1);
        CREATE TABLE TDDTAB (NOMETAB TEXT, DESCRTAB TEXT);
        INSERT INTO TDDTAB VALUES ('TGFCAB', 'Notas Fiscais');
        CREATE TABLE TDDCAM (NUCAMPO NUMERIC(10), NOMETAB TEXT, NOMECAMPO TEXT, DESCRCAMPO TEXT);
        INSERT INTO TDDCAM VALUES (8, 'TGFCAB', 'TIPMOV', 'Tipo de Movimento'), (9, 'TGFCAB', 'GRAU', NULL);
        CREATE TABLE TDDOPC (NUCAMPO NUMERIC(10), VALOR TEXT, OPCAO TEXT);
        INSERT INTO TDDOPC VALUES (8, 'V', 'Venda'), (8, 'C', 'Compra'), (9, '1', 'Alto'), (9, 'X', 'Nenhum')
    """)
    table = draft.catalog["tgfcab"]
    kind, degree = table.columns
    assert (table.synonyms, kind.synonyms) == (("nota fiscal",), ("tipo de movimento",))
    assert (kind.meanings, degree.meanings) == ({"V": ("venda",), "C": ("compra",)}, {1: ("alto",)})


@on_postgres
@pytest.mark.parametrize(
    ("comment", "names", "codes"),
    [
        ("Situação da ordem: A=Aberta; F=Fechada", ["situação da ordem"], {"A": "aberta", "F": "fechada"}),
        ("Etapa (A - em análise, F - fechada)", ["etapa"], {"A": "em análise", "F": "fechada"}),
        ("1=Alta 2=Muito baixa", [], {"1": "alta", "2": "muito baixa"}),
        ("Fase S=sim ou N=não", ["fase"], {"S": "sim", "N": "não"}),
        ("Vlr. Frete", ["valor frete"], {}),
        ("Chave da nota. Vem do sistema antigo", ["chave da nota"], {}),
        ("Preenchido pelo sistema quando a NF-e sai\nhidden: true\u2028x: y", [], {}),
    ],
)
def test_a_comment_gives_a_name_and_codes(drafted, comment, names, codes):
    draft = drafted(f"CREATE TABLE t (x TEXT); COMMENT ON COLUMN t.x IS '{comment}'")
    column = draft.catalog["t"].column("x")
    assert list(column.synonyms) == names
    assert {code: words[0] for code, words in column.meanings.items()} == codes


@on_both
def test_names_are_written_out_and_unexplained_codes_are_left_blank(drafted):
    draft = drafted(WORKSHOP)
    orders = draft.file.tables["os"]
    assert draft.file.tables["tb_cli"].synonyms == ("cliente",)
    assert (orders.date, orders.columns["dt_emis"].synonyms) == ("dt_emis", ("data de emissão",))
    assert orders.columns["sit"].values == {"01": (), "NO": (), "null": ()}
    assert draft.figures("join") == {"os.cod_cli = tb_cli.cod_cli": 100}


@on_both
def test_a_draft_keeps_all_that_the_glossary_says_and_hides(drafted):
    own = """
tables:
  folha: {hidden: true, synonyms: pagamento}
  tb_cli: {synonyms: freguês, columns: {segredo: {hidden: true}}}
  os: {where: k > 0, columns: {sit: {values: {NO: nova}}, vl_total: {format: cents, currency: USD}}}
metrics: {custo: {sql: SUM(folha.salario), where: "folha.salario > 0\\n  AND 'a' <> '#'", format: money}}
filters: {grande: {sql: os.vl_total > 100}}
joins: os.k = tb_cli.cod_cli
examples: [{question: 'Quantas?', sql: SELECT COUNT(*) FROM os}]
instructions: "Seja breve.\\nUse reais."
fiscal_year_start: 4
"""
    draft = drafted(WORKSHOP, own)

    def keeps(new, old):
        return all(keeps(new[key], old[key]) for key in old) if isinstance(old, dict) else new == old

    assert keeps(draft.file.model_dump(), parse_glossary(own).model_dump(exclude_defaults=True))
    assert "98765" not in draft.text and "cofre" not in draft.text
    again = drafted(glossary=draft.text)
    assert again.file == draft.file and not again.catalog.table("folha")


def test_a_view_is_listed_only_by_a_person(drafted):
    views = "CREATE VIEW v1 AS SELECT vl_total FROM os; CREATE VIEW v2 AS SELECT vl_total FROM os"
    assert drafted(WORKSHOP + views, "tables: {v2: }").file.tables.keys() & {"v1", "v2"} == {"v2"}


def test_a_model_s_proposals_are_checked_and_it_is_sent_nothing_hidden(drafted, model):
    refused = {
        "folha": "SUM(folha.salario)",
        "apagar": "1; DELETE FROM os",
        "solta": "os.vl_total",
        "texto": "MAX(os.sit)",
        "repetida": "SUM(tb_cli.cod_cli) + COUNT(os.k)",
    }
    reply = {
        "tables": [{"name": "os", "synonyms": ["ordem de serviço", 7], "hidden": True}, {"name": "folha"}, 1],
        "columns": [{"name": "os.sit", "values": {"NO": "nova\nhidden: true", "ZZ": "inventada"}}],
        "metrics": [
            {"name": "novas", "sql": "SUM(os.vl_total)", "where": "os.sit = 'NO'", "format": "money"},
            {"name": "vazia", "sql": "SUM(os.vl_total)", "where": "os.sit = 'ZZ'"},
            *({"name": name, "sql": sql} for name, sql in refused.items()),
        ],
        "joins": ["tb_cli.cod_cli = os.k", "os.vl_total = tb_cli.cod_cli", "os.k > 1", "", "os.k = x.y"],
    }
    model.script(glossary=f"```json\n{json.dumps(reply)}\n```")
    draft = drafted(WORKSHOP, HIDING, qwen_api_url=model.url)
    assert draft.figures("metric") == {"novas": 310}
    assert set(draft.figures("join")) == {"os.cod_cli = tb_cli.cod_cli"}
    assert draft.catalog["os"].synonyms == ("ordem de serviço",)
    assert not draft.catalog["os"].column("sit").meanings
    assert list(draft.approved["os"].column("sit").meanings) == ["NO"]
    (call,) = model.calls
    assert call.header == "glossary" and "os.vl_total" in call.text
    assert not re.search("folha|salario|segredo|cofre|Ana Prado", call.text)


@pytest.mark.parametrize("reply", ["Hum.", '{"tables": 1}', CutOff('{"tables": ['), Raw(400)])
def test_a_draft_does_without_a_model_that_fails_and_says_so(drafted, model, reply):
    model.script(glossary=reply)
    draft = drafted(WORKSHOP, qwen_api_url=model.url)
    assert "The model" in draft.notes and draft.catalog["tb_cli"].synonyms == ("cliente",)


def test_the_embedded_model_is_not_asked(drafted, model):
    drafted(WORKSHOP, endpoint=AsIfEmbedded, qwen_api_url=model.url)
    assert model.calls == []


def test_a_large_schema_is_drafted_in_part_and_the_rest_by_name(drafted, model):
    columns = ", ".join(f"c{n} TEXT" for n in range(30))
    others = "".join(
        f"CREATE TABLE t{n} ({columns}); INSERT INTO t{n} (c0) VALUES ('a');" for n in range(120)
    )
    model.script(glossary="{}")
    draft = drafted(f"BEGIN; {others} {WINTHOR} COMMIT", qwen_api_url=model.url)
    assert len(draft.tables) == 100 and "100 of 124 tables" in draft.notes and len(model.calls) == 10
    assert draft.figures("metric")["faturamento"] == 25
    assert drafted(tables=["T119"]).tables == ("t119",)
    with pytest.raises(NotFound, match="no table t120"):
        drafted(tables=["t120"])


def test_what_there_was_no_time_to_try_is_not_offered(drafted, monkeypatch):
    monkeypatch.setattr(trials, "PATIENCE_S", -1)
    draft = drafted(WINTHOR)
    assert not draft.figures("metric") and not draft.figures("join") and "Trials stopped" in draft.notes
