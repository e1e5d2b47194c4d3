"""Reading the file. test_glossary_binding.py applies it to a database."""

import unicodedata
from pathlib import Path

import pytest

from backend.core.errors import BadConfiguration
from backend.database.glossary import Glossary, load_glossary, parse_glossary

TEXT = """\
tables:
  situação:
    synonyms: [ordem de serviço]
    columns:
      margem:
        hidden: true
"""


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace(" ", "\xa0").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        f"```yaml\n{TEXT}```\n".encode(),
    ],
    ids=["utf-8", "bom", "windows", "utf-16", "crlf", "no-break spaces", "decomposed", "code fence"],
)
def test_the_file_as_people_save_it(tmp_path: Path, content: bytes) -> None:
    (tmp_path / "glossary.yaml").write_bytes(content)
    table = load_glossary(tmp_path / "glossary.yaml").tables["situação"]
    assert table.synonyms == ("ordem de serviço",)
    assert table.columns["margem"].hidden


@pytest.mark.parametrize("text", ["", "# later", "tables:\nmetrics:\njoins:\nexamples:"])
def test_every_key_is_optional(text: str) -> None:
    assert parse_glossary(text) == Glossary()


def test_codes_stay_as_typed() -> None:
    glossary = parse_glossary("tables: {t: {columns: {c: {values: {NO: norte, 01: [um, 1], 1.50: on}}}}}")
    assert glossary.tables["t"].columns["c"].values == {"NO": ("norte",), "01": ("um", "1"), "1.50": ("on",)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tabelas: {}", "tabelas is not a known key"),
        ("tables: {t: {hiden: true}}", "tables.t.hiden is not a known key"),
        ("tables: {t: {hidden: talvez}}", "tables.t.hidden must be true or false"),
        ("tables:\n  t:\n    hidden:", "tables.t.hidden must be true or false"),
        ("tables:\n  t: {hidden: true}\n  t: {}", "line 3: t appears twice"),
        (
            "tables: {t: {columns: {c: {values: {A: a, hidden: true}}}}}",
            "tables.t.columns.c.values holds hidden",
        ),
        ("tables: [t]", "tables must be a mapping"),
        ("metrics: {total: {where: x}}", "metrics.total.sql is missing"),
        ("examples: {question: q, sql: s}", "examples must be a list"),
        ("just words", "the file must be a mapping"),
        ("tables:\n\tt: {}", "line 2: indent with spaces, not tabs"),
        ("tables: {t: [", "not valid YAML at line 1"),
        ("tables: {}\n---\njoins: []", "not valid YAML at line 2"),
        ('joins: "\\UFFFFFFFF"', "not valid YAML"),
        pytest.param("joins: " + "[" * 600, "not valid YAML", id="deep"),
        ("PK\x03\x04", "not a text file"),
    ],
)
def test_a_mistake_is_named_with_its_place(text: str, said: str) -> None:
    with pytest.raises(BadConfiguration) as caught:
        parse_glossary(text)
    assert said in caught.value.message


def test_a_missing_file(tmp_path: Path) -> None:
    with pytest.raises(BadConfiguration, match=r"absent\.yaml cannot be read"):
        load_glossary(tmp_path / "absent.yaml")
