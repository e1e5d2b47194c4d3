"""A store that still answers reads can be full or read-only."""

import subprocess
import sys

import pytest

from backend.core.errors import StoreUnavailable
from backend.store.sessions import Sessions
from tests.serving import eventually
from tests.store.fixtures import ANA, a_turn, disconnect_everyone, rows_by_table

# In a process of its own, since the limit on file size is the whole process's.
FILL_THE_DISK = """
import resource, sys, time
from contextlib import suppress
from backend.core.errors import StoreUnavailable
from backend.store.sessions import Sessions, Turn
from backend.store.store import Store
from backend.caller import LOCAL_CALLER

store, saved = Store(sys.argv[1]), 0
_, unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, unlimited))
for attempt in range(60):
    with suppress(StoreUnavailable):
        Sessions(store).save_turn(LOCAL_CALLER, "s", Turn(str(attempt), "x" * 10_000, "", {}, None, {}))
        saved += 1
print(saved, store.health().status)
resource.setrlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
while store.health().status != "ok":
    time.sleep(0.05)
"""


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_full_disk_shows_in_health_loses_nothing_saved_and_recovers(store, url):
    store.migrate()
    store.close()
    done = subprocess.run(
        [sys.executable, "-c", FILL_THE_DISK, url], capture_output=True, timeout=120, check=True
    )
    saved, status = done.stdout.split()
    assert status == b"down"
    assert 0 < int(saved) == len(rows_by_table(store)["prosa_turns"]) < 60


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_read_only_store_shows_in_health_unasked_is_still_read_and_recovers(store, url, postgres_server):
    sessions, database = Sessions(store), url.rpartition("/")[2]
    sessions.save_turn(ANA, "s", a_turn())
    before = rows_by_table(store)
    postgres_server.execute(f"ALTER DATABASE {database} SET default_transaction_read_only = on")
    disconnect_everyone(url)

    eventually(lambda: "read-only" in (store.health().detail or ""))
    with pytest.raises(StoreUnavailable):
        sessions.save_turn(ANA, "s", a_turn())
    assert len(sessions.load(ANA, "s").messages) == 2

    postgres_server.execute(f"ALTER DATABASE {database} RESET default_transaction_read_only")
    eventually(lambda: store.health().status == "ok")
    assert rows_by_table(store) == before


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_no_request_fails_on_a_connection_that_the_server_closed(store, url):
    sessions = Sessions(store)
    for count in (2, 4):
        sessions.save_turn(ANA, "s", a_turn())
        assert len(sessions.load(ANA, "s").messages) == count
        disconnect_everyone(url)
