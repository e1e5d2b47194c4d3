"""Reads "quantos": of rows, of distinct values, or of the units that rows hold."""

from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, concept, is_verb
from backend.query.model import Agg, Count, InPeriod, Match, Measure
from backend.query.parts import table_of
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import TableRef
from backend.understanding.planner.items import Item
from backend.understanding.planner.listings import is_pinned, names_own_row
from backend.understanding.planner.quantities import is_additive, units_moved
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

# Nobody who asks how many of these there are means anything but how many different ones.
_NAMED_THINGS = KINDS["place"] | KINDS["people"] | {"nome", "marca", "categoria", "loja", "departamento"}


def read_count(sentence: Sentence, cue: Item) -> Measure | None:
    """None where the number is stored, and only has to be looked up."""
    item = _counted_item(sentence, cue)
    is_distinct = sentence.take_cues("distinct")
    sentence.take(cue)
    if operand := sentence.operand(item):
        if is_pinned(sentence, table_of(operand)):
            return None  # "quantos anos tem Fulano"
        if is_distinct or not is_additive(sentence, operand):
            raise Unplannable(Reason.NO_FIGURE)
        if sentence.cues("has") and sentence.amounts.is_line(table_of(operand)) and not sentence.named_tables:
            sentence.assume(Guess.MEASURE)  # the units that there are may be those in stock
        sentence.take(item)
        return Agg("sum", operand)
    if item and item.attribute and not item.attribute.is_date:
        sentence.take(item)
        table = item.attribute.table
        is_the_key = sentence.schema.row_key(table) == (item.attribute,)
        are_things = sentence.schema.concepts(item.attribute) <= _NAMED_THINGS
        are_things |= sentence.schema.names_rows(item.attribute)
        if not (is_the_key or is_distinct or are_things):
            sentence.assume(Guess.VALUES_COUNTED, item.attribute)
        return Count(table) if is_the_key else Agg("count", item.attribute, distinct=True)
    noun = item if item and item.noun_table else _earlier_noun(sentence, cue)
    table = noun.noun_table if noun and noun.noun_table else sentence.fact(sentence.tables)
    if noun is None and not _names_a_date(sentence, cue):
        sentence.assume(Guess.NOUN)
    elif noun and noun.table:
        sentence.take(noun)
    return Count(table) if is_distinct else _units_or_rows(sentence, table, noun)


def _counted_item(sentence: Sentence, cue: Item) -> Item | None:
    """What comes after the cue, unless that is already what is said of the things counted."""
    item = sentence.after(cue, ("distinct", "these", "overall"))
    if item is None or item.is_verb or item.negated or isinstance(item.condition, InPeriod):
        return None
    return item if word_classes.BETWEEN_COUNT_AND_NOUN.issuperset(sentence.between(cue, item)) else None


def _names_a_date(sentence: Sentence, cue: Item) -> bool:
    """The "admissões" of a year are the rows whose date of admission falls in it."""
    said = {key for token in sentence.tokens[cue.end : cue.end + 1] for key in spoken_keys(token.word)}
    words = (word for date in sentence.dates for word in sentence.schema.words(date))
    return any(word.keys & said for word in words if word.concept not in KINDS["generic"])


def _earlier_noun(sentence: Sentence, cue: Item) -> Item | None:
    """As in "dos pedidos de maio, quantos..."."""
    return sentence.first(lambda item: item.table and item.start <= cue.end)


def _units_or_rows(sentence: Sentence, table: str, noun: Item | None) -> Measure:
    """Asked "quantos parafusos saíram", it adds quantities up."""
    kind = noun.condition if noun else None
    names_a_product = isinstance(kind, Match) and kind.column == sentence.schema.name_column(table)
    stock = sentence.first(sentence.operand)
    if names_a_product and (operand := sentence.operand(stock)) and is_additive(sentence, operand):
        sentence.take(stock)
        return Agg("sum", operand)
    moved = units_moved(sentence, table)
    own = sentence.amounts.quantity(table) if sentence.amounts.is_line(table) else None
    if not noun and (lines := sentence.amounts.lines(table)):  # "a quantidade vendida"
        own = sentence.amounts.quantity(lines[0])
    if _says_they_moved(sentence) and (quantity := own or moved):
        return Agg("sum", quantity)
    if kind and moved and len(sentence.tables) > 1:
        return Agg("sum", moved)
    if names_a_product or (names_own_row(sentence, table) and not sentence.schema.is_people(table)):
        raise Unplannable(Reason.NO_FIGURE)  # the name of a kind counts the rows that point to it
    return Count(table)


def _says_they_moved(sentence: Sentence) -> bool:
    has_a_verb = any(ref.verb for _, ref in sentence.of(TableRef))
    has_a_verb |= any(is_verb(token.word) and concept(token.word) == "venda" for token in sentence.tokens)
    return has_a_verb or any("item" in link for link in sentence.links)
