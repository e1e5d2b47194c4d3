"""Holds a model's SQL to the evidence of the question.

A rule fires only when no reading of the words bears the query out, so that a strong model is not held back.
"""

from sqlglot import exp

from backend.database.schema import Schema
from backend.understanding.check.conditions import condition_violations
from backend.understanding.check.counts import miscounts
from backend.understanding.check.joins import multiplied_sums, off_key_joins
from backend.understanding.check.literals import Literals
from backend.understanding.check.mentions import Mentions
from backend.understanding.check.shape import shape_violations
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import Evidence

__all__ = ["Violation", "check"]


def check(tree: exp.Query, evidence: Evidence, schema: Schema, *, english: bool) -> list[Violation]:
    mentions, literals = Mentions(tree, evidence, schema), Literals(tree, evidence, schema)
    # Where the question and the schema are in two languages, a word that matches nothing tells nothing.
    is_comparable = schema.is_portuguese and not english
    found = [
        *multiplied_sums(tree, schema),
        *literals.values_not_stored(),
        *mentions.ignored_values(),
        *mentions.ignored_periods(),
        *mentions.ignored_numbers(),
        *literals.unasked_filters(is_comparable),
        *off_key_joins(tree, schema),
        *miscounts(tree, evidence, schema),
        *condition_violations(tree, evidence, schema),
        *shape_violations(tree, evidence, schema, is_comparable),
    ]
    if is_comparable:
        found += [*mentions.unused_words(), *mentions.unknown_words()]
    else:
        found += mentions.unused_columns()
    return list(dict.fromkeys(found))
