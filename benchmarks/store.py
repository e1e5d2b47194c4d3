"""The processor time that the store takes for each question, in Prosa's own process.

    python benchmarks/store.py [URL]

Without a URL it uses a SQLite file in a temporary folder. It leaves its turns in the database.
"""

import asyncio
import sys
import time
from tempfile import TemporaryDirectory
from uuid import uuid4

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.services.records_service import RecordsService
from backend.store.documents import Documents
from backend.store.sessions import Sessions, Turn
from backend.store.store import Store
from backend.store.verified import VerifiedQueries

TURNS, SESSIONS = 1000, 200
SQL = "SELECT status, COUNT(*) AS total FROM pedidos GROUP BY status"
REPLY = {"status": "answered", "data": [{"status": "ENTREGUE", "total": number} for number in range(10)]}


async def cost_of_a_turn_ms(store: Store) -> float:
    records, sessions = RecordsService(Settings(), store), Sessions(store)
    store.migrate()
    started = time.process_time()
    for number in range(TURNS):
        session_id = str(number % SESSIONS)
        async with records.one_turn_at_a_time(LOCAL_CALLER, session_id):
            sessions.load(LOCAL_CALLER, session_id)
            VerifiedQueries(store).revision()
            Documents(store).revision()
            turn = Turn(
                uuid4().hex, "Quantos pedidos por status?", "São dez.", REPLY, SQL, {}, queries=(SQL,)
            )
            sessions.save_turn(LOCAL_CALLER, session_id, turn)
    records.stop()
    return (time.process_time() - started) / TURNS * 1000


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        url = sys.argv[1] if len(sys.argv) > 1 else f"sqlite:///{folder}/store.sqlite"
        print(f"{asyncio.run(cost_of_a_turn_ms(Store(url))):.2f} ms of processor time a turn")
