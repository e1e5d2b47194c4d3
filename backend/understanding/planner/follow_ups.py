"""Decides whether a question stands alone, edits the last one, or asks more about its rows."""

from dataclasses import replace
from itertools import pairwise

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.periods import Period
from backend.query.joins import settled
from backend.query.model import Agg, Bucket, Defined, Match, Query
from backend.query.parts import (
    conditions_of,
    fields_of,
    is_count,
    matches_of,
    measures_of,
    tables_in,
    tests_in,
)
from backend.understanding import costs
from backend.understanding.conversation.memory import Memory
from backend.understanding.grounding.grammar import links_of
from backend.understanding.meanings import (
    ColumnRef,
    Cue,
    Figure,
    GrainRef,
    MetricRef,
    Number,
    Operand,
    TableRef,
)
from backend.understanding.planner.composition import compose
from backend.understanding.planner.conditions import read_conditions
from backend.understanding.planner.edits import (
    asks_for_another_measure,
    edited,
    edited_in_place,
    supply_the_target,
)
from backend.understanding.planner.finishing import CHART_CUES
from backend.understanding.planner.inheritance import (
    editable,
    inherit_filters,
    inherit_rows,
    row_subject,
    subject_of,
)
from backend.understanding.planner.items import Item, Restriction, Threshold
from backend.understanding.planner.pronouns import has_outward_pronoun, resolve_pronouns
from backend.understanding.planner.rankings import DATE_CUES, SUPERLATIVES
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_ASKING = ("count", "how_much", "which", "who", "when", "sum", "average", "share", "name")
_FEWEST_WORDS = 2  # "quais clientes?"
_OF_THOSE = ("de", "do", "da", "que")
_LISTING = ("who", "which", "is", "only", "name")


def plan_in_context(sentence: Sentence, memory: Memory, *, continues: bool) -> Query:
    """`continues` tells that the question opens as a sequel does: "e...", "só...", "agora..."."""
    if memory.query and not sentence.items:  # a stage has taken every word
        sentence.leans_on_history = True
        return memory.query
    if (passing := editable(memory.query)) and _asks_for_those_counted(sentence, memory.query):
        sentence.items, sentence.leans_on_history = [], True
        return settled(passing, sentence.schema)
    for cue in sentence.cues("instead"):
        sentence.take(cue, sentence.right_after(cue))
    if last := editable(memory.query):
        _require_more_than_a_unit(sentence)
        supply_the_target(sentence, last)
        if not _picks_a_group(sentence, last):
            _supply_the_pronoun(sentence)
    sentence.last = last
    read_conditions(sentence)
    if has_outward_pronoun(sentence, memory):
        sentence.leans_on_history = True
        resolve_pronouns(sentence, memory)
    elif memory.question or memory.unanswered:
        is_fragment = _is_fragment(sentence, last, continues)
        if is_fragment or _is_about_the_same_rows(sentence, last, memory, continues):
            sentence.leans_on_history = True
            if last:
                return (edited if is_fragment else _continued)(sentence, last, memory)
            if is_fragment and memory.query:
                return edited_in_place(sentence, memory.query)
            raise Unplannable(Reason.FOLLOW_UP)
        if continues and all(item.table or item.cue == "and" for item in sentence.items):
            raise Unplannable(Reason.FOLLOW_UP)  # "e os fornecedores?" asks it again, of another table
        asks = any(token.word in word_classes.INTERROGATIVES for token in sentence.tokens)
        may_lean = continues or _asks_who_they_are(sentence, last)
        may_narrow = may_lean and (memory.unanswered or any(tests_in(memory.query or Query())))
        if may_narrow or (sentence.cues("by", *SUPERLATIVES) and not (asks or sentence.has(Period))):
            sentence.assume(Guess.FRESH_START)
        spoken_of = {match.column for match in matches_of(memory.query or Query())}
        if any(match.column in spoken_of for _, match in sentence.conditions(Match)):
            sentence.cost += costs.REPLACES_A_FILTER  # after one state, "São Paulo" is another
    return compose(sentence)


def _require_more_than_a_unit(sentence: Sentence) -> None:
    """A "dá quanto em reais?" names no amount of its own: it is that of the last rows."""
    named = [item for item in sentence.items if not item.cue]
    if sentence.cues("how_much") and [sentence.tokens[item.end - 1].plain for item in named] == ["reais"]:
        raise Unplannable(Reason.FOLLOW_UP)


def _asks_for_those_counted(sentence: Sentence, last: Query | None) -> bool:
    """After how many groups pass a bound, "quem são?" lists them."""
    return bool(last and isinstance(last.source, Query)) and asks_only(sentence, "who", "which")


def asks_only(sentence: Sentence, *cues: str) -> bool:
    return bool(sentence.cues(*cues)) and all(
        item.cue in (*cues, "is", "and", "these") for item in sentence.items
    )


def _supply_the_pronoun(sentence: Sentence) -> None:
    """A "qual tem o maior saldo?" is "qual deles"."""
    which = sentence.first(lambda item: item.cue == "which" and sentence.word(item) in ("qual", "quais"))
    has = sentence.cue_after(which, "has") if which else None
    if which and has and which.touches(has) and not any(item.table for item in sentence.preceding(which)):
        sentence.insert_before(has, Item(which.start, which.end, Cue("these")))


def _is_fragment(sentence: Sentence, previous: Query | None, continues: bool) -> bool:
    """It only narrows, regroups or reorders: there is no question in it."""
    rest = [item for item in sentence.items if not _is_a_change(sentence, item)]
    if previous and (continues or len(rest) == 1):
        rest = [item for item in rest if not asks_for_another_measure(sentence, item, previous)]
    changes = len(rest) < len(sentence.items) or bool(sentence.cues(*CHART_CUES))
    return changes and all(_asks_nothing(sentence, item, previous, continues) for item in rest)


def _is_a_change(sentence: Sentence, item: Item) -> bool:
    if isinstance(item.meaning, Restriction | Period | Threshold | Number | GrainRef):
        return True
    before = sentence.right_before(item)
    if item.column and item.column.is_date and before and isinstance(before.meaning, GrainRef):
        return True  # "por mês de entrega"
    return item.cue in SUPERLATIVES or bool(sentence.cue_before(item, "by"))


def _asks_nothing(sentence: Sentence, item: Item, previous: Query | None, continues: bool) -> bool:
    if item.cue in ("which", "who") and _picks_a_group(sentence, previous):
        return True
    if item.cue == "which":
        return bool(sentence.cue_after(item, "by", "only", *CHART_CUES))  # "mostra por mês"
    if item.cue:
        is_a_function = item.cue in ("sum", "average") and bool(sentence.first(sentence.operand))
        return is_a_function or item.cue not in _ASKING
    if not (item.table and previous):
        return False
    if item.table not in (previous.root, row_subject(previous, sentence.schema)):
        # After a total of orders, "só os clientes de Recife" narrows it, and lists no clients.
        narrows = sentence.cues("only") and sentence.schema.keys.reaches(previous.root, item.table)
        return bool(continues and narrows and measures_of(previous))
    return continues or any(cue.start < item.start for cue in sentence.cues("by"))


def _picks_a_group(sentence: Sentence, previous: Query | None) -> bool:
    """After a breakdown, "qual foi o melhor?" asks for one of its groups."""
    return bool(previous and previous.groups and sentence.cues(*SUPERLATIVES)) and all(
        i.cue for i in sentence.items
    )


def _is_about_the_same_rows(sentence: Sentence, last: Query | None, memory: Memory, continues: bool) -> bool:
    if _names_nothing(sentence) or _lacks_an_owner(sentence, memory):
        return True
    is_elliptic = continues or _leaves_out_the_noun(sentence) or _only_adds_a_count(sentence, last)
    return is_elliptic and _keeps_the_subject(sentence, last)


def _asks_who_they_are(sentence: Sentence, previous: Query | None) -> bool:
    """After some invoices, "quem são os clientes?" may be those, or all."""
    is_short = sentence.cues("is") or len(sentence.tokens) <= _FEWEST_WORDS
    is_bare = is_short and all(i.table or i.column or i.cue in _LISTING for i in sentence.items)
    nouns = (item.table for item in sentence.items if item.table)
    return bool(is_bare and previous and any(sentence.schema.keys.reaches(previous.root, n) for n in nouns))


def _only_adds_a_count(sentence: Sentence, previous: Query | None) -> bool:
    """After their total, "são quantos pedidos?" counts the same ones."""
    is_bare = [item.cue for item in sentence.items] == ["is", "count", None]
    return is_bare and bool(previous and not any(map(is_count, measures_of(previous))))


def _leaves_out_the_noun(sentence: Sentence) -> bool:
    """Both "o mais caro" and "quantos são ativos" are about what was being talked about."""
    if any(_is_left_bare(sentence, count) for count in sentence.cues("count")):
        return not any(item.table for item in sentence.items)
    words = [token.word for token in sentence.tokens]
    if any(one in ("os", "as") and other in _OF_THOSE for one, other in pairwise(words)):
        return not any(item.table for item in sentence.items)  # "lista os de Recife"
    has_an_article = (
        sentence.word_before(c) in ("o", "a", "do", "da") for c in sentence.cues("most", *DATE_CUES)
    )
    return any(has_an_article) and not any(item.noun_table for item in sentence.items)


def _is_left_bare(sentence: Sentence, count: Item) -> bool:
    next_word = [token.word for token in sentence.tokens[count.end : count.end + 1]]
    return bool(sentence.cue_after(count, "is")) or not {"em", "no", "na"}.isdisjoint(next_word)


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
        case Restriction() if item.start == 0 and links_of(sentence.word(item)):
            return True  # a verb whose subject is left out: "trabalha onde?"
        case ColumnRef(column) if sentence.schema.is_identifier(column):
            return True  # "lista os códigos"
        case TableRef() | ColumnRef() | Figure(function=None):
            return not sentence.is_plural(item)
    return False


def _keeps_the_subject(sentence: Sentence, previous: Query | None) -> bool:
    """It names the same rows, or goes through them: after orders, the product that sold the most."""
    keys, nouns = sentence.schema.keys, {item.table for item in sentence.items if item.table}
    if previous is None:
        return True
    if not nouns:
        return all(keys.meeting([previous.root, table]) for table in sentence.tables)
    fact = keys.meeting(sentence.tables) or ""
    is_about_events = sentence.amounts.is_event(fact) if fact else False
    goes_through = is_about_events and any(keys.reaches(fact, t) for t in tables_in(*previous.filters))
    return bool(previous.filters) and (previous.root in nouns or goes_through)


def _continued(sentence: Sentence, previous: Query, memory: Memory) -> Query:
    """A new question about the same rows."""
    only_asks_how_many = all(item.cue in ("count", "how_much", "is", "and") for item in sentence.items)
    if previous.limit and only_asks_how_many and not sentence.links:
        return settled(previous, sentence.schema)  # the ranking again, with its figure
    is_bare = _names_nothing(sentence)
    previous = replace(previous, filters=conditions_of(previous))  # a metric's own stay too
    is_among_the_listed = (previous.limit or 1) > 1 and _leaves_out_the_noun(sentence)
    if sentence.cues(*SUPERLATIVES) and not is_among_the_listed:
        inherit_filters(sentence, previous, memory)  # "e o mais barato?" ranks the same rivals anew
    else:
        inherit_rows(sentence, previous, memory)
    _supply_the_subject(sentence, previous, is_bare)
    is_breakdown = measures_of(previous) and not (previous.limit or previous.having)
    asks_anew = any(sentence.word(c) in word_classes.INTERROGATIVES for c in sentence.cues("which", "who"))
    if is_breakdown and not (asks_anew or sentence.cues("by", *SUPERLATIVES)):
        _supply_the_groups(sentence, previous)
    plan = compose(sentence)
    if not sentence.schema.keys.reaches(plan.root, previous.root):
        sentence.assume(Guess.OTHER_ROWS)
    sentence.assume(Guess.SEQUEL)
    return plan


def _supply_the_subject(sentence: Sentence, previous: Query, is_bare: bool) -> None:
    totals = (total for total in measures_of(previous) if isinstance(total, Agg) and not total.distinct)
    operands = [total.operand for total in totals if isinstance(total.operand, Operand)]
    lacks_a_quantity = sentence.cues("sum", "average") and not sentence.first(sentence.operand)
    lacks_a_noun = sentence.cues("count") and not any(item.table for item in sentence.items)
    wants_a_figure = is_bare and sentence.cues("share")
    metrics = [total for total in measures_of(previous) if isinstance(total, Defined)]
    if metrics and wants_a_figure:
        sentence.append(MetricRef(metrics[0]))
    elif operands and (lacks_a_quantity or wants_a_figure or (is_bare and sentence.cues("how_much"))):
        sentence.append(Figure(operands[0]))
    elif is_bare or lacks_a_noun:
        sentence.append(TableRef(subject_of(previous, sentence.schema)))


def _supply_the_groups(sentence: Sentence, previous: Query) -> None:
    for field in fields_of(previous):
        if isinstance(field, Bucket):
            sentence.append(GrainRef(field.unit, series=True))
        elif isinstance(field, Column) and not field.primary_key:
            sentence.append(Cue("by"), ColumnRef(field))
