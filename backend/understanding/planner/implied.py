"""Reads the measure of a question that has no "total" or "quantos": "vendas por região"."""

from backend.language.pt.concepts import concept
from backend.query.model import Agg, Count, InPeriod, Measure
from backend.query.parts import table_of
from backend.understanding.meanings import Operand, TableRef
from backend.understanding.planner.groups import Group
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.listings import is_pinned
from backend.understanding.planner.quantities import implied_amount, is_additive
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


def implied_measures(sentence: Sentence, groups: list[Group]) -> list[Measure]:
    """Empty when the question asks for a list."""
    named = {item: operand for item in sentence.items if (operand := sentence.operand(item))}
    wants_a_figure = bool(groups or sentence.cues("how_much")) or _asks_for_the_sales(sentence)
    if not named:
        return _of_the_noun(sentence, groups) if wants_a_figure else []
    if not all(_adds_up(sentence, operand, groups) for operand in named.values()):
        return []
    if not wants_a_figure and _lists_rows(sentence, list(named)):
        return []
    asks_for_a_price = any(concept(token.word) == "preco" for token in sentence.tokens)
    if _is_idle_talk(sentence, next(iter(named))) or (asks_for_a_price and not groups):
        raise Unplannable(Reason.NO_FIGURE)
    sentence.take(*named)
    return [Agg("sum", operand) for operand in named.values()]


def _asks_for_the_sales(sentence: Sentence) -> bool:
    """Where the firm defines them, the "vendas de maio" are a figure unless a word asks for a list."""
    others = [
        item for item in sentence.items if not (item.cue in GLUE or isinstance(item.condition, InPeriod))
    ]
    is_bare = len(others) == 1 and bool(others[0].table) and sentence.word(others[0]) == "vendas"
    return is_bare and bool(sentence.amounts.revenue and sentence.conditions(InPeriod))


def _of_the_noun(sentence: Sentence, groups: list[Group]) -> list[Measure]:
    if any(item.column for item in sentence.items):
        return []
    noun, ref = next(sentence.of(TableRef), (None, None))
    table = ref.table if ref else sentence.fact(sentence.tables)
    if sentence.cues("how_much") or (noun and sentence.is_trade(noun)):
        return _money_of(sentence, table, groups)
    sentence.take(noun)
    if noun is None and not sentence.has(Restriction):
        sentence.assume(Guess.MEASURE)
    return [] if table in groups else [Count(table)]


def _money_of(sentence: Sentence, table: str, groups: list[Group]) -> list[Measure]:
    operand = implied_amount(sentence, table)
    if is_pinned(sentence, table_of(operand)):
        sentence.also_shown.append(operand)
        return []
    if not _adds_up(sentence, operand, groups):
        raise Unplannable(Reason.NO_FIGURE)
    return [Agg("sum", operand)]


def _lists_rows(sentence: Sentence, quantities: list[Item]) -> bool:
    """The quantities come after a noun, in the plural, or beside other columns."""
    first = quantities[0]
    if any(item.table for item in sentence.preceding(first)):
        return True
    if sentence.is_plural(first) and sentence.cues("which"):
        return True
    return any(item.column for item in sentence.items if item not in quantities)


def _is_idle_talk(sentence: Sentence, quantity: Item) -> bool:
    """As in "tudo bem com o estoque?"."""
    opens_idly = sentence.items[0].cue in ("has", "overall")
    return opens_idly and sentence.word_before(quantity) == "o" and not sentence.has(Restriction)


def _adds_up(sentence: Sentence, operand: Operand, groups: list[Group]) -> bool:
    if (
        not is_additive(sentence, operand)
        or table_of(operand) in groups
        or is_pinned(sentence, table_of(operand))
    ):
        return False
    return bool(groups or sentence.amounts.is_event(table_of(operand)) or sentence.cues("overall"))
