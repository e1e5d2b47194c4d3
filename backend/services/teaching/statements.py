"""What the file and the page say of each thing, side by side."""

from backend.database.glossary import Glossary
from backend.database.glossary.entries import EntryKind, entries_of
from backend.services.teaching.views import StatedEntry
from backend.store.taught import Lessons


class Statements:
    def __init__(self, lessons: Lessons, file: Glossary) -> None:
        self._taught = lessons.standing
        self._file = {entry.key: entry for entry in entries_of(file)}

    def all(self) -> list[StatedEntry]:
        entries = self._file | {key: entry for key, (entry, _) in self._taught.items()}
        return [self.about(entry.kind, entry.name, entry.table) for _, entry in sorted(entries.items())]

    def about(self, kind: EntryKind, name: str, table: str = "") -> StatedEntry:
        blank = StatedEntry(kind=kind, table=table, name=name, content=None)
        said: dict[str, object] = {}
        if in_file := self._file.get(blank.key):
            said["in_file"] = in_file.content
        if taught := self._taught.get(blank.key):
            entry, change = taught
            said |= {"content": entry.content, "author": change.author, "changed_at": change.created_at}
        return blank.model_copy(update=said)
