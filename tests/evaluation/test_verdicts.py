from pathlib import Path

import pytest

from backend.chains.reply import Reply, Status
from backend.config import Settings
from backend.evaluation.databases import Reference
from backend.evaluation.verdicts import verdict_on


@pytest.fixture
def reference(shop: Path) -> Reference:
    return Reference(Settings(database_url=f"sqlite:///{shop}"))


def reply_with(status: Status, *values: int, sql: str = "SELECT 1", truncated: bool = False) -> Reply:
    return Reply(
        status=status,
        content="",
        sql_source="model",
        generated_sql=sql,
        columns=["n"],
        data=[{"n": value} for value in values],
        truncated=truncated,
    )


@pytest.mark.parametrize(
    ("reply", "if_answerable", "if_unanswerable"),
    [
        (reply_with("answered", 5), "right", "wrong"),
        (reply_with("answered", 4), "wrong", "wrong"),
        (reply_with("empty"), "wrong", "wrong"),
        (reply_with("partial", 5), "declined", "declined"),
        (reply_with("failed"), "declined", "declined"),
        (reply_with("clarify"), "declined", "right"),
        (reply_with("unanswerable"), "declined", "right"),
        (reply_with("refused"), "declined", "right"),
    ],
)
def test_by_status(reference: Reference, reply: Reply, if_answerable: str, if_unanswerable: str) -> None:
    assert verdict_on(reply, [(5,)], reference) == if_answerable
    assert verdict_on(reply, None, reference) == if_unanswerable


def test_a_sum_over_nothing_is_met_by_an_empty_result_and_not_by_small_talk(reference: Reference) -> None:
    gold = reference.rows("SELECT SUM(valor) FROM pedidos WHERE valor < 0")
    small_talk = Reply(status="answered", content="Olá!", generated_sql="Nenhuma query foi necessária.")
    assert verdict_on(reply_with("empty"), gold, reference) == "right"
    assert verdict_on(small_talk, gold, reference) == "wrong"


@pytest.mark.parametrize(("condition", "verdict"), [("<= 4", "right"), ("<= 3", "wrong"), ("<= 5", "wrong")])
def test_a_truncated_reply_is_judged_on_all_its_rows(
    reference: Reference, condition: str, verdict: str
) -> None:
    sql = f"SELECT id FROM clientes WHERE id {condition} LIMIT 3"
    reply = reply_with("answered", 1, 2, sql=sql, truncated=True)
    assert verdict_on(reply, [(1,), (2,), (3,), (4,)], reference) == verdict
