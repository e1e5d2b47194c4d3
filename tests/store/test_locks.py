import asyncio
import subprocess
import sys
import threading
from contextlib import AsyncExitStack

import pytest

from backend.config import Settings
from backend.core.errors import Busy
from backend.services.records_service import RecordsService
from backend.store.store import Store
from tests.store.fixtures import ANA, BIA, disconnect_everyone

HOLDER = """
import asyncio, sys
from backend.caller import Caller
from backend.config import Settings
from backend.services.records_service import RecordsService
from backend.store.store import Store

async def hold():
    records = RecordsService(Settings(_env_file=None), Store(sys.argv[1]))
    async with records.one_turn_at_a_time(Caller("ana"), "s"):
        print("held", flush=True)
        input()

asyncio.run(hold())
"""

on_postgres = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


@pytest.fixture
def replica(url):
    made = []

    def make(wait_s=60):
        made.append(RecordsService(Settings(question_timeout_s=wait_s, query_timeout_s=0.01), Store(url)))
        return made[-1]

    yield make
    for records in made:
        records.stop()


async def take_a_turn(records, caller=ANA, session_id="s"):
    async with records.one_turn_at_a_time(caller, session_id):
        return "taken"


def test_another_process_holds_one_session_only_and_only_until_it_is_killed(url, replica):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, url], **pipes) as holder:
        assert holder.stdout.readline().strip() == b"held"
        impatient = replica(wait_s=0.05)
        with pytest.raises(Busy):
            asyncio.run(take_a_turn(impatient))
        assert (
            asyncio.run(take_a_turn(impatient, BIA))
            == asyncio.run(take_a_turn(impatient, ANA, "t"))
            == "taken"
        )
        holder.kill()
        assert asyncio.run(take_a_turn(replica())) == "taken"


def test_turns_never_overlap_and_a_cancelled_one_lets_go_wherever_it_was(replica):
    replicas, inside = [replica(), replica()], []

    async def work(records):
        async with records.one_turn_at_a_time(ANA, "s"):
            inside.append(records)
            try:
                await asyncio.sleep(0.001)
                return len(inside)
            finally:
                inside.pop()

    async def scenario():
        for step in range(20):
            doomed = asyncio.create_task(work(replicas[step % 2]))
            await asyncio.sleep(step / 10_000)
            doomed.cancel()
        return await asyncio.gather(*map(work, replicas * 4))

    assert asyncio.run(scenario()) == [1] * 8


@on_postgres
def test_two_hundred_sessions_take_one_connection_and_one_thread(replica, store):
    records = replica()

    async def scenario():
        before = set(threading.enumerate())
        async with AsyncExitStack() as turns:
            for number in range(200):
                await turns.enter_async_context(records.one_turn_at_a_time(ANA, str(number)))
            assert len(set(threading.enumerate()) - before) == 1
            with store.reading() as connection:
                return connection.exec_driver_sql(
                    "SELECT COUNT(*), COUNT(DISTINCT pid) FROM pg_locks JOIN pg_database d"
                    " ON d.oid = database WHERE locktype = 'advisory' AND datname = current_database()"
                ).one()

    assert asyncio.run(scenario()) == (200, 1)


@on_postgres
def test_a_lost_connection_is_replaced_and_takes_its_locks_back(replica, url):
    records = replica()

    async def scenario():
        async with records.one_turn_at_a_time(ANA, "s"):
            disconnect_everyone(url)
            assert await take_a_turn(records, BIA) == "taken"
            with pytest.raises(Busy):
                await take_a_turn(replica(wait_s=0.05))

    asyncio.run(scenario())
