"""Places each condition: on the rows themselves, on their groups, or on the rows that point to them."""

from dataclasses import dataclass

from backend.datasource.catalog import Column
from backend.understanding.evidence import TableRef
from backend.understanding.plan import (
    Aggregate,
    Compare,
    Condition,
    Count,
    Defined,
    During,
    Exists,
    Filled,
    Having,
    Match,
    Unplannable,
    columns_of,
    tables_in,
)
from backend.understanding.planner.conditions import settled
from backend.understanding.planner.measures import is_additive
from backend.understanding.planner.sentence import Absence, Filter, Item, Sentence, Threshold

THROUGH_CHILDREN, THROUGH_A_SHARED_PARENT, IDLE_TABLE = 0.1, 0.4, 0.15


@dataclass
class _Below:
    """What the question says of rows other than the root's and its parents'."""

    tables: list[str]
    conditions: list[Condition]
    negated: bool = False
    at_least: int = 1


def read_having(sentence: Sentence, subject: str | None) -> list[Having]:
    """Takes the bounds that are on a group's total, and makes filters of the others."""
    having = []
    for item, bound in sentence.of(Threshold):
        target = bound.target
        if isinstance(target, Count) and bound.operator in ("<", "<="):
            # A join would lose those that have no rows at all, and they have the fewest.
            item.meaning = Absence(target.table, int(bound.value) + (bound.operator == "<="))
            continue
        if isinstance(target, Count | Defined):
            having.append(Having(target, bound.operator, bound.value))
        elif _is_on_a_total(sentence, bound, subject):
            having.append(Having(Aggregate(bound.function or "sum", target), bound.operator, bound.value))
        else:
            item.meaning = Filter(Compare(target, bound.operator, bound.value))
            continue
        sentence.take(item)
        is_average = isinstance(having[-1].measure, Aggregate) and having[-1].measure.function == "avg"
        if (bound.operator in ("<", "<=", "<>") and not is_average) or not bound.value:
            raise Unplannable  # a join would lose the groups that have no rows at all
    return having


def _is_on_a_total(sentence: Sentence, bound: Threshold, subject: str | None) -> bool:
    target = bound.target
    assert not isinstance(target, Count | Defined)
    if subject and sentence.schema.keys.reaches(subject, target.table):
        return False
    is_implied = subject and target.table not in sentence.named_tables and is_additive(sentence, target)
    return bool(bound.function or is_implied)


def place_filters(sentence: Sentence, root: str, shown: list[str]) -> tuple[Condition, ...]:
    """Takes every filter, and every table that the question only mentions."""
    keys = sentence.schema.keys
    used = {*shown, *(table for _, found in sentence.of(Filter) for table in tables_in(found.condition))}
    direct: list[Condition] = []
    below = _Below([], [])
    for item in list(sentence.items):
        match item.meaning:
            case Filter(condition) if all(keys.reaches(root, table) for table in tables_in(condition)):
                direct.append(settled(item))
            case Filter(condition):
                _add_below(below, item, condition)
            case Absence(table, 1) if keys.reaches(root, table):
                direct.append(_orphan(sentence, root, table))
            case Absence(table, fewer_than):
                _negate(below)
                below.at_least = fewer_than
                below.tables.append(table)
            case TableRef(table) if not keys.reaches(root, table):
                below.tables.append(table)
            case TableRef(table) if not any(keys.reaches(other, table) for other in used - {root}):
                direct += _owned(sentence, item, root, table)
            case TableRef():
                pass
            case _:
                continue
        sentence.take(item)
    if below.conditions and _says_all(sentence):
        raise Unplannable
    if below.tables:
        direct.append(_exists(sentence, root, below))
    _require_consistent(direct)
    return tuple(sorted(dict.fromkeys(direct), key=lambda condition: type(condition) is During))


def _says_all(sentence: Sentence) -> bool:
    """ "Clientes que só têm faturas pagas" is about every one of their rows, where Exists is about one."""
    noun = sentence.tokens[sentence.first_noun]
    clause = [token.word for token in sentence.tokens[sentence.first_noun :] if token.clause == noun.clause]
    return not sentence.leans_on_history and bool(
        {*clause} & {"so", "somente", "apenas", "todos", "todas", "sempre"}
    )


def _add_below(below: _Below, item: Item, condition: Condition) -> None:
    """ "Clientes que não pagaram" have no such row; "clientes com faturas não pagas" have one."""
    if item.wants_both:
        raise Unplannable  # "cursou A e B" needs a row for each
    if item.negated and (not below.tables or isinstance(condition, During)):
        _negate(below)
    elif item.negated:
        condition = settled(item)
    below.tables += tables_in(condition)
    below.conditions.append(condition)


def _negate(below: _Below) -> None:
    said_before = [condition for condition in below.conditions if not isinstance(condition, During)]
    if said_before or (below.tables and not below.conditions and not below.negated):
        raise Unplannable  # rows that must exist, and others that must not
    below.negated = True


def _orphan(sentence: Sentence, root: str, parent: str) -> Condition:
    route = sentence.schema.keys.route(root, parent, sentence.via)
    if not route or not any(step.pairs[0][0].profile.has_nulls for step in route):
        raise Unplannable
    return Filled(route[-1].pairs[0][0], negated=True)


def _owned(sentence: Sentence, item: Item, root: str, table: str) -> list[Condition]:
    """A parent that is only named adds nothing, unless some rows have none: "pedidos com cupom"."""
    route = sentence.schema.keys.route(root, table, sentence.via)
    if not route:
        return []
    sentence.cost += IDLE_TABLE * (not item.is_verb)
    key = route[-1].pairs[0][0]
    return [Filled(key)] if key.profile.has_nulls else []


def _exists(sentence: Sentence, root: str, below: _Below) -> Exists:
    keys = sentence.schema.keys
    for anchor in keys.ancestors(root):
        if anchor != root and anchor not in sentence.named_tables:
            continue
        if (table := keys.meeting([anchor, *below.tables])) and not (
            anchor != root and keys.reaches(table, root)
        ):
            sentence.cost += THROUGH_CHILDREN if anchor == root else THROUGH_A_SHARED_PARENT
            sentence.cost += THROUGH_CHILDREN * (table not in sentence.tables)
            _require_consistent(below.conditions)
            if below.at_least > 1 and (table == anchor or table not in below.tables):
                raise Unplannable
            return Exists(table, anchor, tuple(below.conditions), below.negated, below.at_least)
    raise Unplannable


def _require_consistent(conditions: list[Condition]) -> None:
    """Two values or two periods for one column are a comparison, or a misreading."""
    columns: list[Column] = [
        column
        for condition in dict.fromkeys(conditions)
        if isinstance(condition, During) or (isinstance(condition, Match) and not condition.negated)
        for column in columns_of(condition)
    ]
    if len(columns) != len(set(columns)):
        raise Unplannable
