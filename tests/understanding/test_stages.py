"""Comparisons, ranks, windows and averages of totals, on both engines."""

import pytest

from tests.understanding.support import Conversation, cases


@pytest.mark.parametrize("engine", ["companies", "postgres_companies"])
@pytest.mark.parametrize(("database", "title", "turns"), cases("stages"))
def test_stage(request, engine, database, title, turns):
    conversation = Conversation(request.getfixturevalue(engine)[database])
    for question, expected in turns.items():
        conversation.expect(question, expected)
