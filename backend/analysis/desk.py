"""What an analysis works with, and what it hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from pydantic import JsonValue

from backend.database.outcomes import NoRows, Rows
from backend.database.schema import Schema
from backend.query.model import Query


class NoAnalysis(Exception):
    """Says why not, in words for the user."""


class Unrunnable(NoAnalysis):
    """One query was refused or failed, or the data's habits rule it out. Others may still run."""


@dataclass(frozen=True)
class Fetched:
    query: Query  # as it ran, heeding the data's habits
    outcome: Rows | NoRows

    @property
    def rows(self) -> tuple[tuple[JsonValue, ...], ...]:
        return self.outcome.rows if isinstance(self.outcome, Rows) else ()


@dataclass(frozen=True)
class Desk:
    schema: Schema
    today: date
    fetch: Callable[[Query], Fetched]  # blocks; raises Unrunnable


@dataclass(frozen=True)
class Report:
    content: str
    interpretation: str
    subject: Query  # what a follow-up starts from
    shown: Fetched  # the query that most of it rests on
    table: Rows  # a label, then figures
    money: tuple[str, ...] = ()  # the columns that hold it
    title: str = ""
    plotted: tuple[str, ...] = ()
    axis: str = ""


def number(cell: JsonValue) -> float | None:
    """Raises Unrunnable, since a latest date or a first name is an aggregate too."""
    if cell is None or isinstance(cell, int | float):
        return cell
    raise Unrunnable("Só consigo comparar números, e esse resultado não é um.")
