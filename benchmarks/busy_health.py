"""How fast /health answers while Whisper and the embedded model both work.

python -m benchmarks.busy_health DATA/practice --db NAME --recording FILE [--seconds 60]
"""

import asyncio
import statistics
import time
from pathlib import Path

import aiohttp
import click

from benchmarks.server import Server, database_settings, serving

PROBE_EVERY_S = 0.1
CLIENTS_OF_EACH_KIND = 2
FOR_THE_MODEL = {"question": "Conte uma história bem longa sobre o mar."}


async def keep_speaking(http: aiohttp.ClientSession, recording: bytes) -> None:
    while True:
        async with http.post("/voice", data={"audio": recording}) as response:
            response.raise_for_status()


async def keep_chatting(http: aiohttp.ClientSession) -> None:
    while True:
        async with http.post("/chat", json=FOR_THE_MODEL) as response:
            response.raise_for_status()


async def probe_ms(http: aiohttp.ClientSession) -> float:
    started = time.perf_counter()
    async with http.get("/health") as response:
        response.raise_for_status()
        await response.read()
    return (time.perf_counter() - started) * 1000


async def measure(server: Server, recording: bytes, seconds: float) -> None:
    async with aiohttp.ClientSession(server.url) as http, asyncio.TaskGroup() as group:
        work = [keep_speaking(http, recording) for _ in range(CLIENTS_OF_EACH_KIND)]
        work += [keep_chatting(http) for _ in range(CLIENTS_OF_EACH_KIND)]
        clients = [group.create_task(client) for client in work]
        times_ms, ends_at = [], time.monotonic() + seconds
        while time.monotonic() < ends_at:
            await asyncio.sleep(PROBE_EVERY_S)
            times_ms.append(await probe_ms(http))
        async with http.get("/metrics") as response:
            queues = [line for line in (await response.text()).splitlines() if line.startswith("prosa_jobs{")]
        for client in clients:
            client.cancel()
    percentiles = statistics.quantiles(times_ms, n=100, method="inclusive")
    print(f"{len(times_ms)} probes, with these jobs at the end: {', '.join(queues)}")
    median, nearly_all = percentiles[49], percentiles[98]
    print(f"median {median:.1f} ms, 99th percentile {nearly_all:.1f} ms, slowest {max(times_ms):.1f} ms")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--db", required=True, help="One of the folder's databases.")
@click.option("--recording", required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seconds", default=60.0, show_default=True)
def main(folder: Path, db: str, recording: Path, seconds: float) -> None:
    with serving(database_settings(folder, db), with_model=True) as server:
        asyncio.run(measure(server, recording.read_bytes(), seconds))


if __name__ == "__main__":
    main()
