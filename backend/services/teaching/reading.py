"""Takes in entries, sent singly or as a file, by the file's rules and in the database's spelling."""

from collections import Counter
from collections.abc import Collection

import yaml
from pydantic import ValidationError

from backend.core.errors import BadConfiguration, BadInput, TooLarge
from backend.core.text import decoded
from backend.database.catalog import Catalog
from backend.database.glossary import parse_glossary
from backend.database.glossary.entries import Entry, Key, document_of, entries_of

MAX_FILE_BYTES = 4 << 20


def read_entry(entry: Entry, catalog: Catalog, hidden: Collection[Key]) -> Entry:
    """By way of YAML, so that an export reads back the same. Raises BadInput.

    One that is `hidden` stays so unless it says otherwise: its sender may not have seen that.
    """
    if _spelled(entry, catalog).key in hidden:
        entry = entry.model_copy(update={"content": {"hidden": True, **(entry.content or {})}})
    found = _entries(yaml.safe_dump(document_of([entry]), allow_unicode=True), catalog, "bad_entry")
    return found[0] if found else entry.model_copy(update={"content": None})


def read_file(content: bytes, catalog: Catalog) -> list[Entry]:
    """Raises BadInput."""
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(f"A glossary may have up to {MAX_FILE_BYTES >> 20} MB.")
    if not (entries := _entries(decoded(content), catalog, "bad_glossary")):
        raise BadInput("The glossary has no entries.", code="empty_glossary")
    # The second would replace the first, and with it a `hidden`.
    (((kind, _, name), times),) = Counter(entry.key for entry in entries).most_common(1)
    if times > 1:
        raise BadInput(f"The glossary names the {kind} {name} twice.", code="bad_glossary")
    return entries


def _entries(text: str, catalog: Catalog, code: str) -> list[Entry]:
    try:
        return [_spelled(entry, catalog) for entry in entries_of(parse_glossary(text))]
    except BadConfiguration as error:
        raise BadInput(error.message, code=code) from error
    except ValidationError as error:
        raise BadInput("In the glossary, an entry has no name.", code=code) from error


def _spelled(entry: Entry, catalog: Catalog) -> Entry:
    """A table or column under the database's own name for it, so that it has one entry."""
    if entry.kind not in ("table", "column"):
        return entry.model_copy(update={"name": entry.name.strip()})
    table = catalog.table((entry.table or entry.name).removeprefix(f"{catalog.default_schema}."))
    # A hidden table's bare name may lead to another schema's table.
    if table is None or table.schema:
        return entry
    column = table.column(entry.name)
    names = {"table": table.name, "name": column.name if column else entry.name}
    return entry.model_copy(update=names if entry.table else {"name": table.name})
