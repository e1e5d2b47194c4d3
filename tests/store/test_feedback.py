from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, timedelta, timezone

import pytest

from backend.core.errors import NotFound
from backend.store.feedback import FeedbackFilters, FeedbackLog
from backend.store.sessions import Sessions
from backend.store.store import Store
from backend.store.verified import VerifiedQueries
from tests.store.fixtures import ANA, BIA, OPS, a_turn

EVERYTHING = FeedbackFilters()
DAY = date(2025, 3, 10)


@pytest.fixture
def log(store):
    return FeedbackLog(store)


@pytest.fixture
def ask(store):
    def ask(session_id="s", **changes):
        turn = a_turn(**changes)
        Sessions(store).save_turn(ANA, session_id, turn)
        return turn.message_id

    return ask


def test_an_item_carries_the_turn_that_it_is_about(log, ask):
    reply = {
        "status": "answered",
        "content": "São 3.",
        "standalone_question": "Quantas lojas há?",
        "generated_sql": "SELECT 3",
        "sql_source": "model",
        "timings_ms": {"total": 12.5},
    }
    message_id = ask(question="e lojas?", reply=reply)
    item = log.add(ANA, message_id, kind="rating", rating="up")
    assert item.model_dump(include=set(reply)) == reply
    assert (item.message_id, item.question, item.created_at.tzinfo) == (message_id, "e lojas?", UTC)
    assert log.get(item.id) == item

    correction = log.add(ANA, message_id, kind="correction", question="Quantas lojas abertas há?")
    assert (correction.question, correction.standalone_question) == ("e lojas?", "Quantas lojas abertas há?")


def test_what_is_unknown_or_foreign_is_not_found(log, ask):
    for caller, message_id in [(BIA, ask()), (OPS, ask()), (ANA, "nenhuma")]:
        with pytest.raises(NotFound):
            log.add(caller, message_id, kind="rating", rating="up")
    with pytest.raises(NotFound):
        log.get(10**30)


def test_a_second_rating_replaces_the_callers_first(log, ask):
    message_id = ask()
    first = log.add(ANA, message_id, kind="rating", rating="down", comment="errado", correct_sql="SELECT 1")
    log.add(ANA, ask(), kind="rating", rating="down")
    second = log.add(ANA, message_id, kind="rating", rating="up", correct_sql="SELECT 2")
    assert (second.id, second.rating, second.comment, second.correct_sql) == (
        first.id,
        "up",
        None,
        "SELECT 2",
    )
    assert [item.rating for item in log.page(EVERYTHING, 10)] == ["down", "up"]


def test_a_comment_and_sql_last_as_long_as_their_thumb(log, ask):
    message_id = ask()
    log.add(ANA, message_id, kind="rating", rating="down", comment="errado", correct_sql="SELECT 1")
    same, other = (log.add(ANA, message_id, kind="rating", rating=thumb) for thumb in ("down", "up"))
    assert (same.comment, same.correct_sql) == ("errado", "SELECT 1")
    assert (other.comment, other.correct_sql) == (None, None)


def test_a_double_click_is_one_rating(log, ask):
    message_id = ask()
    with ThreadPoolExecutor(4) as pool:
        items = pool.map(lambda _: log.add(ANA, message_id, kind="rating", rating="up"), range(8))
    assert len({item.id for item in items}) == 1


def test_filters_pages_and_export(log, ask, store, monkeypatch):
    up = log.add(ANA, ask("a"), kind="rating", rating="up")
    down = log.add(ANA, ask("b", reply={"status": "failed"}), kind="rating", rating="down")
    fix = log.add(ANA, ask("b"), kind="correction", comment="só as abertas")
    VerifiedQueries(store).add(OPS, "Quantos?", "SELECT 1", asked_on=DAY, feedback_id=up.id)
    in_brasilia = down.created_at.astimezone(timezone(timedelta(hours=-3)))
    monkeypatch.setattr("backend.store.feedback._EXPORT_BATCH", 2)

    for filters, expected in [
        ({}, [fix, down, up]),
        ({"rating": "up"}, [up]),
        ({"kind": "correction"}, [fix]),
        ({"status": "failed"}, [down]),
        ({"session_id": "b", "kind": "rating"}, [down]),
        ({"since": in_brasilia}, [fix, down]),
        ({"until": in_brasilia}, [up]),
        ({"until": "9999-12-31T23:59:59-03:00"}, [fix, down, up]),
        ({"approved": True}, [up]),
        ({"approved": False}, [fix, down]),
    ]:
        chosen = FeedbackFilters(**filters)
        assert [item.id for item in log.each(chosen)] == [item.id for item in expected], filters
        assert log.summary(chosen).total == len(expected), filters
    assert log.page(EVERYTHING, 1, 1) == [down]
    assert log.page(EVERYTHING, 1, 10**30) == []


def test_the_summary_counts_causes_and_words_of_unrated_turns_too(log, ask):
    log.add(ANA, ask("a", failure_cause="timeout", unknown_words=("lucro",)), kind="rating", rating="down")
    log.add(ANA, ask("a"), kind="rating", rating="up")
    ask("b", failure_cause="timeout", unknown_words=("margem", "lucro"))
    ask("c", failure_cause="guard", unknown_words=tuple(f"p{number}" for number in range(30)))

    summary = log.summary(EVERYTHING)
    assert (summary.total, summary.up, summary.down) == (2, 1, 1)
    assert summary.failure_causes == {"timeout": 2, "guard": 1}
    assert (summary.unknown_words[0], len(summary.unknown_words)) == (("lucro", 2), 20)
    assert log.summary(FeedbackFilters(session_id="b")).unknown_words == [("lucro", 1), ("margem", 1)]
    assert log.summary(FeedbackFilters(until="2000-01-01")).failure_causes == {}


def test_approving_again_replaces_and_withdrawing_clears(log, ask, store):
    verified = VerifiedQueries(store)
    item = log.add(ANA, ask(), kind="rating", rating="up")
    written = verified.add(OPS, "Outra?", "SELECT 0", asked_on=DAY, feedback_id=None)
    verified.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY, feedback_id=item.id)
    again = verified.add(OPS, "Quantos?", "SELECT 2", asked_on=DAY, feedback_id=item.id)
    assert verified.all() == [again, written]
    assert (again.approved_by, again.asked_on, log.get(item.id).verified_query_id) == ("olga", DAY, again.id)

    verified.withdraw(again.id)
    assert log.get(item.id).verified_query_id is None
    with pytest.raises(NotFound):
        verified.withdraw(again.id)
    with pytest.raises(NotFound):
        verified.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY, feedback_id=999)


def test_the_revision_follows_changes_made_elsewhere(store, url):
    replica = Store(url)
    here, there = VerifiedQueries(store), VerifiedQueries(replica)
    seen = [here.revision(), here.revision()]
    query = there.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY)
    seen.append(here.revision())
    there.withdraw(query.id)
    seen.append(here.revision())
    replica.close()
    assert seen[0] == seen[1]
    assert len(set(seen)) == 3
