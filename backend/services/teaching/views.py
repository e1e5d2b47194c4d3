"""What the teaching routes give. Text that the page shows is in Portuguese."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from backend.database.glossary.entries import Content, Entry


class StatedEntry(Entry, frozen=True):
    """`content` is what was taught, and null for an entry that only the file has."""

    in_file: Content | None = None
    author: str | None = None
    changed_at: datetime | None = None


class TableSummary(BaseModel):
    name: str
    label: str = Field(description="What Prosa calls it.")
    rows: int | None = Field(description="An estimate on a large table. Null for a hidden one.")
    is_hidden: bool
    is_described: bool = Field(description="Whether the glossary says anything of it.")


class TableList(BaseModel):
    items: list[TableSummary]
    total: int


class Sample(BaseModel):
    code: str = Field(description="As a key of `values`.")
    sql: str


class ColumnDetail(BaseModel):
    entry: StatedEntry
    label: str = ""
    sql: str = Field(default="", description="How a metric, filter or join names it.")
    kind: str = Field(default="", description="Empty for a hidden one.")
    samples: list[Sample] = []
    is_coded: bool = Field(default=False, description="Whether it has few values, all among the samples.")


class TableDetail(BaseModel):
    entry: StatedEntry
    columns: list[ColumnDetail]
    joins: list[str] = Field(description="Its keys to other tables, whether declared, inferred or taught.")


class Figure(BaseModel):
    interpretation: str
    sql: str
    headings: list[str] = []
    rows: list[list[str]] = Field(default=[], description="As Prosa would say them.")
    values: list[list[JsonValue]] = []


class Answer(BaseModel):
    status: Literal["answered", "failed", "declined"]
    content: str
    sql: str | None = None


class EntryPreview(BaseModel):
    figures: list[Figure]
    warnings: list[str]
    answer: Answer | None = Field(description="To the `question`, with no model and no verified query.")


class Move(BaseModel):
    question: str
    before: Answer
    after: Answer
    approved: Answer = Field(description="What the verified query itself gives now.")
    agrees: bool = Field(description="Whether `after` has the rows of `approved`.")


class Recheck(BaseModel):
    total: int = Field(description="Of verified queries.")
    asked: int = Field(description="How many of their questions there was time to ask again.")
    moved: list[Move]


class ChangeSummary(BaseModel):
    id: int
    entries: list[Entry] = Field(description="The first few.")
    size: int
    author: str
    created_at: datetime
    undone_by: str | None
    undone_at: datetime | None


class Changed(BaseModel):
    change: ChangeSummary | None = Field(description="Null when it would have changed nothing.")
    recheck: Recheck


class WordLead(BaseModel):
    word: str
    times: int
    question: str


class ReadingLead(BaseModel):
    question: str
    reading: str = Field(description="The option that was picked.")
    times: int
    entry: Entry = Field(description="Only the keys to add.")


class HabitLead(BaseModel):
    description: str
    entry: Entry = Field(description="Only the keys that confirm it.")


class Leads(BaseModel):
    words: list[WordLead]
    readings: list[ReadingLead]
    habits: list[HabitLead]


class DraftedEntry(BaseModel):
    entry: Entry
    source: str
    figure: float | None = Field(description="A metric's value, a filter's rows, or a join's % of matches.")
    guessed_codes: list[str]


class Drafts(BaseModel):
    items: list[DraftedEntry]
    notes: list[str]
    has_model: bool = Field(description="Whether `ask_model` would reach one.")
