"""Tries, saves and undoes changes to the glossary. Only ops reach it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from backend.caller import Caller
from backend.core.errors import BadConfiguration, BadInput, DatabaseUnavailable
from backend.database.catalog import Catalog
from backend.database.glossary import Glossary
from backend.database.glossary.entries import Entry, EntryKind, document_of, entries_of, yaml_of
from backend.database.glossary.merging import merged
from backend.services.data_service import DataService
from backend.services.feedback_service import FeedbackService
from backend.services.teaching import views
from backend.services.teaching.reading import read_entry, read_file
from backend.services.teaching.statements import Statements
from backend.store.store import Store
from backend.store.taught import Change, Lessons, Taught

if TYPE_CHECKING:
    from backend.services.teaching.bench import Bench
    from backend.services.teaching.browser import Browser

ENTRIES_SHOWN = 5


class TeachingService:
    """Thread-safe. Every method may block."""

    def __init__(
        self,
        store: Store,
        taught: Taught,
        data: DataService,
        feedback: FeedbackService,
        today: Callable[[], date],
    ) -> None:
        self._store = store
        self._taught = taught
        self._data = data
        self._feedback = feedback
        self._today = today

    def entries(self, kinds: Sequence[EntryKind]) -> list[views.StatedEntry]:
        return [entry for entry in self._statements().all() if not kinds or entry.kind in kinds]

    def browser(self, caller: Caller, needed: Sequence[str] = ()) -> "Browser":
        """It does not wait for a large database's tables to be read, but for the `needed` ones."""
        from backend.services.teaching.browser import Browser

        statements, catalog = self._statements(), self._data.catalog(caller)
        names = [table.name for table in map(catalog.table, needed) if table]
        return Browser(self._data.interpreter(self._data.database.catalog(caller, names)).schema, statements)

    def leads(self, caller: Caller) -> views.Leads:
        from backend.services.teaching.leads import leads

        self._taught.lessons()
        return leads(self._store, self._bench(caller))

    def history(self, limit: int, before: int | None = None) -> list[views.ChangeSummary]:
        """Newest first."""
        changes = [change for change in self._taught.lessons().changes if not before or change.id < before]
        return [_summary(change) for change in changes[: -limit - 1 : -1]]

    def preview(self, caller: Caller, entry: Entry, question: str | None = None) -> views.EntryPreview:
        """Raises BadInput for what `change` would refuse."""
        from backend.services.teaching.figures import Figures

        lessons = self._taught.lessons()
        (entry,) = self._tidied(caller, [entry], lessons)
        bench = self._bench(caller, self._trial(caller, lessons.after([entry])))
        figures = Figures(bench, entry)
        answer = bench.answer(bench.planned(question)).view if question else None
        return views.EntryPreview(figures=figures.all(), warnings=figures.warnings, answer=answer)

    def change(self, caller: Caller, entries: Sequence[Entry]) -> views.Changed:
        """All of them or none. Raises BadInput."""
        from backend.services.teaching.figures import prove

        lessons = self._taught.lessons()
        entries = _news(self._tidied(caller, entries, lessons), lessons)
        if any(entry.content is not None for entry in entries):
            prove(self._bench(caller, self._trial(caller, lessons.after(entries))), entries)
        else:
            self._allow_going_back(caller, lessons.after(entries))
        return self._committed(
            caller, partial(self._taught.add, caller, entries, lessons) if entries else None
        )

    def undo(self, caller: Caller, change_id: int) -> views.Changed:
        lessons = self._taught.lessons()
        self._allow_going_back(caller, lessons.without(change_id))
        return self._committed(caller, partial(self._taught.undo, caller, change_id, lessons))

    def exported(self, caller: Caller) -> str:
        """The file's entries and the taught ones, as one file that can replace both."""
        taught = self._taught.lessons().glossary
        self._data.catalog(caller)
        return yaml_of(merged(self._data.database.file_glossary, taught))

    def import_file(self, caller: Caller, content: bytes) -> views.Changed:
        """Lays it over what was taught, as one change. It takes what GLOSSARY_PATH would."""
        lessons, catalog = self._taught.lessons(), self._data.catalog(caller)
        both = merged(lessons.glossary, _glossary(read_file(content, catalog)))
        entries = _news(list(entries_of(both)), lessons)
        self._trial(caller, lessons.after(entries))
        return self._committed(
            caller, partial(self._taught.add, caller, entries, lessons) if entries else None
        )

    def _statements(self) -> Statements:
        """What was taught can be seen and removed even when it keeps the database from being read."""
        lessons, file = self._taught.lessons(), Glossary()
        with suppress(DatabaseUnavailable, BadConfiguration):
            self._data.catalog(Caller(""))
            file = self._data.database.file_glossary
        return Statements(lessons, file)

    def _tidied(self, caller: Caller, entries: Sequence[Entry], lessons: Lessons) -> list[Entry]:
        """A removal needs no database."""
        hidden = {entry.key for entry in lessons.entries if entry.content and entry.content.get("hidden")}
        return [
            entry if entry.content is None else read_entry(entry, self._data.catalog(caller), hidden)
            for entry in entries
        ]

    def _trial(self, caller: Caller, entries: Sequence[Entry]) -> Catalog:
        self._data.finish_indexing()
        try:
            return self._data.database.trial_catalog(_glossary(entries), caller)
        except BadConfiguration as error:
            raise BadInput(error.message, code="bad_entry") from error

    def _allow_going_back(self, caller: Caller, entries: Sequence[Entry]) -> None:
        """A hidden column that the database has lost keeps it from being read, until its entry goes."""
        with suppress(DatabaseUnavailable):
            self._trial(caller, entries)

    def _committed(self, caller: Caller, commit: Callable[[], Change] | None) -> views.Changed:
        from backend.services.teaching.recheck import recheck

        verified, before = self._feedback.verified(), None
        with suppress(DatabaseUnavailable):
            before = self._bench(caller)
        change = commit() if commit else None
        self._taught.lessons()
        report = views.Recheck(total=len(verified), asked=0, moved=[])
        with suppress(DatabaseUnavailable):  # The change is made, and an error would say otherwise.
            after = self._bench(caller)
            report = recheck(verified, before, after) if before and change else report
        return views.Changed(change=change and _summary(change), recheck=report)

    def _bench(self, caller: Caller, trial: Catalog | None = None) -> "Bench":
        from backend.services.teaching.bench import Bench

        self._data.finish_indexing()
        return Bench(self._data, caller, self._today(), trial)


def _glossary(entries: Sequence[Entry]) -> Glossary:
    return Glossary.model_validate(document_of(entries))


def _news(entries: Sequence[Entry], lessons: Lessons) -> list[Entry]:
    known = {entry.key: entry.content for entry in lessons.entries}
    return [entry for key, entry in {e.key: e for e in entries}.items() if entry.content != known.get(key)]


def _summary(change: Change) -> views.ChangeSummary:
    shown = {"entries": change.entries[:ENTRIES_SHOWN], "size": len(change.entries)}
    return views.ChangeSummary.model_validate(dict(change) | shown)
