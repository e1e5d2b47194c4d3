"""One run of the child process that serves a model, seen from the parent."""

import json
import logging
import secrets
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from backend.llm import llama_child
from backend.llm.model_choice import PreparedModel

logger = logging.getLogger(__name__)

KEPT_LOG_LINES = 15


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(repr=False)
    model: str


class LlamaProcess:
    """Starts when built. One thread waits on it; any thread may kill it."""

    def __init__(self, model: PreparedModel) -> None:
        self._model = model
        self._key = secrets.token_urlsafe(32)
        self._last_lines: deque[str] = deque(maxlen=KEPT_LOG_LINES)
        self._process = subprocess.Popen(
            # Run by path and with -P, so that neither the working folder nor its own shadows an import.
            [sys.executable, "-P", llama_child.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl-C is for the parent, which lets replies in flight finish
        )
        self._send_order()

    @property
    def last_output(self) -> str:
        return "\n".join(self._last_lines)

    def wait_until_listening(self) -> Endpoint | None:
        """None when the process ends first."""
        for line in self._lines():
            if line.startswith(llama_child.READY_PREFIX):
                address = line.removeprefix(llama_child.READY_PREFIX)
                return Endpoint(f"{address}/v1", self._key, self._model.name)
        return None

    def wait_for_exit(self) -> int:
        """Keeps reading the output meanwhile, since a full pipe would block the server."""
        deque(self._lines(), maxlen=0)
        with suppress(BrokenPipeError), self._process:
            pass  # leaving the block closes the pipes
        return self._process.wait()

    def kill(self) -> None:
        # The server holds nothing worth saving, and a polite stop waits for the reply it is writing.
        self._process.kill()
        self._process.wait()

    def _send_order(self) -> None:
        # Through the pipe, because other users can read a command line.
        order = {"path": str(self._model.path), "name": self._model.name, "key": self._key}
        with suppress(OSError):  # a child that is already dead is reported by the waits
            print(json.dumps(order), file=self._process.stdin, flush=True)

    def _lines(self) -> Iterator[str]:
        for raw_line in self._process.stdout or ():
            if line := raw_line.rstrip():
                logger.debug("llama.cpp: %s", line)
                self._last_lines.append(line)
                yield line
