import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from backend.cli import main
from backend.config import get_settings

FILES = Path(__file__).with_name("files")


@pytest.fixture
def prosa(tmp_path):
    """Runs `prosa knowledge ...` for a company with a database of its own."""

    def run(*arguments, database_url=f"sqlite:///{tmp_path}/loja.sqlite"):
        environment = {"DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": database_url}
        get_settings.cache_clear()
        return CliRunner().invoke(main, ["knowledge", *map(str, arguments)], env=environment)

    yield run
    get_settings.cache_clear()


def test_a_file_is_added_shown_found_replaced_and_deleted(prosa):
    assert prosa("add", FILES / "trocas.docx").stdout == "1\tPolítica de trocas\t3 passages\n"
    assert "Região: Sul; Prazo: 3 dias úteis" in prosa("show", 1).stdout
    assert prosa("search", "Qual o prazo no Sul?", "-k", 1).stdout.startswith(
        "1\tPolítica de trocas\trelevant"
    )
    assert "\tnot used\n" in prosa("search", "Quantos dias tem um ano?").stdout

    prosa("replace", 1, FILES / "trocas.pdf", "--title", "Trocas")
    assert prosa("list").stdout == "1\tTrocas\t1 passage\n"

    assert prosa("delete", 1).exit_code == 0
    assert prosa("list").stdout == ""
    again = prosa("delete", 1)
    assert (again.exit_code, again.stderr) == (1, "Error: There is no document with id 1.\n")


def test_a_folder_is_added_past_its_unreadable_and_hidden_files(prosa, tmp_path):
    (folder := tmp_path / "manuais" / "loja").mkdir(parents=True)
    for name in ("digitalizado.pdf", "duvidas.csv", "trocas.md"):
        shutil.copy(FILES / name, folder)
    for name in (".DS_Store", "~$trocas.docx"):
        (folder / name).write_bytes(bytes(range(256)))

    result = prosa("add", folder.parent)
    assert result.stdout == "1\tduvidas\t3 passages\n2\tPolítica de trocas\t3 passages\n"
    assert "digitalizado.pdf: The PDF is scanned" in result.stderr
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (
        1,
        "Error: 1 of 3 files could not be added.",
    )


def test_one_title_cannot_name_several_files(prosa):
    result = prosa("add", FILES / "trocas.md", FILES / "trocas.txt", "--title", "Trocas")
    assert (result.exit_code, prosa("list").stdout) == (2, "")


def test_the_demo_comes_with_its_documents(prosa):
    assert "das 8h às 18h" in prosa("search", "Qual o horário de atendimento?", database_url=None).stdout


def test_scanned_pages_that_were_left_out_are_named(prosa, partly_scanned_pdf):
    for result in (prosa("add", partly_scanned_pdf), prosa("replace", 1, partly_scanned_pdf)):
        assert result.exit_code == 0 and "misto.pdf: Scanned pages were left out: 2." in result.stderr


def test_a_document_is_shared_and_made_internal_again(prosa):
    assert prosa("add", FILES / "trocas.pdf", "--audience", "everyone").stdout.endswith("\teveryone\n")
    prosa("share", 1, "key:portal", "jwt:ana")
    assert prosa("replace", 1, FILES / "trocas.txt").stdout.endswith("\tjwt:ana key:portal\n")
    assert "key:NAME" in prosa("share", 1, "portal").stderr
    assert prosa("share", 1, "internal").stdout == "1\ttrocas\t1 passage\n"


def test_a_folder_added_again_replaces_each_file_and_none_replaces_its_namesake(prosa, tmp_path):
    for days in (7, 30):
        for shop in ("norte", "sul"):
            (folder := tmp_path / "lojas" / shop).mkdir(parents=True, exist_ok=True)
            (folder / "trocas.txt").write_text(f"Na loja {shop}, {days} dias.")
        result = prosa("add", tmp_path / "lojas")
    assert result.stderr.count("Replaced its earlier version") == len(prosa("list").stdout.splitlines()) == 2
    assert [prosa("show", key).stdout for key in (1, 2)] == [
        "Na loja norte, 30 dias.\n",
        "Na loja sul, 30 dias.\n",
    ]
    assert "Documents 1, 2 have this file's name" in prosa("add", folder / "trocas.txt").stderr
