"""Whether a reply is right, wrong or declined."""

from typing import Any, Literal

from backend.chains.reply import Reply
from backend.database.dialects.source import FetchError
from backend.evaluation.databases import Reference
from backend.evaluation.judge import Row, same_rows
from backend.query.model import EVERY_PERIOD

Verdict = Literal["right", "wrong", "declined"]

CLAIMS_AN_ANSWER = {"answered", "empty"}
KNOWS_THERE_IS_NONE = {"unanswerable", "refused", "clarify"}


def verdict_on(reply: Reply, gold: list[Row] | None, reference: Reference) -> Verdict:
    """`gold` is None where the question has no answer."""
    if reply.status in CLAIMS_AN_ANSWER:
        return "right" if gold is not None and _gives(reply, gold, reference) else "wrong"
    return "right" if gold is None and reply.status in KNOWS_THERE_IS_NONE else "declined"


def _gives(reply: Reply, gold: list[Row], reference: Reference) -> bool:
    if reply.sql_source is None or reply.generated_sql is None:
        return False  # Small talk has no rows, and that is not an empty result.
    if not reply.truncated:
        rows = [[row[column] for column in reply.columns] for row in reply.data]
        # A gold series may leave out the periods that have no rows.
        has_gaps = EVERY_PERIOD in reply.generated_sql
        return (
            same_rows(rows, gold)
            or _is_side_by_side(rows, gold)
            or (has_gaps and same_rows([row for row in rows if 0 not in row], gold))
        )
    try:
        # The rows shown prove nothing: a wrong filter can begin with the same ones.
        return same_rows(reference.recapped(reply.generated_sql, len(gold) + 1), gold)
    except FetchError:
        return False


def _is_side_by_side(rows: list[list[Any]], gold: list[Row]) -> bool:
    """A comparison may come as one row, where the gold has one for each side."""
    return len(rows) == 1 and len(gold) == 2 and same_rows(rows, [[side[-1] for side in gold]])
