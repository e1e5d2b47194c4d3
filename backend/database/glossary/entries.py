"""A glossary as a list of entries, each of which is taught, shown and undone by itself."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, Field, JsonValue, model_validator

from backend.database.catalog import name_key
from backend.database.glossary import ColumnEntry, FilterEntry, Glossary, MetricEntry, TableEntry

EntryKind = Literal["table", "column", "metric", "filter", "join", "example", "general"]
Content = dict[str, Any]
Key = tuple[EntryKind, str, str]
GENERAL = {"instructions", "fiscal_year_start"}
_KEYS: dict[EntryKind, set[str]] = {
    "table": TableEntry.model_fields.keys() - {"columns"},
    "column": set(ColumnEntry.model_fields),
    "metric": set(MetricEntry.model_fields),
    "filter": set(FilterEntry.model_fields),
    "join": set(),
    "example": {"sql"},
    "general": GENERAL,
}


class Entry(BaseModel, frozen=True, extra="forbid"):
    kind: EntryKind
    table: str = Field(default="", description="Of a column.")
    name: str = Field(default="", description="A join's is its condition, and an example's its question.")
    content: dict[str, JsonValue] | None = Field(description="As in the file. Null removes what was taught.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.name.strip()) == (self.kind == "general"):
            raise ValueError("every kind but general takes a name")
        if bool(self.table) != (self.kind == "column"):
            raise ValueError("a column takes a table, and no other kind does")
        if strays := sorted((self.content or {}).keys() - _KEYS[self.kind]):
            raise ValueError(f"{strays[0]} is not a key of a {self.kind}")
        return self

    @property
    def key(self) -> Key:
        return self.kind, name_key(self.table), name_key(self.name)


def document_of(entries: Iterable[Entry]) -> Content:
    """Laid out as the file is, and not yet validated."""
    document: Content = {"tables": {}, "metrics": {}, "filters": {}, "joins": [], "examples": []}
    spellings: dict[str, str] = {}

    def table(name: str) -> Content:
        found: Content = document["tables"].setdefault(spellings.setdefault(name_key(name), name), {})
        return found

    for entry in entries:
        content = entry.content or {}
        match entry.kind:
            case "table":
                table(entry.name).update(content)
            case "column":
                table(entry.table).setdefault("columns", {})[entry.name] = content
            case "metric" | "filter":
                document[f"{entry.kind}s"][entry.name] = content
            case "join":
                document["joins"].append(entry.name)
            case "example":
                document["examples"].append({"question": entry.name, **content})
            case "general":
                document.update(content)
    return document


def entries_of(glossary: Glossary) -> Iterator[Entry]:
    document = _stated(glossary)
    for name, table in document.get("tables", {}).items():
        columns = table.pop("columns", {})
        if table or not columns:  # To name a view, with nothing said of it, keeps it readable.
            yield Entry(kind="table", name=name, content=table)
        yield from (Entry(kind="column", table=name, name=key, content=said) for key, said in columns.items())
    for kind in ("metric", "filter"):
        yield from (
            Entry(kind=kind, name=k, content=said) for k, said in document.get(f"{kind}s", {}).items()
        )
    yield from (Entry(kind="join", name=join, content={}) for join in glossary.joins)
    yield from (Entry(kind="example", name=e.question, content={"sql": e.sql}) for e in glossary.examples)
    if general := {key: value for key, value in document.items() if key in GENERAL}:
        yield Entry(kind="general", content=general)


def yaml_of(glossary: Glossary) -> str:
    return yaml.safe_dump(_stated(glossary), allow_unicode=True, sort_keys=False, width=110)


def _stated(glossary: Glossary) -> Content:
    return glossary.model_dump(mode="json", exclude_defaults=True)
