"""What a bug leaves in the log, in both formats."""

import json
import logging
import subprocess
import sys
from io import StringIO

import pytest

from backend.api.logs import log_formatter
from backend.config import Settings
from backend.core.metrics import SHARED_FOLDER_VARIABLE, exposition
from tests.operation.load import QUESTION

SECRETS = {
    "api_keys": "ana:ops:first-key-0123456789,bia:user:second:key-0123456789",
    "database_url": "postgresql://reader:in-the-address@db/company",
    "app_database_url": "postgresql://db/prosa?user=store&password=in-the-query",
    "qwen_api_key": "of-the-model",
}


@pytest.fixture
def log_to():
    handler = logging.StreamHandler(StringIO())
    logging.getLogger("backend").addHandler(handler)

    def log_to(settings, as_text=False):
        handler.setFormatter(log_formatter(settings, as_text=as_text))
        return handler.stream

    yield log_to
    logging.getLogger("backend").removeHandler(handler)


@pytest.mark.parametrize("as_text", [False, True])
def test_a_requests_traceback_shows_the_code_and_not_the_question(serve, monkeypatch, log_to, as_text):
    def buggy_save(caller, session_id, turn, replaces):
        try:
            int(turn.question)
        except ValueError as error:
            raise ExceptionGroup(turn.question, [KeyError(turn.question)]) from error

    prosa = serve()
    log = log_to(prosa.services.settings, as_text)
    monkeypatch.setattr(prosa.services.sessions, "save_turn", buggy_save)

    response = prosa.http.post("/chat", json={"question": QUESTION})
    prosa.stop()

    assert (response.status_code, response.json()["error"]["code"]) == (500, "internal_error")
    for clue in (response.headers["X-Request-ID"], "in buggy_save", "ValueError", "KeyError"):
        assert clue in log.getvalue()
    assert "cancelados" not in log.getvalue() + response.text


@pytest.mark.parametrize(
    "secret",
    ["first-key-0123456789", "second:key-0123456789", "in-the-address", "in-the-query", "of-the-model"],
)
def test_a_secret_is_masked_in_a_message_and_in_a_traceback(log_to, secret):
    log = log_to(Settings(**SECRETS))
    logging.getLogger("backend.test").error("Sent %s", secret, exc_info=ValueError(f"Refused {secret}"))
    [record] = [record for record in map(json.loads, log.getvalue().splitlines()) if "exception" in record]
    assert (record["event"], record["exception"]) == ("Sent ***", "ValueError: Refused ***")


def test_text_on_a_terminal_stays_on_its_line():
    record = logging.makeLogRecord({"msg": "a\nb\x1b[2J", "levelname": "INFO", "caller": "c\r\u2028d"})
    line = log_formatter(Settings(), as_text=True).format(record)
    assert r"a\nb\x1b[2J" in line and len(line.splitlines()) == 1


def test_the_jobs_of_a_dead_worker_are_not_counted(tmp_path, monkeypatch):
    monkeypatch.setenv(SHARED_FOLDER_VARIABLE, str(tmp_path))
    dies_at_work = "import backend.core.metrics as m\n"
    dies_at_work += "m.JOBS.labels('x').inc(); m.JOBS_REFUSED.labels('x').inc()"
    subprocess.run([sys.executable, "-c", dies_at_work], check=True)
    metrics = exposition().decode()
    assert 'prosa_jobs_refused_total{queue="x"} 1.0' in metrics and "prosa_jobs{" not in metrics
