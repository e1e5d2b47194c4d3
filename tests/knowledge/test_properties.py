"""What holds for any input. The examples are the same on every run."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backend.core.errors import BadInput
from backend.knowledge import outline
from backend.knowledge.passages import MAX_PASSAGE_CHARS, best_sentences, split_passages
from backend.knowledge.readers import read_file
from backend.knowledge.terms import terms

FILES = Path(__file__).with_name("files")
SAMPLES = ["trocas.txt", "trocas.md", "trocas.html", "trocas.pdf", "trocas.docx", "duvidas.csv"]
WORDS = ["ação", "São", "prazo", "é", "dia.", "Sr.", "1,50", "fim!", "a;b", '"não"', "x|y", "d'água"]

seeded = settings(
    max_examples=35, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)
pieces = st.one_of(
    st.text(max_size=20),
    st.sampled_from(["\n", "\n\n", "\n# ", "\n## ", ". A", " ", "x" * 900]),
    st.builds(lambda phrase, times: f"{phrase} " * times, phrases, st.integers(1, 60)),
)
documents = st.lists(pieces, max_size=12).map("".join).map(outline.tidy).filter(bool)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8)), min_size=1, max_size=4
)


def damaged(data, edits):
    for share, dropped, inserted in edits:
        at = int(share * len(data))
        data = data[:at] + inserted + data[at + dropped :]
    return data


def assert_read_or_refused(name, data):
    try:
        text = read_file(name, data).text
    except BadInput as error:
        assert error.code.endswith("_document")
    else:
        assert text.encode().decode() == outline.tidy(text)
        assert split_passages(text)


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(edits)
def test_a_damaged_file_is_read_or_refused(name, edits):
    assert_read_or_refused(name, damaged((FILES / name).read_bytes(), edits))


@seeded
@given(edits)
def test_a_docx_with_damaged_xml_is_read_or_refused(edits):
    with zipfile.ZipFile(FILES / "trocas.docx") as source, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        copy.writestr("word/document.xml", damaged(source.read("word/document.xml"), edits))
    assert_read_or_refused("a.docx", file.getvalue())


@seeded
@given(st.sampled_from(SAMPLES), st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(name, data):
    assert_read_or_refused(name, data)


@seeded
@given(
    st.lists(st.tuples(phrases, st.lists(phrases, min_size=1, max_size=3).map("\n".join)), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back(pairs, delimiter, quoting, encoding):
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([("Pergunta", "Resposta"), *pairs])
    expected = "\n\n".join(f"## {question}\n{answer}" for question, answer in pairs)
    assert read_file("faq.csv", file.getvalue().encode(encoding)).text == expected


@seeded
@given(documents)
def test_passages_are_bounded_and_lose_no_text(text):
    passages = split_passages(text)
    assert all(0 < len(passage) <= MAX_PASSAGE_CHARS for passage in passages)
    kept = iter("".join(passages))
    assert all(character in kept for character in text if character.isalnum())  # in the same order


@seeded
@given(phrases, documents, st.integers(20, 400))
def test_a_quote_fits_its_limit_and_invents_nothing(question, text, limit):
    passage = split_passages(text)[0]
    quote = best_sentences(question, passage, limit)
    assert len(quote) <= limit
    assert all(word in passage for word in quote.removesuffix("…").split())


@seeded
@given(phrases)
def test_case_and_accents_do_not_change_the_terms(phrase):
    assert terms(phrase.translate(str.maketrans("çãéá", "caea")).upper()) == terms(phrase)
