"""Changes gold queries in ways that change their rows, and reports how many of them the check stops.

python -m benchmarks.mutations FILES... [--verbose]
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from itertools import groupby
from pathlib import Path

import click
from sqlglot import exp, parse_one

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.database.catalog import Catalog
from backend.database.database import Database
from backend.database.dialects.source import FetchError
from backend.database.guard import SqlRejected
from backend.database.outcomes import QueryFailed, Rows
from backend.evaluation.cases import Case, read_cases
from backend.evaluation.databases import Reference, settings_for
from backend.evaluation.judge import same_rows
from backend.query.bind import bound
from backend.query.compile import compiled
from backend.query.lift import lift
from backend.query.model import Query
from backend.understanding.interpreter import Interpreter

MAX_ROWS = 10_000
YEAR = re.compile(r"(19|20)\d\d(?=$|[-%]|\d{4}$)")
OPPOSITES = {
    exp.EQ: exp.NEQ,
    exp.NEQ: exp.EQ,
    exp.GT: exp.LTE,
    exp.GTE: exp.LT,
    exp.LT: exp.GTE,
    exp.LTE: exp.GT,
}
OTHER_AGGREGATES = {exp.Sum: exp.Avg, exp.Avg: exp.Sum, exp.Max: exp.Min, exp.Min: exp.Max}


def _tests(tree: exp.Expr) -> list[exp.Expr]:
    """The conditions that hold a column to a constant."""
    clauses = tree.find_all(exp.Where, exp.Having)
    found = (test for clause in clauses for test in clause.find_all(exp.Predicate))
    return [test for test in found if test.find(exp.Literal) and not test.find(exp.Select)]


def wrong_period(tree: exp.Expr, _: Catalog) -> None:
    for literal in (literal for test in _tests(tree) for literal in test.find_all(exp.Literal)):
        if year := YEAR.match(literal.name):
            literal.set("this", f"{int(year[0]) - 1}{literal.name[4:]}")


def absent_literal(tree: exp.Expr, _: Catalog) -> None:
    texts = (literal for test in _tests(tree) for literal in test.find_all(exp.Literal) if literal.is_string)
    for literal in texts:
        if re.match(r"%?[^\W\d]{2}", literal.name) and isinstance(literal.parent, exp.Predicate):
            return literal.set("this", re.sub(r"(\w)(\w)", r"\2\1x", literal.name, count=1))
    return None


def dropped_condition(tree: exp.Expr, _: Catalog) -> None:
    for test in _tests(tree)[:1]:
        test.replace(exp.true())


def reversed_condition(tree: exp.Expr, _: Catalog) -> None:
    for test in _tests(tree)[:1]:
        opposite = OPPOSITES.get(type(test))
        test.replace(opposite(**test.copy().args) if opposite else exp.not_(test.copy()))


def fan_out(tree: exp.Expr, catalog: Catalog) -> None:
    """Joins, to a table under a sum or an average, the rows that point to it."""
    for total in tree.find_all(exp.Sum, exp.Avg):
        select = total.parent_select
        tables = (
            [table for table in select.find_all(exp.Table) if table.parent_select is select] if select else []
        )
        used = {table.name.lower() for table in tables}
        for table, key in ((table, key) for table in tables for key in catalog.relations):
            if select and key.parent.lower() == table.name.lower() and key.child.lower() not in used:
                on = (
                    f'extra."{child.name}" = "{table.alias_or_name}"."{parent.name}"'
                    for child, parent in key.pairs
                )
                keys = ", ".join(f'"{child.name}" AS "k_{child.name}"' for child, _ in key.pairs)
                tie = " AND ".join(on).replace('extra."', 'extra."k_')
                select.join(f'(SELECT {keys} FROM "{key.child}") AS extra', on=tie, copy=False)
                return


def other_aggregate(tree: exp.Expr, _: Catalog) -> None:
    if found := tree.find(*OTHER_AGGREGATES):
        found.replace(OTHER_AGGREGATES[type(found)](this=found.this))


Mutation = Callable[[exp.Expr, Catalog], None]
MUTATIONS: tuple[Mutation, ...] = (
    wrong_period,
    absent_literal,
    fan_out,
    reversed_condition,
    dropped_condition,
    other_aggregate,
)


def mutants(sql: str, catalog: Catalog, reference: Reference) -> Iterator[tuple[str, str]]:
    """Each kind, with its SQL, where that runs and gives other rows."""
    gold = reference.rows(sql, MAX_ROWS)
    for mutate in MUTATIONS:
        original = parse_one(sql, "sqlite")
        mutate(tree := original.copy(), catalog)
        with suppress(FetchError):
            if tree != original and not same_rows(reference.rows(tree.sql("sqlite"), MAX_ROWS), gold):
                yield mutate.__name__, tree.sql("sqlite")


def outcomes(cases: Sequence[Case]) -> Iterator[tuple[str, str, str]]:
    """For cases of one database: each mutant's kind, what the check made of it, and a line to print."""
    settings = settings_for(cases[0], Settings())
    with closing(Database(str(settings.database_url), glossary_path=settings.glossary_path)) as database:
        interpreter = Interpreter(database.catalog(LOCAL_CALLER))
        schema = interpreter.schema

        def finds(probe: Query) -> bool | None:
            outcome = database.run(database.guard(compiled(probe, schema), LOCAL_CALLER, 1))
            return None if isinstance(outcome, QueryFailed) else isinstance(outcome, Rows)

        for case, turn in ((case, case.turns[0]) for case in cases if case.turns[0].sql):
            today = case.today or date.today()
            reading = interpreter.read(turn.question, today=today, memory={})
            for kind, sql in mutants(str(turn.sql), schema.catalog, Reference(settings)):
                with suppress(SqlRejected):
                    query = bound(lift(database.guard(sql, LOCAL_CALLER, MAX_ROWS).tree, schema), schema)
                    doubts = [finding.doubt for finding in interpreter.check(reading, query, today, finds)]
                    outcome = "passed" if not doubts else "warned" if all(doubts) else "stopped"
                    yield kind, outcome, f"{case.db}: {turn.question}\n    {sql}"


@click.command(help=__doc__)
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--verbose", is_flag=True, help="Print each mutant that passes.")
def main(files: tuple[Path, ...], verbose: bool) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, cases in (
        group for file in files for group in groupby(read_cases(file), key=lambda case: case.db)
    ):
        for kind, outcome, line in outcomes(list(cases)):
            counts[kind][outcome] += 1
            if verbose and outcome == "passed":
                click.echo(f"{kind} {line}")
    for kind, own in counts.items():
        shares = (f"{name} {own[name]} ({own[name] / own.total():.1%})" for name in ("stopped", "warned"))
        click.echo(f"{kind}: {own.total()} mutants; {', '.join(shares)}")


if __name__ == "__main__":
    main()
