"""Queries and their parts as JSON. A whole Query is stored as its SQL, which outlives changes to its type."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, get_args

from backend.database.catalog import Column
from backend.database.guard import SqlRejected
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query.compile import compiled
from backend.query.lift import lift_sql
from backend.query.model import Bucket, InPeriod, Match, Query, Stage

_KEPT = 512
_PARTS = (Match, InPeriod, Period, Bucket, *get_args(Stage))


class Codec:
    """For one catalog. Safe to share between threads."""

    def __init__(self, schema: Schema, *types: type) -> None:
        """`types` are the dataclasses that may hold the parts."""
        self._schema = schema
        self._types = {kind.__name__: kind for kind in (*_PARTS, *types)}
        self._compiled: dict[str, Query] = {}
        self.sql: Callable[[Query], str] = lru_cache(maxsize=_KEPT)(self._sql)
        self._lifted = lru_cache(maxsize=_KEPT)(lambda sql: lift_sql(sql, schema))

    def query(self, sql: str) -> Query | None:
        """None when the catalog no longer bears it out."""
        try:
            query = self._compiled.get(sql) or self._lifted(sql)
        except SqlRejected:
            return None
        return query if query.shown else None

    def encoded(self, value: Any) -> Any:
        match value:
            case Column(table, name):
                return {"column": [table, name]}
            case Query(stage=None):
                return {"sql": self.sql(value)}
            case Query():
                return {"sql": self.sql(replace(value, stage=None)), "stage": self.encoded(value.stage)}
            case date():
                return {"day": value.isoformat()}
            case tuple():
                return [self.encoded(item) for item in value]
        if is_dataclass(value):
            parts = {field.name: self.encoded(getattr(value, field.name)) for field in fields(value)}
            return {"type": type(value).__name__, "of": parts}
        return value

    def decoded(self, value: Any) -> Any:
        """Passes over fields that a type does not have. Raises LookupError or TypeError."""
        match value:
            case {"column": [table, name]}:
                return {column.name: column for column in self._schema.catalog[table].columns}[name]
            case {"sql": sql, "stage": stage}:
                return (query := self.query(sql)) and replace(query, stage=self.decoded(stage))
            case {"day": day}:
                return date.fromisoformat(day)
            case {"sql": sql}:
                return self.query(sql)
            case {"type": name, "of": dict(parts)}:
                known = parts.keys() & {field.name for field in fields(self._types[name])}
                return self._types[name](**{field: self.decoded(parts[field]) for field in known})
            case list():
                return tuple(self.decoded(item) for item in value)
        return value

    def _sql(self, query: Query) -> str:
        sql = compiled(query, self._schema)
        if len(self._compiled) >= _KEPT:
            self._compiled = {}
        self._compiled[sql] = query  # so that the next turn need not lift it
        return sql
