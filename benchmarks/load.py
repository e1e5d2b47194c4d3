"""Many sessions at once against `prosa serve`, on loopback.

    python -m benchmarks.load DATA/practice --db NAME [--sessions 200 --requests 20000 --workers 2]

Every dialogue and question of that database is first asked alone. Those that the planner answers are then
asked by all sessions at once, and must get the same rows: a follow-up that saw another session's history
would not. The model is switched off, so that a worker does not load one.
"""

import asyncio
import json
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path
from typing import Any

import aiohttp
import click

from benchmarks.server import Server, database_settings, serving

MEMORY_READINGS = 10

Dialogue = list[tuple[str, Any]]  # each question, with the rows that it got alone


@dataclass
class Tally:
    errors: int = 0
    other_rows: int = 0
    latencies_ms: list[float] = field(default_factory=list)
    memory_mb: list[int] = field(default_factory=list)
    asked: dict[str, list[str]] = field(default_factory=dict)  # by session


class Load:
    def __init__(self, server: Server, http: aiohttp.ClientSession, requests: int) -> None:
        self.tally = Tally()
        self._server = server
        self._http = http
        self._requests = requests
        self._started = count()

    async def alone(self, questions: list[str], session_id: str) -> Dialogue | None:
        replies = [await self._ask(question, session_id) for question in questions]
        if any(reply.get("sql_source") != "planner" for reply in replies):
            return None
        return [(question, reply["data"]) for question, reply in zip(questions, replies, strict=True)]

    async def keep_asking(self, session_id: str, dialogues: Iterator[Dialogue]) -> None:
        """Takes a new session for each dialogue, as a user who starts another conversation."""
        for number, dialogue in enumerate(dialogues):
            for question, rows in dialogue:
                if next(self._started) >= self._requests:
                    return
                await self._timed(question, f"{session_id}-{number}", rows)

    async def crossed_histories(self) -> int:
        crossed = 0
        for session_id, questions in self.tally.asked.items():
            async with self._http.get(f"/sessions/{session_id}") as response:
                crossed += [turn["question"] for turn in (await response.json())["turns"]] != questions
        return crossed

    async def _timed(self, question: str, session_id: str, rows: Any) -> None:
        tally, started = self.tally, time.perf_counter()
        reply = await self._ask(question, session_id)
        tally.latencies_ms.append((time.perf_counter() - started) * 1000)
        if reply.get("sql_source") != "planner":
            tally.errors += 1
        elif reply["data"] != rows:
            tally.other_rows += 1
        if "message_id" in reply:
            tally.asked.setdefault(session_id, []).append(question)
        if len(tally.latencies_ms) % max(self._requests // MEMORY_READINGS, 1) == 0:
            tally.memory_mb.append(self._server.resident_mb())

    async def _ask(self, question: str, session_id: str) -> dict[str, Any]:
        try:
            async with self._http.post(
                "/chat", json={"question": question, "session_id": session_id}
            ) as sent:
                return dict(await sent.json())
        except (aiohttp.ClientError, TimeoutError):
            return {}


def read_dialogues(folder: Path, db: str) -> list[list[str]]:
    """A single question is a dialogue of one turn."""
    texts = ((folder / name).read_text(encoding="utf-8") for name in ("dialogues.jsonl", "questions.jsonl"))
    records = (json.loads(line) for text in texts for line in text.splitlines())
    return [[turn["question"] for turn in r.get("turns", [r])] for r in records if r["db"] == db]


async def measure(server: Server, scripts: list[list[str]], sessions: int, requests: int) -> None:
    async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
        load = Load(server, http, requests)
        tried = [await load.alone(questions, f"alone-{n}") for n, questions in enumerate(scripts)]
        dialogues = cycle(filter(None, tried))
        started = time.perf_counter()
        await asyncio.gather(*(load.keep_asking(f"user-{n}", dialogues) for n in range(sessions)))
        spent_s, tally = time.perf_counter() - started, load.tally
        percentiles = statistics.quantiles(tally.latencies_ms, n=100)
        print(f"{sum(len(d) for d in tried if d)} different questions, {sessions} sessions at once")
        print(f"{len(tally.latencies_ms)} answers in {spent_s:.0f} s: {requests / spent_s:.1f} a second")
        print(f"latency: median {percentiles[49]:.0f} ms, 99th percentile {percentiles[98]:.0f} ms")
        print(f"errors {tally.errors}, other rows than when asked alone {tally.other_rows}")
        print(f"stored histories that differ: {await load.crossed_histories()} of {len(tally.asked)}")
        print(f"resident MB after each tenth: {tally.memory_mb}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--db", required=True, help="One of the folder's databases.")
@click.option("--sessions", default=200, show_default=True)
@click.option("--requests", default=20_000, show_default=True)
@click.option("--workers", default=2, show_default=True)
def main(folder: Path, db: str, sessions: int, requests: int, workers: int) -> None:
    with serving(database_settings(folder, db), with_model=False, workers=workers) as server:
        asyncio.run(measure(server, read_dialogues(folder, db), sessions, requests))


if __name__ == "__main__":
    main()
