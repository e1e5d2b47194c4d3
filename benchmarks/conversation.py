"""Spoken questions through real servers: accuracy against typing, upload to answer, and live latency.

    python -m benchmarks.conversation PATH [--baseline N] [--no-model]

PATH holds recordings and a `questions.jsonl`, with `db`, `question`, `sql` and `audio` on each line.
The language model and the voice are the environment's. The exit status is 1 if a target is missed.
"""

import json
import os
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import click
import httpx
from tqdm import tqdm

from backend.audio.recognition.decoding import decode_audio
from backend.chains.reply import Reply
from backend.config import Settings
from backend.evaluation.databases import Reference
from backend.evaluation.verdicts import verdict_on
from benchmarks.conversation_live import talk
from benchmarks.conversation_report import Result, Upload, report_accuracy, report_live, report_uploads
from benchmarks.server import database_settings, serving
from benchmarks.speech import Clip, load_peer, measure

BASELINE = {"WHISPER_ENGINE": "openai-whisper", "WHISPER_PRIMING": "false", "FAST_PATH": "false"}
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@dataclass(frozen=True)
class Question:
    db: str
    database: Mapping[str, str]  # its settings
    clip: Clip
    sql: str


def read_questions(folder: Path, databases: Path) -> Iterator[Question]:
    for line in filter(str.strip, (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()):
        entry = json.loads(line)
        upload = (folder / entry["audio"]).read_bytes()
        clip = Clip(entry["audio"], upload, decode_audio(upload), entry["question"])
        yield Question(entry["db"], database_settings(databases, entry["db"]), clip, entry["sql"])


def served(
    questions: Sequence[Question], settings: Mapping[str, str], *, with_model: bool, warm: bool
) -> Iterator[tuple[Question, httpx.Client]]:
    """Each question with a server over its database. To `warm` it, one of them is first asked untimed."""
    by_database = sorted(questions, key=lambda question: question.db)
    for db, grouped in groupby(by_database, key=lambda question: question.db):
        group = list(grouped)
        with serving({**settings, **group[0].database}, with_model=with_model) as server:
            if warm:
                talk(server.client, group[0].clip.samples)
            for question in tqdm(group, desc=db, unit="question", disable=None):
                yield question, server.client


def upload(server: httpx.Client, clip: Clip) -> Upload:
    started = time.perf_counter()
    response = server.post("/voice", files={"audio": (clip.name, clip.upload)})
    elapsed_s = time.perf_counter() - started
    return Upload(_reply_in(response), elapsed_s)


def _reply_in(response: httpx.Response) -> Reply:
    if response.is_error:
        raise click.ClickException(response.text)
    return Reply.model_validate(response.json())


def ask_three_ways(question: Question, server: httpx.Client) -> Result:
    """Each in a session of its own. Typed comes last, so that it warms no cache for the timed ones."""
    clip, reference = question.clip, Reference(Settings(database_url=question.database["DATABASE_URL"]))
    uploaded, live = upload(server, clip), talk(server, clip.samples)
    typed = _reply_in(server.post("/chat", json={"question": clip.transcript}))
    replies, gold = (
        {"typed": typed, "uploaded": uploaded.reply, "live": live.reply},
        reference.rows(question.sql),
    )
    verdicts = {way: verdict_on(reply, gold, reference) for way, reply in replies.items()}
    return Result(clip.name, verdicts, uploaded, live)


def time_peer(questions: Sequence[Question], results: Mapping[str, Result], whisper: str) -> None:
    transcribe = load_peer(whisper)
    transcribe(questions[0].clip)  # Warms it.
    for question in tqdm(questions, desc="openai-whisper", unit="clip", disable=None):
        results[question.clip.name].peer_s = measure(transcribe, question.clip).elapsed_s


def time_baseline(questions: Sequence[Question], results: Mapping[str, Result], whisper: str) -> None:
    settings = BASELINE | {"WHISPER_MODEL": whisper}
    for question, server in served(questions, settings, with_model=True, warm=False):
        results[question.clip.name].baseline = upload(server, question.clip)


def sample_of(questions: Sequence[Question], size: int | None, seed: int) -> list[Question]:
    return random.Random(seed).sample(
        questions, len(questions) if size is None else min(size, len(questions))
    )


def say_what_was_left_out(total: int, asked: int, compared: int, *, with_model: bool) -> None:
    if asked < total:
        click.echo(f"Left out: {total - asked} of the {total} questions.")
    if not with_model:
        click.echo("Left out: the language model. What the planner does not take is declined at once.")
    if compared < asked:
        click.echo(f"Left out: the FAST_PATH=false baseline, on {asked - compared} of {asked} questions.")


@click.command(help=__doc__)
@click.argument("path", type=FOLDER)
@click.option("--databases", type=FOLDER, help="Holds database/DB/DB.sqlite.  [default: PATH/../practice]")
@click.option("--whisper", default="small", show_default=True, help="The Whisper model of every engine.")
@click.option("--model/--no-model", default=True, help="With no language model there is no baseline.")
@click.option("--baseline", type=click.IntRange(0), help="Runs it on this many planner questions only.")
@click.option("--sample", type=click.IntRange(1), help="Asks this many questions only.")
@click.option("--seed", default=0, show_default=True, help="Draws both samples.")
def main(
    path: Path,
    databases: Path | None,
    whisper: str,
    model: bool,
    baseline: int | None,
    sample: int | None,
    seed: int,
) -> None:
    every = list(read_questions(path, databases or path.parent / "practice"))
    questions = sample_of(every, sample, seed)
    prosa = served(questions, {"WHISPER_MODEL": whisper}, with_model=model, warm=True)
    results = {question.clip.name: ask_three_ways(question, server) for question, server in prosa}
    planned = [question for question in questions if results[question.clip.name].is_planned]
    compared = [] if not model else questions if baseline is None else sample_of(planned, baseline, seed)
    time_peer(questions, results, whisper)
    time_baseline(compared, results, whisper)
    click.echo(f"Whisper {whisper} on {os.cpu_count()} CPU cores, seed {seed}")
    say_what_was_left_out(len(every), len(questions), len(compared), with_model=model)
    in_order = [results[name] for name in sorted(results)]
    outcomes = [report(in_order) for report in (report_accuracy, report_uploads, report_live)]
    raise SystemExit(1 if False in outcomes else 0)


if __name__ == "__main__":
    main()
