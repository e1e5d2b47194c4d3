"""Reads a question in the light of the one before: "e em 2024?", "quantos pedidos ele fez?"."""

from dataclasses import replace

from backend.datasource.catalog import Column
from backend.understanding.conversation.memory import Memory, Referent
from backend.understanding.evidence import ColumnRef, Cue, Figure, GrainRef, Number, TableRef, ValueRef
from backend.understanding.language.periods import Period
from backend.understanding.plan import (
    Aggregate,
    AnyOf,
    Bucket,
    Compare,
    Condition,
    Count,
    During,
    Exists,
    Filled,
    Match,
    Order,
    Plan,
    Share,
    Unplannable,
    columns_of,
    flattened,
    tables_in,
)
from backend.understanding.planner.composition import CHART_CUES, compose, finish, grouped
from backend.understanding.planner.conditions import read_conditions
from backend.understanding.planner.dates import bind_remaining_periods, default_date, during
from backend.understanding.planner.filters import read_having
from backend.understanding.planner.groups import read_groups
from backend.understanding.planner.rankings import DESCENDING, take_size
from backend.understanding.planner.sentence import Absence, Content, Filter, Item, Sentence, Threshold

SAME_COLUMN, OTHER_ROWS = -0.25, 0.1
_ASKING = ("count", "how_much", "which", "who", "when", "sum", "average", "share", "name")


def plan_in_context(sentence: Sentence, memory: Memory, *, continues: bool) -> Plan:
    """`continues` tells that the question opens as a sequel does: "e...", "só...", "agora..."."""
    previous = memory.plan
    for cue in sentence.cues("instead"):
        sentence.take(cue, sentence.after(cue, ()))
    if previous:
        _supply_the_bound(sentence, previous)
    read_conditions(sentence)
    if sentence.cues("this", "these") and not _points_inward(sentence):
        return _with_pronouns(sentence, memory)
    if memory.question and _is_fragment(sentence, previous, continues):
        return _edited(sentence, memory)
    if memory.question and (
        _names_nothing(sentence)
        or _asks_about_one(sentence, memory)
        or (continues and _keeps_the_subject(sentence, previous))
    ):
        return _continued(sentence, memory)
    if memory.question and continues and all(item.table or item.cue == "and" for item in sentence.items):
        raise Unplannable  # "e os fornecedores?" asks the last question of another table
    return compose(sentence)


def _points_inward(sentence: Sentence) -> bool:
    """In "os maiores clientes e quanto eles gastaram" the pronoun needs no earlier question."""
    pronoun = sentence.cues("this", "these")[0]
    earlier = sentence.preceding(pronoun)
    joints = [item for item in earlier if item.cue == "and"]
    is_inward = any(item.table for joint in joints for item in sentence.preceding(joint))
    return is_inward and sentence.take_cues("this", "these")


def _with_pronouns(sentence: Sentence, memory: Memory) -> Plan:
    sentence.leans_on_history = True
    for pronoun in sentence.cues("this"):
        noun = sentence.after(pronoun, ())
        noun = noun if noun and noun.table and noun.start == pronoun.end else None
        referent = _referent(sentence, memory, pronoun, noun)
        sentence.merge(Filter(referent.match, inherited=True), pronoun, noun)
        sentence.mention(referent.match.column.table)
    plural = sentence.cues("these")
    if plural and not (memory.listed or memory.plan):
        raise Unplannable
    if plural and memory.plan:
        _inherit(sentence, memory, rows=True)
    elif plural and memory.listed:
        _add(sentence, Filter(memory.listed, inherited=True))
    for pronoun in plural:
        noun = sentence.after(pronoun, ())
        if noun and noun.table and noun.start == pronoun.end:
            sentence.take(pronoun)
        else:
            pronoun.meaning = TableRef(_subject(memory))
            sentence.mention(_subject(memory))
    return compose(sentence)


def _referent(sentence: Sentence, memory: Memory, pronoun: Item, noun: Item | None) -> Referent:
    schema = sentence.schema
    word = sentence.tokens[pronoun.start].word
    asked = {item.table for item in sentence.items if item is not noun}
    owners = {
        item.column.table
        for item in sentence.items
        if item.column and not schema.is_people(item.column.table)
    }
    for referent in sorted(memory.referents, key=lambda referent: referent.match.column.table not in owners):
        table = referent.match.column.table
        # A name has a gender of its own, whatever its table's.
        agrees = schema.is_named(table) or schema.noun(table).feminine == word.endswith("a")
        if table == noun.table if noun else table not in asked and agrees:
            return referent
    raise Unplannable


def _subject(memory: Memory) -> str:
    plan = memory.plan
    if plan is None:
        assert memory.listed
        return memory.listed.column.table
    counted = next((measure.table for measure in plan.measures if isinstance(measure, Count)), plan.root)
    is_list = not plan.measures or (plan.limit or 0) > 1 or plan.having
    return plan.subject if plan.subject and is_list else counted


def _is_fragment(sentence: Sentence, previous: Plan | None, continues: bool) -> bool:
    """It only narrows, regroups or reorders: there is no question in it."""
    known = {previous.root, previous.subject} if previous else set()
    changes = False
    for item in sentence.items:
        before = sentence.before(item, ())
        is_group = (before and before.cue == "by") or isinstance(item.meaning, GrainRef)
        if (
            is_group
            or isinstance(item.meaning, Filter | Period | Threshold | Number)
            or item.cue in DESCENDING
        ):
            changes = True
        elif (
            item.cue == "which"
            and (after := sentence.after(item, ()))
            and after.cue in ("by", "only", *CHART_CUES)
        ):
            continue  # "mostra por mês"
        elif item.cue in _ASKING or not (
            item.cue
            or (
                item.table
                and item.table in known
                and (continues or any(cue.start < item.start for cue in sentence.cues("by")))
            )
        ):
            return False
    return changes or bool(sentence.cues(*CHART_CUES))


def _names_nothing(sentence: Sentence) -> bool:
    """ "Quanto?", "quais são?", "e a média?" """
    return bool(sentence.cues(*_ASKING)) and all(item.cue for item in sentence.items)


def _asks_about_one(sentence: Sentence, memory: Memory) -> bool:
    """ "Qual o valor?", "quem vendeu?" and "quais os itens?" leave out what they are asked of."""

    def is_incomplete(item: Item) -> bool:
        if item.table and sentence.amounts.is_line(item.table):
            return bool(memory.referents)
        is_a_total = isinstance(item.meaning, Figure) and item.meaning.function
        return isinstance(item.meaning, TableRef | ColumnRef | Figure) and not (
            is_a_total or sentence.is_plural(item)
        )

    named = [item for item in sentence.items if item.cue not in ("which", "is", "has", "and", "when")]
    return bool(named) and all(map(is_incomplete, named))


def _keeps_the_subject(sentence: Sentence, previous: Plan | None) -> bool:
    nouns = {item.table for item in sentence.items if item.table}
    if previous is None:
        return not nouns
    if not nouns:
        return all(sentence.schema.keys.meeting([previous.root, table]) for table in sentence.tables)
    return previous.root in nouns and bool(previous.filters)


def _edited(sentence: Sentence, memory: Memory) -> Plan:
    sentence.leans_on_history = True
    plan = memory.plan
    if plan is None:
        raise Unplannable
    plan = _with_another_part(sentence, plan)
    _inherit(sentence, replace(memory, plan=plan), rows=False)
    plan = _reordered(sentence, plan)
    if groups := read_groups(sentence):
        if plan.limit or plan.having:
            raise Unplannable
        plan = grouped(sentence, groups, list(plan.measures) or [Count(plan.subject or plan.root)])
    bind_remaining_periods(sentence)
    if read_having(sentence, plan.root):
        raise Unplannable
    return finish(sentence, plan)


def _reordered(sentence: Sentence, plan: Plan) -> Plan:
    """ "E o menor?", "só os três primeiros"."""
    size, cues = take_size(sentence), sentence.cues(*DESCENDING)
    if not (size or cues):
        return plan
    if len(cues) > 1:
        raise Unplannable
    sentence.take(*cues)
    word = cues[0].cue or "" if cues else "top"
    descending = DESCENDING[word]
    match plan.measures, plan.order:
        case [Aggregate(_, operand)], None if word in ("largest", "smallest") and not size:
            return replace(plan, measures=(Aggregate("max" if descending else "min", operand),))
        case _, Order(key) as order:
            is_by_date = isinstance(key, Bucket) or (isinstance(key, Column) and key.is_date)
            if word == "top" or (word == "earliest" and not is_by_date):
                descending = order.descending
            elif is_by_date != (word in ("latest", "earliest")):
                key = sentence.choose([] if plan.limit else plan.measures)
            return replace(plan, order=Order(key, descending), limit=size or plan.limit or 1)
    raise Unplannable


def _with_another_part(sentence: Sentence, plan: Plan) -> Plan:
    """After the share of one status, "e as entregues?" asks for the share of another."""
    share = plan.measures[0] if plan.measures else None
    for item, found in sentence.of(Filter):
        if (
            isinstance(share, Share)
            and {*columns_of(found.condition)} == {*columns_of(AnyOf(share.part))}
            and not item.negated
        ):
            sentence.take(item)
            changed = replace(share, part=(found.condition,))
            order = replace(plan.order, key=changed) if plan.order and plan.order.key == share else plan.order
            return replace(plan, measures=(changed,), order=order)
    return plan


def _continued(sentence: Sentence, memory: Memory) -> Plan:
    """A new question about the same rows."""
    sentence.leans_on_history = True
    plan = memory.plan
    if plan is None:
        raise Unplannable
    if (
        plan.limit
        and {item.cue for item in sentence.items} <= {"count", "how_much", "is", "and"}
        and not sentence.links
    ):
        return plan  # a ranking's answer already holds its figure
    is_bare = _names_nothing(sentence)
    _inherit(sentence, memory, rows=True)
    operands = [m.operand for m in plan.measures if isinstance(m, Aggregate)]
    if (operands and sentence.cues("sum", "average") and not any(map(sentence.operand, sentence.items))) or (
        operands and is_bare and sentence.cues("how_much")
    ):
        _add(sentence, Figure(operands[0]))
    elif is_bare or (sentence.cues("count") and not any(item.table for item in sentence.items)):
        _add(sentence, TableRef(_subject(memory)))
    if plan.measures and not (plan.limit or plan.having or sentence.cues("by", "which", "who", *DESCENDING)):
        for field in plan.fields:
            if isinstance(field, Bucket):
                _add(sentence, GrainRef(field.grain, series=True))
            elif isinstance(field, Column) and not field.primary_key:
                _add(sentence, Cue("by"), ColumnRef(field))
    sequel = compose(sentence)
    sentence.cost += OTHER_ROWS * (sequel.root != plan.root)
    return sequel


def _supply_the_bound(sentence: Sentence, previous: Plan) -> None:
    """ "E acima de dez mil?" is about what the last bound was about."""
    is_bare = all(item.cue or isinstance(item.meaning, Number) for item in sentence.items)
    cues = sentence.cues("above", "at_least", "below", "at_most")
    bounded = [found.operand for found in previous.filters if isinstance(found, Compare)]
    numbered = [
        f
        for f in flattened(previous.filters)
        if isinstance(f, Match) and isinstance(f.values[0], int) and sentence.schema.is_identifier(f.column)
    ]
    for item, number in (
        sentence.of(Number) if is_bare and numbered and not sentence.cues(*DESCENDING) and not cues else ()
    ):
        item.meaning = ValueRef(numbered[0].column, (int(number.value),))  # "e o 42?"
    if is_bare and cues:
        if not bounded:
            raise Unplannable
        sentence.items.insert(
            sentence.items.index(cues[0]), Item(cues[0].start, cues[0].start, Figure(bounded[0]))
        )


def _inherit(sentence: Sentence, memory: Memory, *, rows: bool) -> None:
    """Adds the last question's filters, less those that this one replaces; with `rows`, its result too."""
    plan = memory.plan
    assert plan
    own = {column for _, found in sentence.of(Filter) for column in columns_of(found.condition)}
    own |= {t.target for _, t in sentence.of(Threshold) if isinstance(t.target, Column)}
    replaced = own | {r.match.column for r in memory.referents if own & {*r.found_by}}
    sentence.mention(plan.root)
    sentence.via = sentence.via or list(plan.via)
    for condition in plan.filters:
        if isinstance(condition, Exists):
            _add(
                sentence,
                Absence(condition.table, condition.at_least)
                if condition.negated
                else TableRef(condition.table, verb=True),
            )
        for inner in condition.conditions if isinstance(condition, Exists) else [condition]:
            _inherit_one(sentence, inner, replaced)
    if rows and (plan.limit or plan.having):
        if memory.listed is None:
            raise Unplannable
        _add(sentence, Filter(memory.listed, inherited=True))
    if rows and any(isinstance(measure, Share) for measure in plan.measures):
        raise Unplannable  # "dessas" may be the part or the whole


def _inherit_one(sentence: Sentence, condition: Condition, replaced: set[Column]) -> None:
    schema = sentence.schema
    columns = {*columns_of(condition)}
    renames = (
        isinstance(condition, Match)
        and schema.names_rows(condition.column)
        and any(schema.names_rows(column) and column.table == condition.column.table for column in replaced)
    )
    if isinstance(condition, During):
        if any(
            isinstance(found.condition, During) and not found.inherited for _, found in sentence.of(Filter)
        ):
            return
        condition = _redated(sentence, condition, replaced)
    elif renames or columns & replaced:
        sentence.cost += SAME_COLUMN
        return
    elif isinstance(condition, Filled) and condition.column.is_date and _changes_status(sentence, replaced):
        return
    _add(sentence, Filter(condition, inherited=True))


def _redated(sentence: Sentence, previous: During, replaced: set[Column]) -> During:
    """A new period keeps the date column. A new status cannot keep the closing date of another."""
    column, period = previous.column, previous.period
    if _changes_status(sentence, replaced) and column.profile.has_nulls:
        column = default_date(sentence, column.table)
    for item, new in list(sentence.of(Period))[:1]:
        sentence.take(item)
        period = new
    sentence.dates.append(column)
    return during(sentence, column, period)


def _changes_status(sentence: Sentence, columns: set[Column]) -> bool:
    return any("situacao" in sentence.schema.concepts(column) for column in columns)


def _add(sentence: Sentence, *meanings: Content) -> None:
    end = len(sentence.tokens) - 1
    for meaning in meanings:
        sentence.items.append(Item(end, end + 1, meaning))
        if isinstance(meaning, Filter):
            sentence.mention(*tables_in(meaning.condition))
