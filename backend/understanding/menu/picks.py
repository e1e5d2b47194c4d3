"""Reads what a model picked from a menu, and makes a Query of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar, cast

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.query.joins import joined, settled
from backend.query.model import Agg, Compare, Count, Expr, Order, Part, Query
from backend.query.parts import (
    fields_of,
    is_aggregate,
    is_count,
    matches_of,
    measures_of,
    selecting,
    table_of,
    tables_in,
)
from backend.understanding.menu import Menu
from backend.understanding.menu.choices import P
from backend.understanding.menu.shapes import Shape
from backend.understanding.planner.finishing import must_be_filled
from backend.understanding.planner.groups import identity
from backend.understanding.planner.negations import filled
from backend.understanding.reasons import Reason, Unplannable

T = TypeVar("T")


def query_from(reply: str, menu: Menu, schema: Schema) -> Query:
    """Raises Unplannable when the reply is off the menu, or its picks make no sense together."""
    for shape in menu.shapes:
        with suppress(_OffTheMenu):
            return _Picks(_Text(reply), menu, shape, schema).plan()
    raise Unplannable(Reason.MISREADING)


class _OffTheMenu(Exception):
    pass


class _Text:
    def __init__(self, text: str) -> None:
        self.rest = text.strip().removesuffix(";").replace("\n", " ")

    def take(self, before: str, choices: Mapping[str, T]) -> T:
        fitting = [text for text in choices if self.rest.startswith(before + text)]
        if not fitting:
            raise _OffTheMenu
        text = max(fitting, key=len)
        self.rest = self.rest.removeprefix(before + text)
        return choices[text]

    def take_each(self, before: str, choices: Mapping[str, T]) -> list[T]:
        taken = []
        while self.rest.startswith(before):
            taken.append(self.take(before, choices))
        return taken


class _Picks:
    def __init__(self, text: _Text, menu: Menu, shape: Shape, schema: Schema) -> None:
        self._menu, self._shape, self._schema = menu, shape, schema
        opening = "SELECT DISTINCT " if text.rest.startswith("SELECT DISTINCT ") else "SELECT "
        outputs = [text.take(opening, shape.outputs), *text.take_each(", ", shape.outputs)]
        table = text.take(" FROM ", menu.tables)
        self._joins = text.take_each(" JOIN ", menu.joins)
        self._written = [table, *(end for join in self._joins for end in (join.parent, join.child))]
        offered = {text: parts for bound in menu.bounds for text, parts in bound.items()}
        bounds = [*text.take_each(" WHERE ", offered), *text.take_each(" AND ", offered)]
        groups = text.take_each(" GROUP BY ", shape.groups)
        bounds += text.take_each(" HAVING ", offered)
        keys = [text.take(" ORDER BY ", shape.sorting.keys)] if shape.sorting else []
        if (text.rest and not keys) or len(bounds) != len(menu.bounds):
            raise _OffTheMenu
        self._outputs = list(map(self._nearest, outputs))
        if len(set(self._outputs)) < len(outputs):
            raise Unplannable(Reason.MISREADING)  # it found no column for one of the things asked for
        self._groups = list(map(self._nearest, groups))
        self._bounds = list(map(self._nearest, bounds))
        self._keys = list(map(self._nearest, keys))

    def plan(self) -> Query:
        sorting, keys = self._shape.sorting, self._schema.keys
        having = tuple(bound for bound in self._bounds if isinstance(bound, Compare) and is_aggregate(bound))
        filters = tuple(bound for bound in self._bounds if bound not in having)
        counts_groups = bool(having) and self._menu.is_one_figure
        shown = [*([] if counts_groups else self._outputs), *self._keys, *(bound.operand for bound in having)]
        measures = tuple(dict.fromkeys(filter(is_aggregate, shown)))
        names_groups = having or self._menu.breaks_down or not all(map(is_aggregate, shown))
        is_grouped = measures and names_groups and (counts_groups or not self._menu.is_one_figure)
        parts = [*shown, *(self._groups if is_grouped else ())]
        fields = tuple(dict.fromkeys(part for part in parts if not is_aggregate(part)))
        fields = self._told_apart(fields) if measures else fields
        root = keys.meeting(tables_in(*fields, *measures, *filters))
        # A join to rows that nothing else reads only filters, which a plan would not do.
        if root is None or not all(keys.reaches(root, join.child) for join in self._joins):
            raise Unplannable(Reason.MISREADING)
        # Tables that meet only in one that nobody named may have nothing to do with each other.
        if root not in (*self._written, *tables_in(*fields, *measures, *filters)):
            raise Unplannable(Reason.MISREADING)
        plan = selecting(
            fields,
            measures,
            source=root,
            filters=filters,
            having=having,
            order=(Order(self._keys[0], sorting.descending),) if sorting else (),
            limit=sorting.limit if sorting else None,
            distinct=not measures and (self._menu.is_distinct or root not in tables_in(*fields)),
        )
        counted = self._menu.counted
        counts_what_was_asked = (
            tables_in(*fields) == [counted[0]] if counts_groups and counted else len({*counted}) < 2
        )
        if not (_makes_sense(plan) and counts_what_was_asked):
            raise Unplannable(Reason.MISREADING)
        filters += tuple(filled(column, self._schema, allows_zero=True) for column in must_be_filled(plan))
        via, kept = self._joins or self._menu.roles, tables_in(*plan.groups)
        plan = settled(joined(replace(plan, filters=filters), self._schema, via, kept), self._schema)
        return Query(plan, (Count(),), alias="grupos") if counts_groups else plan

    def _told_apart(self, groups: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """Namesakes are two people."""
        names = (group for group in groups if isinstance(group, Column) and self._schema.is_name(group))
        people = (name.table for name in names if self._schema.is_people(name.table))
        return tuple(
            dict.fromkeys((*groups, *(c for table in people for c in identity(table, self._schema))))
        )

    def _nearest(self, parts: Sequence[P]) -> P:
        """Of the things that one text stands for, the one in the tables that the model wrote."""
        keys, written = self._schema.keys, self._written

        def distance(part: P) -> tuple[bool, int, bool]:
            about = part.operand if isinstance(part, Compare) else part
            table = tables_in(about)[0]
            counts_other_rows = isinstance(about, Count) and table != keys.meeting(written)
            place = written.index(table) if table in written else len(written)
            return counts_other_rows, place, keys.meeting([*written, table]) is None

        return cast(P, self._recounted(min(parts, key=distance)))

    def _recounted(self, part: Part) -> Part:
        """What the question says is counted outranks the table that the model happened to write."""
        match part:
            case Count() if self._menu.counted:
                return Count(self._menu.counted[-1])
            case Agg("count", Column() as column) if (
                self._schema.is_name(column) and not self._menu.is_distinct
            ):
                return Count(column.table)
            case Compare(measure):
                return replace(part, operand=cast(Expr, self._recounted(measure)))
        return part


def _makes_sense(plan: Query) -> bool:
    is_repeated = any(
        table_of(measure) != plan.root and not is_count(measure) for measure in measures_of(plan)
    )
    # Each group would be one row, so its count would be 1 and its total that row's own figure.
    groups_single_rows = measures_of(plan) and any(
        isinstance(field, Column) and table_of(field) == plan.root and field.profile.unique
        for field in fields_of(plan)
    )
    # That a row has a child which is not X does not say that it has none that is.
    denies_a_child = any(
        match.negated and match.column.table == plan.root for match in matches_of(plan)
    ) and (plan.root not in tables_in(*fields_of(plan), *measures_of(plan)))
    return not (is_repeated or groups_single_rows or denies_a_child)
