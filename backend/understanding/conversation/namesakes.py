"""Several rows may go by one name. They are never taken for one without asking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from backend.database.catalog import Column, Kind
from backend.database.outcomes import Outcome, Rows
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS
from backend.language.pt.morphology import fold
from backend.query import model as q
from backend.query.grain import as_used
from backend.query.parts import bare, is_count, origin, rewritten, tables_in, walk
from backend.query.words.formats import Formats, style_of
from backend.query.words.portuguese import agreeing, listed
from backend.understanding.conversation.clarifying import MAX_OPTIONS
from backend.understanding.conversation.memory import Choice
from backend.understanding.reading import Declined, Reading, SqlSource
from backend.understanding.reasons import Reason

_MOST_DETAILS = 8
Test = q.Match[q.Expr] | q.Like


def which_namesake(
    reading: Reading, query: q.Query, source: SqlSource, schema: Schema, run: Callable[[q.Query], Outcome]
) -> Declined | None:
    """The question back, if a name in the query stands for more than one row. Blocks."""
    for test, column in _names_in(query, schema):
        key = schema.row_key(column.table)
        details = _details(column, schema)
        own = (f for f in query.filters if f != test and tables_in(f) == [column.table])
        rows = q.Query(column.table, (column, *key, *details), (_on(test, column), *own))
        found = run(replace(rows, order=tuple(map(q.Order, key))))
        if not (isinstance(found, Rows) and found.rows[1:]):
            continue
        name, *others = {fold(str(row[0])).strip(): str(row[0]).strip() for row in found.rows}.values()
        agreement = f"{Reason.NAMESAKES}:{column.table}:{name}"
        if others or agreement in reading.memory.agreed:
            continue
        columns = [list(values) for values in zip(*found.rows, strict=True)]
        labels = _labels(dict(zip(rows.shown, columns, strict=True)), [*details, *key], schema)
        noun = schema.noun(column.table)
        options = [
            (label, _pinned(query, test, dict(zip(key, row[1:], strict=False))), ())
            for label, row in zip(labels[:MAX_OPTIONS], found.rows, strict=False)
        ]
        everyone = (agreeing("todo", noun, many=True), query, (agreement,))
        choices = tuple(
            Choice(f"{reading.question} ({label})", label, picked, agreed, source)
            for label, picked, agreed in (*options, everyone)
        )
        count = f"{'mais de ' if found.truncated else ''}{len(labels)}"
        some = (
            f", e {agreeing('o', noun, many=True)} {MAX_OPTIONS} {agreeing('primeiro', noun, many=True)} são"
        )
        told = f"{some if labels[MAX_OPTIONS:] else ''}: {listed(labels[:MAX_OPTIONS])}"
        message = f"Há {count} {noun.plural} com o nome {name}{told}. Qual você quer, ou {everyone[0]}?"
        return Declined(Reason.NAMESAKES, message, choices)
    return None


def _names_in(query: q.Query, schema: Schema) -> Iterator[tuple[Test, Column]]:
    for test in walk(query):
        is_one = (
            test.is_single if isinstance(test, q.Match) else isinstance(test, q.Like) and not test.negated
        )
        if not (is_one and isinstance(test, q.Match | q.Like) and (column := origin(test.column))):
            continue
        table, profile = column.table, column.profile
        is_a_register = schema.is_named(table) and (schema.is_people(table) or schema.keys.children(table))
        may_repeat = schema.is_name(column) and not (profile.unique and profile.complete)
        if is_a_register and may_repeat and schema.row_key(table) and not _keeps_apart(query, column, schema):
            yield test, column


def _keeps_apart(query: q.Query, name: Column, schema: Schema) -> bool:
    """It counts or lists those who have the name, or gives a figure for each."""
    shows_them = query.root == name.table and (name in query.shown or any(map(is_count, query.shown)))
    return shows_them or set(schema.row_key(name.table)) <= set(query.groups)


def _details(name: Column, schema: Schema) -> list[Column]:
    """What may tell two rows apart: a place before anything personal."""
    columns = schema.catalog[name.table].columns
    telling = (
        c for c in columns if (c.kind == Kind.TEXT or c.is_date) and c != name and not schema.is_key(c)
    )
    ranked = sorted(telling, key=lambda c: (not schema.concepts(c) & KINDS["place"], schema.is_personal(c)))
    return ranked[:_MOST_DETAILS]


def _labels(values: dict[q.Expr, list[Any]], columns: Sequence[Column], schema: Schema) -> list[str]:
    """By the first column that differs in every row, or else by the key."""
    distinct = (
        [c] for c in columns if None not in values[c] and len({*map(str, values[c])}) == len(values[c])
    )
    telling = next(distinct, schema.row_key(columns[0].table))
    say = Formats(schema).say
    told = ([f"{schema.label(c).singular} {say(v, style_of(c, schema))}" for v in values[c]] for c in telling)
    return [", ".join(parts) for parts in zip(*told, strict=True)]


def _on(test: Test, column: Column) -> q.Filter:
    return rewritten(test, lambda part: column if isinstance(part, q.Ref) else part)


def _pinned(query: q.Query, test: Test, key: dict[Column, Any]) -> q.Query:
    tested = bare(test.column)
    alias = tested.source if isinstance(tested, q.Ref) else ""
    pins = tuple(q.Match(as_used(column, alias), (value,)) for column, value in key.items())

    def pin(part: q.Part) -> q.Part:
        if isinstance(part, q.Query) and test in part.filters:
            return replace(part, filters=(*part.filters, *pins))
        return part

    pinned = rewritten(query, pin)
    return (
        rewritten(query, lambda p: q.AllOf((test, *pins)) if p == test else p) if pinned is query else pinned
    )
