"""A column of dates, as days and times in the firm's own time zone."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from backend.spreadsheets.conventions import Conventions
from backend.spreadsheets.dates import LAST_SHORT_YEAR, PLACEHOLDERS
from backend.spreadsheets.grid import Cell
from backend.spreadsheets.survey import Survey
from backend.spreadsheets.table import Type, Value

DAY_LENGTH = len("2000-01-01")
MIDNIGHT = " 00:00:00"


def dates_of(survey: Survey, conventions: Conventions) -> tuple[Type, Mapping[Cell, Value]]:
    order = conventions.date_order(survey)
    written = {cell: moment.under(order) or "" for cell, moment in survey.dates.items()}
    values = {cell: value for cell, value in written.items() if not value.startswith(PLACEHOLDERS)}
    zeros = (cell for cell in survey.filled if not str(cell).strip("0"))
    blanks = dict.fromkeys([*(cell for cell in written if cell not in values), *zeros])
    survey.notes.empty_marks.update({str(cell): survey.counts[cell] for cell in blanks})
    # Midnight in every cell is a program's way to write a day, which no zone should move.
    are_days = all(value[DAY_LENGTH:] in ("", MIDNIGHT) for value in values.values())
    if are_days:
        values = {cell: value[:DAY_LENGTH] for cell, value in values.items()}
    else:
        values |= _in_local_time(survey, values, conventions)
        values = {cell: value if value[DAY_LENGTH:] else value + MIDNIGHT for cell, value in values.items()}
    survey.notes.assumptions += _assumptions(survey, values)
    return Type.DATE if are_days else Type.TIMESTAMP, {**values, **blanks}


def _in_local_time(survey: Survey, values: Mapping[Cell, str], conventions: Conventions) -> dict[Cell, str]:
    local, headed = conventions.options.time_zone, UTC if survey.words[-1:] in (["utc"], ["gmt"]) else None
    moved = {
        cell: str(datetime.fromisoformat(value).replace(tzinfo=zone).astimezone(local).replace(tzinfo=None))
        for cell, value in values.items()
        if value[DAY_LENGTH:] and (zone := survey.dates[cell].zone or headed)
    }
    for cell in list(moved)[:1]:
        survey.notes.assumptions.append(
            f"{survey.cite(cell)} is {moved[cell]} in {local.key}, the TIME_ZONE."
        )
    return moved


def _assumptions(survey: Survey, values: Mapping[Cell, str]) -> list[str]:
    reasons = {
        f"years up to {LAST_SHORT_YEAR} are in this century": (
            c for c in values if survey.dates[c].has_short_year
        ),
        f"these numbers are dates. If not, pass --text {survey.name}": (
            c for c in values if re.fullmatch(r"\d+([.,]\d+)?", str(c))
        ),
    }
    examples = ((next(cells, None), reason) for reason, cells in reasons.items())
    return [f"{survey.cite(cell)} is {values[cell]}: {reason}." for cell, reason in examples if cell]
