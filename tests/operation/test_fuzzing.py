"""No request is answered with a 5xx. FUZZ_EXAMPLES=200 makes the long run, with every phase."""

import json
import os
import re
import subprocess
import sys

import pytest

LONG_RUN = os.environ.get("FUZZ_EXAMPLES")
SEED = os.environ.get("FUZZ_SEED", "1")
DOCUMENT = {"title": "Trocas", "text": "O prazo para trocas é de 30 dias."}
QUESTIONS = ["Quantos clientes temos?", "Qual o valor dos pedidos por status?", "Qual o prazo para trocas?"]
HUGE = [2**31, 2**63, 10**30]
AWKWARD_TEXTS = ["a\x00b", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "9999-12-31", "%", "İ"]

# Random ids would find nothing, and leave the routes behind them untried.
CONFIGURATION = """
[dictionaries]
messages.values = {messages}
rows.values = [1, 2, 3]
sessions.values = ["s"]
questions.values = {questions}
integers.values = {integers}
texts.values = {texts}

[parameters]
"path.message_id" = {{ dictionary = "messages", probability = 0.7 }}
"body.message_id" = {{ dictionary = "messages", probability = 0.7 }}
"path.document_id" = {{ dictionary = "rows", probability = 0.5 }}
"path.feedback_id" = {{ dictionary = "rows", probability = 0.5 }}
"path.session_id" = {{ dictionary = "sessions", probability = 0.3 }}
"body.question" = {{ dictionary = "questions", probability = 0.3 }}

[generation.dictionaries]
integer = {{ dictionary = "integers", probability = 0.3 }}
string = {{ dictionary = "texts", probability = 0.2 }}
"""


@pytest.fixture
def prosa(serve):
    """Holds a document, and a rated reply of each type."""
    prosa = serve()
    prosa.services.speech.start()
    prosa.http.post("/knowledge", json=DOCUMENT)
    prosa.message_ids = [prosa.ask(question)["message_id"] for question in QUESTIONS]
    for message_id in prosa.message_ids:
        prosa.http.post("/feedback", json={"message_id": message_id, "rating": "up"}).raise_for_status()
    prosa.health_when("speech", "ok")
    return prosa


@pytest.mark.parametrize("shop_url", ["sqlite", "postgresql"] if LONG_RUN else ["postgresql"], indirect=True)
def test_schemathesis_finds_no_server_error(prosa, tmp_path, caplog):
    values = {"messages": prosa.message_ids, "questions": QUESTIONS, "integers": HUGE, "texts": AWKWARD_TEXTS}
    lists = {name: json.dumps(items) for name, items in values.items()}
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(**lists))
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        str(prosa.http.base_url.join("/openapi.json")),
    ]
    command += ["--checks=not_a_server_error", "--suppress-health-check=all", "--request-timeout=120"]
    command += [f"--seed={SEED}", f"--max-examples={LONG_RUN or 3}", "--generation-database=none"]
    command += ["--continue-on-failure", "--no-shrink"] + ([] if LONG_RUN else ["--phases=fuzzing"])

    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"NO_PROXY": "*"}, capture_output=True, text=True
    )

    print(run.stdout, run.stderr)
    assert run.returncode == 0
    routes = sum(map(len, prosa.http.get("/openapi.json").json()["paths"].values()))
    assert int(re.search(r"Tested: (\d+)", run.stdout)[1]) == routes
    # A station that crashes still gives a 200.
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
