"""Each workbook format, written here by another library than the one that reads it."""

import zipfile
from datetime import date, datetime, time
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
import xlwt

from tests.spreadsheets.support import run_import

# Each column: its header, its number format, two cells, and what they should become.
FORMATTED = [
    ("Nome", "General", ["Ana", "Bia"], ["Ana", "Bia"]),
    ("Loja", "00000", [42, 12345], ["00042", "12345"]),
    ("Documento", r"000\.000\.000\-00", [1234567890, 98765432100], ["012.345.678-90", "987.654.321-00"]),
    ("Taxa pct", "0.0%", [0.125, 0.07], [12.5, 7]),
    ("Nota", '0.0"%"', [12.5, 7], [12.5, 7]),
    ("Valor", '"R$" #,##0.00', [0.1 + 0.2, 1.234], [0.3, 1.234]),
    ("Dia", "dd/mm/yyyy", [date(2024, 2, 1), date(1999, 12, 31)], ["2024-02-01", "1999-12-31"]),
    ("Entrada", "dd/mm/yyyy hh:mm", [datetime(2024, 2, 1, 8, 30), datetime(2024, 2, 2)],
        ["2024-02-01 08:30:00", "2024-02-02 00:00:00"]),
    ("Hora", "hh:mm", [time(8, 30), time(17)], ["08:30:00", "17:00:00"]),
    ("Ativo", "General", [True, False], [1, 0]),
    ("Frete", "General", ["1.200,50", 7.5], [1200.5, 7.5]),
    ("Banco", "[h]:mm", [4.25, 0.25], [102, 6]),
    ("Viagem", "h:mm", [1.5, 0.25], [36, 6]),
    ("Custo", "[$$-409]#,##0.00", [10, 2.5], [10, 2.5]),
    ("Verba (R$ mil)", "#,##0,", [120000, 5500], [120000, 5500]),
]  # fmt: skip


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()


def xlsx(sheets, merges=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for merge in merges:
            sheet.merge_cells(merge)
    return saved(book)


def formatted_xlsx():
    book = openpyxl.Workbook()
    for column, (header, number_format, cells, _) in enumerate(FORMATTED, 3):
        for line, cell in enumerate([header, *cells], 4):
            book.active.cell(line, column, cell).number_format = number_format
    return saved(book)


def formatted_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Plan1")
    for column, (header, number_format, cells, _) in enumerate(FORMATTED, 2):
        for line, cell in enumerate([header, *cells], 3):
            sheet.write(line, column, cell, xlwt.easyxf(num_format_str=number_format))
    return saved(book)


def formatted_ods():
    """What LibreOffice makes of `formatted_xlsx`."""
    return Path(__file__).with_name("habits").joinpath("formatos.ods").read_bytes()


def zipped(name):
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr(name, "a;b")
    return content.getvalue()


@pytest.mark.parametrize("build", [formatted_xlsx, formatted_xls, formatted_ods])
def test_cells_mean_what_they_show_whatever_the_extension(build, tmp_path):
    outcome = run_import(tmp_path, {"t.csv": build()})

    _, *rows = outcome.tables["t"]
    assert [list(column) for column in zip(*rows, strict=True)] == [wanted for *_, wanted in FORMATTED]
    assert (
        " ".join(outcome.types("t").values())
        == "TEXT TEXT TEXT REAL REAL REAL DATE DATETIME TEXT BOOLEAN REAL REAL REAL REAL INTEGER"
    )
    assert list(outcome.types("t"))[-4:] == ["banco_horas", "viagem_horas", "custo_usd", "verba"]
    assert "header on line 4" in outcome.output


def test_merged_headers_spread_and_merged_labels_fill_but_amounts_do_not(tmp_path):
    rows = [
        ["Entregas"],
        ["Rota", "Cliente", "Custo"],
        [None, None, "Pedágio", "Carga"],
        ["Litoral", "Ana", 30, 100],
        [None, "Bia", None, 200],
        ["Serra", "Caio", 10, 50],
    ]
    merges = ["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5", "C4:C5"]

    assert run_import(tmp_path, {"t.xlsx": xlsx({"Rotas": rows}, merges)}).tables["rotas"] == [
        ["rota", "cliente", "custo_pedagio", "custo_carga"],
        ["Litoral", "Ana", 30, 100],
        ["Litoral", "Bia", None, 200],
        ["Serra", "Caio", 10, 50],
    ]


def test_each_sheet_is_imported_or_named_as_skipped(tmp_path):
    table = [["Nome", "Nota"], ["Ana", 7]]
    sheets = {"Capa": [["Boletim"], ["2024"]], "Notas": table, "Rascunho": table, "Vazia": []}
    files = {"t.xlsx": xlsx(sheets, hidden=["Rascunho"])}

    outcome = run_import(tmp_path, files)

    assert list(outcome.tables) == ["notas"]
    assert all(f'Skipped sheet "{name}"' in outcome.output for name in ("Capa", "Rascunho", "Vazia"))
    assert list(run_import(tmp_path, files, "--sheet", "rascunho").tables) == ["notas", "rascunho"]
    assert '"Capa", "Notas"' in run_import(tmp_path, files, "--sheet", "Outra").output


def test_what_one_sheet_proves_holds_in_a_sheet_of_rates(tmp_path):
    def sheet(*figures):
        return [["Item", "Medida"], *zip(["BEBIDAS", "Café", "Chá", "PÃES"], figures, strict=True)]

    sheets = {"Vendas": sheet(1523.47, 1001.12, 522.35, 80.5), "Margem": sheet(11.5, 12, 10, 30)}

    assert run_import(tmp_path, {"t.xlsx": xlsx(sheets)}).tables["margem"] == [
        ["item", "medida", "grupo"],
        ["Café", 12, "BEBIDAS"],
        ["Chá", 10, "BEBIDAS"],
        ["PÃES", 30, None],
    ]


def test_sheets_with_the_same_columns_are_stacked_under_one_name(tmp_path):
    sheets = {"Jan": [["Loja", "Valor"], ["Centro", 1]], "Fev": [["Valor", "Loja"], [2.5, "Praia"]]}

    assert run_import(tmp_path, {"t.xlsx": xlsx(sheets)}, "--table", "Vendas").tables == {
        "vendas": [["loja", "valor", "planilha"], ["Centro", 1, "Jan"], ["Praia", 2.5, "Fev"]]
    }


def test_formulas_without_results_are_never_read_as_empty_or_zero(tmp_path):
    header = ["Item", "Preço", "Dobro"]
    in_total = [header, ["a", 1, 2], ["b", 2, 4], ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]
    in_data = [header, ["a", 1, 2], ["b", 2, "=B3*2"]]
    with xlsxwriter.Workbook(whole_column := BytesIO()) as book:  # It stores 0 as each result.
        sheet = book.add_worksheet()
        for line, row in enumerate([header, ["a", 1, "=B2*2"], ["b", 2, "=B3*2"]]):
            sheet.write_row(line, 0, row)

    refused = run_import(tmp_path, {"a.xlsx": xlsx({"Plan1": in_data})})
    outcome = run_import(tmp_path, {"b.xlsx": xlsx({"Plan1": in_total}), "c.xlsx": whole_column.getvalue()})

    assert refused.exit_code == 1
    assert "dobro has formulas that were saved without a result, on line 3" in refused.output
    assert outcome.tables["b"][1:] == [["a", 1, 2], ["b", 2, 4]]
    assert outcome.tables["c"] == [["item", "preco"], ["a", 1], ["b", 2]]
    assert "dobro is left out" in outcome.output


def test_error_cells_and_half_converted_dates_are_reported(tmp_path):
    rows = [["Data", "Valor"], [date(2024, 3, 1), 5], ["25/01/2024", "#REF!"], [date(2024, 4, 1), 6]]

    outcome = run_import(tmp_path, {"t.xlsx": xlsx({"Plan1": rows})})

    assert outcome.query("SELECT valor FROM t") == [[5], [None], [6]]
    assert "#REF!, left empty: line 3" in outcome.output
    assert "swaps days and months" in outcome.output


def test_currencies_that_only_the_formats_give(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Item", "Valor"])
    for line, number_format in enumerate(['"R$" #,##0.00', r"[$€-2]\ #,##0.00", '_-"US$"* #,##0.00_-'], 2):
        book.active.append([f"item {line}", line])
        book.active.cell(line, 2).number_format = number_format

    outcome = run_import(tmp_path, {"t.xlsx": saved(book)})

    assert outcome.query("SELECT valor, moeda FROM t") == [[2, "BRL"], [3, "EUR"], [4, "USD"]]


def test_a_scale_in_a_text_box(tmp_path):
    with xlsxwriter.Workbook(content := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.insert_textbox("A1", "Colheita (em mil toneladas)")
        sheet.write_row("A8", ["Grão", "Colhido"])
        sheet.write_row("A9", ["Soja", 1.5])

    assert run_import(tmp_path, {"t.xlsx": content.getvalue()}).tables["t"][1:] == [["Soja", 1500]]


def test_a_doubtful_row_is_settled_by_its_sheet_and_line(tmp_path):
    rows = [["Loja", "Valor"], ["Centro", 100], ["Praia", 200], ["Serra", 400], ["Rede", 700]]
    files = {"t.xlsx": xlsx({"Ano novo": rows, "Metas": [*rows[:-1], ["Vale", 50]]})}

    assert "--skip-row 'Ano novo:5'" in run_import(tmp_path, files).output
    assert "Several sheets" in run_import(tmp_path, files, "--skip-row", "5").output
    tables = run_import(tmp_path, files, "--skip-row", "Ano novo:5").tables
    assert (len(tables["ano_novo"]), len(tables["metas"])) == (4, 5)


def with_far_cells(*references):
    book = openpyxl.Workbook()
    for row in [["Nome", "Nota"], *([f"Aluno {n}", 7] for n in range(30))]:
        book.active.append(row)
    for reference in references:
        book.active[reference] = "x"
    return {"t.xlsx": saved(book)}


@pytest.mark.parametrize("reference", ["XFD1048576", "A1048576", "XFD20", "ZZ50000"])
def test_a_far_cell_is_left_out(reference, tmp_path):
    outcome = run_import(tmp_path, with_far_cells(reference))

    assert outcome.tables["t"] == [["nome", "nota"], *([f"Aluno {n}", 7] for n in range(30))]
    assert f"Left out {reference}" in outcome.output


def test_many_far_cells_are_refused(tmp_path):
    outcome = run_import(tmp_path, with_far_cells(*(f"XFD{900_000 + n}" for n in range(30))))

    assert outcome.exit_code == 1
    assert "as far as cell XFD900029" in outcome.output


HTML = """<html><body><table><tr><td><table>
<tr><th rowspan=2>Órgão</th><th colspan=2>Valor</th></tr><tr><th>Pago</th><th>A<br>pagar</th></tr>
<tr><td>Saúde &amp; Lazer</td><td>1.200,50<sup>1</sup></td><td>&nbsp;</td></tr>
<tr><td>Obras</td><td>3,00</td><td>4</td></tr></table></td></tr></table>"""
XML = """<?xml version="1.0"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Worksheet ss:Name="Sheet1"><Table>
<Row><Cell><Data ss:Type="String">Órgão</Data></Cell><Cell><Data ss:Type="String">Valor pago</Data></Cell>
<Cell><Data ss:Type="String">Valor a pagar</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">Saúde &amp; Lazer</Data></Cell>
<Cell><Data ss:Type="Number">1200.5</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">Obras</Data></Cell><Cell><Data ss:Type="Number">3</Data></Cell>
<Cell ss:Index="3"><Data ss:Type="Number">4</Data></Cell></Row></Table></Worksheet></Workbook>"""
TABS = "Órgão\tValor pago\tValor a pagar\r\nSaúde & Lazer\t1.200,50\t\r\nObras\t3,00\t4\r\n"


@pytest.mark.parametrize(
    "content", [HTML.encode("cp1252"), XML, TABS.encode("utf-16")], ids=["html", "xml", "tabs"]
)
def test_other_things_named_xls_are_read(content, tmp_path):
    assert run_import(tmp_path, {"t.xls": content}).tables == {
        "t": [["orgao", "valor_pago", "valor_a_pagar"], ["Saúde & Lazer", 1200.5, None], ["Obras", 3, 4]]
    }


UNREADABLE = {
    "is empty": lambda: b"",
    "PDF": lambda: b"%PDF-1.7 ...",
    "JSON": lambda: b'[{"a": 1, "b": 2}]',
    "no table in it": lambda: b"<html><body>Sess\xe3o expirada</body></html>",
    "neither text nor a workbook": lambda: b"\x89PNG" + bytes(range(32)) * 4,
    "Unpack it": lambda: zipped("dados.csv"),
    "not a workbook": lambda: zipped("[Content_Types].xml"),
    "damaged or incomplete": lambda: formatted_xlsx()[:2000],
    "is damaged, or": lambda: formatted_xls()[:900],
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_named(cause, tmp_path):
    outcome = run_import(tmp_path, {"t.xls": UNREADABLE[cause]()})

    assert outcome.exit_code == 1
    assert cause in outcome.output
    assert "t.xls" in outcome.output


@pytest.mark.parametrize(
    ("encoding", "name", "options"),
    [
        ("cp1252", "Joe’s Bar", []),
        ("cp850", "Conceição", ["--encoding", "cp850"]),
        ("utf-16-be", "Conceição", ["--encoding", "utf-16-be"]),
    ],
)
def test_text_keeps_its_letters(encoding, name, options, tmp_path):
    content = f"Nome;Mesas\r{name};4\r".encode(encoding)

    assert run_import(tmp_path, {"t.csv": content}, *options).tables["t"][1:] == [[name, 4]]
