"""An approved question or an example may quote rows that a caller cannot see. Then it is not for them."""

from collections.abc import Sequence
from datetime import date

from backend.caller import LOCAL_CALLER, Caller
from backend.database.catalog import Column, Example, Kind
from backend.database.guard import SqlRejected
from backend.database.outcomes import NoRows, Rows
from backend.language.pt.morphology import fold
from backend.query.compile import compiled
from backend.query.lift import lift
from backend.query.model import Compare, Lit, Query
from backend.services.data_service import DataService
from backend.understanding.discretion import Quotation, is_round, own_names, quoted_in, quoted_in_words


def quotes_only_what_is_visible(example: Example, caller: Caller, data: DataService) -> bool:
    """Blocks. Raises DatabaseUnavailable."""
    try:
        tree = data.guard(example.sql, caller).tree
    except SqlRejected:
        return False

    def look_up(column: Column, words: Sequence[str]) -> list[str]:
        return data.database.find_values(column, words, LOCAL_CALLER)

    # Read as ops would read it, since only they know every name.
    interpreter = data.interpreter(data.catalog(LOCAL_CALLER))
    quotations = set(quoted_in(lift(tree, interpreter.schema)))
    for text in filter(None, (example.question, own_names(tree))):
        reading = interpreter.read(text, today=date.today(), memory={}, look_up=look_up)
        quotations.update(quoted_in_words(reading.evidence, tree))
    return all(_is_visible(quotation, caller, data) for quotation in quotations)


def _is_visible(quotation: Quotation, caller: Caller, data: DataService) -> bool:
    column, value = quotation.column, quotation.value
    if column is None:
        return False
    if column.table not in caller.row_scope or value in (0, 1, *column.meanings):
        return True
    if column.kind == Kind.TEXT:
        words = str(value).replace("%", " ").split()
        found = (fold(text).split() for text in data.database.find_values(column, words, caller))
        return not words or any(quotation.test == "like" or own == [*map(fold, words)] for own in found)
    holders = Query(column.table, (Lit(1),), (Compare(column, "=", Lit(value)),), limit=1)
    sql = compiled(holders, data.interpreter(data.catalog(LOCAL_CALLER)).schema)
    is_a_rule = quotation.test == "bound" and is_round(value)
    return isinstance(data.run_sql(sql, caller), Rows) or (
        is_a_rule and isinstance(data.run_sql(sql, LOCAL_CALLER), NoRows)
    )
