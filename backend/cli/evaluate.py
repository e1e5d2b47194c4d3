"""`prosa eval`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from backend.config import get_settings

if TYPE_CHECKING:
    from backend.evaluation.results import Result

COLOURS = {"right": "green", "wrong": "red", "declined": "yellow"}


@click.command("eval")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--report", type=click.File("w", "utf-8"), help="Write one JSON line per question here.")
@click.option("--sample", type=click.IntRange(min=1), help="Take this many lines of each file, at random.")
@click.option("--seed", default=0, show_default=True, help="Decides the sample.")
@click.option("--today", type=click.DateTime(["%Y-%m-%d"]), help="The date, for lines that give none.")
@click.option(
    "--cache",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the model's replies in this file, and reuse them for the same prompts.",
)
@click.option("--no-model", is_flag=True, help="Run as if the model were down.")
@click.option("--quiet", is_flag=True, help="Print no progress.")
def evaluate(
    files: tuple[Path, ...],
    report: TextIO | None,
    sample: int | None,
    seed: int,
    today: datetime | None,
    cache: Path | None,
    no_model: bool,
    quiet: bool,
) -> None:
    """Score Prosa on FILES of questions, dialogues or unanswerable questions."""
    from backend.evaluation.cases import read_cases
    from backend.evaluation.models import open_model
    from backend.evaluation.runner import Evaluation
    from backend.evaluation.summary import summarize

    settings = get_settings()
    results: dict[str, list[Result]] = {str(file): [] for file in files}
    cases = [case for file in results for case in read_cases(Path(file), sample, seed)]
    evaluation = Evaluation(cases, settings, today.date() if today else None)
    if not (quiet or no_model):
        click.echo("Waiting for the model. The embedded one downloads on first use.", err=True)
    with open_model(settings, off=no_model, cache_file=cache) as model:
        for done, result in enumerate(evaluation.run(model), 1):
            results[result.file].append(result)
            if report:
                click.echo(result.model_dump_json(), report)
            if not quiet:
                click.echo(_progress(result, done, len(evaluation)), err=True)
    for file, of_file in results.items():
        click.echo(f"\n{file}\n{summarize(of_file)}")


def _progress(result: "Result", done: int, total: int) -> str:
    verdict = click.style(f"{result.verdict:8}", fg=COLOURS[result.verdict])
    how = result.sql_source if result.sql_source and result.status == "answered" else result.status
    spent_ms = result.timings_ms.get("total", 0)
    return f"{done:{len(str(total))}}/{total} {verdict} {how:12} {spent_ms:6.0f} ms  {result.question}"
