"""An approved question was someone's, and it or its SQL may quote rows that another caller cannot see."""

from collections.abc import Iterator

from backend.caller import LOCAL_CALLER, Caller
from backend.database.catalog import Column
from backend.database.guard import SqlRejected
from backend.query.lift import lift
from backend.services.data_service import DataService
from backend.store.verified import VerifiedQuery
from backend.understanding.conversation.gaps import unknown_names
from backend.understanding.discretion import quoted_texts
from backend.understanding.meanings import ValueRef

Quotation = tuple[Column | None, str]  # no column: it could not be traced to one


def quotes_only_what_is_visible(query: VerifiedQuery, caller: Caller, data: DataService) -> bool:
    """Blocks. Raises DatabaseUnavailable."""
    try:
        tree = data.guard(query.sql, caller).tree
    except SqlRejected:
        return False
    schema = data.interpreter(data.catalog(LOCAL_CALLER)).schema
    quotations = {*_in_the_question(query, data), *quoted_texts(lift(tree, schema))}
    return all(column and _is_visible(column, text, caller, data) for column, text in quotations)


def _in_the_question(query: VerifiedQuery, data: DataService) -> Iterator[Quotation]:
    """Read as ops would read it, since only they know every name."""
    interpreter = data.interpreter(data.catalog(LOCAL_CALLER))
    evidence = interpreter.read(query.question, today=query.asked_on, memory={}).evidence
    yield from ((None, evidence.said(name)) for name in unknown_names(evidence))
    for _, reference in evidence.best.of(ValueRef):
        yield from ((reference.column, value) for value in reference.values if isinstance(value, str))


def _is_visible(column: Column, text: str, caller: Caller, data: DataService) -> bool:
    words = text.replace("%", " ").split()
    is_common_knowledge = not words or column.table not in caller.row_scope or text in column.meanings
    return is_common_knowledge or bool(data.database.find_values(column, words, caller, limit=1))
