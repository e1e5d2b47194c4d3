"""How likely a proposal is to be right, from what it had to assume."""

import math
from collections.abc import Iterable, Iterator
from importlib.resources import files

import yaml

from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS
from backend.language.pt.morphology import root
from backend.query.model import Query
from backend.query.parts import row_tables
from backend.understanding import costs
from backend.understanding.evidence import (
    ColumnRef,
    Evidence,
    Link,
    Mention,
    MetricRef,
    Path,
    Span,
    TableRef,
    ValueRef,
    tables_of,
)
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.reasons import Assumption, Guess

_CALIBRATION = yaml.safe_load(files(__package__).joinpath("calibration.yaml").read_text(encoding="utf-8"))
THRESHOLD: float = _CALIBRATION["threshold"]
# Only the user can settle these, however often the first reading is the right one.
ALWAYS_ASKED = frozenset({Guess.TIE, Guess.SKIPPED_TURN})
_WEIGHTS = {guess: float(_CALIBRATION["weights"][guess]) for guess in Guess}


def confidence(assumptions: Iterable[Assumption]) -> float:
    """A logistic model over the kinds of guess, fitted by benchmarks/calibration.py."""
    guesses = {assumption.guess for assumption in assumptions}
    return 1 / (1 + math.exp(-_CALIBRATION["intercept"] - sum(map(_WEIGHTS.__getitem__, guesses))))


def guesses_in_the_words(path: Path, plan: Query, evidence: Evidence, schema: Schema) -> Iterator[Assumption]:
    """The liberties that this reading takes, whatever the planner made of it."""
    for mention in path.mentions:
        if guess := _guess_in(mention, evidence, schema):
            yield Assumption(guess, _words(mention, evidence))
    read = {position for mention in path.mentions for position in mention.positions}
    for edge in (edge for edge in evidence.edges if read.isdisjoint(edge.positions)):
        if edge.cost in (costs.LIGHT_WORD, costs.FIRM, costs.ASIDE) and not edge.meanings:
            yield Assumption(
                Guess.ASIDE if edge.cost == costs.ASIDE else Guess.LIGHT_WORD, _words(edge, evidence)
            )
        elif (
            edge.cost < costs.SURE
            and any(map(tables_of, edge.meanings))
            and evidence.words[edge.start] not in FUNCTION_WORDS
        ):
            yield Assumption(Guess.PASSED_OVER, _words(edge, evidence))
    if path.cost > evidence.best.cost + costs.SURE:
        yield Assumption(Guess.DETOUR, " ".join(evidence.words))
    views = (
        table
        for table in row_tables(plan)
        if schema.catalog[table].is_view and not schema.catalog[table].synonyms
    )
    yield from (Assumption(Guess.VIEW, table) for table in views)
    if not schema.is_portuguese:
        yield Assumption(Guess.FOREIGN_SCHEMA)


def _guess_in(mention: Mention, evidence: Evidence, schema: Schema) -> Guess | None:
    tokens = evidence.tokens[mention.start : mention.end]
    match mention.meaning:
        case Link():
            return Guess.LINKING_VERB
        case TableRef() | ColumnRef() if tokens[0].word in KINDS["anyone"]:
            return Guess.ANYONE
        case ValueRef(column, exact=False):
            return Guess.LOOSE_ROW if schema.names_rows(column) else Guess.LOOSE_VALUE
        case ValueRef() if mention.cost >= costs.SURE:
            return Guess.LOOSE_VALUE
        case TableRef() | ColumnRef() | MetricRef() if mention.cost >= costs.SURE:
            return Guess.LOOSE_NAME
    return Guess.RESPELLED if any(token.is_mended for token in tokens) else None


def _words(span: Span, evidence: Evidence) -> str:
    return " ".join(root(word) for word in evidence.words[span.start : span.end])
