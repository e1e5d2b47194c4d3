"""The glossary's two sources as they stand at this moment: the file, and what was taught."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from backend.core.errors import BadConfiguration
from backend.database.glossary import Glossary, load_glossary
from backend.database.glossary.merging import merged

EMPTY = Glossary()


@dataclass(frozen=True, eq=False)
class Edition:
    file: Glossary = EMPTY
    taught: Glossary = EMPTY

    @cached_property
    def glossary(self) -> Glossary:
        return merged(self.file, self.taught)


class Editions:
    """Safe to share between threads: at worst, two of them read a changed file."""

    def __init__(self, path: Path | None, taught: Callable[[], Glossary] | None) -> None:
        """Raises BadConfiguration. `taught` is not called yet."""
        self._path = path
        self._taught = taught or (lambda: EMPTY)
        self._stamp = _stamp(path)
        self._latest = Edition(load_glossary(path) if path else EMPTY)
        self.fault: str | None = None  # why the file as it is now could not be loaded

    def latest(self) -> Edition:
        """The same object while neither source changes. A file that cannot be loaded is no change."""
        last, stamp = self._latest, _stamp(self._path)
        file = self._reloaded(self._path, last.file) if self._path and stamp != self._stamp else last.file
        taught = self._taught()
        if file is not last.file or (taught is not last.taught and taught != last.taught):
            self._latest = Edition(file, taught)
        self._stamp = stamp
        return self._latest

    def _reloaded(self, path: Path, last: Glossary) -> Glossary:
        try:
            file = load_glossary(path)
        except BadConfiguration as error:
            self.fault = error.message
            return last
        if file != last and not file.model_fields_set:
            # An editor empties a file before it writes it, and for that moment nothing would be hidden.
            self.fault = f"The glossary {path.name} is empty."
            return last
        self.fault = None
        return last if file == last else file


def _stamp(path: Path | None) -> object:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
