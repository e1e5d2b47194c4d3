"""How a model calls on an analysis, in place of a plain query."""

import re
from contextlib import suppress
from datetime import date

from backend.analysis.asking import How, Why
from backend.language.pt.periods import DAY, Period

OFFER = """\
Two kinds of question take several queries, which are run for you. Write days as YYYY-MM-DD.
If it asks why a figure rose or fell, or where a change came from, reply with the line EXPLAIN_CHANGE, and \
then the SQL of that one figure in the period asked about, with no grouping and no comparison. Only if the \
user says which period to compare with, add its days: EXPLAIN_CHANGE first_day last_day.
If it asks how the business as a whole did in a period, reply only REVIEW_PERIOD first_day last_day."""
_CALL = re.compile(
    r"^\W*(?:SQL\W+)?(EXPLAIN_CHANGE|REVIEW_PERIOD)\b(.*?)(?=\b(?:SELECT|WITH)\b|$)", re.MULTILINE
)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_YEARS = range(1900, 2200)


def call_in(reply: str) -> tuple[Why | How | None, str]:
    """And the rest of the reply. A call with days that cannot be read is no call."""
    if found := _CALL.search(reply):
        period, rest = _period(found[2]), reply.replace(found[0], "", 1)
        if found[1] == "REVIEW_PERIOD" and period:
            return How(period), rest
        if found[1] == "EXPLAIN_CHANGE" and (period or not any(map(str.isdigit, found[2]))):
            return Why("change", against=period), rest
        return None, ""
    return None, reply


def _period(text: str) -> Period | None:
    with suppress(ValueError):
        first, last = map(date.fromisoformat, _DAY.findall(text))
        if first <= last and first.year in _YEARS and last.year in _YEARS:
            return Period(first, last + DAY)
    return None
