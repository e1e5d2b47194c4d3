"""Turns values, "com" and "ou" into filters."""

from itertools import pairwise
from typing import cast

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.query.model import AnyOf, Match
from backend.query.parts import tables_in
from backend.understanding import costs
from backend.understanding.meanings import ColumnRef, Cue, FilterRef, GrainRef, Number, TableRef, ValueRef
from backend.understanding.planner.dates import bind_periods, read_recurrences
from backend.understanding.planner.dealings import read_dealings, read_last_of_each
from backend.understanding.planner.dues import read_dues
from backend.understanding.planner.durations import read_duration, read_lateness
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.negations import NEGATIONS, as_condition, filled, read_negations
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.planner.thresholds import read_thresholds
from backend.understanding.reasons import Guess, Reason, Unplannable

_MEASURING = ("most", "least", "largest", "smallest", "average", "sum")


def read_conditions(sentence: Sentence) -> None:
    _join_split_names(sentence)
    _read_extreme_dates(sentence)
    _read_values(sentence)
    read_dues(sentence)
    read_lateness(sentence)
    read_duration(sentence)
    read_thresholds(sentence)
    read_recurrences(sentence)
    bind_periods(sentence)
    read_dealings(sentence)
    read_last_of_each(sentence)
    _drop_inclusions(sentence)
    _join_alternative_values(sentence)
    read_negations(sentence)
    _read_presences(sentence)
    _read_disjunctions(sentence)


def _join_split_names(sentence: Sentence) -> None:
    """Two words side by side may name one column: "prazo limite", "o dia marcado"."""
    for first, second in pairwise(list(sentence.items)):
        column = second.column
        if not (column and first.touches(second)):
            continue
        is_the_day = first.meaning == GrainRef("day") and sentence.word_before(first) in ("do", "o")
        if first.column == column or (is_the_day and column.is_date):
            second.start, second.meaning = first.start, ColumnRef(column)
            sentence.take(first)
            sentence.cost += costs.SPLIT_NAME


def _read_extreme_dates(sentence: Sentence) -> None:
    """The "maior data" and the "data máxima" are the latest."""
    for cue in sentence.cues("largest", "smallest"):
        beside = filter(None, (sentence.right_after(cue), sentence.right_before(cue)))
        if any(sentence.word(item) == "data" and (cue.touches(item) or item.touches(cue)) for item in beside):
            cue.meaning = Cue("latest" if cue.cue == "largest" else "earliest")


def _read_values(sentence: Sentence) -> None:
    for item, named in sentence.of(FilterRef):
        item.meaning = Restriction(named.condition)
    for item, value in sentence.of(ValueRef):
        equals = [cue for cue in sentence.cues("equal") if sentence.after(cue) is item]
        sentence.take(_announcer(sentence, item, value.column), *equals)
        item.meaning = Restriction(Match(value.column, value.values))


def _announcer(sentence: Sentence, value: Item, column: Column) -> Item | None:
    """The word that only says what a value is: "situação ativa", "o cliente Fulano"."""
    before = sentence.before(value, (*GLUE, "equal", "name"))
    if before and before.cue in NEGATIONS:
        before = sentence.before(before)
    for neighbour in (before, sentence.right_after(value)):
        if neighbour and neighbour.column == column:
            return neighbour
    is_name = sentence.schema.is_name(column) or sentence.schema.is_identifier(column)
    if is_name and before and before.table == column.table and not sentence.is_plural(before):
        return before if len(sentence.between(before, value)) <= 1 else None
    return None


def _drop_inclusions(sentence: Sentence) -> None:
    """Both "incluindo os inativos" and "de qualquer tipo" only confirm that nothing is left out."""
    for item, _ in sentence.of(ColumnRef):
        if sentence.word_before(item) == "qualquer" and not sentence.operand(item):
            sentence.take(item)
    for item, _ in sentence.conditions(Match):  # "com inativos e tudo"
        if [token.word for token in sentence.tokens[item.end : item.end + 2]] == ["e", "tudo"]:
            sentence.take(item)
    for cue in sentence.cues("including"):
        included = _included(sentence, cue)
        if included is None:
            sentence.take(cue)
        elif match := _own_match(included):
            others = (_own_match(item) for item in sentence.items if item is not included)
            widens_another = any(other and other.column == match.column for other in others)
            sentence.take(cue, None if widens_another else included)


def _included(sentence: Sentence, cue: Item) -> Item | None:
    """What the cue includes, after taking what is included anyway."""
    rest = [item for item in sentence.following(cue) if sentence.share_a_clause(item, cue)]
    if all(item.cue or isinstance(item.meaning, Number | GrainRef) for item in rest):
        sentence.take(*rest)  # a period always includes its first and last days
    included = sentence.after(cue)
    if not (included and included.table):
        return included
    qualifier = sentence.after(included)
    if qualifier is None:
        sentence.take(included)
    return qualifier


def _join_alternative_values(sentence: Sentence) -> None:
    """No row holds two values in one column, so "A e B" means either."""
    first_of: dict[Column, Item] = {}
    for item in list(sentence.items):
        if not (match := _own_match(item)):
            continue
        first = first_of.setdefault(match.column, item)
        if first is item or not (earlier := _own_match(first)):
            continue
        if earlier.values == match.values:
            sentence.cost += costs.REPEATED
        else:
            _take_joint(sentence, first, item)
        first.meaning = Restriction(Match(match.column, tuple(dict.fromkeys(earlier.values + match.values))))
        sentence.take(item)


def _take_joint(sentence: Sentence, first: Item, second: Item) -> None:
    """Takes the "e", "ou" or "nem" of a list of values. Anything else between two makes them no list."""
    between = sentence.items_between(first, second)
    cues = {item.cue for item in between}
    if not cues <= {"and", "or", "not", *GLUE} or ("not" in cues and not _is_negated(sentence, first)):
        raise Unplannable(Reason.CONDITION)
    is_interrupted = not word_classes.LINKING.issuperset(sentence.between(first, second))  # "A, digo, B"
    if cues <= {*GLUE} and (is_interrupted or sentence.share_a_clause(first, second)):
        raise Unplannable(Reason.CONDITION)
    first.wants_both = "and" in cues
    sentence.take(*between)


def _is_negated(sentence: Sentence, item: Item) -> bool:
    before = sentence.before(item)
    return bool(before and before.cue in NEGATIONS)


def _read_presences(sentence: Sentence) -> None:
    """Both "com desconto" and "já enviados" ask for a value to be there; "com o telefone" asks to see it."""
    asks_for_dates = sentence.cues("when") or sentence.has(GrainRef)
    for item, ref in sentence.of(ColumnRef):
        if ref.verb and ref.column.is_date and not asks_for_dates:
            _read_happened(sentence, item, ref.column)
        elif _may_lack(ref.column) and _is_possessed(sentence, item):
            item.meaning = Restriction(filled(ref.column, sentence.schema))


def _read_happened(sentence: Sentence, verb: Item, date: Column) -> None:
    schema = sentence.schema
    if verb.end - verb.start > 1:
        raise Unplannable(Reason.CONDITION)  # a longer phrase says more than that there is such a date
    sentence.assume(Guess.HAPPENED)
    if _may_lack(date):
        verb.meaning = Restriction(filled(date, schema))
    elif date in schema.default_dates(date.table) and not schema.concepts(date) & KINDS["scheduled"]:
        verb.meaning = TableRef(date.table, verb=True)  # it is true of every row
    else:
        raise Unplannable(Reason.CONDITION)


def _may_lack(column: Column) -> bool:
    return column.profile.has_nulls or column.profile.has_blanks or column.profile.lowest == 0


def _is_possessed(sentence: Sentence, item: Item) -> bool:
    has = sentence.cue_before(item, "has")
    if not has or word_classes.ARTICLES_AND_POSSESSIVES.intersection(sentence.between(has, item)):
        return False
    if any(other.cue in _MEASURING for other in sentence.following(item)[:1]):
        return False  # "com desconto médio"
    after = sentence.right_after(item)
    if after and after.condition and item.touches(after):
        return False  # "com pagamento pendente"
    if sentence.word_before(item) == "em" and any(map(sentence.operand, sentence.preceding(item))):
        return False  # "quantas unidades tem em estoque" asks for the stock itself
    follows_a_noun = any(not (other.cue or sentence.operand(other)) for other in sentence.preceding(item))
    return follows_a_noun or sentence.word_before(item) != "com"


def _read_disjunctions(sentence: Sentence) -> None:
    for cue in sentence.cues("or"):
        left, right = sentence.before(cue), sentence.after(cue)
        if right and right.table and (value := sentence.after(right)) and value.filter_table == right.table:
            sentence.take(right)  # "ou de empresas do plano Ouro"
            right = value
        if not (left and right):
            raise Unplannable(Reason.CONDITION)
        options = (as_condition(left), as_condition(right))
        tables = tables_in(*options)
        if sentence.schema.keys.meeting(tables) not in sentence.tables:
            raise Unplannable(Reason.CONDITION)
        sentence.cost += costs.ACROSS_COLUMNS
        sentence.merge(Restriction(AnyOf(options)), left, cue, right)


def _own_match(item: Item) -> Match[Column] | None:
    is_own = isinstance(item.condition, Match) and isinstance(item.condition.column, Column)
    return cast(Match[Column], item.condition) if is_own and not item.is_inherited else None
