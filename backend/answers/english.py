"""The reply in plain English, for when no model words it."""

from backend.answers.probes import Cutoff
from backend.answers.result import Result
from backend.answers.wording import MOST_FACTS, MOST_TIES_NAMED
from backend.query.words.portuguese import listed

NOTHING = "I found no data for that."
NO_CHART = "This result does not have the shape of a chart."


def reply(result: Result) -> str:
    rows, is_cut_on_purpose = result.rows, result.outline.is_ranking and not result.table.truncated
    if len(rows) == 1 and (result.is_whole or is_cut_on_purpose):
        if len(result.spoken) == 1:
            return f"The result is {result.cell(rows[0], result.spoken[0])}."
        return f"The result is {result.pairs(rows[0], result.spoken[:MOST_FACTS])}."
    found = f"I found {_how_many(result)} results"
    found = f"These are the first {len(rows)}" if is_cut_on_purpose else found
    return f"{found}: {result.first_entries()}."


def left_out(result: Result) -> str:
    if result.total is not None:
        return f"The table shows only part of the {result.formats.quantity(result.total)} results."
    return f"There {'are' if result.table.truncated else 'may be'} more results than the table shows."


def cutoff_warnings(result: Result, cutoff: Cutoff | None) -> list[str]:
    if cutoff is None:
        return ["I could not check for ties."]
    warnings = ["Note that the first result has no value to rank by."] if cutoff.led_by_blank else []
    if cutoff.tied:
        who = f"{'at least ' if cutoff.maybe_more else ''}{cutoff.tied} more"
        if 0 < len(cutoff.rows) <= MOST_TIES_NAMED:
            who = listed(map(result.name, cutoff.rows), "and")
        warnings.append(f"There is a tie{'' if len(result.rows) == 1 else ' for the last place'} with {who}.")
    return warnings


def _how_many(result: Result) -> str:
    if result.total is not None:
        return result.formats.quantity(result.total)
    return f"{'more than' if result.table.truncated else 'at least'} {len(result.rows)}"
