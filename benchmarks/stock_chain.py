"""The peer to measure against: LangChain's stock SQL chain, on the embedded model.

    python -m benchmarks.stock_chain QUESTIONS.jsonl --out FILE [--sample N --seed S]

Appends one JSON line per question to FILE and skips the questions that FILE already holds.
"""

import json
import random
import re
import sqlite3
import time
from dataclasses import asdict, dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import click
import openai
from langchain_classic.chains import create_sql_query_chain
from langchain_community.utilities import SQLDatabase
from langchain_core.runnables import Runnable
from langchain_openai import ChatOpenAI
from pydantic import SecretStr
from sqlalchemy import create_engine

from backend.config import get_settings
from backend.llm.language_model import EmbeddedModel

MAX_TOKENS = 200
START_TIMEOUT_S = 3600
REPLY_TIMEOUT_S = 3600  # MAX_TOKENS is what bounds a reply; a slow machine must not cost the peer an answer

FENCED = re.compile(r"```(?:sql(?:ite)?)?(.*?)(?:```|\Z)", re.DOTALL | re.IGNORECASE)
LABEL = re.compile(r"SQL ?Query:", re.IGNORECASE)
QUERY_START = re.compile(r"\bSELECT\b|\bWITH\s+(?:RECURSIVE\s+)?\w+\s+AS\s*\(", re.IGNORECASE)
QUERY_END = re.compile(r";|\n\s*\n|\b(?:SQL ?Result|Answer|Question):", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    db: str
    question: str


def extract_sql(reply: str) -> str | None:
    """The first query of a reply, without the fences, labels and prose that the stock chain leaves on it."""
    for candidate in (*FENCED.findall(reply), *LABEL.split(reply)[1:], reply):
        if start := QUERY_START.search(candidate):
            return QUERY_END.split(candidate[start.start() :])[0].strip().strip("`").strip()
    return None


def read_questions(path: Path, sample: int | None, seed: int) -> list[Question]:
    """Sorted by database, so that the model's prompt cache serves each schema's questions."""
    lines = _lines(path)
    if sample is not None:
        lines = random.Random(seed).sample(lines, min(sample, len(lines)))
    return sorted(map(_question, lines), key=lambda question: question.db)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def _question(line: str) -> Question:
    record = json.loads(line)
    return Question(record["db"], record["question"])


def _open_read_only(path: Path) -> SQLDatabase:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    # The chain reads the schema in threads of its own.
    connect = partial(sqlite3.connect, uri, uri=True, check_same_thread=False)
    return SQLDatabase(create_engine("sqlite://", creator=connect))


def _start_llm(model: EmbeddedModel) -> ChatOpenAI:
    model.start()
    model.wait_until_ready(START_TIMEOUT_S)
    endpoint = model.endpoint()
    if endpoint is None:
        raise click.ClickException(f"The model did not start: {model.health().detail}")
    return ChatOpenAI(
        base_url=endpoint.url,
        api_key=SecretStr(endpoint.key),
        model=endpoint.model,
        temperature=0,
        max_completion_tokens=MAX_TOKENS,
        timeout=REPLY_TIMEOUT_S,
    )


def _write_sql(chain: Runnable[Any, str], question: str) -> str | None:
    try:
        return extract_sql(chain.invoke({"question": question}))
    except openai.BadRequestError as error:
        if error.type == "exceed_context_size_error":
            return None
        raise


def _run(llm: ChatOpenAI, questions: list[Question], databases: Path, out: Path) -> None:
    with out.open("a", encoding="utf-8") as results:
        for db, of_db in groupby(questions, key=lambda question: question.db):
            chain = create_sql_query_chain(llm, _open_read_only(databases / db / f"{db}.sqlite"))
            for question in of_db:
                started = time.perf_counter()
                sql = _write_sql(chain, question.question)
                record = asdict(question) | {"sql": sql, "seconds": round(time.perf_counter() - started, 2)}
                print(json.dumps(record, ensure_ascii=False), file=results, flush=True)


@click.command(help=__doc__)
@click.argument("questions", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--sample", type=click.IntRange(min=1), help="Ask only this many, drawn at random.")
@click.option("--seed", default=0, show_default=True)
def main(questions: Path, out: Path, sample: int | None, seed: int) -> None:
    done = set(map(_question, _lines(out))) if out.exists() else set()
    pending = [question for question in read_questions(questions, sample, seed) if question not in done]
    if not pending:
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    model = EmbeddedModel(get_settings())
    try:
        _run(_start_llm(model), pending, questions.parent / "database", out)
    finally:
        model.stop()


if __name__ == "__main__":
    main()
