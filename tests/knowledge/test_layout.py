"""What a file says by its looks: struck-out text, automatic numbers and the columns of a table."""

import io

import pypdfium2
import pytest
from pypdfium2 import PdfMatrix, raw

from backend.core.errors import TooLarge
from backend.knowledge.passages import split_passages
from backend.knowledge.provisions import asked_in, texts_in
from backend.knowledge.readers import read_file
from tests.knowledge.test_readers import sample, zipped

REFUNDS = """\
O limite é de R$ 340,00 por diária paga.
O prazo é de 45 dias.
a. Peça a nota.
b. Envie ao gestor.
Área: Vendas; Cargo: Gerente regional de contas especiais; Hotel: R$ 600; Táxi: R$ 120
Área: Vendas; Cargo: Analista; Táxi: R$ 60
Área: Obras; Cargo: Mestre; Hotel: R$ 90; Táxi: R$ 90
Os tetos mudam a cada ano.
Cidade: Recife; 2024: R$ 200; 2025: R$ 230
Cidade: São Paulo; 2025: R$ 1.410"""


def lines(name, data):
    return read_file(name, data).text.replace("\n\n", "\n")


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("ending", [".html", "-writer.docx", "-writer.pdf", "-chromium.pdf"])
def test_every_program_s_file_reads_alike(ending):
    name = f"reembolso{ending}"
    assert lines(name, sample(name)) == REFUNDS


@pytest.mark.parametrize("angle", [0, 90, 270])
def test_a_page_that_was_shrunk_or_turned_for_printing_reads_alike(angle):
    printed = pypdfium2.PdfDocument.new()
    form = pypdfium2.PdfDocument(sample("reembolso-writer.pdf")).page_as_xobject(0, printed).as_pageobject()
    form.transform(PdfMatrix().scale(0.8, 0.8).rotate(angle).translate(700, 700))
    (page := printed.new_page(1400, 1400)).insert_obj(form)
    page.gen_content()
    page.set_rotation((360 - angle) % 360)
    assert lines("a.pdf", saved(printed)) == REFUNDS


def test_text_struck_out_in_a_viewer_is_left_out():
    document = pypdfium2.PdfDocument(sample("viagens-riscado.pdf"))
    mark = raw.FPDFPage_CreateAnnot(page := document[0], raw.FPDF_ANNOT_STRIKEOUT)
    raw.FPDFAnnot_AppendAttachmentPoints(mark, raw.FS_QUADPOINTSF(60, 754, 317, 754, 60, 742, 317, 742))
    raw.FPDFPage_CloseAnnot(mark)
    page.close()
    assert [line[:7] for line in lines("a.pdf", saved(document)).split("\n")] == [
        "Norma d",
        "Art. 2º",
        "Art. 4º",
    ]


def word_file(body, **parts):
    xml = {f"word/{name}.xml": f'<x xmlns="w" xmlns:w="w">{part}</x>' for name, part in parts.items()}
    return zipped({"word/document.xml": f'<x xmlns="w" xmlns:w="w">{body}</x>', **xml})


def test_word_s_numbers_follow_its_levels_styles_and_restarts():
    def level(depth, style, pattern, more=""):
        settings = f'<start w:val="1"/><numFmt w:val="{style}"/><lvlText w:val="{pattern}"/>{more}'
        return f'<lvl w:ilvl="{depth}">{settings}</lvl>'

    def item(text, depth, number=1):
        listed = f'<numPr><ilvl w:val="{depth}"/><numId w:val="{number}"/></numPr>'
        return f"<p><pPr>{listed}</pPr><r><t>{text}</t></r></p>"

    levels = level(0, "upperRoman", "Capítulo %1") + level(
        1, "decimal", "Art. %2º", '<lvlRestart w:val="0"/>'
    )
    numbering = f"""
        <abstractNum w:abstractNumId="0">{levels}{level(2, "lowerLetter", "%3)")}{level(3, "bullet", "o")}
        </abstractNum><num w:numId="1"><abstractNumId w:val="0"/></num>
        <num w:numId="2"><abstractNumId w:val="0"/>
        <lvlOverride w:ilvl="1"><startOverride w:val="9"/></lvlOverride></num>"""
    styles = '<style w:styleId="C"><pPr><numPr><numId w:val="1"/></numPr></pPr></style>'
    chapter = '<p><pPr><pStyle w:val="C"/></pPr><r><t>Geral</t></r></p>'
    body = [
        chapter,
        item("A", 1),
        item("B", 2),
        item("C", 2),
        item("D", 3),
        chapter,
        item("E", 1),
        item("F", 2),
    ]
    body += [item("G", 1, number=2), item("H", 1, number=2), item("I", 0, number=0)]
    assert lines("a.docx", word_file("".join(body), numbering=numbering, styles=styles)).split("\n") == [
        *("Capítulo I Geral", "Art. 1º A", "a) B", "b) C", "D"),
        *("Capítulo II Geral", "Art. 2º E", "a) F", "Art. 9º G", "Art. 10º H", "I"),
    ]


def test_a_footnote_stays_with_its_sentence():
    body = '<p><r><t>A troca é grátis</t><footnoteReference w:id="2"/><t>.</t></r></p>'
    notes = '<footnote w:id="2"><p><r><t>Exceto promoções</t></r></p></footnote>'
    assert lines("a.docx", word_file(body, footnotes=notes)) == "A troca é grátis (Exceto promoções)."


def test_every_styled_strike_is_left_out():
    struck = '<span style="text-decoration: line-through"><b>7</b></span>'
    assert lines("a.html", f"<p>{struck} 8 dias, {struck} 9 meses".encode()) == "8 dias, 9 meses"


@pytest.mark.parametrize(("text", "cells"), [("a", 300), ("a" * 2000, 1)], ids=["many", "long"])
def test_merged_cells_may_not_multiply_without_bound(text, cells):
    rows = f'<tr><td colspan="64" rowspan="64">{text}</td></tr>' * cells + "<tr></tr>" * 64
    with pytest.raises(TooLarge):
        read_file("a.html", f"<table>{rows}</table>".encode())


def test_a_table_keeps_its_header_on_the_next_page():
    text = lines("a.pdf", sample("rotas.pdf"))
    assert text.split("\n") == [f"Rota: R{n}; Frete: R$ {n}" for n in range(1, 71)]


def test_markdown_keeps_the_numbers_of_its_lists():
    assert lines("a.md", b"3. Pague.\n\n3. Retire.") == "3. Pague.\n4. Retire."


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("artigo 1", "Art. 1º Vale o art. 2º desta norma. Art. 5º da Lei 8.078 também."),
        ("art. 2", "Art. 2º Pague:\n1. em dia;\n2. em reais."),
        ("artigo 2-A", "Art. 2º-A Guarde o recibo."),
        ("cláusula 12", "CLÁUSULA DÉCIMA SEGUNDA - MULTA\n12.1 É de 2%.\n12.2 Dobra em um mês."),
        ("cláusula 12.1", "12.1 É de 2%."),
    ],
)
def test_a_provision_runs_from_its_number_to_the_next(question, text):
    document = """\
Art. 1º Vale o art. 2º desta norma. Art. 5º da Lei 8.078 também.
Art. 2º Pague:\n1. em dia;\n2. em reais.
Art. 2º-A Guarde o recibo.
## CLÁUSULA DÉCIMA SEGUNDA - MULTA\n12.1 É de 2%.\n12.2 Dobra em um mês."""
    assert texts_in(split_passages(document))[asked_in(question).provision] == text
