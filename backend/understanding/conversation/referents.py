"""Finds, in an answer, the rows that the next question may point back to."""

from collections.abc import Iterator

from backend.database.catalog import Column, StoredValue
from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.query.model import Averaged, Match, Query, Ref
from backend.query.parts import matches_of, origin
from backend.understanding.conversation.memory import Referent

MAX_REFERENTS = 4


def referents_of(
    query: Query, listed: Match[Column] | None, earlier: tuple[Referent, ...], schema: Schema
) -> tuple[Referent, ...]:
    """The row that was the answer, then those that the question named, then earlier ones of other tables."""
    known = {referent.match: referent for referent in earlier}
    named = (match for match in matches_of(query) if match.is_single and schema.names_rows(match.column))
    found = [known.get(match, Referent(match)) for match in named]
    if listed and listed.is_single:
        found.insert(0, Referent(listed, tuple(referent.match.column for referent in found)))
    by_table: dict[str, Referent] = {}
    for referent in (*found, *(earlier if found else ())):
        by_table.setdefault(referent.match.column.table, referent)
    return tuple(by_table.values())[:MAX_REFERENTS]


def listed_rows(query: Query, rows: Rows, schema: Schema) -> Match[Column] | None:
    """A condition that picks what the answer listed: by key where the rows give one, else by name."""
    if len(rows.columns) < len(query.shown) or query.stage == Averaged():
        return None  # its groups were only counted or averaged
    named = [(column, values) for column, values in _outputs(query, rows) if values]
    entities = [pair for pair in named if schema.names_rows(pair[0])]
    if rows.truncated or not named:
        return None
    if not entities:
        is_category = query.groups and not named[0][0].is_date
        return Match(*named[0]) if is_category else None
    own = [pair for pair in entities if pair[0].table == entities[0][0].table]
    keys = [pair for pair in own if schema.row_key(pair[0].table) == (pair[0],)]
    # The name reads better in a reply, and does as well when no other row shares it.
    return Match(*(own[0] if own[0][0].profile.unique or not keys else keys[0]))


def _outputs(query: Query, rows: Rows) -> Iterator[tuple[Column, tuple[StoredValue, ...]]]:
    for position, output in enumerate(query.shown):
        if isinstance(output, Column | Ref) and (column := origin(output)):
            values = (row[position] for row in rows.rows)
            yield column, tuple(dict.fromkeys(v for v in values if isinstance(v, str | int)))
