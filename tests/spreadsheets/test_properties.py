"""Values are written out in many ways, from fixed seeds, and must come back as they were."""

import csv
import doctest
import importlib
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from io import StringIO
from random import Random

import pytest
from babel.dates import format_datetime
from babel.numbers import format_decimal

from backend.core.errors import BadInput
from backend.spreadsheets.dates import read_date, read_date_number, read_month
from backend.spreadsheets.importer import read_files
from backend.spreadsheets.numbers import read_number
from backend.spreadsheets.options import Options
from backend.spreadsheets.readers import read_workbook
from backend.spreadsheets.writing import write_tables

POSITIVE = ["{}", "R$ {}", "R$\xa0{}", "+{}", "{}%", "{} kg"]
NEGATIVE = ["-{}", "({})", "{}-", "-R$ {}", "R$ -{}", "(R$ {})", "R$ ({})", "\u2212{}"]
DATE_FORMS = {
    "dmy": ["dd/MM/yyyy", "d/M/yy", "dd.MM.yyyy", "d 'de' MMMM 'de' yyyy", "dd-MMM-yyyy", "yyyy-MM-dd"],
    "mdy": ["MM/dd/yyyy", "M/d/yy", "MMM d, yyyy", "yyyy/MM/dd"],
}
NAMES = [
    "João",
    "Conceição",
    "Total Express",
    'Bar "Sol"',
    "Silva, Ana",
    "a;b",
    "linha\nquebrada",
    "Fonte Nova",
]
ODD_CELLS = [
    "", "", "", "-", "Total", "Subtotal", "Fonte: x", "Nome", "Norte", "Brasil", "SP", "Média", "2024", "jan",
    "1", "2", "3", "1,5", "10%", "01/02/2024", "007", "#N/D", "(a)", "Ano", "*", "Total de x",
    "%", "Valor", "CPF",
]  # fmt: skip


@pytest.mark.parametrize(("locale", "mark"), [("pt_BR", "comma"), ("en_US", "point")])
def test_numbers_come_back_and_never_vouch_for_the_other_mark(locale, mark):
    random = Random(1)
    for _ in range(1000):
        size = Decimal(random.randrange(10 ** random.randint(1, 13))).scaleb(-random.randint(0, 4))
        digits = format_decimal(
            size, locale=locale, decimal_quantization=False, group_separator=random.random() < 0.5
        )
        form = random.choice(POSITIVE + NEGATIVE)

        number = read_number(form.format(digits))

        assert number.under(mark) == float(-size if form in NEGATIVE else size), form.format(digits)
        assert number.proves in (mark, None)


@pytest.mark.parametrize(
    "text", ["1.23,4", "1,2,3", "12.34.56", "(12", "--1", "1e999", "10 20", "1/2", "R$", "٣"]
)
def test_what_is_not_a_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(("locale", "order"), [("pt_BR", "dmy"), ("en_US", "mdy")])
def test_dates_come_back_and_never_vouch_for_the_other_order(locale, order):
    random = Random(2)
    for _ in range(500):
        moment = datetime(1950, 1, 1) + timedelta(minutes=random.randrange(99 * 365 * 24 * 60))
        clock = random.choice(["", " HH:mm", "'T'HH:mm:ss", " H'h'mm", " h:mm a"])
        text = format_datetime(moment, random.choice(DATE_FORMS[order]) + clock, locale=locale)

        read = read_date(text)

        assert read.under(order) == str(moment if clock else moment.date()), text
        assert read.proves in (order, None)


def test_no_text_breaks_a_parser_or_is_both_a_number_and_a_date():
    random = Random(3)
    for _ in range(5000):
        text = "".join(
            random.choices([*"0123456789" * 2, *".,/-() :%eE²٣", "R$", "jan", "2024"], k=random.randint(1, 9))
        )
        read_month(text)
        read_date_number(text)
        assert not (read_number(text) and read_date(text)), text


def test_any_dialect_and_encoding_gives_the_same_cells():
    random = Random(4)
    for _ in range(200):
        rows = [["Nome", "Endereço", "Valor"]]
        rows += [
            [*random.choices(NAMES, k=2), f"{random.randrange(999)},50"] for _ in range(random.randint(1, 6))
        ]
        quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(text := StringIO(), delimiter=random.choice(";,\t|"), quoting=quoting).writerows(rows)
        encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])

        (sheet,) = read_workbook(text.getvalue().encode(encoding), Options()).sheets

        assert [row.cells for row in sheet.rows] == rows, (encoding, text.getvalue())


def test_totals_go_and_records_stay(tmp_path):
    random, path = Random(5), tmp_path / "t.csv"
    for _ in range(60):
        rows, amounts = [["Relatório"], [], ["Loja", "Cliente", "Valor"]], []
        for shop in ["Centro", "Praia", "Serra"][: random.randint(1, 3)]:
            cents = [random.randrange(1, 10**6) for _ in range(random.randint(2, 9))]
            rows += [[shop, random.choice(NAMES), amount / 100] for amount in cents]
            label = random.choice(
                [[f"Total {shop}", ""], [shop, "Subtotal"], ["", "Total da loja"], ["", ""]]
            )
            rows += [[*label, sum(cents) / 100], *[[]] * random.randint(0, 1)]
            amounts += cents
        rows += [["Total geral", "", sum(amounts) / 100], ["Fonte: caixa"]]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

        (table,) = read_files([path], Options()).tables

        assert table.columns[2].values == [amount / 100 for amount in amounts], path.read_text("utf-8")


def test_any_grid_is_imported_or_refused_and_each_line_is_accounted_for(tmp_path):
    random, path, imported = Random(6), tmp_path / "t.csv", 0
    for _ in range(250):
        width = random.randint(1, 5)
        rows = [random.choices(ODD_CELLS, k=width) for _ in range(random.randint(1, 9))]
        path.write_text("sep=;\n" + "\n".join(map(";".join, rows)), encoding="utf-8")
        with suppress(BadInput):
            tables = read_files([path], Options()).tables
            imported += 1
            skipped = sum(len(rows) for table in tables for rows in table.notes.skipped.values())
            accounted = skipped + sum(table.row_count + len(table.header_lines) for table in tables)
            assert accounted >= sum(map(any, rows)), rows
            if any(table.view for table in tables):
                write_tables(tmp_path / "base.sqlite", tables, replace=True)
    assert imported > 125


@pytest.mark.parametrize(
    "module",
    ["currencies", "dates", "durations", "labels", "naming", "notes", "numbers", "periods", "scales"],
)
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(importlib.import_module(f"backend.spreadsheets.{module}"))

    assert result.attempted and not result.failed
