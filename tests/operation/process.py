"""Prosa as a process of its own, started as a user starts it, with its output in a file."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import httpx
import psutil

from tests.serving import Prosa, eventually

PATIENCE_S = 240
PROSA_SERVE = ("backend.cli", "serve")
UVICORN = ("uvicorn", "backend.main:app")


class ProsaProcess:
    ask = Prosa.ask

    def __init__(self, command, folder, *, headers=None, **settings):
        self._log = folder / f"{command[0]}.log"
        # The api engine spares the loading of Whisper.
        usual = {"data_dir": folder / "data", "whisper_engine": "api", "voice_engine": "none"}
        environment = {name.upper(): str(value) for name, value in (usual | settings).items()}
        with self._log.open("wb") as output:
            self.process = psutil.Popen(
                [sys.executable, "-m", *command, "--port=0"],
                cwd=folder,  # away from the developer's .env
                env=os.environ | environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        self._headers = headers

    def __enter__(self):
        try:
            self.address = eventually(self._address, PATIENCE_S)
        except BaseException:
            self._kill()
            raise
        self.http = self.new_client()
        return self

    def __exit__(self, *_):
        self.http.close()
        self._kill()

    def new_client(self):
        return httpx.Client(
            base_url=self.address, headers=self._headers, timeout=PATIENCE_S, trust_env=False, verify=False
        )

    @property
    def output(self):
        """Whole lines only: the last may still be being written."""
        return self._log.read_text(errors="replace").rpartition("\n")[0]

    def records(self, **fields):
        """Fails on a line that is not JSON."""
        return [
            record for record in map(json.loads, self.output.splitlines()) if fields.items() <= record.items()
        ]

    def saved_message_ids(self):
        with closing(sqlite3.connect(self._log.parent / "data" / "prosa.sqlite")) as store:
            return {message_id for (message_id,) in store.execute("SELECT message_id FROM prosa_turns")}

    def children(self, program):
        return [child for child in self.process.children() if program in " ".join(child.cmdline())]

    def _address(self):
        assert self.process.poll() is None, self.output
        found = re.search(r"running on (http://127\.0\.0\.1:\d+)", self.output)
        return found and found[1]

    def _kill(self):
        with suppress(psutil.NoSuchProcess):
            for process in (self.process, *self.process.children(recursive=True)):
                process.kill()
        self.process.wait()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
