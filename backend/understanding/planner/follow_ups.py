"""Decides whether a question stands alone, edits the last one, or asks more about its rows."""

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.periods import Period
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import ColumnRef, Cue, Figure, GrainRef, Number, TableRef
from backend.understanding.grounding.grammar import links_of
from backend.understanding.plan import Aggregate, Bucket, Count, Plan, Unplannable
from backend.understanding.planner.composition import compose
from backend.understanding.planner.conditions import read_conditions
from backend.understanding.planner.edits import edited, supply_the_target
from backend.understanding.planner.finishing import CHART_CUES
from backend.understanding.planner.inheritance import inherit_filters, inherit_rows, subject_of
from backend.understanding.planner.items import Filter, Item, Threshold
from backend.understanding.planner.pronouns import has_outward_pronoun, resolve_pronouns
from backend.understanding.planner.rankings import DATE_CUES, SUPERLATIVES
from backend.understanding.planner.sentence import GLUE, Sentence

_ASKING = ("count", "how_much", "which", "who", "when", "sum", "average", "share", "name")


class NoPlanToFollow(Unplannable):
    """The question is a sequel to one that a model answered, or that nobody did."""


def plan_in_context(sentence: Sentence, memory: Memory, *, continues: bool) -> Plan:
    """`continues` tells that the question opens as a sequel does: "e...", "só...", "agora..."."""
    for cue in sentence.cues("instead"):
        sentence.take(cue, sentence.right_after(cue))
    if memory.plan:
        supply_the_target(sentence, memory.plan)
        _supply_the_pronoun(sentence)
    read_conditions(sentence)
    if has_outward_pronoun(sentence, memory):
        sentence.leans_on_history = True
        resolve_pronouns(sentence, memory)
    elif memory.question:
        if _is_fragment(sentence, memory.plan, continues):
            return edited(sentence, _recall(sentence, memory), memory)
        if _is_about_the_same_rows(sentence, memory, continues):
            return _continued(sentence, _recall(sentence, memory), memory)
        if continues and all(item.table or item.cue == "and" for item in sentence.items):
            raise Unplannable  # "e os fornecedores?" asks the last question of another table
    return compose(sentence)


def _supply_the_pronoun(sentence: Sentence) -> None:
    """A "qual tem o maior saldo?" is "qual deles"."""
    which = sentence.first(lambda item: item.cue == "which" and sentence.word(item) in ("qual", "quais"))
    has = sentence.cue_after(which, "has") if which else None
    if which and has and which.touches(has) and not any(item.table for item in sentence.preceding(which)):
        sentence.insert_before(has, Item(which.start, which.end, Cue("these")))


def _recall(sentence: Sentence, memory: Memory) -> Plan:
    if memory.plan is None:
        raise NoPlanToFollow
    sentence.leans_on_history = True
    return memory.plan


def _is_fragment(sentence: Sentence, previous: Plan | None, continues: bool) -> bool:
    """It only narrows, regroups or reorders: there is no question in it."""
    rest = [item for item in sentence.items if not _is_a_change(sentence, item)]
    changes = len(rest) < len(sentence.items) or bool(sentence.cues(*CHART_CUES))
    return changes and all(_asks_nothing(sentence, item, previous, continues) for item in rest)


def _is_a_change(sentence: Sentence, item: Item) -> bool:
    if isinstance(item.meaning, Filter | Period | Threshold | Number | GrainRef):
        return True
    before = sentence.right_before(item)
    if item.column and item.column.is_date and before and isinstance(before.meaning, GrainRef):
        return True  # "por mês de entrega"
    return item.cue in SUPERLATIVES or bool(sentence.cue_before(item, "by"))


def _asks_nothing(sentence: Sentence, item: Item, previous: Plan | None, continues: bool) -> bool:
    if item.cue == "which":
        return bool(sentence.cue_after(item, "by", "only", *CHART_CUES))  # "mostra por mês"
    if item.cue:
        return item.cue not in _ASKING
    if not (item.table and previous):
        return False
    if item.table not in (previous.root, previous.subject):
        # After a total of orders, "só os clientes de Recife" narrows it, and lists no clients.
        narrows = sentence.cues("only") and sentence.schema.keys.reaches(previous.root, item.table)
        return bool(continues and narrows and previous.measures)
    return continues or any(cue.start < item.start for cue in sentence.cues("by"))


def _is_about_the_same_rows(sentence: Sentence, memory: Memory, continues: bool) -> bool:
    if _names_nothing(sentence) or _lacks_an_owner(sentence, memory):
        return True
    is_elliptic = continues or _leaves_out_the_noun(sentence) or _only_adds_a_count(sentence, memory.plan)
    return is_elliptic and _keeps_the_subject(sentence, memory.plan)


def _only_adds_a_count(sentence: Sentence, previous: Plan | None) -> bool:
    """After their total, "são quantos pedidos?" counts the same ones."""
    is_bare = [item.cue for item in sentence.items] == ["is", "count", None]
    return is_bare and bool(previous and not any(isinstance(m, Count) for m in previous.measures))


def _leaves_out_the_noun(sentence: Sentence) -> bool:
    """Both "o mais caro" and "quantos são ativos" are about what was being talked about."""
    if any(sentence.cue_after(count, "is") for count in sentence.cues("count")):
        return not any(item.table for item in sentence.items)
    has_an_article = (
        sentence.word_before(cue) in ("o", "a", "do", "da") for cue in sentence.cues("most", *DATE_CUES)
    )
    return any(has_an_article) and not any(item.noun_table for item in sentence.items)


def _names_nothing(sentence: Sentence) -> bool:
    """As in "quanto?" and "quais são?"."""
    return bool(sentence.cues(*_ASKING)) and all(item.cue for item in sentence.items)


def _lacks_an_owner(sentence: Sentence, memory: Memory) -> bool:
    """A bare attribute, or a bare table of items, leaves out what it is asked of."""
    idle = ("which", "and", "when", "how_much", "overall", *GLUE)
    named = [item for item in sentence.items if item.cue not in idle]
    return bool(named) and all(_needs_an_owner(sentence, item, memory) for item in named)


def _needs_an_owner(sentence: Sentence, item: Item, memory: Memory) -> bool:
    if item.table and sentence.amounts.is_line(item.table):
        return bool(memory.referents)
    match item.meaning:
        case Filter() if item.start == 0 and links_of(sentence.word(item)):
            return True  # a verb whose subject is left out: "trabalha onde?"
        case ColumnRef(column) if sentence.schema.is_identifier(column):
            return True  # "lista os códigos"
        case TableRef() | ColumnRef() | Figure(function=None):
            return not sentence.is_plural(item)
    return False


def _keeps_the_subject(sentence: Sentence, previous: Plan | None) -> bool:
    nouns = {item.table for item in sentence.items if item.table}
    if previous is None:
        return not nouns
    if not nouns:
        return all(sentence.schema.keys.meeting([previous.root, table]) for table in sentence.tables)
    return previous.root in nouns and bool(previous.filters)


def _continued(sentence: Sentence, previous: Plan, memory: Memory) -> Plan:
    """A new question about the same rows."""
    only_asks_how_many = all(item.cue in ("count", "how_much", "is", "and") for item in sentence.items)
    if previous.limit and only_asks_how_many and not sentence.links:
        return previous  # a ranking's answer already holds its figure
    is_bare = _names_nothing(sentence)
    if previous.limit == 1 and sentence.cues(*SUPERLATIVES) and _leaves_out_the_noun(sentence):
        inherit_filters(sentence, previous, memory)  # "e o mais barato?" ranks the same rivals anew
    else:
        inherit_rows(sentence, previous, memory)
    _supply_the_subject(sentence, previous, is_bare)
    is_breakdown = previous.measures and not (previous.limit or previous.having)
    asks_anew = any(
        sentence.word(cue) in word_classes.INTERROGATIVES for cue in sentence.cues("which", "who")
    )
    if is_breakdown and not (asks_anew or sentence.cues("by", *SUPERLATIVES)):
        _supply_the_groups(sentence, previous)
    plan = compose(sentence)
    if plan.root != previous.root:
        sentence.cost += costs.OTHER_ROWS
    return plan


def _supply_the_subject(sentence: Sentence, previous: Plan, is_bare: bool) -> None:
    operands = [measure.operand for measure in previous.measures if isinstance(measure, Aggregate)]
    lacks_a_quantity = sentence.cues("sum", "average") and not sentence.first(sentence.operand)
    lacks_a_noun = sentence.cues("count") and not any(item.table for item in sentence.items)
    if operands and (lacks_a_quantity or (is_bare and sentence.cues("how_much"))):
        sentence.append(Figure(operands[0]))
    elif is_bare or lacks_a_noun:
        sentence.append(TableRef(subject_of(previous)))


def _supply_the_groups(sentence: Sentence, previous: Plan) -> None:
    for field in previous.fields:
        if isinstance(field, Bucket):
            sentence.append(GrainRef(field.grain, series=True))
        elif isinstance(field, Column) and not field.primary_key:
            sentence.append(Cue("by"), ColumnRef(field))
