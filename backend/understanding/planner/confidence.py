"""How likely a proposal is to be right, from what it had to assume."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import yaml

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS, is_portuguese
from backend.language.pt.morphology import root
from backend.language.pt.tokens import Token
from backend.understanding import costs
from backend.understanding.discretion import MAX_CATEGORIES
from backend.understanding.evidence import Evidence, Mention, Path, Span
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import ColumnRef, Figure, Link, MetricRef, TableRef, ValueRef, tables_of
from backend.understanding.reasons import Assumption, Guess

_CALIBRATION = yaml.safe_load(files(__package__).joinpath("calibration.yaml").read_text(encoding="utf-8"))
THRESHOLD: float = _CALIBRATION["threshold"]
# Only the user can settle these, however often the first reading is the right one.
ALWAYS_ASKED = frozenset({Guess.TIE, Guess.SKIPPED_TURN})
_WEIGHTS = {guess: float(_CALIBRATION["weights"].get(guess, -0.1)) for guess in Guess}


def confidence(assumptions: Iterable[Assumption]) -> float:
    """A logistic model over the kinds of guess, fitted by benchmarks/calibration.py."""
    guesses = {assumption.guess for assumption in assumptions}
    return 1 / (1 + math.exp(-_CALIBRATION["intercept"] - sum(map(_WEIGHTS.__getitem__, guesses))))


def guesses_in_the_words(path: Path, evidence: Evidence, schema: Schema) -> Iterator[Assumption]:
    """The liberties that this reading takes, whatever the planner made of it."""
    for mention in path.mentions:
        if guess := _guess_in(mention, evidence, schema):
            yield Assumption(guess, _words(mention, evidence))
    read = {position for mention in path.mentions for position in mention.positions}
    for edge in (edge for edge in evidence.edges if read.isdisjoint(edge.positions)):
        if edge.cost in (costs.LIGHT_WORD, costs.FIRM, costs.ASIDE) and not edge.meanings:
            guess = Guess.ASIDE if edge.cost == costs.ASIDE else Guess.LIGHT_WORD
            yield Assumption(guess, _words(edge, evidence))
        elif (
            edge.cost < costs.SURE
            and any(map(tables_of, edge.meanings))
            and evidence.words[edge.start] not in FUNCTION_WORDS
        ):
            yield Assumption(Guess.PASSED_OVER, _words(edge, evidence))
    likeliest = next((other for other in evidence.paths if not other.has(Link)), path)
    if path.cost > likeliest.cost + costs.AS_STORED:
        yield Assumption(Guess.DETOUR, " ".join(evidence.words))
    if not schema.is_portuguese:
        yield Assumption(Guess.FOREIGN_SCHEMA)


def _guess_in(mention: Mention, evidence: Evidence, schema: Schema) -> Guess | None:
    tokens, is_loose = evidence.tokens[mention.start : mention.end], mention.cost >= costs.SURE
    match mention.meaning:
        case Link():
            return Guess.LINKING_VERB
        case TableRef() | ColumnRef() if tokens[0].word in KINDS["anyone"]:
            return Guess.ANYONE
        case ValueRef(column, exact=exact) if is_loose or (not exact and schema.names_rows(column)):
            if len(column.profile.values) <= MAX_CATEGORIES and not schema.is_people(column.table):
                return Guess.LOOSE_VALUE
            return Guess.CHANCE_ROW if len(tokens) == 1 and not tokens[0].capitalised else Guess.LOOSE_ROW
        case ColumnRef(column) if is_loose:
            return Guess.HEADLESS_NAME if _misses_the_head(tokens, column, schema) else Guess.LOOSE_COLUMN
        case TableRef() | MetricRef() if is_loose:
            return Guess.LOOSE_TABLE
        case Figure(Column() as column, function=None) if column.is_date:
            return Guess.STAND_IN
    return Guess.RESPELLED if any(token.is_mended for token in tokens) else None


def _words(span: Span, evidence: Evidence) -> str:
    return " ".join(root(word) for word in evidence.words[span.start : span.end])


def _misses_the_head(tokens: Sequence[Token], column: Column, schema: Schema) -> bool:
    said, words = {key for token in tokens for key in spoken_keys(token.word)}, schema.words(column)
    head = words[0] if is_portuguese(words[0].text) else words[-1]
    return head.concept not in KINDS["generic"] | schema.concepts(column.table) and said.isdisjoint(head.keys)
