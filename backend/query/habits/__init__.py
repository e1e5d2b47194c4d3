"""Makes a query heed how the firm keeps its data, whoever wrote it."""

from dataclasses import replace

from backend.query.habits.balances import of_the_last_day
from backend.query.habits.cents import in_reais
from backend.query.habits.currencies import in_one_currency
from backend.query.habits.documents import once_a_document
from backend.query.habits.groups import by_town_and_state, by_whole_keys, with_orphans
from backend.query.habits.outflows import outflows_by_size
from backend.query.habits.rows import of_living_rows, with_missing_values
from backend.query.habits.setting import Setting, Unsettled
from backend.query.model import Query
from backend.query.parts import with_children

__all__ = ["Setting", "Unsettled", "heeded"]

# Each takes one SELECT.
_MENDS = (
    in_reais,
    with_missing_values,
    with_orphans,
    of_living_rows,
    outflows_by_size,
    in_one_currency,
    by_town_and_state,
    by_whole_keys,
    of_the_last_day,
    once_a_document,
)


def heeded(setting: Setting) -> Query:
    """The setting's own query when there is nothing to mend. Raises Unsettled or NoRoute."""
    inside = replace(setting, is_outermost=False)
    query = with_children(
        setting.query, lambda part: _mended(part, inside) if isinstance(part, Query) else part
    )
    query = _mended(query, setting)
    return setting.query if query == setting.query else query


def _mended(query: Query, setting: Setting) -> Query:
    for mend in _MENDS:
        query = mend(query, setting)
    return query
