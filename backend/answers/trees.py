"""Small readings of a sqlglot tree, the same for both dialects."""

from collections.abc import Iterator

from sqlglot import exp


def bare(node: exp.Expr) -> exp.Expr:
    """Without its alias and parentheses."""
    while isinstance(node, exp.Paren | exp.Alias) or (isinstance(node, exp.Subquery) and not _is_cut(node)):
        node = node.this
    return node


def uncast(node: exp.Expr) -> exp.Expr:
    """Without the casts either, but for one that turns a column into its day."""
    node = bare(node)
    if isinstance(node, exp.Cast) and not (node.is_type("date") and node.find(exp.Column)):
        return uncast(node.this)
    return node


def operands(node: exp.Expr | None, connector: type[exp.Connector] = exp.And) -> list[exp.Expr]:
    """The conditions that an AND, or an OR, joins."""
    found, pending = [], [node] if node else []
    while pending:
        current = bare(pending.pop())
        if isinstance(current, connector):
            pending += [current.expression, current.this]
        else:
            found.append(current)
    return found


def conditions_in(query: exp.Expr, clause: str) -> list[exp.Expr]:
    holder = query.args.get(clause)
    return operands(holder.this) if holder else []


def affirmed(node: exp.Expr) -> tuple[exp.Expr, bool]:
    """The condition under any NOTs, and whether it is negated."""
    node, negated = bare(node), False
    while isinstance(node, exp.Not):
        node, negated = bare(node.this), not negated
    return node, negated != bool(node.args.get("negate"))


def literal(node: exp.Expr | None) -> str | int | float | bool | None:
    node = uncast(node) if node else None
    match node:
        case exp.Boolean():
            return bool(node.this)
        case exp.Literal() if node.is_string:
            return node.name
        case exp.Literal():
            return int(node.name) if node.name.isdecimal() else _as_float(node.name)
        case exp.Neg() if isinstance(number := literal(node.this), int | float):
            return -number
        case exp.Date() if not node.args.get("zone"):
            return day if isinstance(day := literal(node.this), str) and day[:1].isdecimal() else None
    return None


def function_name(node: exp.Expr) -> str:
    return node.name.lower() if isinstance(node, exp.Anonymous) else node.key


def is_aggregate(node: exp.Expr) -> bool:
    """Whether it sums up rows of its own SELECT."""
    return any(
        isinstance(part, exp.AggFunc) or function_name(part) == "total"
        for part in own_nodes(node)
        if not isinstance(part.parent, exp.Window)
    )


def totalled(node: exp.Expr) -> exp.Expr | None:
    """The aggregate that `SUM(…) OVER ()` adds up over every group, none left out by a HAVING."""
    if not (isinstance(node, exp.Window) and isinstance(node.this, exp.Sum)):
        return None
    is_framed = any(node.args.get(part) for part in ("partition_by", "order", "spec", "alias"))
    select, inner = node.parent_select, node.this.this
    return inner if is_aggregate(inner) and select and not (is_framed or select.args.get("having")) else None


def own_nodes(node: exp.Expr) -> Iterator[exp.Expr]:
    """It and what is under it, short of any subquery."""
    return node.walk(prune=lambda part: isinstance(part, exp.Query))


def first_select(query: exp.Expr) -> exp.Expr:
    """The arm that names a set operation's columns."""
    while isinstance(query, exp.SetOperation | exp.Subquery):
        query = query.this
    return query


def sort_keys(query: exp.Expr) -> list[exp.Expr]:
    order = query.args.get("order")
    return list(order.expressions) if order else []


def output_position(key: exp.Expr, query: exp.Expr) -> int | None:
    """Which of the query's columns a sort key is, where that can be told."""
    select = first_select(query)
    if isinstance(number := literal(key), int):
        return number - 1
    if isinstance(select, exp.Select) and select.is_star:
        return None
    name = key.name if isinstance(key, exp.Column) and select is not query else None
    matches = (bare(output) == key or output.alias_or_name == name for output in select.expressions)
    return next((position for position, match in enumerate(matches) if match), None)


def row_limit(query: exp.Expr) -> int | None:
    limit = query.args.get("limit")
    if limit is None:
        return None
    count = literal(limit.args.get("count") or limit.expression or exp.Literal.number(1))
    return count if isinstance(count, int) and count >= 0 else None


def without(query: exp.Expr, *clauses: str) -> exp.Query:
    copy = query.copy()
    for clause in clauses:
        copy.set(clause, None)
    assert isinstance(copy, exp.Query)
    return copy


def _is_cut(subquery: exp.Subquery) -> bool:
    return any(subquery.args.get(clause) for clause in ("order", "limit", "offset"))


def _as_float(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text
