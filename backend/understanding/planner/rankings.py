"""Reads superlatives: what is ranked, by what, and how many are wanted."""

from dataclasses import dataclass

from backend.datasource.catalog import Column
from backend.understanding.evidence import Figure, GrainRef, Number, TableRef
from backend.understanding.language.concepts import KINDS, concept
from backend.understanding.language.morphology import looks_like_verb
from backend.understanding.plan import Aggregate, Bucket, Count, Function, Measure, Operand, Unplannable
from backend.understanding.planner.dates import default_date, named_date
from backend.understanding.planner.groups import Group, as_group
from backend.understanding.planner.measures import UNNAMED, implied_amount, is_additive, units_moved
from backend.understanding.planner.sentence import GLUE, Item, Sentence
from backend.understanding.planner.thresholds import FUNCTIONS

DESCENDING = {"most": True, "largest": True, "commonest": True, "latest": True, "top": True}
DESCENDING |= {"least": False, "smallest": False, "earliest": False}
SEVERAL, WHOLE_RANKING, LARGEST_SIZE = 5, 10, 10_000
_SIZE_WORDS = ("largest", "smallest", "top")


@dataclass(frozen=True)
class Ranking:
    ranked: Group | None  # None asks for the extreme value itself
    key: Operand | Measure
    descending: bool
    limit: int


def read_ranking(sentence: Sentence) -> Ranking | None:
    cues = sentence.cues(*DESCENDING)
    if (
        len(cues) > 1
    ):  # in "top 5 mais vendidos" and "os 3 primeiros que mais..." the first only gives the size
        sizes = (cue for cue in cues[:-1] if cue.cue in ("top", "earliest"))
        sentence.take(*(cue for cue in sizes if sentence.word_before(cue) != "e"))
        cues = sentence.cues(*DESCENDING)
    if len(cues) != 1:
        return None
    cue = cues[0]
    size = take_size(sentence)
    item = _ranked_item(sentence, cue)
    ranked = (as_group(sentence, item) or item.column or sentence.filter_table(item)) if item else None
    is_several = (
        sentence.is_plural(item) if item else sentence.is_plural(cue) and cue.cue not in ("most", "least")
    )
    is_several = is_several and not _asks_for_one(sentence, cue)
    if item and not sentence.filter_table(item):
        sentence.take(item)
    ranking: tuple[Group | None, Operand | Measure, bool]
    if cue.cue in ("latest", "earliest"):
        ranking = _by_date(sentence, ranked)
    else:
        ranking = _by_size(sentence, cue, ranked, is_after=bool(item and item.start > cue.start))
    ranked, key, inverted = ranking
    sentence.take(cue)
    default = WHOLE_RANKING if sentence.tokens[cue.start].word == "ranking" else SEVERAL if is_several else 1
    return Ranking(ranked, key, DESCENDING[cue.cue or ""] != inverted, size or default)


def take_size(sentence: Sentence) -> int | None:
    for item, number in sentence.of(Number):
        before, after = sentence.before(item, ()), sentence.after(item, ())
        is_placed = (after and after.start == item.end) or (before and before.cue in DESCENDING)
        if (
            is_placed
            and number.unit is None
            and number.value == int(number.value)
            and 0 < number.value <= LARGEST_SIZE
        ):
            sentence.take(item)
            return int(number.value)
    return None


def _asks_for_one(sentence: Sentence, cue: Item) -> bool:
    """ "Qual dos clientes", "dos clientes, quem..."."""
    words = {token.word for token in sentence.tokens[: cue.start]}
    return "qual" in words or ("quem" in words and not words & {"sao", "foram"})


def _ranked_item(sentence: Sentence, cue: Item) -> Item | None:
    after = sentence.after(cue, ())
    if after and _is_rankable(sentence, after) and cue.cue in (*_SIZE_WORDS, "latest", "earliest"):
        return after
    before = [item for item in sentence.preceding(cue) if _is_rankable(sentence, item)]
    if not before:
        nouns = [item for item in sentence.preceding(cue) if sentence.filter_table(item)]
        takes_a_noun = cue.cue not in _SIZE_WORDS or (nouns and sentence.is_plural(nouns[-1]))
        asked = sentence.cues("which") or sentence.tokens[0].word in ("que", "os", "as", "o", "a")
        return nouns[-1] if nouns and takes_a_noun and asked else None
    nearest, *others = before
    # "Qual categoria de despesa" ranks categories; "qual a categoria da despesa" ranks expenses.
    if others and nearest.table and not (others[0].column and others[0].column.profile.unique):
        is_compound = sentence.between(others[0], nearest) == ["de"] or (
            sentence.is_plural(nearest) and not sentence.is_plural(others[0])
        )
        if is_compound:
            return others[0]
    return nearest


def _is_rankable(sentence: Sentence, item: Item) -> bool:
    is_attribute = item.column and not item.is_verb and not sentence.operand(item)
    return bool(item.table or is_attribute or isinstance(item.meaning, GrainRef))


def _by_date(sentence: Sentence, ranked: Group | None) -> tuple[Group, Operand, bool]:
    if isinstance(ranked, Bucket):  # "a última entrega": the date itself was read as the thing ranked
        return ranked.column.table, ranked.column, False
    if isinstance(ranked, Column) and sentence.schema.grain(ranked):
        return ranked.table, ranked, False
    verbs = [ref.table for item, ref in sentence.of(TableRef) if item.is_verb]
    table = verbs[0] if verbs else ranked.table if isinstance(ranked, Column) else ranked
    table = table or sentence.fact(sentence.tables)
    if isinstance(ranked, Column) or (isinstance(ranked, str) and ranked != table):
        sentence.also_shown.append(ranked)
    return table, named_date(sentence) or default_date(sentence, table), False


def _by_size(
    sentence: Sentence, cue: Item, ranked: Group | None, *, is_after: bool
) -> tuple[Group | None, Operand | Measure, bool]:
    item = _key_item(sentence, cue)
    function = _take_function(sentence, cue, item)
    if is_after and function and item and item.start < cue.start:
        raise Unplannable  # "a média dos cinco maiores" is one question inside another
    counts = [other for other in sentence.cues("count") if sentence.after(cue, (*GLUE, "by")) is other]
    if defined := sentence.defined(item):
        sentence.take(item)
        return ranked, defined, False
    if item and (operand := sentence.operand(item)):
        figure = item.meaning if isinstance(item.meaning, Figure) else Figure(operand)
        key = _totalled(sentence, cue, item, ranked, operand, function or figure.function)
        sentence.take(item, *counts)
        return ranked, key, figure.inverted
    if ranked is None:
        raise Unplannable
    says_count = sentence.take_cues("count")
    if cue.cue in _SIZE_WORDS and not says_count and is_after and not item:
        return ranked, _size_of(sentence, ranked), False
    if cue.cue in ("largest", "smallest") and not (says_count or item):
        raise Unplannable  # "o mais alto" of something that is no known quantity
    return ranked, _tally(sentence, ranked, item, function, says_count=says_count), False


def _key_item(sentence: Sentence, cue: Item) -> Item | None:
    """The first thing after the cue that can be measured; failing that, the nearest before it."""

    def is_quantity(item: Item) -> bool:
        return bool(sentence.operand(item) or sentence.defined(item))

    following = sentence.following(cue)
    first = next(
        (item for item in following if is_quantity(item) or isinstance(item.meaning, TableRef)), None
    )
    if first and first.table and sentence.word_before(first) not in ("do", "da", "dos", "das", "nos", "nas"):
        measured = sentence.after(first, ("by",))
        in_terms_of = (
            measured and is_quantity(measured) and sentence.between(first, measured) in (["em"], ["por"])
        )
        return measured if in_terms_of else first
    before = [
        item
        for item in sentence.preceding(cue)
        if is_quantity(item) or (isinstance(item.meaning, TableRef) and item.is_verb)
    ]
    if before and is_quantity(before[0]) and before[0].end == cue.start:
        if (
            first
            and first.start == cue.end
            and isinstance(first.meaning, Figure)
            and (own := sentence.operand(before[0]))
        ):
            before[0].meaning = Figure(own, inverted=first.meaning.inverted)  # "o frete mais barato"
            sentence.take(first)
        if not (first in sentence.items and first and is_quantity(first)):
            return before[0]
    quantities = (item for item in following if is_quantity(item) and sentence.word_before(item) != "cada")
    return next(quantities, first) or (before[0] if before else None)


def _take_function(sentence: Sentence, cue: Item, key: Item | None) -> Function | None:
    """Also takes the words that only repeat the request: "..., com o total de cada um"."""
    near = sentence.following(cue) + ([before] if key and (before := sentence.before(key, ())) else [])
    cues = [item for item in near if item.cue in FUNCTIONS]
    others = [item for item in sentence.items if item is not key and sentence.operand(item)]
    cues = [
        item
        for item in cues
        if not any(other in (sentence.after(item), sentence.before(item)) for other in others)
    ]
    functions = {FUNCTIONS[item.cue] for item in cues}
    if len(functions) > 1:
        raise Unplannable
    by = key and sentence.before(key, tuple(filter(None, (*FUNCTIONS, "count"))))
    sentence.take(*cues, by if by and by.cue in ("by", "sorted") else None)
    return functions.pop() if functions else None


def _totalled(
    sentence: Sentence,
    cue: Item,
    item: Item,
    ranked: Group | None,
    operand: Operand,
    function: Function | None,
) -> Operand | Measure:
    """Whether the rows are ranked as they are, or added up for each of the things ranked."""
    if ranked is None:
        if function or (cue.cue in ("top", "commonest") and sentence.cues("by")):
            raise Unplannable
        return operand
    if isinstance(ranked, str) and sentence.schema.keys.reaches(ranked, operand.table):
        return operand
    if function:
        return Aggregate(function, operand)
    sentence.cost += (
        UNNAMED
        * 2
        * (isinstance(ranked, str) and isinstance(item.meaning, Figure) and sentence.amounts.is_event(ranked))
    )
    if not is_additive(sentence, operand):
        is_quality = sentence.tokens[cue.start].word.startswith(("melhor", "pior")) or (
            isinstance(item.meaning, Figure) and cue.cue == "most" and not sentence.schema.unit(operand)
        )
        return Aggregate("avg", operand) if is_quality else operand
    owner = sentence.after(item)
    is_one_row = owner and owner.table == operand.table and not sentence.is_plural(owner)
    is_adjective = isinstance(item.meaning, Figure) and item.start == cue.end and cue.cue in ("most", "least")
    return operand if is_one_row or is_adjective else Aggregate("sum", operand)


def _size_of(sentence: Sentence, ranked: Group) -> Operand | Measure:
    """The biggest order is the dearest one; the biggest client is the one who spent the most."""
    amounts, schema = sentence.amounts, sentence.schema
    if not isinstance(ranked, str):
        raise Unplannable
    if amounts.is_event(ranked):
        operand = implied_amount(sentence, ranked)
        return operand if operand.table == ranked else Aggregate("sum", operand)
    events = [r.child for r in schema.keys.children(ranked) if amounts.is_event(r.child)]
    if not schema.is_people(ranked):
        raise Unplannable
    return Aggregate("sum", implied_amount(sentence, sentence.choose(events)))


def _tally(
    sentence: Sentence, ranked: Group, item: Item | None, function: Function | None, *, says_count: bool
) -> Measure:
    own = ranked if isinstance(ranked, str) else ranked.table
    table = item.meaning.table if item and isinstance(item.meaning, TableRef) else None
    sentence.take(item)
    if function == "avg":
        raise Unplannable
    is_verb = item is None or item.is_verb
    if is_verb and function is None and (quantity := units_moved(sentence, own)):
        return Aggregate("sum", quantity)
    if table is None or (table == own and isinstance(ranked, str)):
        table = sentence.fact(sentence.tables)
        sentence.cost += UNNAMED
        if table == own and isinstance(ranked, str):
            children = {relation.child for relation in sentence.schema.keys.children(own)}
            table = sentence.choose(sorted(children) if len(children) == 1 else [])
    is_trade = (
        sentence.is_trade(item)
        if item
        else any(
            concept(token.word) in KINDS["monetary"] and looks_like_verb(token.word)
            for token in sentence.tokens
        )
    )
    if is_trade and (is_verb or function) and not says_count:
        return Aggregate("sum", implied_amount(sentence, table))
    return Count(table)
