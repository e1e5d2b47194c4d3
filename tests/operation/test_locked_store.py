"""Another program holds the store's write lock."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg2

from tests.serving import on_both_databases

QUESTION = "Quantos clientes temos?"


@contextmanager
def locked(store):
    if store.file:
        connection, sql = sqlite3.connect(store.file), "BEGIN EXCLUSIVE"
    else:
        url = store.url.set(drivername="postgresql").render_as_string()
        connection, sql = psycopg2.connect(url), "LOCK prosa_sessions, prosa_turns"
    with closing(connection):
        connection.cursor().execute(sql)
        yield


@on_both_databases
def test_every_waiting_request_is_told_soon_and_the_store_recovers(serve):
    prosa = serve()
    prosa.ask(QUESTION)

    def ask(number):
        return prosa.http.post("/chat", json={"question": QUESTION, "session_id": f"s{number}"})

    with locked(prosa.services.store), ThreadPoolExecutor(20) as pool:
        started = time.monotonic()
        responses = list(pool.map(ask, range(20)))
        assert time.monotonic() - started < 9
    for response in responses:
        error = response.json()["error"]
        assert (response.status_code, error["code"]) == (503, "store_unavailable")
        assert "locked" in error["message"]
    assert prosa.ask(QUESTION)["status"] == "answered"
