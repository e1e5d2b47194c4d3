"""How likely a proposal is to be right, from what it had to assume."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import yaml

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS, concepts
from backend.language.pt.morphology import fold, root
from backend.language.pt.tokens import Token
from backend.query.model import Query
from backend.query.parts import find
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Evidence, Mention, Path, Span
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.meanings import ColumnRef, Figure, Link, TableRef, ValueRef, tables_of
from backend.understanding.reasons import Assumption, Guess

_CALIBRATION = yaml.safe_load(files(__package__).joinpath("calibration.yaml").read_text(encoding="utf-8"))
THRESHOLD: float = _CALIBRATION["threshold"]
# Only the user can settle these, however often the first reading is the right one.
ALWAYS_ASKED = frozenset({Guess.TIE, Guess.ONE_OF_AMOUNTS, Guess.SKIPPED_TURN})
MAX_CATEGORIES = 20
_STATES = frozenset({"estado", "uf"})  # one thing, but for the other senses of "estado"
_IDLE = {costs.LIGHT_WORD: Guess.LIGHT_WORD, costs.FIRM: Guess.LIGHT_WORD, costs.ASIDE: Guess.ASIDE}


def confidence(assumptions: Iterable[Assumption]) -> float:
    """The chance that no kind of guess in it fails, by the rates that benchmarks/calibration.py fits."""
    risks = (_CALIBRATION["risks"][guess] for guess in {assumption.guess for assumption in assumptions})
    return math.prod(1 - float(risk) for risk in (_CALIBRATION["base_risk"], *risks))


def guesses_in_the_words(
    path: Path, evidence: Evidence, memory: Memory, schema: Schema
) -> Iterator[Assumption]:
    """The liberties that this reading takes, whatever the planner made of it."""
    # In "destino a Recife" the column and its value bear each other out.
    announced = {ref.column for _, ref in path.of(ColumnRef)} & {ref.column for _, ref in path.of(ValueRef)}
    announced.update(find(Column, memory.query or Query()))  # the user has heard these
    for mention in (m for m in path.mentions if m.meaning not in [*map(ColumnRef, announced)]):
        guess = _guess_in(mention, evidence.tokens[mention.start : mention.end], schema)
        if guess and not (guess is Guess.HEADLESS_NAME and _is_borne_out(mention, path)):
            yield Assumption(guess, _words(mention, evidence))
    read = {position for mention in path.mentions for position in mention.positions}
    for edge in (edge for edge in evidence.edges if read.isdisjoint(edge.positions)):
        names_data = edge.cost < costs.SURE and any(map(tables_of, edge.meanings))
        if names_data and evidence.words[edge.start] not in FUNCTION_WORDS:
            yield Assumption(Guess.PASSED_OVER, _words(edge, evidence))
        elif edge.cost in _IDLE and not edge.meanings:
            yield Assumption(_IDLE[edge.cost], _words(edge, evidence))
    likeliest = next((other for other in evidence.paths if not other.has(Link)), path)
    if path.cost > likeliest.cost + costs.AS_STORED:
        yield Assumption(Guess.DETOUR, " ".join(evidence.words))
    if not schema.is_portuguese:
        yield Assumption(Guess.FOREIGN_SCHEMA)


def _is_borne_out(mention: Mention, path: Path) -> bool:
    """In "quantidade vendida", half of the table's name is enough beside its column."""
    others = (other.meaning for other in path.mentions if other is not mention and other.cost < costs.SURE)
    return isinstance(mention.meaning, TableRef) and any(
        tables_of(m) == (mention.meaning.table,) for m in others
    )


def _guess_in(mention: Mention, tokens: Sequence[Token], schema: Schema) -> Guess | None:
    is_loose = mention.cost >= costs.SURE
    match mention.meaning:
        case Link():
            return Guess.LINKING_VERB
        case TableRef() | ColumnRef() if tokens[0].word in KINDS["anyone"]:
            return Guess.ANYONE
        case ValueRef(column, values, exact) if is_loose or (not exact and schema.names_rows(column)):
            if len(column.profile.values) <= MAX_CATEGORIES and not schema.names_people(column):
                return Guess.LOOSE_VALUE
            is_chance = len(tokens) == 1 and not (tokens[0].capitalised and len(values) <= MAX_CATEGORIES)
            return Guess.CHANCE_ROW if is_chance else Guess.LOOSE_ROW
        case ValueRef(column, (value,)) if concepts([fold(str(value))]) & schema.concepts(column):
            return Guess.LOOSE_VALUE  # "unidades" may be what is counted, and not the unit of measure
        case ValueRef(exact=False):
            return Guess.SYNONYM
        case ColumnRef(named) | TableRef(named) if is_loose:
            return _guess_at_a_name(named, concepts(token.word for token in tokens), schema)
        case Figure(Column() as column, function=None) if column.is_date:
            return Guess.STAND_IN
    return Guess.RESPELLED if any(token.is_mended for token in tokens) else None


def _guess_at_a_name(named: Column | str, said: frozenset[str], schema: Schema) -> Guess | None:
    words, is_a_table = schema.words(named), isinstance(named, str)
    are_units = said == {"unidade"} and not is_a_table and "quantidade" in schema.concepts(named)
    if are_units or (said <= _STATES and schema.concepts(named) <= _STATES):
        return None
    if said.isdisjoint(schema.concepts(named)):
        return Guess.SALES if is_a_table and said <= {"venda", "compra"} else Guess.OTHER_NAME
    idle = said | KINDS["generic"] | (schema.concepts(named.table) if isinstance(named, Column) else set())
    head = words[0] if is_a_table or schema.is_portuguese else words[-1]
    if head.concept not in idle and not (isinstance(named, Column) and named.synonyms):
        return Guess.HEADLESS_NAME
    return None if all(word.concept in idle for word in words) else Guess.PART_OF_A_NAME


def _words(span: Span, evidence: Evidence) -> str:
    return " ".join(root(word) for word in evidence.words[span.start : span.end])
