"""Sessions that the first release stored open whole, and can be followed up."""

from pathlib import Path

import pytest

from tests.serving import run_script, values

RELEASED = (Path(__file__).parents[1] / "store" / "released.sql").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("session", "follow_up", "rows"),
    [
        ("planned", "e em fevereiro?", [[40]]),
        ("ranked", "e qual a cidade dele?", [["SÃO PAULO"]]),
        ("by-the-model", "e em fevereiro?", [[404]]),
        ("asked-back", "sim", [[300]]),
    ],
)
def test_a_released_session_is_followed_up(serve, model, tmp_path, session, follow_up, rows):
    run_script(store := f"sqlite:///{tmp_path}/released.sqlite", RELEASED)
    prosa = serve(app_database_url=store)
    assert (values(prosa.ask(follow_up, session)), model.calls) == (rows, [])
    assert len(prosa.http.get(f"/sessions/{session}").json()["turns"]) == 2
