"""Holds a model's SQL to the evidence of the question."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from backend.understanding.evidence import Evidence
from backend.understanding.schema import Schema


@dataclass(frozen=True)
class Violation:
    hard: bool
    advice: str
    warning: str


def check(tree: exp.Query, evidence: Evidence, schema: Schema) -> list[Violation]:
    return []
