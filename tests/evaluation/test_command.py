"""`prosa eval` through the real chain."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest
from click.testing import CliRunner

from backend.assistant import Assistant
from backend.chains.turn import Route
from backend.cli.evaluate import evaluate
from backend.config import Settings
from tests.scripted_model import ScriptedModel

Run = Callable[..., tuple[list[dict[str, Any]], str]]

CLIENTS = {"question": "Quantos clientes temos?", "sql": "SELECT COUNT(*) FROM clientes"}
ORDERS = {"question": "Quantos pedidos temos?", "sql": "SELECT COUNT(*) FROM pedidos"}
ORDERS_ON = "SELECT COUNT(*) FROM pedidos WHERE data_emissao = '{}'"


@pytest.fixture
def model() -> Iterator[ScriptedModel]:
    with closing(ScriptedModel()) as model:
        yield model


@pytest.fixture
def run(
    write_cases: Callable[..., Path],
    shop: Path,
    model: ScriptedModel,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
) -> Run:
    """Returns the report's lines and what was printed."""

    def run(lines: list[dict[str, object]], *options: str, **settings: Any) -> tuple[list[Any], str]:
        chosen = Settings(qwen_api_url=model.url, data_dir=tmp_path / "data", **settings)
        monkeypatch.setattr("backend.cli.evaluate.get_settings", lambda: chosen)
        file, report = write_cases(*({"db": shop.stem} | line for line in lines)), tmp_path / "report.jsonl"
        arguments = [str(file), "--report", str(report), *options]
        outcome = CliRunner().invoke(evaluate, arguments, catch_exceptions=False)
        assert outcome.exit_code == 0, outcome.output
        return [json.loads(line) for line in report.read_bytes().splitlines()], outcome.output

    return run


def verdicts(report: list[dict[str, Any]]) -> list[str]:
    return [line["verdict"] for line in report]


def test_scores_without_the_model_and_leaves_the_store_alone(
    run: Run, model: ScriptedModel, tmp_path: Path
) -> None:
    report, printed = run(
        [
            CLIENTS,
            CLIENTS | {"sql": "SELECT 99"},
            {"question": "Qual a correlação entre o valor e o dia dos pedidos?", "sql": "SELECT 1"},
            {"question": "Apaga todos os clientes.", "why": "request to change data"},
        ],
        "--no-model",
    )
    assert verdicts(report) == ["right", "wrong", "declined", "right"]
    assert report[0]["sql_source"] == "planner"
    assert "2/4 wrong" in printed
    assert "all 4 2 50.0% 1 25.0% 1 25.0%" in " ".join(printed.split())
    assert model.calls == []
    assert not (tmp_path / "data").exists()


def test_a_dialogue_is_one_session_and_the_next_line_another(run: Run, model: ScriptedModel) -> None:
    model.script(router=Route.DATA, rephraser=CLIENTS["question"], sql_writer=CLIENTS["sql"])
    follow_up = CLIENTS | {"question": "e ao todo?"}
    report, _ = run([{"turns": [CLIENTS, follow_up]}, ORDERS], fast_path=False)
    assert [(line["line"], line["turn"]) for line in report] == [(1, 1), (1, 2), (2, 1)]
    _, second, third = model.calls_to("router")
    assert CLIENTS["question"] in second.text
    assert "e ao todo?" not in third.text


def test_the_date_of_a_line_outranks_that_of_the_run(run: Run) -> None:
    question = "Quantos pedidos foram emitidos ontem?"
    lines = [
        {"question": question, "sql": ORDERS_ON.format("2024-03-09"), "today": "2024-03-10"},
        {"question": question, "sql": ORDERS_ON.format("2024-05-20")},
    ]
    report, _ = run(lines, "--no-model", "--today", "2024-05-21")
    assert verdicts(report) == ["right", "right"]


def test_an_answer_longer_than_the_row_cap_can_be_right(run: Run) -> None:
    line = {"question": "Liste os clientes.", "sql": "SELECT nome FROM clientes"}
    (result,), _ = run([line], "--no-model", max_rows=2)
    assert (result["verdict"], len(result["data"]), result["gold_row_count"]) == ("right", 2, 5)


@pytest.mark.parametrize("options", [(), ("--no-model",)])
def test_a_second_run_replays_the_cache(
    run: Run, model: ScriptedModel, tmp_path: Path, options: tuple[str, ...]
) -> None:
    model.script(router=Route.DATA, rephraser=CLIENTS["question"], sql_writer=CLIENTS["sql"])
    cache = ("--cache", str(tmp_path / "replies.jsonl"))
    (first,), _ = run([CLIENTS], *cache, fast_path=False)
    model.reset()
    (second,), _ = run([CLIENTS], *cache, *options, fast_path=False)
    assert (first["verdict"], first["sql_source"], first["cached"]) == ("right", "model", False)
    assert (second["verdict"], second["sql_source"], second["cached"]) == ("right", "model", True)
    assert model.calls == []


def test_a_crash_is_one_failure_and_the_run_goes_on(run: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    real_ask = Assistant.ask

    def ask(self: Assistant, question: str, **options: Any) -> object:
        if question == CLIENTS["question"]:
            raise KeyError(question)
        return real_ask(self, question, **options)

    monkeypatch.setattr(Assistant, "ask", ask)
    report, _ = run([CLIENTS, ORDERS], "--no-model")
    assert verdicts(report) == ["declined", "right"]
    assert report[0]["error"] == {"code": "internal_error", "message": "KeyError"}
