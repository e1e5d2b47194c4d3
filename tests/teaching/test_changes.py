"""What is saved holds for everyone and everywhere, is signed, and can be taken back."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command

from backend.core.errors import StoreUnavailable
from backend.database.glossary.entries import Entry
from backend.services.teaching import recheck
from backend.store.store import Store
from backend.store.taught import Conflict, Taught
from tests.access.support import ANA_KEY, KEYS, OPS_KEY, bearer, refusal
from tests.serving import on_both_databases, run_script
from tests.store.fixtures import OPS, everything_in, rows_by_table
from tests.store.test_store import alembic_on
from tests.teaching.support import DELIVERED, EVERYTHING, REVENUE, SECRET, Analyst, body, entry, removal

RELEASED = Path(__file__).parents[1] / "store" / "released.sql"
GROSS = entry("metric", "Faturamento", sql="SUM(pedidos.valor)")
QUESTION = "Qual o faturamento?"


@on_both_databases
def test_a_change_holds_on_every_replica_until_it_is_undone(serve):
    one, other = Analyst(serve()), Analyst(serve())
    assert other.figure(QUESTION) == EVERYTHING
    changed = one.save(REVENUE)
    assert other.figure(QUESTION) == DELIVERED
    assert body(other.undo(changed))["change"]["undone_by"] == "local"
    assert one.figure(QUESTION) == EVERYTHING
    assert refusal(one.undo(changed)) == (409, "already_undone")


def test_undoing_brings_back_what_was_replaced_or_removed(analyst):
    first, second = analyst.save(REVENUE), analyst.save(GROSS)
    third = analyst.save(removal("metric", "faturamento"))
    assert analyst.taught() == {}
    assert refusal(analyst.undo(first)) == (409, "superseded")
    analyst.undo(third)
    assert analyst.taught() == {"Faturamento": GROSS["content"]}
    analyst.undo(second)
    assert analyst.figure(QUESTION) == DELIVERED
    assert [each["id"] for each in analyst.get("changes", before=3, limit=1)["items"]] == [2]
    assert refusal(analyst.http.post("/glossary/changes/9/undo")) == (404, "not_found")


def test_a_thing_has_one_entry_however_it_is_spelled(analyst):
    analyst.save(entry("column", "STATUS", "Pedidos", values={"CANCELADO": "gorado"}))
    again = analyst.save(entry("column", "status", "pedidos", values={"CANCELADO": ["gorado"]}, unit=""))
    assert again["change"] is None
    assert analyst.figure("Quantos pedidos gorados temos?") == 50


def test_a_change_is_whole_or_nothing(analyst):
    assert refusal(analyst.try_to_save(REVENUE, entry("table", "notas"))) == (400, "bad_entry")
    assert analyst.get("changes")["items"] == []


@on_both_databases
def test_users_teach_nothing_and_an_erased_analyst_loses_only_the_name(serve):
    prosa = serve(**KEYS)
    analyst = Analyst(prosa)
    prosa.http.headers.update(bearer(ANA_KEY))
    assert refusal(analyst.try_to_save(REVENUE)) == (403, "forbidden")
    prosa.http.headers.update(bearer(OPS_KEY))
    analyst.save(REVENUE)
    analyst.undo(analyst.save(GROSS))
    assert analyst.get("entries")["items"][0]["author"] == "key:chefe"

    prosa.http.delete("/users/key:chefe")

    assert "chefe" not in everything_in(prosa.services.store) + str(analyst.get("changes"))
    assert analyst.figure(QUESTION) == DELIVERED


@on_both_databases
def test_what_is_hidden_is_gone_at_once_and_can_be_shown_again(analyst):
    def observation():
        columns = analyst.get("columns", table="clientes")["columns"]
        return next(column for column in columns if column["entry"]["name"] == "observacao")

    analyst.save(SECRET, entry("table", "pedidos", hidden=True))
    assert "a;b" not in str(analyst.asks("Liste a observação dos clientes"))
    assert observation()["samples"] == []
    assert [(t["name"], t["rows"]) for t in analyst.get("tables")["items"]] == [
        ("clientes", 3),
        ("pedidos", None),
    ]
    assert analyst.get("columns", table="pedidos")["columns"] == []
    assert analyst.preview(entry("column", "observacao", "clientes", synonyms="nota"))["figures"] == []
    analyst.save(entry("column", "observacao", "clientes", synonyms="nota"))
    assert observation()["entry"]["content"] == {"synonyms": ["nota"], "hidden": True}
    analyst.save(entry("column", "observacao", "clientes", hidden=False))
    assert "a;b" in str(observation()["samples"])


def test_a_hidden_column_that_the_database_lost_can_be_untaught(serve, shop_url):
    Analyst(serve()).save(SECRET)
    run_script(shop_url, "ALTER TABLE clientes RENAME observacao TO nota")
    analyst = Analyst(serve())
    assert analyst.asks("Quantos clientes temos?")["status"] == "failed"
    assert analyst.taught() == {"observacao": {"hidden": True}}
    analyst.save(removal("column", "observacao", "clientes"))
    assert analyst.figure("Quantos clientes temos?") == 3


def test_the_answers_that_moved_are_told(analyst, model, monkeypatch):
    analyst.save(GROSS)
    for question in (QUESTION, "Quantos clientes temos?"):
        analyst.verifies(question)

    changed = analyst.save(REVENUE)

    (move,) = changed["recheck"]["moved"]
    assert (changed["recheck"]["asked"], move["question"], move["agrees"]) == (2, QUESTION, False)
    assert "130.049,50" in move["before"]["content"] and "117.274,50" in move["after"]["content"]
    assert "130.049,50" in move["approved"]["content"]
    assert [move["agrees"] for move in body(analyst.undo(changed))["recheck"]["moved"]] == [True]
    (lost,) = analyst.save(entry("table", "clientes", hidden=True))["recheck"]["moved"]
    assert (lost["question"], lost["after"]["status"]) == ("Quantos clientes temos?", "declined")
    monkeypatch.setattr(recheck, "MAX_QUESTIONS", 1)
    assert analyst.save(REVENUE)["recheck"] == {"total": 2, "asked": 1, "moved": []}
    assert model.calls == []


@on_both_databases
def test_the_released_store_opens_whole_and_can_be_taught(serve, shop_url, tmp_path):
    url = f"sqlite:///{tmp_path}/released.sqlite" if shop_url.startswith("sqlite") else shop_url
    if url != shop_url:
        run_script(url, RELEASED.read_text(encoding="utf-8"))
    else:
        serve().ask("Quantos clientes temos?")
        with (store := Store(url)).transaction() as connection:
            command.downgrade(alembic_on(connection), "0002")
        store.close()
    analyst = Analyst(serve(app_database_url=url))
    analyst.save(REVENUE)
    assert len(rows_by_table(analyst.prosa.services.store)["prosa_turns"]) == (1 if url == shop_url else 4)
    assert analyst.figure(QUESTION) == DELIVERED


@on_both_databases
def test_of_changes_checked_against_the_same_glossary_one_is_kept(analyst):
    taught = analyst.prosa.services.taught

    def is_kept(seen):
        try:
            return bool(taught.add(OPS, [Entry(**REVENUE)], seen))
        except Conflict:
            return False

    with ThreadPoolExecutor(4) as pool:
        assert [sum(pool.map(is_kept, [taught.lessons()] * 4)) for _ in range(2)] == [1, 1]


def test_what_was_taught_of_the_demo_stays_with_the_demo(analyst):
    demo = Taught(analyst.prosa.services.store, is_demo=True)
    demo.add(OPS, [Entry(**entry("table", "operacoes", hidden=True))], demo.lessons())
    assert (analyst.taught(), analyst.figure("Quantos clientes temos?")) == ({}, 3)


def test_an_outage_of_the_store_unhides_nothing(analyst, monkeypatch):
    monkeypatch.setattr("backend.store.taught.TRUSTED_FOR_S", 0)
    analyst.save(SECRET)
    services = analyst.prosa.services
    with services.store.transaction() as connection:
        connection.exec_driver_sql("DROP TABLE prosa_revisions")
    assert services.taught.glossary().tables["clientes"].columns["observacao"].hidden
    with pytest.raises(StoreUnavailable):
        Taught(services.store, is_demo=False).glossary()
