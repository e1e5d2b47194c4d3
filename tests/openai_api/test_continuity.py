from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from backend.caller import LOCAL_CALLER, Caller
from backend.store.branches import Branches
from tests.openai_api.support import Chat, client_of, user
from tests.serving import on_both_databases, serve, shop_url

__all__ = ["serve", "shop_url"]

JANUARY, FEBRUARY, CANCELLED = "Quantos pedidos em janeiro de 2025?", "e em fevereiro?", "e os cancelados?"
IN_JANUARY, IN_FEBRUARY, CANCELLED_IN_JANUARY, CANCELLED_IN_FEBRUARY = [[100]], [[405]], [[10]], [[40]]


def questions_in(prosa, chat):
    turns = prosa.http.get(f"/sessions/{chat.reply['session_id']}").json()["turns"]
    return [turn["question"] for turn in turns]


def questions_asked(prosa):
    return prosa.http.get("/audit").json()["total"]


@on_both_databases
def test_a_chat_goes_on_and_branches_across_replicas(serve):
    one, other = serve(), serve()
    chat = Chat(client_of(one))
    assert chat.ask(JANUARY) == IN_JANUARY
    chat.client = client_of(other)
    assert chat.ask(CANCELLED) == CANCELLED_IN_JANUARY
    edited = chat.back_to(1)
    assert edited.ask(FEBRUARY) == IN_FEBRUARY
    chat.client = client_of(one)
    assert chat.ask(FEBRUARY) == CANCELLED_IN_FEBRUARY
    assert questions_in(one, chat) == [JANUARY, CANCELLED, FEBRUARY]
    assert questions_in(one, edited) == [JANUARY, FEBRUARY]
    assert questions_asked(one) == 4


def test_chats_with_the_same_opening_do_not_cross_even_at_the_same_moment(client, prosa):
    opening = Chat(client)
    opening.ask(JANUARY)
    chats, questions = [opening.back_to(1) for _ in range(6)], [CANCELLED, FEBRUARY] * 3
    with ThreadPoolExecutor(len(chats)) as pool:
        assert list(pool.map(Chat.ask, chats, questions)) == [CANCELLED_IN_JANUARY, IN_FEBRUARY] * 3
    assert [questions_in(prosa, chat) for chat in chats] == [[JANUARY, question] for question in questions]


@pytest.mark.parametrize("has_id", [False, True])
def test_a_regenerated_or_edited_message_inherits_only_what_is_shown(client, prosa, has_id):
    chat = Chat(client, chat_id=uuid4().hex if has_id else None)
    for question in (JANUARY, CANCELLED, FEBRUARY):
        chat.ask(question)
    assert (chat.reply["session_id"] == chat.chat_id) is has_id

    regenerated = chat.back_to(2)
    assert regenerated.ask(FEBRUARY) == CANCELLED_IN_FEBRUARY
    assert questions_in(prosa, regenerated) == [JANUARY, CANCELLED, FEBRUARY]

    restarted = chat.back_to(0)
    assert restarted.ask(FEBRUARY) == [] and questions_in(prosa, restarted) == [FEBRUARY]

    del chat.messages[2:]
    assert chat.ask(FEBRUARY) == IN_FEBRUARY


def test_a_history_from_elsewhere_is_replayed_once(client, prosa):
    chat = Chat(client, [user("sem resposta"), user(JANUARY), {"role": "assistant", "content": "Foram 7."}])
    before = questions_asked(prosa)
    assert chat.ask(FEBRUARY) == IN_FEBRUARY
    assert chat.ask(CANCELLED) == CANCELLED_IN_FEBRUARY
    assert questions_asked(prosa) - before == 3


def test_a_client_may_drop_the_tables_from_its_history(client, prosa):
    chat = Chat(client)
    chat.ask("Quantos pedidos por status?")
    session_id, answer = chat.reply["session_id"], chat.messages[-1]
    answer["content"] = [{"type": "text", "text": answer["content"].partition("|")[0]}]
    chat.ask("e em janeiro de 2025?")
    assert chat.reply["session_id"] == session_id


def test_a_fingerprint_leads_only_to_the_callers_own_turn(prosa):
    branches, reply = Branches(prosa.services.store), prosa.ask(JANUARY, session="own")
    branches.mark(LOCAL_CALLER, reply["message_id"], "mark")
    assert branches.find(LOCAL_CALLER, "own", "mark").session_id == "own"
    assert branches.find(Caller("ana", role="ops"), "own", "mark") is None
