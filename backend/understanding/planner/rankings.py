"""Reads superlatives: what is ranked, in which direction, and how many are wanted."""

from dataclasses import dataclass
from itertools import pairwise

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.morphology import looks_like_verb
from backend.query.model import Match, Measure, Order
from backend.query.parts import table_of
from backend.understanding.meanings import Figure, GrainRef, MetricRef, Number, Operand, TableRef
from backend.understanding.planner.groups import Group, as_group
from backend.understanding.planner.items import Item
from backend.understanding.planner.ranking_keys import SIZE_CUES, by_date, by_size
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

UPWARD = ("most", "largest", "commonest", "latest", "top")
SUPERLATIVES = (*UPWARD, "least", "smallest", "earliest")
DATE_CUES = ("latest", "earliest")
# How many are shown for a plural, and for a "ranking", when the question gives no number.
_SEVERAL, _WHOLE_RANKING = 5, 10
_BEST = ("melhor", "melhores", "pior", "piores", "top", "principais", "principal")
_LARGEST_SIZE = 1_000  # well short of any year


@dataclass(frozen=True)
class Ranking:
    ranked: Group | None  # None asks for the extreme value itself
    key: Operand | Measure
    descending: bool
    limit: int

    @property
    def order(self) -> Order:
        return Order(self.key, self.descending)


def read_ranking(sentence: Sentence) -> Ranking | None:
    cue = _only_superlative(sentence)
    if cue is None:
        return None
    if ("do", "que") in pairwise(token.word for token in sentence.tokens[cue.end :]):
        raise Unplannable(Reason.COMPARISON)  # "menos saldo do que o limite" compares, and ranks nothing
    size = take_size(sentence)
    item = _ranked_item(sentence, cue)
    _supply_the_sales(sentence, cue, item)
    if rivals := _rivals(sentence, item):
        ranked: Group | None = rivals
        item = None
    else:
        ranked = _take_ranked(sentence, item) if item else _unnamed_thing(sentence, cue)
    if cue.cue in DATE_CUES:
        criterion = by_date(sentence, ranked)
    else:
        criterion = by_size(sentence, cue, ranked, leads=bool(item and item.start > cue.start))
        sentence.mention(table_of(criterion.key))
    sentence.take(cue)
    descending = (cue.cue in UPWARD) != criterion.inverted
    return Ranking(criterion.ranked, criterion.key, descending, size or _usual_size(sentence, cue, item))


def take_size(sentence: Sentence) -> int | None:
    for item, number in sentence.of(Number):
        after = sentence.right_after(item)
        is_placed = (after and item.touches(after)) or sentence.cue_before(item, *SUPERLATIVES)
        is_whole = number.unit is None and number.value == int(number.value)
        if is_placed and is_whole and 0 < number.value <= _LARGEST_SIZE:
            sentence.take(item)
            return int(number.value)
    return None


def _only_superlative(sentence: Sentence) -> Item | None:
    """In "top 5 mais caros" and "os 3 primeiros que mais..." the first one only gives the size."""
    for cue in sentence.cues(*SUPERLATIVES)[:-1]:
        if cue.cue in ("top", "earliest") and sentence.word_before(cue) != "e":
            sentence.take(cue)
    cues = sentence.cues(*SUPERLATIVES)
    return cues[0] if len(cues) == 1 else None


def _rivals(sentence: Sentence, ranked: Item | None) -> Group | None:
    """In "quem vendeu mais, a Ana ou a Bia?" the values are what is ranked."""
    says_or = any(token.word == "ou" for token in sentence.tokens)
    lists = (
        match for item, match in sentence.conditions(Match) if match.values[1:] and not item.is_inherited
    )
    column = next((match.column for match in lists if says_or and isinstance(match.column, Column)), None)
    is_anyone = column and ranked and ranked.table == column.table and sentence.word(ranked) == "quem"
    if not (column and (ranked is None or ranked.condition or is_anyone)):
        return None
    sentence.take(ranked if ranked and ranked.table else None)
    return column.table if sentence.schema.is_name(column) else column


def _supply_the_sales(sentence: Sentence, cue: Item, ranked: Item | None) -> None:
    """Where the firm defines its sales, the best of anything is the one that sold or bought the most."""
    revenue, schema = sentence.amounts.revenue, sentence.schema
    others = (item for item in sentence.items if item is not ranked and not sentence.cue_before(item, "by"))
    names_a_figure = sentence.cues("count") or any(sentence.is_measurable(i) or i.table for i in others)
    if not (revenue and ranked) or names_a_figure or ranked.condition:
        return
    table = ranked.noun_table or revenue.table
    is_by_sales = sentence.word(cue) in _BEST or (
        cue.cue in SIZE_CUES and ranked.table and schema.is_people(table)
    )
    is_a_deal = ranked.table and sentence.amounts.is_event(table)
    if is_by_sales and not is_a_deal and schema.keys.reaches(revenue.table, table):
        sentence.append(MetricRef(revenue))
        sentence.mention(revenue.table)


def _take_ranked(sentence: Sentence, item: Item) -> Group | None:
    if item.filter_table:
        return item.filter_table  # the value stays, as a filter
    ranked = as_group(sentence, item) or item.column
    sentence.take(item)
    return ranked


def _unnamed_thing(sentence: Sentence, cue: Item) -> str | None:
    """In "o mais caro" and "os mais vendidos" the noun is left out, and a thing is still asked for."""
    word = sentence.right_after(cue)
    if not (word and cue.touches(word) and cue.cue in ("most", "least")):
        return None
    if any(map(sentence.is_measurable, sentence.preceding(cue))) or sentence.cues("how_much", "by"):
        return None
    if isinstance(word.meaning, Figure) and not looks_like_verb(sentence.word(word)):
        return table_of(word.meaning.operand)
    if isinstance(word.meaning, TableRef) and sentence.word(word).endswith(("do", "da", "dos", "das")):
        return sentence.choose(_goods_of(sentence, word.meaning.table))
    return None


def _goods_of(sentence: Sentence, table: str) -> list[str]:
    schema = sentence.schema
    lines = [r.child for r in schema.keys.children(table) if sentence.amounts.is_line(r.child)]
    parents = (relation.parent for child in lines or [table] for relation in schema.keys.parents(child))
    return [parent for parent in parents if schema.is_named(parent) and not schema.is_people(parent)]


def _usual_size(sentence: Sentence, cue: Item, item: Item | None) -> int:
    if sentence.word(cue) == "ranking":
        sentence.assume(Guess.SIZE)
        return _WHOLE_RANKING
    if _asks_for_one(sentence, cue) or (item is None and cue.cue in ("most", "least")):
        return 1
    if not sentence.is_plural(item or cue):
        return 1
    sentence.assume(Guess.SIZE)
    return _SEVERAL


def _asks_for_one(sentence: Sentence, cue: Item) -> bool:
    """As in "o maior deles", "qual dos clientes" and "dos clientes, quem..."."""
    words = {token.word for token in sentence.tokens[: cue.start]}
    if sentence.word_before(cue) in ("o", "a"):
        return True
    return "qual" in words or ("quem" in words and not words & word_classes.PLURAL_COPULAS)


def _ranked_item(sentence: Sentence, cue: Item) -> Item | None:
    after = sentence.right_after(cue)
    if after and _is_rankable(sentence, after) and cue.cue in (*SIZE_CUES, *DATE_CUES):
        return after
    match [item for item in sentence.preceding(cue) if _is_rankable(sentence, item)]:
        case [nearest, head, *_] if _only_qualifies(sentence, nearest, head):
            return head
        case [nearest, *_]:
            return nearest
    return _ranked_value(sentence, cue)


def _only_qualifies(sentence: Sentence, noun: Item, head: Item) -> bool:
    """A "tipo de contrato" ranks types; "o tipo do contrato" ranks contracts."""
    if not noun.table or (head.column and head.column.profile.unique):
        return False
    is_of_many = sentence.is_plural(noun) and not sentence.is_plural(head)
    return is_of_many or sentence.between(head, noun) == ["de"]


def _ranked_value(sentence: Sentence, cue: Item) -> Item | None:
    """A value that stands as the noun: "qual cadeira é a mais cara"."""
    noun = next((item for item in reversed(sentence.preceding(cue)) if item.filter_table), None)
    is_asked = sentence.cues("which") or sentence.tokens[0].word in {"que", *word_classes.ARTICLES}
    if not (noun and is_asked):
        return None
    # "Qual cadeira tem o maior preço" asks for a chair, and "para cadeira, qual o maior preço" does not.
    is_the_subject = sentence.is_plural(noun) or sentence.word_before(noun) in ("qual", "que")
    return noun if is_the_subject or cue.cue not in SIZE_CUES else None


def _is_rankable(sentence: Sentence, item: Item) -> bool:
    is_category = item.attribute and not sentence.operand(item)
    return bool(item.table or is_category or isinstance(item.meaning, GrainRef))
