"""Fits the planner's confidence to labelled questions, and reports it with each database held out in turn.

python -m benchmarks.calibration FILES... [--write]
"""

from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files as package_files
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np
import yaml
from numpy.typing import NDArray

from backend.config import Settings
from backend.evaluation.cases import read_cases
from backend.evaluation.models import open_model
from backend.evaluation.results import Result
from backend.evaluation.runner import Evaluation
from backend.understanding import interpreter, planner
from backend.understanding.reasons import Guess

PRECISION = 0.97
SHOWN = (0, 0.7, 0.8, 0.85, 0.9, 0.95)  # thresholds, besides the one chosen
# A guess that is seldom seen stays near this risk, which weighs as much as so many questions.
PRIOR_RISK, PRIOR_QUESTIONS = 0.2, 2
STEPS = 200

Vector = NDArray[np.float64]


def answered_whatever_the_doubt(files: Sequence[Path]) -> list[Result]:
    settings, cases = Settings(), [case for file in files for case in read_cases(file)]
    with patch.object(interpreter, "THRESHOLD", 0), open_model(settings, off=True) as model:
        return list(Evaluation(cases, settings).run(model))


def features(result: Result) -> list[float]:
    return [1, *(guess in result.assumptions for guess in Guess)]


def is_planned(result: Result) -> bool:
    return result.sql_source == "planner"


def fitted(results: Sequence[Result]) -> Vector:
    """Each guess's risk, after that of any proposal. A wrong answer is shared out among its guesses."""
    inherited = (False, *(a.verdict == "wrong" and b.turn > 1 for a, b in pairwise(results)))
    own = [result for result, skip in zip(results, inherited, strict=True) if is_planned(result) and not skip]
    x, is_wrong = np.array([features(r) for r in own]), np.array([r.verdict == "wrong" for r in own])
    risks = np.full(x.shape[1], PRIOR_RISK)
    for _ in range(STEPS):  # expectation-maximisation of a noisy OR
        blame = (x * risks)[is_wrong] / (1 - confidences(x[is_wrong], risks))[:, None]
        risks = (blame.sum(0) + PRIOR_RISK * PRIOR_QUESTIONS) / (x.sum(0) + PRIOR_QUESTIONS)
    return risks


def confidences(x: Vector, risks: Vector) -> Vector:
    return np.prod(1 - x * risks, axis=-1)


def held_out(results: Sequence[Result]) -> list[float]:
    """Each turn's confidence by the risks of the other databases. A follow-up is no surer than its lead."""
    risks = {db: fitted([r for r in results if r.db != db]) for db in {r.db for r in results}}
    found: list[float] = []
    for result in results:
        own = float(confidences(np.array(features(result)), risks[result.db])) if is_planned(result) else -1
        is_a_follow_up = result.turn > 1 and result.standalone_question != result.question
        found.append(min(own, found[-1]) if is_a_follow_up and found[-1] >= 0 else own)
    return found


def score(scored: Sequence[tuple[Result, float]], threshold: float) -> tuple[int, int]:
    verdicts = [result.verdict for result, confidence in scored if confidence >= threshold]
    return verdicts.count("right"), verdicts.count("wrong")


def row(name: str, scored: Sequence[tuple[Result, float]], threshold: float) -> str:
    (right, wrong), asked = score(scored, threshold), sum(result.gold_sql is not None for result, _ in scored)
    return f"| {name} | {right} | {wrong} | {right / max(right + wrong, 1):.1%} | {right / asked:.1%} |"


@click.command(help=__doc__)
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--write", is_flag=True, help="Replace the planner's calibration.yaml.")
def main(files: tuple[Path, ...], write: bool) -> None:
    report(answered_whatever_the_doubt(files), write)


def report(results: Sequence[Result], write: bool) -> None:
    scored = list(zip(results, held_out(results), strict=True))
    scores = ((percent / 100, *score(scored, percent / 100)) for percent in range(100))
    threshold = next((each for each, right, wrong in scores if right >= PRECISION * (right + wrong)), 1)
    click.echo("| Threshold | Right | Wrong | Precision | Coverage |")
    for each in sorted({*SHOWN, threshold}):
        click.echo(row(str(each), scored, each))
    by_folder = defaultdict(list)
    for result, confidence in scored:
        by_folder[Path(result.file).parent.name].append((result, confidence))
    click.echo(f"\nAt {threshold}:")
    for folder, own in by_folder.items():
        click.echo(row(folder, own, threshold))
    if write:
        base, *risks = (round(float(risk), 3) for risk in fitted(results))
        fit = {
            "threshold": threshold,
            "base_risk": base,
            "risks": dict(zip(map(str, Guess), risks, strict=True)),
        }
        text = (
            "# Written by benchmarks/calibration.py. A risk is the chance that a guess is wrong.\n"
            + yaml.safe_dump(fit, sort_keys=False)
        )
        Path(str(package_files(planner) / "calibration.yaml")).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
