"""What may be asked after an answer. Each goes over the same rows, or others known to be there."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice

from backend.answers.question_ideas import Ideas
from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query.model import InPeriod, Query
from backend.query.parts import columns_of, fields_of, measures_of

MOST_OFFERED = 3
MOST_TRIED = 5  # each costs a reading, which the answer waits for


def next_questions(
    query: Query, schema: Schema, today: date, plan: Callable[[str], Query | None]
) -> list[str]:
    """`plan` gives the query that a question would run if it came next, where that is sure."""
    offers: dict[Query, str] = {}
    for question in islice(_ideas(query, schema, today), MOST_TRIED):
        if (planned := plan(question)) and planned != query:
            offers.setdefault(planned, question)
        if len(offers) == MOST_OFFERED:
            break
    return list(offers.values())


def _ideas(query: Query, schema: Schema, today: date) -> Iterator[str]:
    if not query.root:
        return
    ideas = Ideas(schema, schema.catalog[query.root], today)
    if measures_of(query) and query.limit:
        yield from ("E o segundo?", "E os 5 primeiros?") if query.limit == 1 else ()
        yield from _in_time(query, schema)
    elif measures_of(query):
        splits = (f"E por {thing}?" for thing in dict.fromkeys(_things(query, schema, ideas)))
        yield from islice(splits, 1)
        yield from _in_time(query, schema)
        yield from splits
    yield from ideas.overviews()


def _things(query: Query, schema: Schema, ideas: Ideas) -> Iterator[str]:
    """Those that the query neither picks nor splits by."""
    used = columns_of(*query.filters, *fields_of(query))
    keys = (key for table in schema.keys.ancestors(query.root) for key in schema.keys.parents(table))
    for key in keys:
        is_used = any(c == key.pairs[0][0] or (c.table == key.parent and schema.names_rows(c)) for c in used)
        if key.parent != query.root and schema.is_named(key.parent) and not is_used:
            yield schema.noun(key.parent).singular
    labels = [schema.label(column) for column in used]
    yield from (category.singular for category in ideas.categories() if category not in labels)


def _in_time(query: Query, schema: Schema) -> Iterator[str]:
    periods = [test for test in query.filters if isinstance(test, InPeriod)]
    if len(periods) != 1 or not isinstance(column := periods[0].column, Column):
        return
    period = periods[0].period
    if _has_data_from(period.shifted(-12), column):
        yield "E comparado ao ano anterior?"
    if period.lies_within("month"):
        if period.grain == "month" and _has_data_from(period.shifted(-1), column):
            yield "E no mês anterior?"
    elif not query.groups:
        yield "E mês a mês?"


def _has_data_from(period: Period, column: Column) -> bool:
    first = column.profile.lowest
    return bool(first and period.start and period.end) and str(first)[:7] <= str(period.start)[:7]
