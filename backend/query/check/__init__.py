"""Holds a model's query to what the catalog, the data and the question's plain words prove."""

from backend.database.schema import Schema
from backend.query.check.asked import Asked, Finding, Finds
from backend.query.check.conditions import both_for_either, dropped, reversed_conditions
from backend.query.check.figures import other_figures
from backend.query.check.joins import fan_outs, off_the_keys
from backend.query.check.periods import other_extremes, uncovered_periods
from backend.query.check.values import absent_values, misread_storage
from backend.query.model import Query


def check(query: Query, asked: Asked, schema: Schema, finds: Finds) -> list[Finding]:
    """`finds` settles from the data what the catalog only suggests."""
    found = [
        *fan_outs(query, asked, schema, finds),
        *off_the_keys(query, schema),
        *absent_values(query, schema, finds),
        *misread_storage(query, schema),
    ]
    if query.shown:  # Of one that is Opaque as a whole, it cannot be told what is missing.
        found += uncovered_periods(query, asked, schema)
        found += reversed_conditions(query, asked)
        found += both_for_either(query, asked)
        found += other_extremes(query, asked)
        found += dropped(query, asked, schema)
        found += other_figures(query, asked)
    return list(dict.fromkeys(found))
