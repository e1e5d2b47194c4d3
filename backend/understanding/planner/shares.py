"""Reads a percentage: what the part is, and what the whole."""

from decimal import Decimal

from backend.language.pt.concepts import concept
from backend.query.model import Agg, AnyOf, Arith, Count, Defined, Filter, InPeriod, Lit, Measure, Share
from backend.query.parts import columns_of, factors, table_of
from backend.understanding.meanings import Cue, Operand
from backend.understanding.planner.items import Absence, Item, Restriction, Threshold
from backend.understanding.planner.negations import as_condition
from backend.understanding.planner.quantities import implied_amount, is_additive
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_PRONOUNS = ("ele", "ela", "esse", "essa", "dele", "dela")
_WEIGHS = ("representa", "representam", "representou", "representaram")
_BEFORE_THE_WHOLE = ("do", "da", "no", "na", "o", "a")
_OF_A_WHOLE = ("participacao", "fatia", "parcela", "fracao")


def read_weighing(sentence: Sentence) -> None:
    """A "quanto ele representa" asks for a share, and not for an amount."""
    says_so = any(token.word in _WEIGHS for token in sentence.tokens)
    for cue in sentence.cues("how_much")[:1] if says_so and not sentence.cues("share") else ():
        cue.meaning = Cue("share")


def read_share(sentence: Sentence, cue: Item) -> Measure | Arith:
    if (item := sentence.first(sentence.defined)) and (defined := sentence.defined(item)):
        return _of_a_metric(sentence, cue, item, defined)
    if ratio := _of_two_amounts(sentence):
        return ratio
    part = _part(sentence, cue)
    conditions = tuple(map(as_condition, part))
    quantity = sentence.first(sentence.operand)
    operand = _weight(sentence, sentence.operand(quantity), conditions)
    noun = None if operand else sentence.first(lambda item: item.table)
    table = table_of(operand) if operand else (noun and noun.table) or sentence.fact(sentence.tables)
    if not (operand or noun):
        sentence.assume(Guess.NOUN)
    sentence.take(*sentence.cues("share", "sum", "overall", "among"), *part, quantity, noun)
    return Share(Agg("sum", operand) if operand else Count(table), conditions)


def _of_two_amounts(sentence: Sentence) -> Arith | None:
    """As in "o frete é quantos por cento do valor"."""
    match [(item, operand) for item in sentence.items if (operand := sentence.operand(item))]:
        case [(first, part), (second, whole)] if sentence.word_before(second) in _BEFORE_THE_WHOLE:
            if is_additive(sentence, part) and is_additive(sentence, whole):
                sentence.take(*sentence.cues("share", "sum", "overall"), first, second)
                return Arith("/", Arith("*", Lit(Decimal("100.0")), Agg("sum", part)), Agg("sum", whole))
    return None


def _of_a_metric(sentence: Sentence, cue: Item, item: Item, defined: Defined) -> Measure:
    """A "percentual de inadimplência" is how much of the same sum meets the metric's conditions."""
    formula = defined.formula
    measure: Measure | None = None
    is_its_rate = sentence.word_before(item) == "de" and sentence.right_after(cue) is item
    is_its_rate &= sentence.word(cue) not in _OF_A_WHOLE and defined != sentence.amounts.revenue
    if defined.metric.format == "percent" or Lit(100) in factors(formula)[0]:
        measure = defined
    elif isinstance(formula, Count) or (isinstance(formula, Agg) and formula.function in ("sum", "count")):
        if is_its_rate and defined.where:
            if isinstance(formula, Agg) and formula.distinct:
                sentence.assume(Guess.MEASURE)  # out of those in these rows, or of all that there are
            measure = Share(formula, defined.where)
        else:
            part = _part(sentence, cue)
            measure = Share(defined, tuple(map(as_condition, part)))
            sentence.take(*part)
    if measure is None:
        raise Unplannable(Reason.NO_FIGURE)
    sentence.take(*sentence.cues("share", "sum", "overall", "among"), item)
    return measure


def _weight(sentence: Sentence, named: Operand | None, part: tuple[Filter, ...]) -> Operand | None:
    """What each row counts for; None when they all count for one."""
    if named and named not in set(columns_of(AnyOf(part))):
        if not is_additive(sentence, named):
            raise Unplannable(Reason.NO_FIGURE)
        return named
    traded = sentence.first(lambda item: item.table and sentence.is_trade(item))
    is_money = traded and (
        concept(sentence.word(traded)) == "faturamento"
        or sentence.word_before(traded) in ("na", "nas")
        or any(token.word in _WEIGHS for token in sentence.tokens)
    )
    if traded and traded.table and (is_money or not part):
        return implied_amount(sentence, traded.table)  # "a fatia de cada região nas vendas"
    return None


def _part(sentence: Sentence, cue: Item) -> list[Item]:
    """The one condition that picks the part; the others describe the whole. None for each group's share."""
    bounds = [item for item in sentence.items if isinstance(item.meaning, Restriction | Threshold | Absence)]
    # An inherited filter describes the whole, unless a pronoun of this question stands for it.
    said = (item for item in bounds if not item.is_inherited or sentence.word(item) in _PRONOUNS)
    likely = [item for item in said if not isinstance(item.condition, InPeriod)]
    if sentence.has_groups and not likely:
        return []
    part = _placed_as_the_part(sentence, cue, likely or bounds)
    if len(part) != 1:
        raise Unplannable(Reason.NO_FIGURE)
    return part


def _placed_as_the_part(sentence: Sentence, cue: Item, bounds: list[Item]) -> list[Item]:
    following = sentence.following(cue)
    end = next((item.start for item in following if item.cue == "among"), len(sentence.tokens))
    after = [item for item in bounds if item in following and item.start < end]
    before = [item for item in bounds if item not in following and sentence.share_a_clause(item, cue)]
    if predicate := _predicate(sentence, cue, after):
        return predicate
    last = sentence.right_before(cue)
    if before and last and (last.cue == "is" or (last in before and not last.touches(cue))):
        return before  # "os ativos são quantos por cento", or "representam"
    if before and after:
        sentence.assume(Guess.OPERATOR)
    if after and _names_the_rate(sentence, cue, after[0]):
        return after[:1]
    return after or bounds


def _predicate(sentence: Sentence, cue: Item, bounds: list[Item]) -> list[Item]:
    """Those after the main verb: "que fatia dos contratos está vencida"."""
    verbs = (item for item in sentence.following(cue) if item.cue in GLUE and sentence.word(item) != "com")
    verb = next(verbs, None)
    if verb is None or sentence.word_before(verb) == "que":
        return []
    return [item for item in bounds if item.start > verb.start]


def _names_the_rate(sentence: Sentence, cue: Item, bound: Item) -> bool:
    """As in "índice de recusa das propostas"."""
    noun = sentence.right_after(bound)
    return sentence.right_after(cue) is bound and bool(noun and noun.table)
