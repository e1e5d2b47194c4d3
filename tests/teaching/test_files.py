"""The glossary leaves as a file and comes back as one, and the commands see what was taught."""

import json

import pytest
from click.testing import CliRunner

from backend.cli import main
from backend.config import get_settings
from backend.database.glossary import parse_glossary
from tests.access.support import refusal
from tests.serving import values
from tests.teaching.support import DELIVERED, REVENUE, SECRET, Analyst, body, entry

FILE = """\
tables:
  clientes:
    synonyms: [freguês]
    columns:
      limite: {hidden: true}
  pedidos:
    columns:
      status: {values: {CANCELADO: gorado, NO: não, 01: um}}
metrics:
  faturamento: {sql: SUM(pedidos.valor)}
filters:
  pedido graúdo: {sql: pedidos.valor > 500}
joins: [pedidos.cliente_id = clientes.id]
examples:
  - {question: "Quantos são?", sql: SELECT COUNT(*) FROM clientes}
instructions: "Responda: em reais."
fiscal_year_start: 4
"""


@pytest.fixture
def with_a_file(serve, tmp_path):
    (path := tmp_path / "glossary.yaml").write_text(FILE, encoding="utf-8")
    return Analyst(serve(glossary_path=path))


def test_an_export_holds_the_file_and_the_page_and_all_that_either_hides(with_a_file, serve, tmp_path):
    with_a_file.save(REVENUE, SECRET, entry("column", "limite", "clientes", synonyms="teto", hidden=False))
    exported = with_a_file.http.get("/glossary/export").text
    columns = parse_glossary(exported).tables["clientes"].columns
    assert [name for name, column in columns.items() if column.hidden] == ["limite", "observacao"]
    assert parse_glossary(exported) == with_a_file.prosa.services.data.database.glossary

    elsewhere = Analyst(serve(data_dir=tmp_path / "elsewhere"))
    body(elsewhere.upload(exported))
    assert parse_glossary(elsewhere.http.get("/glossary/export").text) == parse_glossary(exported)
    assert elsewhere.figure("Qual o faturamento?") == DELIVERED


def test_an_entry_tells_what_the_file_says_apart(with_a_file):
    with_a_file.save(REVENUE)
    (metric,) = with_a_file.get("entries", kind="metric")["items"]
    assert (metric["in_file"], metric["content"]) == ({"sql": "SUM(pedidos.valor)"}, REVENUE["content"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_import_is_one_change_that_unhides_nothing(analyst, encoding):
    analyst.save(SECRET)
    shown = FILE.replace("      limite:", "      observacao: {hidden: false, synonyms: nota}\n      limite:")
    changed = body(analyst.upload(shown.replace("\n", "\r\n").encode(encoding)))
    assert analyst.taught()["observacao"] == {"hidden": True, "synonyms": ["nota"]}
    assert analyst.figure("Quantos fregueses temos?") == 3
    assert body(analyst.upload(shown))["change"] is None
    analyst.undo(changed)
    assert analyst.taught() == {"observacao": {"hidden": True}}


def test_a_bad_file_changes_nothing_and_the_message_names_the_cause(analyst):
    for content, code, cause in [
        (FILE.replace("hidden", "hiden"), "bad_glossary", "limite.hiden"),
        (FILE.replace("  clientes:", "  fregueses:"), "bad_entry", "fregueses"),
        (FILE.replace("  pedidos:", "      LIMITE: {unit: kg}\n  pedidos:"), "bad_glossary", "twice"),
        (FILE.replace("  faturamento:", '  "":'), "bad_glossary", "no name"),
        ("tables:\n\tclientes: {}", "bad_glossary", "line 2"),
        (b"PK\x03\x04\x00\x00\x08", "bad_glossary", "text file"),
        ("# nada\n", "empty_glossary", "no entries"),
        ("#" * (5 << 20), "too_large", "4 MB"),
    ]:
        response = analyst.upload(content)
        assert refusal(response)[1] == code and cause in response.text, response.text
    assert analyst.get("changes")["items"] == []


def test_the_commands_see_what_was_taught(analyst, model, shop_url, tmp_path):
    def run(*arguments):
        get_settings.cache_clear()
        settings = {"DATABASE_URL": shop_url, "DATA_DIR": str(tmp_path / "data"), "QWEN_API_URL": model.url}
        output = CliRunner().invoke(main, list(map(str, arguments)), env=settings, catch_exceptions=False)
        get_settings.cache_clear()
        return output.stdout

    analyst.save(REVENUE)
    case = {"question": "Qual o faturamento?", "sql": f"SELECT {DELIVERED}"}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))
    run("eval", "--no-model", "--report", tmp_path / "report.jsonl", tmp_path / "cases.jsonl")
    assert json.loads((tmp_path / "report.jsonl").read_text())["verdict"] == "right"
    assert values(json.loads(run("ask", case["question"], "--json"))) == [[DELIVERED]]
