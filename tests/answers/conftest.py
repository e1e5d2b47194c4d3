import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest

from backend.database.database import Database
from backend.demo import DEMO_GLOSSARY, demo_url
from tests.answers.support import HERE, RENTALS_SQL, Asker
from tests.postgres import PostgresServer
from tests.serving import demo_dir

__all__ = ["demo_dir"]


@pytest.fixture(scope="session")
def rentals(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Asker]:
    path = tmp_path_factory.mktemp("answers") / "rentals.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(RENTALS_SQL)
    with closing(Database(f"sqlite:///{path}", glossary_path=HERE / "glossary.yaml")) as database:
        yield Asker(database)


@pytest.fixture
def demo(demo_dir: Path) -> Iterator[Asker]:
    with closing(Database(demo_url(demo_dir), glossary_path=DEMO_GLOSSARY)) as database:
        yield Asker(database)


@pytest.fixture(scope="session")
def postgres_rentals(postgres_server: PostgresServer) -> Iterator[Asker]:
    name = postgres_server.create_database()
    postgres_server.execute(RENTALS_SQL, name)
    with closing(Database(postgres_server.url(name), glossary_path=HERE / "glossary.yaml")) as database:
        yield Asker(database)
