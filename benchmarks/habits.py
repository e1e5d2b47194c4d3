"""Asks one question of each small database that shows a storage habit.

python -m benchmarks.habits FILE [--model FIELD] [--verbose]

Each line has `kind`, `setup` (SQL that builds the database), `question` and gold `sql`.
"""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from backend.chains.turn import Route
from backend.config import Settings
from backend.evaluation.cases import read_cases
from backend.evaluation.models import open_model
from backend.evaluation.results import Result
from backend.evaluation.runner import Evaluation
from tests.scripted_model import ScriptedModel


def results(habits: list[dict[str, Any]], field: str | None) -> list[Result]:
    """With a `field`, a model answers every question with the SQL in it."""
    with TemporaryDirectory() as name, closing(ScriptedModel()) as scripted:
        cases = read_cases(_as_questions(habits, Path(name)))
        settings = Settings(qwen_api_url=scripted.url, fast_path=False) if field else Settings()
        with (
            open_model(settings, off=not field) as model,
            closing(Evaluation(cases, settings).run(model)) as run,
        ):
            found = []
            for habit in habits:
                scripted.reset()
                scripted.script(
                    router=Route.DATA, rephraser=habit["question"], sql_writer=habit[field or "sql"]
                )
                found.append(next(run))
            return found


def _as_questions(habits: list[dict[str, Any]], folder: Path) -> Path:
    lines = []
    for number, habit in enumerate(habits):
        name = f"db{number:04}"
        (folder / "database" / name).mkdir(parents=True)
        with closing(sqlite3.connect(folder / "database" / name / f"{name}.sqlite")) as connection:
            connection.executescript(habit["setup"])
        lines.append(json.dumps({"db": name, **{key: habit[key] for key in ("kind", "question", "sql")}}))
    (folder / "questions.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return folder / "questions.jsonl"


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--model", "field", metavar="FIELD", help="Has a model write this field's SQL, and not the planner."
)
@click.option("--verbose", is_flag=True, help="Print each case that is not right.")
def main(file: Path, field: str | None, verbose: bool) -> None:
    habits = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line]
    found = results(habits, field)
    for number, result in enumerate(found):
        if verbose and result.verdict != "right":
            cause = result.error.message if result.error and field else result.content[:200]
            how = f"{result.decline_reason or ''} {' '.join(result.assumptions)}"
            sql = result.generated_sql or ""
            click.echo(f"{result.verdict} {number} {result.kind}: {result.question} {how} {cause} {sql}")
    counts = Counter(result.verdict for result in found)
    click.echo(", ".join(f"{verdict} {counts[verdict]}" for verdict in ("right", "wrong", "declined")))


if __name__ == "__main__":
    main()
