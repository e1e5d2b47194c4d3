"""What a conversation remembers for its next question, and that memory as JSON."""

from dataclasses import dataclass, fields, is_dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from backend.database.catalog import Catalog, Column, Metric, Relation
from backend.language.pt.periods import Period
from backend.understanding import plan
from backend.understanding.plan import During, Match, Plan, flattened


@dataclass(frozen=True)
class Referent:
    """One row that "ele" or "dela" may stand for."""

    match: Match
    found_by: tuple[Column, ...] = ()  # what it was looked up by, which "e o de tal?" changes


@dataclass(frozen=True)
class Choice:
    """An option that the user was offered."""

    question: str
    label: str
    plan: Plan | None = None


@dataclass(frozen=True)
class Memory:
    question: str = ""  # the last one about data, in standalone form
    plan: Plan | None = None  # None when the model wrote its query
    referents: tuple[Referent, ...] = ()  # the most recent first
    listed: Match | None = None  # the rows of the last ranking, for "eles"
    choices: tuple[Choice, ...] = ()

    @property
    def period(self) -> Period | None:
        filters = flattened(self.plan.filters) if self.plan else ()
        return next((found.period for found in filters if isinstance(found, During)), None)


_TYPES = {
    kind.__name__: kind
    for kind in (*vars(plan).values(), Referent, Choice, Memory, Period, Relation)
    if isinstance(kind, type) and is_dataclass(kind)
}


def to_json(memory: Memory) -> dict[str, Any]:
    return dict(_encoded(memory))


def from_json(stored: dict[str, Any], catalog: Catalog) -> Memory:
    """A memory that the catalog no longer bears out is forgotten."""
    try:
        memory = _decoded(stored, catalog)
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return Memory()
    return memory if isinstance(memory, Memory) else Memory()


def _encoded(value: Any) -> Any:
    match value:
        case Column(table, name):
            return {"column": [table, name]}
        case Metric(name):
            return {"metric": name}
        case Decimal():
            return {"number": str(value)}
        case date():
            return {"date": value.isoformat()}
        case tuple():
            return [_encoded(item) for item in value]
    if is_dataclass(value):
        return {
            "type": type(value).__name__,
            "of": {f.name: _encoded(getattr(value, f.name)) for f in fields(value)},
        }
    return value


def _decoded(value: Any, catalog: Catalog) -> Any:
    match value:
        case {"column": [table, name]}:
            return {column.name: column for column in catalog[table].columns}[name]
        case {"metric": name}:
            return {metric.name: metric for metric in catalog.metrics}[name]
        case {"number": digits}:
            return Decimal(digits)
        case {"date": day}:
            return date.fromisoformat(day)
        case {"type": kind, "of": dict(parts)}:
            for table in filter(None, map(parts.get, ("table", "anchor", "root", "subject"))):
                catalog[table]
            return _TYPES[kind](**{name: _decoded(part, catalog) for name, part in parts.items()})
        case list():
            return tuple(_decoded(item, catalog) for item in value)
    return value
