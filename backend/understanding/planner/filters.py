"""Places each condition: on the rows themselves, on their groups, or on the rows that point to them."""

from dataclasses import dataclass

from backend.database.schema.joins import key_of
from backend.language.pt import word_classes
from backend.query import model as q
from backend.query.parts import columns_of, is_average, table_of, tables_in
from backend.understanding.meanings import Operand, TableRef
from backend.understanding.planner.items import Absence, Item, Restriction, Threshold
from backend.understanding.planner.negations import as_condition
from backend.understanding.planner.quantities import is_additive
from backend.understanding.planner.sales import counted_as_sales
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


@dataclass
class _Below:
    """What the question says of rows other than the root's and its parents'."""

    tables: list[str]
    conditions: list[q.Filter]
    negated: bool = False
    at_least: int = 1


def read_having(sentence: Sentence, subject: str | None) -> tuple[q.Compare, ...]:
    """Takes the bounds that are on a group's total, and makes filters of the others."""
    having = []
    for item, bound in sentence.of(Threshold):
        match bound.target:
            case q.Count(table) if bound.operator in ("<", "<="):
                # A join would lose those that have no rows at all, and they have the fewest.
                item.meaning = Absence(table, int(bound.value) + (bound.operator == "<="))
            case q.Count() | q.Defined() as measure:
                having.append(_having(measure, bound))
                sentence.take(item)
            case operand if _is_on_a_total(sentence, operand, bound.function, subject):
                having.append(_having(q.Agg(bound.function or "sum", operand), bound))
                sentence.take(item)
            case operand:
                item.meaning = Restriction(q.Compare(operand, bound.operator, q.Lit(bound.value)))
    return tuple(having)


def require_no_having(sentence: Sentence, subject: str | None) -> None:
    """For a plan with no groups: makes filters of the bounds, which must all be on single rows."""
    if read_having(sentence, subject):
        raise Unplannable(Reason.CONDITION)


def _having(measure: q.Measure, bound: Threshold) -> q.Compare:
    if not bound.value or (bound.operator in ("<", "<=", "<>") and not is_average(measure)):
        raise Unplannable(Reason.CONDITION)  # a join would lose the groups that have no rows at all
    return q.Compare(measure, bound.operator, q.Lit(bound.value))


def _is_on_a_total(
    sentence: Sentence, operand: Operand, function: q.Function | None, subject: str | None
) -> bool:
    if subject and sentence.schema.keys.reaches(subject, table_of(operand)):
        return False
    is_implied = subject and table_of(operand) not in sentence.named_tables and is_additive(sentence, operand)
    return bool(function or is_implied)


def place_filters(sentence: Sentence, root: str, shown: list[str]) -> tuple[q.Filter, ...]:
    """Takes every filter, and every table that the question only mentions."""
    keys = sentence.schema.keys
    used = {*shown, *(table for _, found in sentence.of(Restriction) for table in tables_in(found.condition))}
    direct: list[q.Filter] = []
    below = _Below([], [])
    for item in list(sentence.items):
        match item.meaning:
            case Restriction(condition) if all(keys.reaches(root, table) for table in tables_in(condition)):
                direct.append(as_condition(item))
            case Restriction(condition):
                if item.negated and below.conditions and sentence.word_before(item) in word_classes.NONE_OF:
                    raise Unplannable(Reason.CONDITION)  # "com A e nenhum B" is about two different rows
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
    if (below.conditions or len(set(below.tables)) > 1) and _says_all(sentence):
        raise Unplannable(Reason.CONDITION)
    if below.tables:
        direct.append(_exists(sentence, root, below))
    _require_consistent(direct)
    return tuple(sorted(dict.fromkeys(direct), key=lambda condition: type(condition) is q.InPeriod))


def _says_all(sentence: Sentence) -> bool:
    """A "só têm faturas pagas" is about every one of their rows, where Has is about one."""
    tokens = sentence.tokens[sentence.first_noun :]
    words = {token.word for token in tokens if token.clause == tokens[0].clause}
    return bool(words & word_classes.UNIVERSALS) and not sentence.leans_on_history


def _add_below(below: _Below, item: Item, condition: q.Filter) -> None:
    """Those "que não pagaram" have no such row; those "com faturas não pagas" have one."""
    if item.wants_both:
        raise Unplannable(Reason.CONDITION)  # "comprou A e B" needs a row for each
    if item.negated and (not below.tables or isinstance(condition, q.InPeriod)):
        _negate(below)
    elif item.negated:
        condition = as_condition(item)
    below.tables += tables_in(condition)
    below.conditions.append(condition)


def _negate(below: _Below) -> None:
    said_before = [condition for condition in below.conditions if not isinstance(condition, q.InPeriod)]
    if said_before or (below.tables and not below.conditions and not below.negated):
        raise Unplannable(Reason.CONDITION)  # rows that must exist, and others that must not
    below.negated = True


def _orphan(sentence: Sentence, root: str, parent: str) -> q.Filter:
    route = sentence.schema.keys.route(root, parent, sentence.via)
    if not route or not any(key_of(step).profile.has_nulls for step in route):
        raise Unplannable(Reason.CONDITION)
    return q.Filled(key_of(route[-1]), negated=True)


def _owned(sentence: Sentence, item: Item, root: str, table: str) -> list[q.Filter]:
    """A parent that is only named adds nothing, unless some rows have none: "faturas com contrato"."""
    route = sentence.schema.keys.route(root, table, sentence.via)
    if not route:
        return []
    if not item.is_verb:
        sentence.assume(Guess.IDLE_TABLE, table)
    key = key_of(route[-1])
    return [q.Filled(key)] if key.profile.has_nulls else []


def _exists(sentence: Sentence, root: str, below: _Below) -> q.Has:
    table, anchor = _anchored(sentence, root, below.tables)
    sentence.assume(Guess.CHILDREN if anchor == root else Guess.SHARED_PARENT, table)
    if table not in sentence.named_tables:
        is_described = any(
            column.table == table
            for column in columns_of(*below.conditions)
            if not sentence.schema.names_rows(column)
        )
        sentence.assume(Guess.UNNAMED_ROWS if is_described else Guess.BRIDGE, table)
    _require_consistent(below.conditions)
    if below.negated and sum(isinstance(condition, q.InPeriod) for condition in below.conditions) > 1:
        raise Unplannable(Reason.COMPARISON)  # rows in one period, and none in the other
    if below.at_least > 1 and (table == anchor or table not in below.tables):
        raise Unplannable(Reason.CONDITION)
    rows = counted_as_sales(sentence, q.Query(table, filters=tuple(below.conditions)))
    return q.Has(rows, anchor, below.negated, below.at_least)


def _anchored(sentence: Sentence, root: str, tables: list[str]) -> tuple[str, str]:
    """The table whose rows must exist, and the one that they point to: the root, or a named parent of it."""
    keys = sentence.schema.keys
    if table := keys.meeting([root, *tables]):
        return table, root
    for parent in keys.ancestors(root)[1:]:
        table = keys.meeting([parent, *tables]) if parent in sentence.named_tables else None
        if table and not keys.reaches(table, root):
            return table, parent
    raise Unplannable(Reason.CONDITION)


def _require_consistent(conditions: list[q.Filter]) -> None:
    """Two values or two periods for one column are a comparison, or a misreading."""
    columns = [
        condition.column
        for condition in dict.fromkeys(conditions)
        if isinstance(condition, q.InPeriod) or (isinstance(condition, q.Match) and not condition.negated)
    ]
    if len(columns) != len(set(columns)):
        raise Unplannable(Reason.COMPARISON)
