"""How likely a proposal is to be right, from what it had to assume."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import yaml

from backend.database.catalog import Column, Relation
from backend.database.schema import Schema
from backend.database.schema.naming import is_in_english
from backend.language.pt.concepts import KINDS, concepts, is_verb
from backend.language.pt.morphology import fold, root
from backend.language.pt.tokens import Token
from backend.query.model import Query
from backend.query.parts import find
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Evidence, Mention, Path, Span
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import ColumnRef, Figure, Link, Meaning, TableRef, ValueRef, tables_of
from backend.understanding.reasons import Assumption, Guess

_CALIBRATION = yaml.safe_load(files(__package__).joinpath("calibration.yaml").read_text(encoding="utf-8"))
THRESHOLD: float = _CALIBRATION["threshold"]
# Only the user can settle these, however often the first reading is the right one.
ALWAYS_ASKED = frozenset({Guess.TIE, Guess.ONE_OF_AMOUNTS, Guess.SKIPPED_TURN})
MAX_CATEGORIES = 20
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
        if guess := _in_context(guess, mention, path, evidence, schema):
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


def _in_context(
    guess: Guess | None, mention: Mention, path: Path, evidence: Evidence, schema: Schema
) -> Guess | None:
    """What is left of a guess beside the other words, and the other senses of its own."""
    told = any(_is_told_who(other, evidence) for other in path.mentions)
    rivals = list(evidence.rivals(mention))
    match guess, mention.meaning:
        case Guess.HEADLESS_NAME, _ if _is_borne_out(mention, path):
            return None
        case Guess.ANYONE, _ if told or _is_described(mention, path):
            return None
        case Guess.LINKING_VERB, Link(about) if told and about & KINDS["people"]:
            return None
        case Guess.LINKING_VERB, Link(about) if "evento" in about and any(
            map(_may_not_have_happened, rivals)
        ):
            return Guess.STRAY_WORD
        case Guess.LOOSE_VALUE, ValueRef(column, exact=True) if _is_announced(column, path):
            return None  # "o título 127"
        case Guess.LOOSE_VALUE, ValueRef() as value if _is_the_only_one(mention, value, evidence, schema):
            return Guess.SYNONYM
        case None, ValueRef(column) if _is_also_a_row(column, rivals, schema) and not _is_announced(
            column, path
        ):
            return Guess.RIVAL_FIGURE
        case Guess.PART_OF_A_NAME, ColumnRef(column) if _implies_another(column, rivals):
            return Guess.HEADLESS_NAME
        case None, ColumnRef(column) if mention.cost and _is_a_loose_code(column, rivals, schema):
            return Guess.HEADLESS_NAME
    return guess


def _may_not_have_happened(sense: Meaning) -> bool:
    return isinstance(sense, ColumnRef) and sense.column.is_date and sense.column.profile.has_nulls


def _is_announced(column: Column, path: Path) -> bool:
    return any(ref.column == column for _, ref in path.of(ColumnRef))


def _is_described(who: Mention, path: Path) -> bool:
    """In "quem foi contratado", only one kind of person has such a date."""
    said = (ref.column.table for _, ref in path.of(ColumnRef) if ref.verb)
    return isinstance(who.meaning, TableRef) and who.meaning.table in said


def _is_also_a_row(column: Column, rivals: Sequence[Meaning], schema: Schema) -> bool:
    """The name is also that of someone of another kind, who has a table."""
    names = (
        r.column for r in rivals if isinstance(r, ValueRef) and r.exact and schema.names_people(r.column)
    )
    is_loose = schema.holds_people(column) and not schema.is_people(column.table)
    return is_loose and any(schema.concepts(column).isdisjoint(schema.concepts(n.table)) for n in names)


def _implies_another(column: Column, rivals: Sequence[Meaning]) -> bool:
    """What "custa" asks for is a price, sooner than some particular cost."""
    figures = [rival.operand for rival in rivals if isinstance(rival, Figure)]
    return bool(figures) and column not in figures


def _is_a_loose_code(column: Column, rivals: Sequence[Meaning], schema: Schema) -> bool:
    """The word names a table, and was read as a column of codes that no key ties to it."""
    tables = (rival.table for rival in rivals if isinstance(rival, TableRef))
    return schema.is_identifier(column) and any(table != column.table for table in tables)


def _is_told_who(mention: Mention, evidence: Evidence) -> bool:
    return evidence.words[mention.start] in KINDS["anyone"] and mention.cost < 0


def _is_the_only_one(mention: Mention, value: ValueRef, evidence: Evidence, schema: Schema) -> bool:
    """The words open one category's name, or stand for one status, and are like no other category."""
    values = (rival for rival in evidence.rivals(mention) if isinstance(rival, ValueRef))
    others = (rival for rival in values if len(rival.column.profile.values) <= MAX_CATEGORIES)
    is_alone = len(value.values) == 1 and not value.exact and all(other == value for other in others)
    limit = costs.STANDS_FOR if schema.is_status(value.column) else costs.PARTIAL
    is_a_noun = schema.is_status(value.column) or not is_verb(evidence.words[mention.start])
    return is_alone and is_a_noun and mention.cost <= limit + costs.INFLECTED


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
