"""Model replies by prompt, kept in a file from one run to the next."""

from collections import UserDict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError


class _Entry(BaseModel):
    model: str
    prompt: str
    reply: str


class ReplyCache(UserDict[str, str]):
    """One model's replies. Each is written at once, so an interrupted run keeps its work."""

    def __init__(self, file: Path, model: str | None) -> None:
        """With no `model`, it replays the one that wrote to the file last."""
        super().__init__()
        entries = list(_read(file))
        self._file = file
        self._model = model or (entries[-1].model if entries else "")
        self.data = {entry.prompt: entry.reply for entry in entries if entry.model == self._model}
        self._just_written: str | None = None
        self.hits = 0

    def __getitem__(self, prompt: str) -> str:
        reply = self.data[prompt]
        self.hits += prompt != self._just_written  # Reading back a fresh reply saved no time.
        self._just_written = None
        return reply

    def __setitem__(self, prompt: str, reply: str) -> None:
        self.data[prompt] = reply
        self._just_written = prompt
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("a", encoding="utf-8") as file:
            # The line break comes first, to end a line that an interrupted run left half written.
            file.write("\n" + _Entry(model=self._model, prompt=prompt, reply=reply).model_dump_json())


def _read(file: Path) -> Iterator[_Entry]:
    for line in file.read_bytes().splitlines() if file.exists() else ():
        with suppress(ValidationError):
            yield _Entry.model_validate_json(line)
