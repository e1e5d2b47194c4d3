"""Joins that make a result wrong: those that repeat the rows being added up, and those off the keys."""

from collections import defaultdict
from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.understanding.check.violation import Violation
from backend.understanding.sql.facts import joined_columns, source_alias, sources


def multiplied_sums(tree: exp.Query, schema: Schema) -> Iterator[Violation]:
    for total in tree.find_all(exp.Sum):
        select = total.parent_select
        if select is None or total.find(exp.Distinct):
            continue
        # In SUM(CASE WHEN a THEN b END) only b is added up.
        added = [
            c
            for c in total.find_all(exp.Column)
            if not isinstance(c.find_ancestor(exp.Predicate, exp.Sum), exp.Predicate)
        ]
        aliases = {found[0] for column in added if (found := source_alias(column, schema.catalog))}
        tables = sources(select, schema.catalog)
        repeaters = [repeated_by(alias, select, schema) for alias in tables if alias in aliases]
        if repeaters and all(repeaters):
            yield Violation(
                f"{total.sql()} counts each row once for every row of {repeaters[0]} that joins it. "
                "Use EXISTS or add up in a subquery.",
                "A soma repetiria valores.",
                hard=True,
            )


def off_key_joins(tree: exp.Query, schema: Schema) -> Iterator[Violation]:
    catalog = schema.catalog
    parent_of = {child: parent for relation in catalog.relations for child, parent in relation.pairs}
    doubt = "As tabelas foram cruzadas de um jeito que não pude confirmar."
    for select in tree.find_all(exp.Select):
        pairs = list(joined_columns(select, catalog))
        for (_, left), (_, right) in pairs:
            are_keys = schema.is_key(left) or schema.is_key(right)
            if (
                are_keys
                and parent_of.get(left, left) != parent_of.get(right, right)
                and not _is_plausible(left, right, parent_of)
            ):
                yield Violation(f"{left.table}.{left.name} is no key to {right.table}.{right.name}.", doubt)
        tables = sources(select, catalog)
        tested = {
            column.table.lower()
            for test in select.find_all(exp.Predicate)
            for column in test.find_all(exp.Column)
        }
        linked = {alias for pair in pairs for alias, _ in pair}
        if len(tables) > 1 and "" not in tested and (loose := tables.keys() - linked - tested):
            yield Violation(f"{tables[min(loose)].name} is not joined by a key.", doubt)


def _is_plausible(left: Column, right: Column, parent_of: dict[Column, Column]) -> bool:
    """A key that nobody declared: one side is unique, and the other points nowhere else."""
    if left in parent_of or right in parent_of:
        return False
    if left.primary_key and right.primary_key and not (left.profile.unique and right.profile.unique):
        return True  # one of them is only part of its table's key
    return left.primary_key != right.primary_key or (left.name.lower() == right.name.lower() != "id")


def repeated_by(alias: str, select: exp.Select, schema: Schema) -> str | None:
    """A joined table that has many rows for one row of this one."""
    tables = sources(select, schema.catalog)
    links: dict[str, dict[str, set[Column]]] = defaultdict(lambda: defaultdict(set))
    for (left_alias, left), (right_alias, right) in joined_columns(select, schema.catalog):
        if left_alias in tables and right_alias in tables:
            links[left_alias][right_alias].add(right)
            links[right_alias][left_alias].add(left)
    seen, queue = {alias}, [alias]
    while queue:
        for other, columns in links[queue.pop()].items():
            if other in seen:
                continue
            key = set(tables[other].primary_key)
            if not (any(column.profile.unique for column in columns) or (key and key <= columns)):
                return tables[other].name
            seen.add(other)
            queue.append(other)
    return None
