"""Reads question, dialogue and unanswerable files."""

import random
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from backend.core.errors import BadInput


class Turn(BaseModel, frozen=True, str_strip_whitespace=True):
    question: str = Field(min_length=1)
    sql: str | None = None  # the gold query
    why: str | None = None  # the reason that there is none

    @model_validator(mode="after")
    def _expects_one_thing(self) -> Self:
        if bool(self.sql) == bool(self.why):
            raise ValueError("give either `sql` or, for an unanswerable question, `why`")
        return self


class _Line(BaseModel):
    db: str | None = None
    kind: str | None = None
    today: date | None = None
    turns: tuple[Turn, ...] | None = Field(default=None, min_length=1)


@dataclass(frozen=True)
class Case:
    """One session: a lone question, or a dialogue."""

    file: Path
    line: int
    db: str | None
    kind: str
    today: date | None
    turns: tuple[Turn, ...]

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"


def read_cases(file: Path, sample: int | None = None, seed: int = 0) -> list[Case]:
    """Sorted by database, so that the model's prompt cache serves each schema. Raises BadInput."""
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise BadInput(f"{file} is not UTF-8 text.") from None
    cases = [_case(file, number, text) for number, text in enumerate(lines, 1) if text.strip()]
    if not cases:
        raise BadInput(f"{file} holds no questions.")
    if sample is not None:
        cases = random.Random(seed).sample(cases, min(sample, len(cases)))
    return sorted(cases, key=lambda case: case.db or "")


def _case(file: Path, number: int, text: str) -> Case:
    try:
        line = _Line.model_validate_json(text)
        turns = line.turns or (Turn.model_validate_json(text),)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
        raise BadInput(f"{file}, line {number}: {cause}.") from None
    kind = "dialogue" if line.turns else "question" if turns[0].sql else "unanswerable"
    return Case(file, number, line.db, line.kind or kind, line.today, turns)
