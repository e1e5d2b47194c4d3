"""Two servers that share nothing but a store."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from tests.serving import on_both_databases, values


@pytest.fixture
def replicas(serve, shop_url, tmp_path):
    """Started at once, on a store that has no tables yet."""
    in_postgres = shop_url.startswith("postgresql")
    folders = [tmp_path / (name if in_postgres else "shared") for name in "ab"]
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(lambda folder: serve(data_dir=folder), folders))


@on_both_databases
def test_a_dialogue_an_approval_and_a_document_work_across_a_round_robin(replicas, model):
    take = cycle(replicas).__next__
    assert values(take().ask("Quantos pedidos em janeiro?")) == [[100]]
    follow_up = take().ask("e em fevereiro?")
    assert values(follow_up) == [[405]]

    rating = {"message_id": follow_up["message_id"], "rating": "up"}
    feedback_id = take().http.post("/feedback", json=rating).json()["id"]
    approval = {"question": "Qual é o nosso número da sorte?"}
    take().http.post(f"/feedback/{feedback_id}/approve", json=approval).raise_for_status()
    for _ in replicas:
        reply = take().ask(approval["question"], "another")
        assert (reply["sql_source"], values(reply)) == ("verified", [[405]])

    document = {"title": "Trocas", "text": "O prazo de troca é de 17 dias."}
    take().http.post("/knowledge", json=document).raise_for_status()
    for _ in replicas:
        reply = take().ask("Qual é o prazo de troca?", "a third")
        assert [used["title"] for used in reply["documents"]] == ["Trocas"]


@on_both_databases
def test_turns_sent_at_once_each_see_the_one_before(replicas, model):
    greetings = [f"Bom dia, tudo bem{'?' * count}" for count in range(1, 9)]
    with ThreadPoolExecutor(len(greetings)) as threads:
        list(threads.map(lambda prosa, text: prosa.ask(text), cycle(replicas), greetings))

    saved = [turn["question"] for turn in replicas[0].http.get("/sessions/s").json()["turns"]]
    assert sorted(saved) == greetings
    prompts = [[m["content"] for m in call.messages if m["role"] == "user"] for call in model.calls]
    assert [asked[-2:] for asked in prompts] == [saved[max(0, n - 1) : n + 1] for n in range(len(saved))]
