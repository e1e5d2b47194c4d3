"""Asks each question of the whole chain, with a model that always writes the gold query.

python -m benchmarks.gold_replay FILES... [--verbose]
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from backend.chains.prompts import CANNOT_ANSWER
from backend.chains.turn import Route
from backend.config import Settings
from backend.evaluation.cases import Case, read_cases
from backend.evaluation.models import open_model
from backend.evaluation.results import Result
from backend.evaluation.runner import Evaluation
from tests.scripted_model import ScriptedModel


def replayed(cases: Sequence[Case]) -> Iterator[Result]:
    with closing(ScriptedModel()) as scripted:
        settings = Settings(qwen_api_url=scripted.url)
        with open_model(settings) as model:
            results = Evaluation(cases, settings).run(model)
            for turn in (turn for case in cases for turn in case.turns):
                scripted.reset()
                scripted.script(
                    router=Route.DATA, rephraser=turn.question, sql_writer=turn.sql or CANNOT_ANSWER
                )
                yield next(results)
            results.close()


@click.command(help=__doc__)
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--verbose", is_flag=True, help="Print each turn that is not plainly right.")
def main(files: tuple[Path, ...], verbose: bool) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for result in replayed([case for file in files for case in read_cases(file)]):
        is_doubted = result.sql_source == "model" and bool(result.warnings)
        for name in (Path(result.file).parent.name, "all"):
            counts[name].update([result.verdict, "asked", *["warned"] * bool(result.warnings)])
        if verbose and (result.verdict != "right" or is_doubted):
            cause = result.error.message if result.error else result.warnings or result.content[:150]
            how = result.sql_source or result.status
            click.echo(f"{result.verdict} {how} {result.db}: {result.question} {cause}")
    for name, own in sorted(counts.items(), key=lambda item: item[0] == "all"):
        shares = (
            f"{key} {own[key]} ({own[key] / own['asked']:.1%})"
            for key in ("right", "wrong", "declined", "warned")
        )
        click.echo(f"{name}: {own['asked']} turns; {', '.join(shares)}")


if __name__ == "__main__":
    main()
