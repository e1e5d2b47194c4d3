import codecs
import io
import unicodedata
import zipfile
from pathlib import Path

import pytest

from backend.core.errors import BadInput, TooLarge
from backend.knowledge.readers import MAX_FILE_BYTES, docx, read_file

FILES = Path(__file__).with_name("files")

POLICY = """\
# Política de trocas
A troca é grátis em até 30 dias. Não aceitamos peças usadas.
## Prazos por região
Região: Sul; Prazo: 3 dias úteis; Frete: R$ 12,50
Região: Norte; Prazo: 9 dias úteis; Frete: R$ 1.048,00
## Exceções
Promoções não têm devolução.
A garantia é de 90 dias."""
PAIRS = "## É grátis?\nSim, até 30 dias.\n\n## Há garantia?\nSão 90 dias."

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "notepad's unicode": lambda text: text.encode("utf-16"),
    "utf-16 big endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "with a nul and colours": lambda text: text.replace("grátis", "\x1b[32mgrátis\x1b[0m\0").encode(),
}


def sample(name):
    return (FILES / name).read_bytes()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("name", ["trocas.md", "trocas.html", "trocas.docx"])
def test_headings_and_tables_survive_and_struck_or_hidden_text_does_not(name):
    assert read_file(name, sample(name)).text.replace("\n\n", "\n") == POLICY


def test_plain_text_is_kept_as_it_is():
    assert read_file("trocas.txt", sample("trocas.txt")).text == sample("trocas.txt").decode().strip()


def test_windows_punctuation_is_not_taken_for_letters():
    assert read_file("bar.txt", "Joe\u2019s Bar".encode("cp1252")).text == "Joe\u2019s Bar"


def test_every_page_of_a_pdf_is_read():
    lines = read_file("trocas.pdf", sample("trocas.pdf")).text.split("\n")
    assert lines[0] == "Política de trocas"
    assert "Região: Norte; Prazo: 9 dias úteis; Frete: R$ 1.048,00" in lines
    assert lines[-1] == "Promoções não têm devolução. A garantia é de 90 dias."


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", ["trocas.txt", "trocas.md", "trocas.html", "duvidas.csv"])
def test_the_encoding_makes_no_difference(name, way):
    assert read_file(name, SAVED_AS[way](sample(name).decode())) == read_file(name, sample(name))


@pytest.mark.parametrize(
    ("name", "sent_as"),
    [
        ("trocas.pdf", "upload"),
        ("trocas.docx", "trocas.pdf"),
        ("trocas.html", "relatorio.docx"),
        ("trocas.md", r"C:\Meus documentos\TROCAS.MD"),
        ("duvidas.csv", "duvidas.txt"),
    ],
)
def test_the_content_decides_the_format(name, sent_as):
    assert read_file(sent_as, sample(name)) == read_file(name, sample(name))


@pytest.mark.parametrize(
    "text",
    [
        "Pergunta;Resposta\nÉ grátis?;Sim, até 30 dias.\nHá garantia?;São 90 dias.",
        "É grátis?\tSim, até 30 dias.\nHá garantia?\tSão 90 dias.",
        'sep=,\nanswer,question\n"Sim, até 30 dias.",É grátis?\nSão 90 dias.,Há garantia?',
        "FAQ 2025;;\n\nid;dúvida;solução\n1;É grátis?;Sim, até 30 dias.\n;;\n2;Há garantia?;São 90 dias.\n",
        "1|É grátis?|Sim, até 30 dias.\n2|E o frete?|\n3|Há garantia?|São 90 dias.",
    ],
)
def test_questions_and_answers_are_found_however_the_sheet_is_laid_out(text):
    assert read_file("faq.csv", text.encode()).text == PAIRS


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("digitalizado.pdf", "scanned_document", "OCR"),
        ("com-senha.pdf", "encrypted_document", "password"),
        ("com-senha.docx", "encrypted_document", "password"),
        ("planilha.xlsx", "unsupported_document", "spreadsheet"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, code, cause):
    with pytest.raises(BadInput, match=cause) as raised:
        read_file(name, sample(name))
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.pdf", sample("trocas.pdf")[:900], "damaged or cut off"),
        ("cut.docx", sample("trocas.docx")[:9000], "damaged or cut off"),
        ("broken.docx", zipped({"word/document.xml": "<a><b></a>"}), "damaged or cut off"),
        ("error.pdf", b"404 Not Found", "named .pdf but is not one"),
        ("old.doc", b"{\\rtf1\\ansi Troca}", "old Office format"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text document"),
        ("unmarked.txt", "Troca".encode("utf-16-le"), "UTF-8"),
        ("empty.txt", b"", "no text"),
        ("blank.html", b"<html><body><script>go()</script></body></html>", "no text"),
        ("deep.html", b"<div>" * 5000 + b"fim", "nested too deeply"),
        ("sales.csv", b"dia;loja;total\n1;Sul;10\n2;Norte;20", "not a list of questions"),
        ("header.csv", b"pergunta,resposta\n", "no question with an answer"),
        ("quote.csv", b'pergunta,resposta\nA?,"Sim\nB?,Nunca', "Line 2 .* quote"),
        ("comma.csv", b"pergunta,resposta\nA?,Sim\nB?,R$ 1,50", "Line 3 .* too many columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(BadInput, match=cause):
        read_file(name, data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="25 MB"):
        read_file("big.txt", bytes(MAX_FILE_BYTES + 1))


def test_a_small_docx_may_not_unpack_without_bound(monkeypatch):
    monkeypatch.setattr(docx, "MAX_XML_BYTES", 2**20)
    with pytest.raises(TooLarge, match="unpacks"):
        read_file("big.docx", zipped({"word/document.xml": f"<a>{' ' * 2**20}</a>"}))


def test_a_docx_cannot_pull_in_a_local_file(tmp_path):
    (private := tmp_path / "private.txt").write_text("senha")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{private.as_uri()}">]><d><p><r><t>Oi &e;</t></r></p></d>'
    assert read_file("a.docx", zipped({"word/document.xml": xml})).text == "Oi"
