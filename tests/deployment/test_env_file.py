"""`.env` as editors and shells really write it."""

import os
import subprocess
import sys

import pytest

from backend.config import Settings
from backend.core.errors import BadConfiguration

TEXT = "DATABASE_URL=sqlite:///vendas.sqlite\r\n# Razão social\r\nCOMPANY_NAME=Confecções Jatobá\r\n"


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_any_usual_encoding_is_read(env_file, encoding):
    env_file.write_bytes(TEXT.encode(encoding))
    settings = Settings(_env_file=env_file)
    assert (settings.database_url, settings.company_name) == ("sqlite:///vendas.sqlite", "Confecções Jatobá")


@pytest.mark.parametrize(
    "line",
    [
        b"DATABASE_URL: postgresql://ana:secret@db/erp",
        b"DATABASE_URL:postgresql://ana:secret@db/erp",
        b"DATABASE_URL:postgresql://ana:secret@db/erp?sslmode=require",
        b"DATABASE_URL postgresql://ana:secret@db/erp",
        b"set DATABASE_URL=postgresql://ana:secret@db/erp",
        b"$env:DATABASE_URL='postgresql://ana:secret@db/erp'",
        b'DATABASE_URL="postgresql://ana:secret@db/erp',
        "API_KEYS=ana:ops:secret".encode("utf-16-le"),  # PowerShell's >> on a UTF-8 file
    ],
)
def test_a_line_that_sets_nothing_stops_the_start_and_is_not_quoted(env_file, line):
    env_file.write_bytes(b"MAX_ROWS=5\n\n" + line + b"\n")
    with pytest.raises(BadConfiguration, match=r"Line 3 of .*\.env .*NAME=value") as caught:
        Settings(_env_file=env_file)
    assert "secret" not in caught.value.message


def test_arguments_outrank_the_environment_which_outranks_the_file(env_file, monkeypatch):
    env_file.write_text("MAX_ROWS=1\nMAX_RETRIES=1\nexport company_name='Aurora'\nQWEN_MODEL=\nOTHER=1\n")
    monkeypatch.setenv("MAX_RETRIES", "3")
    monkeypatch.setenv("COMPANY_NAME", "")
    settings = Settings(_env_file=env_file, max_rows=7)
    assert (settings.max_rows, settings.max_retries) == (7, 3)
    assert (settings.company_name, settings.qwen_model) == ("Aurora", None)
    assert "OTHER" not in os.environ


def run_python(folder, *arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120)


def test_the_program_reports_a_bad_line_in_one_line(env_file):
    env_file.write_text("DATABASE_URL: sqlite:///vendas.sqlite\n")
    done = run_python(env_file.parent, "-m", "backend.cli", "knowledge", "list")
    assert (done.returncode, done.stderr) == (1, "Error: Line 1 of .env is not written as NAME=value.\n")


@pytest.mark.parametrize(
    "start", ["import backend.main", "import backend.cli, backend.config; backend.config.get_settings()"]
)
def test_the_model_hub_gets_its_variables(env_file, start):
    env_file.write_text("HF_ENDPOINT=http://mirror.example.test\nHF_TOKEN=hf_abc\n")
    code = f"{start}; import huggingface_hub as hub; print(hub.HfApi().endpoint, hub.get_token())"
    assert run_python(env_file.parent, "-c", code).stdout.split() == ["http://mirror.example.test", "hf_abc"]
