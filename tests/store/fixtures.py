"""A store on each real database, and turns to put in it."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import psycopg2
import pytest
from sqlalchemy import inspect, update

from backend.caller import Caller
from backend.store import tables
from backend.store.sessions import Turn
from backend.store.store import Store

ANA, BIA, OPS = Caller("ana"), Caller("bia"), Caller("olga", role="ops")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new folder/store.sqlite"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def store(url):
    store = Store(url)
    yield store
    store.close()


def a_turn(question="Quantos?", **changes):
    usual = {
        "message_id": uuid4().hex,
        "history_message": f"resposta a {question}",
        "reply": {"status": "answered", "content": "São 3."},
        "last_sql": None,
        "memory": {},
    }
    return Turn(question=question, **usual | changes)


def age(store, turn, days):
    then = datetime.now(UTC) - timedelta(days=days)
    with store.transaction() as connection:
        for table in (tables.turns, tables.audit):
            connection.execute(update(table).filter_by(message_id=turn.message_id).values(created_at=then))


def rows_by_table(store):
    """Of every table that the database has, declared or not."""
    with store.reading() as connection:
        names = [name for name in inspect(connection).get_table_names() if name.startswith(tables.PREFIX)]
        return {name: connection.exec_driver_sql(f"SELECT * FROM {name}").all() for name in names}


def everything_in(store):
    return str({name: list(map(tuple, rows)) for name, rows in rows_by_table(store).items()})


def disconnect_everyone(postgres_url):
    """As a restart of the server would."""
    with closing(psycopg2.connect(postgres_url)) as connection:
        connection.cursor().execute(
            "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
