"""Judges what `benchmarks.stock_chain` wrote, as `prosa eval` judges Prosa.

    python -m benchmarks.judge_stock QUESTIONS.jsonl OUTPUT.jsonl

The SQL runs read-only and under a deadline. A reply with no SQL that runs counts as declined.
"""

from pathlib import Path

import click
from pydantic import BaseModel

from backend.config import Settings
from backend.database.dialects.source import FetchError
from backend.evaluation.cases import Case, read_cases
from backend.evaluation.databases import Reference, settings_for
from backend.evaluation.judge import same_rows
from backend.evaluation.results import Result
from backend.evaluation.summary import summarize
from backend.evaluation.verdicts import Verdict

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Attempt(BaseModel):
    db: str
    question: str
    sql: str | None
    seconds: float


def judge(attempt: Attempt, case: Case) -> Result:
    reference = Reference(settings_for(case, Settings(database_url=None)))
    gold = reference.gold(case)[0] or []
    try:
        # A few rows past the gold settle it, however large a runaway join would be.
        rows = reference.rows(attempt.sql, max_rows=len(gold) + 2) if attempt.sql else None
    except FetchError:
        rows = None
    verdict: Verdict = "declined" if rows is None else "right" if same_rows(rows, gold) else "wrong"
    return Result(
        file=str(case.file),
        line=case.line,
        turn=1,
        db=case.db,
        kind=case.kind,
        question=attempt.question,
        verdict=verdict,
        gold_sql=case.turns[0].sql,
        gold_row_count=len(gold),
        cached=False,
        status="failed" if rows is None else "answered",
        sql_source=None if rows is None else "model",
        generated_sql=attempt.sql,
        timings_ms={"total": attempt.seconds * 1000},
    )


@click.command(help=__doc__)
@click.argument("questions", type=FILE)
@click.argument("output", type=FILE)
def main(questions: Path, output: Path) -> None:
    cases = {(case.db, case.turns[0].question): case for case in read_cases(questions)}
    results = []
    for attempt in map(Attempt.model_validate_json, output.read_bytes().splitlines()):
        case = cases.get((attempt.db, attempt.question.strip()))
        if case is None:
            raise click.ClickException(f"{questions} does not hold {attempt.question!r}.")
        results.append(judge(attempt, case))
    if not results:
        raise click.ClickException(f"{output} is empty.")
    click.echo(summarize(results))


if __name__ == "__main__":
    main()
