"""Replays gold SQL as if a model had written it, to see how often the guard or the check would hold it back.

python -m benchmarks.gold_replay QUESTIONS.jsonl... [--verbose]
"""

from collections import Counter
from contextlib import closing
from datetime import date
from itertools import groupby
from pathlib import Path

import click

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.database.database import Database
from backend.database.guard import SqlRejected
from backend.evaluation.cases import Case, read_cases
from backend.evaluation.databases import settings_for
from backend.understanding.interpreter import Interpreter

OUTCOMES = ("clean", "soft", "hard", "rejected")


def replay(case: Case, database: Database, interpreter: Interpreter) -> tuple[str, str]:
    """One of OUTCOMES, and the reasons for it."""
    turn = case.turns[0]
    try:
        query = database.guard(turn.sql or "", LOCAL_CALLER, max_rows=100)
    except SqlRejected as error:
        return "rejected", error.message
    reading = interpreter.read(turn.question, today=case.today or date.today(), memory={})
    violations = interpreter.check(reading, query.tree)
    outcome = "hard" if any(violation.hard for violation in violations) else "soft" if violations else "clean"
    return outcome, " ".join(violation.advice for violation in violations)


def tally(file: Path, verbose: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _, group in groupby(read_cases(file), key=lambda case: case.db):
        cases = list(group)
        settings = settings_for(cases[0], Settings())
        if settings.database_url is None:
            raise click.ClickException(f"{cases[0].place} names no database, and DATABASE_URL is not set.")
        with closing(Database(settings.database_url, glossary_path=settings.glossary_path)) as database:
            interpreter = Interpreter(database.catalog(LOCAL_CALLER))
            for case in cases:
                outcome, reasons = replay(case, database, interpreter)
                counts[outcome] += 1
                if verbose and reasons:
                    click.echo(f"{outcome}: {case.turns[0].question} {reasons}")
    return counts


@click.command(help=__doc__)
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--verbose", is_flag=True, help="Print each violation.")
def main(files: tuple[Path, ...], verbose: bool) -> None:
    for file in files:
        counts = tally(file, verbose)
        shares = (f"{name} {counts[name]} ({counts[name] / counts.total():.1%})" for name in OUTCOMES)
        click.echo(f"{file}: {counts.total()} queries; {', '.join(shares)}")


if __name__ == "__main__":
    main()
