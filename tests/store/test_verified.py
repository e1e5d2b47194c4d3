from contextlib import closing
from datetime import date

import pytest

from backend.core.errors import NotFound
from backend.store.feedback import FeedbackLog
from backend.store.sessions import Sessions
from backend.store.store import Store
from backend.store.verified import VerifiedQueries
from tests.store.fixtures import ANA, OPS, a_turn

DAY = date(2026, 3, 31)


@pytest.fixture
def verified(store):
    return VerifiedQueries(store)


def a_rating(store):
    Sessions(store).save_turn(ANA, "s", turn := a_turn())
    return FeedbackLog(store).add(ANA, turn.message_id, kind="rating", rating="up")


def test_approved_queries_are_listed_newest_first_with_their_approver_and_day(verified):
    first = verified.add(OPS, "Quantas operações ontem?", "SELECT 1", asked_on=DAY)
    second = verified.add(OPS, "E hoje?", "SELECT 2", asked_on=DAY)
    assert verified.all() == [second, first]
    assert (first.question, first.sql) == ("Quantas operações ontem?", "SELECT 1")
    assert (first.approved_by, first.asked_on, first.feedback_id) == ("olga", DAY, None)


def test_approving_feedback_again_replaces_its_query_and_withdrawing_frees_it(store, verified):
    rating = a_rating(store)
    first = verified.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY, feedback_id=rating.id)
    second = verified.add(OPS, "Quantos?", "SELECT 2", asked_on=DAY, feedback_id=rating.id)
    assert verified.all() == [second]
    assert FeedbackLog(store).get(rating.id).verified_query_id == second.id != first.id

    verified.withdraw(second.id)
    assert verified.all() == []
    assert FeedbackLog(store).get(rating.id).verified_query_id is None


def test_another_process_sees_a_new_revision_after_each_change(url, verified):
    with closing(Store(url)) as other:
        replica = VerifiedQueries(other)
        seen = [replica.revision()]
        query = verified.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY)
        seen.append(replica.revision())
        assert replica.all() == [query]
        verified.withdraw(query.id)
        assert len({*seen, replica.revision()}) == 3


def test_an_unknown_id_changes_nothing(verified):
    query = verified.add(OPS, "Quantos?", "SELECT 1", asked_on=DAY)
    revision = verified.revision()
    for missing in (query.id + 1, 2**70):
        with pytest.raises(NotFound, match="verified query"):
            verified.withdraw(missing)
        with pytest.raises(NotFound, match="feedback"):
            verified.add(OPS, "Quantos?", "SELECT 2", asked_on=DAY, feedback_id=missing)
    assert (verified.all(), verified.revision()) == ([query], revision)
