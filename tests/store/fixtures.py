"""A store on each real database, and turns to put in it."""

from uuid import uuid4

import pytest

from backend.caller import Caller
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
