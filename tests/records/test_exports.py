import csv
import io
import random
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from backend.database.outcomes import Rows
from backend.exports.csv_file import sheet_as_csv
from backend.exports.noise import denoised
from backend.exports.sheet import Sheet, file_stem
from backend.exports.xlsx_file import write_xlsx
from backend.query.words.formats import Style
from tests.records.support import EXPORT_LIMIT, User, error_of
from tests.serving import on_both_databases, run_script

ORDERS = "Liste o valor e a data dos pedidos"
FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\tx", "\r=1", "  =1", "\n=1"]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def workbook_of(response):
    return openpyxl.load_workbook(io.BytesIO(response.content))


def a_sheet(columns, *rows):
    now = datetime.now(ZoneInfo("America/Sao_Paulo"))
    return Sheet(Rows(tuple(columns), rows), [Style()] * len(columns), "=Quais?", "", (), now)


def as_csv(sheet, dialect):
    text = "".join(sheet_as_csv(sheet, dialect)).removeprefix("\N{BYTE ORDER MARK}")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=";" if dialect == "excel" else ","))


def as_xlsx(sheet):
    file = io.BytesIO()
    write_xlsx(sheet, file)
    return openpyxl.load_workbook(file)


@on_both_databases
def test_a_download_goes_past_the_replys_cap_with_real_dates_and_numbers(serve):
    prosa = serve()
    reply = prosa.ask(ORDERS)
    response = prosa.http.get(f"/messages/{reply['message_id']}/export", params={"format": "xlsx"})

    heading, *rows = workbook_of(response).active.rows
    assert (len(reply["data"]), len(rows), response.headers["X-Export-Truncated"]) == (100, 509, "false")
    assert [cell.value for cell in heading] == reply["columns"]
    cells = [dict(zip(reply["columns"], row, strict=True)) for row in rows]
    cheapest = min(cells, key=lambda row: row["valor"].value)
    assert (cheapest["valor"].value, cheapest["data_pedido"].value) == (1.5, datetime(2025, 1, 20))
    assert "R$" in cheapest["valor"].number_format


def test_a_download_that_is_cut_says_so(ana):
    response = ana.export(ana.ask(ORDERS), format="xlsx")
    book = workbook_of(response)
    assert (response.headers["X-Export-Truncated"], response.headers["X-Export-Rows"]) == ("true", "400")
    assert "primeiras-400-linhas.xlsx" in response.headers["Content-Disposition"]
    assert (book.active.title, book.active.max_row) == ("Primeiras 400 linhas", EXPORT_LIMIT + 1)
    assert "cortado" in book["Sobre"]["B1"].value


def test_a_brazilian_browser_gets_excels_dialect_and_a_program_the_standard(ana):
    reply, browser = (
        ana.ask("Qual é o valor total dos pedidos por dia?"),
        {"Accept-Language": "pt-BR,pt;q=0.9"},
    )

    assert "2025-02-10,122917.5" in ana.export(reply).text.splitlines()
    assert "10/02/2025;122917,5" in ana.export(reply, headers=browser).text.splitlines()
    assert ana.export(reply, headers=browser, dialect="standard").content == ana.export(reply).content


def test_a_sum_of_cents_is_downloaded_in_cents(serve, shop_url):
    run_script(shop_url, "UPDATE pedidos SET valor = 19.99")
    prosa = serve()
    path = f"/messages/{prosa.ask('Qual é o valor total dos pedidos?')['message_id']}/export"

    assert prosa.http.get(path).text.splitlines()[1] == "10174.91"
    assert prosa.http.get(path, params={"dialect": "excel"}).text.splitlines()[1] == "10174,91"
    assert workbook_of(prosa.http.get(path, params={"format": "xlsx"})).active["A2"].value == 10174.91


def test_noise_goes_from_any_sum_and_no_stored_digit_goes_with_it():
    chance = random.Random(3)
    for rows in (3, 100, 10_000, 300_000):
        cents, total = [chance.randrange(10**6) for _ in range(rows)], 0.0
        for amount in cents:
            total += amount / 100
        assert denoised(total) == sum(cents) / 100
    for stored in (-23.55050001, 5.899, 2e-12, 1234567890123.45, 10000000000.0001, 2.0**53, 1e300):
        assert denoised(stored) == stored
    assert str(denoised(0.3 - 0.1 - 0.2, is_money=True)) == "0.0"
    assert denoised(1000000.1 - 1000000, is_money=True) == 0.1


def test_the_row_filter_of_today_holds_and_the_export_is_audited(prosa, ana, ops):
    reply = ana.ask(ORDERS)
    demoted = User(prosa, ana.subject, role="client", cliente=3)
    assert len(rows_of(demoted.export(reply))) == 9
    (entry,) = ops.get("/audit", identity=ana.identity, action="export").json()["items"]
    assert (entry["message_id"], entry["detail"]) == (reply["message_id"], "csv, 9 rows")
    assert "cliente_id = 3" in entry["queries"][0]


def test_a_column_hidden_since_the_question_is_not_exported(serve, tmp_path):
    path = f"/messages/{serve().ask('Qual é o limite de cada cliente?')['message_id']}/export"
    glossary = tmp_path / "glossary.yaml"
    glossary.write_text("tables: {clientes: {columns: {limite: {hidden: true}}}}")
    assert error_of(serve(glossary_path=glossary).http.get(path)) == (409, "not_exportable")


def test_what_cannot_be_exported_gets_a_clear_error(prosa, ana):
    assert error_of(ana.export(ana.ask("Bom dia"))) == (404, "no_result")
    assert error_of(ana.export(ana.ask(ORDERS), format="pdf")) == (422, "invalid_request")


def test_rows_that_are_gone_leave_the_heading(serve, shop_url):
    prosa = serve()
    reply = prosa.ask(ORDERS)
    run_script(shop_url, "DELETE FROM pedidos")
    response = prosa.http.get(f"/messages/{reply['message_id']}/export")
    assert response.content.decode("utf-8-sig").splitlines() == [",".join(reply["columns"])]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_stays_text_and_a_negative_number_a_number(text):
    sheet = a_sheet([text, "n"], (text, -2.5))
    assert as_csv(sheet, "standard") == [[f"'{text}", "n"], [f"'{text}", "-2.5"]]
    assert as_csv(sheet, "excel") == [[f"'{text}", "n"], [f"'{text}", "-2,5"]]
    book = as_xlsx(sheet)
    assert [cell.data_type for row in book.active.rows for cell in row] == ["s", "s", "s", "n"]
    assert book["Sobre"]["B1"].data_type == "s"


@pytest.mark.parametrize(
    ("stored", "in_xlsx", "in_csv"),
    [
        ("2024-02-29", datetime(2024, 2, 29), "29/02/2024"),
        ("2024-03-01T01:30:00+00:00", datetime(2024, 2, 29, 22, 30), "29/02/2024 22:30:00"),
        ("2023-02-29", "2023-02-29", "2023-02-29"),
        ("0001-01-01", "0001-01-01", "0001-01-01"),
        ("00123", "00123", '="00123"'),
        ("35240112345678000190", "35240112345678000190", '="35240112345678000190"'),
        ("123", "123", "123"),
        (12345678901234567, "12345678901234567", '="12345678901234567"'),
        (True, True, "VERDADEIRO"),
        (["é", 1], '["é", 1]', '["é", 1]'),
        ("<r></is><f>1</f></r>", "<r></is><f>1</f></r>", "<r></is><f>1</f></r>"),
    ],
)
def test_values_keep_their_meaning(stored, in_xlsx, in_csv):
    sheet = a_sheet(["v"], (stored,))
    assert (as_xlsx(sheet).active["A2"].value, as_csv(sheet, "excel")[1]) == (in_xlsx, [in_csv])


def test_any_text_comes_back_from_either_file_and_makes_a_safe_name():
    chance = random.Random(5)
    texts = [
        "".join(chance.choices("a=+-@,;\"'\n\r\t\x01 <&é🚚/.", k=chance.randint(1, 8))) for _ in range(400)
    ]
    sheet = a_sheet(["v", "n"], *((text, 1) for text in texts))
    for dialect in ("standard", "excel"):
        for text, (cell, _) in zip(texts, as_csv(sheet, dialect)[1:], strict=True):
            assert cell in (text, f"'{text}") and cell[0] not in "=+-@\t\r"
    assert [unescape(cell.value) for cell in as_xlsx(sheet).active["A"][1:]] == texts
    assert all(file_stem(text).replace("-", "").isalnum() and file_stem(text).isascii() for text in texts)
