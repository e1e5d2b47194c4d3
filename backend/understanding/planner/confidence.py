"""How likely a proposal is to be right, from what it had to assume."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import yaml

from backend.database.catalog import Column, Relation
from backend.database.schema import Schema
from backend.database.schema.naming import is_in_english
from backend.language.pt.concepts import KINDS, concepts
from backend.language.pt.morphology import fold, root
from backend.language.pt.tokens import Token
from backend.query.model import Query
from backend.query.parts import find
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Evidence, Mention, Path, Span
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import ColumnRef, Figure, Link, TableRef, ValueRef, tables_of
from backend.understanding.planner.corroboration import MAX_CATEGORIES, corroborated
from backend.understanding.reasons import Assumption, Guess

_CALIBRATION = yaml.safe_load(files(__package__).joinpath("calibration.yaml").read_text(encoding="utf-8"))
THRESHOLD: float = _CALIBRATION["threshold"]
# Only the user can settle these, however often the first reading is the right one.
ALWAYS_ASKED = frozenset({Guess.TIE, Guess.ONE_OF_AMOUNTS, Guess.SKIPPED_TURN})
_TRADE = frozenset({"venda", "compra", "saida", "recebimento"})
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
    for mention in path.mentions:
        named = mention.meaning if isinstance(mention.meaning, ColumnRef) else None
        if named and named.column in announced and (not named.verb or _is_a_place(named.column, schema)):
            continue
        guess = _guess_in(mention, evidence.tokens[mention.start : mention.end], schema)
        if guess := corroborated(guess, mention, path, evidence, schema):
            yield Assumption(guess, _words(mention, evidence))
    read = {position for mention in path.mentions for position in mention.positions}
    for edge in (edge for edge in evidence.edges if read.isdisjoint(edge.positions)):
        names_data = edge.cost < costs.SURE and any(map(tables_of, edge.meanings))
        if names_data and evidence.words[edge.start] not in FUNCTION_WORDS:
            yield Assumption(Guess.PASSED_OVER, _words(edge, evidence))
        elif edge.cost in _IDLE and not edge.meanings:
            yield Assumption(_IDLE[edge.cost], _words(edge, evidence))
    likeliest = next((other for other in evidence.paths if _is_as_full(other, path)), path)
    if path.cost > likeliest.cost + costs.AS_STORED:
        yield Assumption(Guess.DETOUR, " ".join(evidence.words))
    if not schema.is_portuguese:
        yield Assumption(Guess.FOREIGN_SCHEMA)


def _is_a_place(column: Column, schema: Schema) -> bool:
    """Those "enviados para" one went there, while those "pagos com" a means may be yet to be paid."""
    return not KINDS["place"].isdisjoint(schema.concepts(column))


def _is_as_full(other: Path, path: Path) -> bool:
    """A reading is only cheaper, and no likelier, for leaving a verb or "quem" without a meaning."""
    return not other.has(Link) and (path.has_cue("who") or not other.has_cue("who"))


def _guess_in(mention: Mention, tokens: Sequence[Token], schema: Schema) -> Guess | None:
    is_loose = mention.cost >= costs.SURE
    match mention.meaning:
        case Link():
            return Guess.LINKING_VERB
        case TableRef() | ColumnRef() if tokens[0].word in KINDS["anyone"]:
            return Guess.ANYONE
        case ValueRef(column, values, exact) if is_loose or (not exact and schema.names_rows(column)):
            if len(column.profile.values) <= MAX_CATEGORIES and not schema.holds_people(column):
                return Guess.LOOSE_VALUE
            is_chance = len(tokens) == 1 and not (tokens[0].capitalised and len(values) <= MAX_CATEGORIES)
            return Guess.CHANCE_ROW if is_chance else Guess.LOOSE_ROW
        case ValueRef(column, (value,)) if concepts([fold(str(value))]) & schema.concepts(column):
            return Guess.LOOSE_VALUE  # "unidades" may be what is counted, and not the unit of measure
        case ValueRef(exact=False):
            return Guess.SYNONYM
        case TableRef(via=Relation(), verb=True) if is_loose:
            return Guess.HEADLESS_NAME
        case ColumnRef(named) | TableRef(named) if is_loose:
            return _guess_at_a_name(named, tokens, schema)
        case Figure(Column() as column, function=None) if column.is_date:
            return Guess.STAND_IN
    return Guess.RESPELLED if any(token.is_mended for token in tokens) else None


def _guess_at_a_name(named: Column | str, tokens: Sequence[Token], schema: Schema) -> Guess | None:
    words, is_a_table = schema.words(named), isinstance(named, str)
    said = concepts(token.word for token in tokens)
    are_units = said == {"unidade"} and not is_a_table and "quantidade" in schema.concepts(named)
    if are_units or (said <= _STATES and schema.concepts(named) <= _STATES):
        return None
    idle = said | KINDS["generic"] | (schema.concepts(named.table) if isinstance(named, Column) else set())
    head = words[-1] if not is_a_table and (is_in_english(words) or not schema.is_portuguese) else words[0]
    has_its_head = head.concept in idle or any(head.keys & spoken_keys(t.word).keys() for t in tokens)
    is_by_another_word = said.isdisjoint(schema.concepts(named))
    is_by_the_firms = isinstance(named, Column) and bool(named.synonyms)
    if is_by_another_word and is_a_table:
        return Guess.SALES if said <= _TRADE else Guess.OTHER_NAME
    if not (has_its_head or is_by_the_firms):
        return Guess.HEADLESS_NAME
    if is_by_another_word:
        return Guess.OTHER_NAME
    return None if all(word.concept in idle for word in words) else Guess.PART_OF_A_NAME


def _words(span: Span, evidence: Evidence) -> str:
    return " ".join(root(word) for word in evidence.words[span.start : span.end])
