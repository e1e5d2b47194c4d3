from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date

import pytest

from backend.core.errors import BadInput, StoreUnavailable
from backend.store.sessions import Message, Session, Sessions
from backend.store.store import Store
from tests.store.fixtures import ANA, BIA, OPS, a_turn, rows_by_table


@pytest.fixture
def sessions(store):
    return Sessions(store)


def test_the_last_messages_come_back_in_order_after_a_restart(sessions, url):
    for number in "12345":
        sessions.save_turn(ANA, "s", a_turn(number, history_message=f"r{number}"))
    restarted = Store(url)
    texts = [message.text for message in Sessions(restarted).load(ANA, "s").messages]
    restarted.close()
    assert texts == ["3", "r3", "4", "r4", "5", "r5"]
    assert sessions.load(ANA, "s", last_messages=2).messages == (
        Message("user", "5"),
        Message("assistant", "r5"),
    )
    assert sessions.load(ANA, "s", last_messages=0).messages == ()


def test_a_turn_without_sql_keeps_the_sessions_but_replaces_its_memory(sessions):
    sessions.save_turn(ANA, "s", a_turn(last_sql="SELECT 1", memory={"a": 1}))
    sessions.save_turn(ANA, "s", a_turn(last_sql=None, memory={"b": [2]}))
    session = sessions.load(ANA, "s")
    assert (session.last_sql, session.memory) == ("SELECT 1", {"b": [2]})


def test_a_session_is_its_owners_alone_though_ops_may_read_a_turn(sessions):
    turn = a_turn(last_sql="SELECT 1", failure_cause="timeout", unknown_words=("zeta", "alfa"))
    sessions.save_turn(ANA, "s", a_turn("antes"))
    sessions.save_turn(ANA, "s", turn)

    stored = sessions.last_turn(ANA, "s")
    assert vars(turn).items() <= vars(stored).items()
    assert (stored.owner, stored.session_id, stored.created_at.tzinfo) == ("ana", "s", UTC)
    assert sessions.turn(ANA, turn.message_id) == sessions.turn(OPS, turn.message_id) == stored
    assert sessions.turn(BIA, turn.message_id) is None
    assert sessions.load(BIA, "s") == sessions.load(OPS, "s") == Session()
    assert sessions.last_turn(BIA, "s") is None


def test_values_that_a_database_would_refuse_are_saved(sessions):
    odd, saved = "a\x00b\ud83d 🚚", "a�b� 🚚"
    reply = {odd: [odd, float("nan"), date(2024, 2, 29)]}
    sessions.save_turn(ANA, odd, a_turn(odd, reply=reply, last_sql=odd, unknown_words=(odd,)))
    sessions.save_turn(ANA, odd, a_turn(odd, reply=reply, memory={"k": odd}))
    assert sessions.last_turn(ANA, odd).reply == {saved: [saved, None, "2024-02-29"]}
    session = sessions.load(ANA, odd)
    assert (session.messages[0].text, session.last_sql, session.memory) == (saved, saved, {"k": saved})
    assert sessions.turn(ANA, odd) is None


def test_a_failed_save_leaves_the_session_as_it_was(sessions, store):
    first = a_turn(last_sql="SELECT 1")
    sessions.save_turn(ANA, "s", first)
    before = rows_by_table(store)
    with pytest.raises(StoreUnavailable):
        sessions.save_turn(ANA, "s", a_turn(message_id=first.message_id, last_sql="SELECT 2"))
    assert rows_by_table(store) == before


def test_simultaneous_turns_never_interleave(sessions):
    turns = [a_turn(str(number), memory={"of": str(number)}) for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda turn: sessions.save_turn(ANA, "s", turn), turns))
    session = sessions.load(ANA, "s", last_messages=100)
    questions = [message.text for message in session.messages[::2]]
    assert sorted(questions) == sorted(turn.question for turn in turns)
    assert [message.text for message in session.messages[1::2]] == [f"resposta a {q}" for q in questions]
    assert session.memory == {"of": questions[-1]}


def test_a_session_id_has_at_most_200_characters(sessions):
    sessions.save_turn(ANA, "🚚" * 200, a_turn())
    with pytest.raises(BadInput, match="200"):
        sessions.save_turn(ANA, "x" * 201, a_turn())
