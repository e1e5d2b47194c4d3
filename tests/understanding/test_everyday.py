"""Questions over a database whose names are not the asker's words."""

import pytest

from tests.understanding.seeds import FOLDER
from tests.understanding.support import Conversation, cases, company, sqlite_file


@pytest.fixture(scope="module")
def nursery(tmp_path_factory):
    script = (FOLDER / "nursery.sql").read_text(encoding="utf-8")
    path = sqlite_file(tmp_path_factory.mktemp("everyday") / "nursery.sqlite", script)
    with company(f"sqlite:///{path}", path) as found:
        yield found


@pytest.mark.parametrize(("database", "question", "expected"), cases("everyday"))
def test_question(nursery, database, question, expected):
    Conversation(nursery).expect(question, expected)
