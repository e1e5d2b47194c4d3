from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.postgres import PostgresServer
from tests.understanding.seeds import FOLDER, script
from tests.understanding.support import NAMES, Company, company, sqlite_file

GLOSSARIES = {"erp": FOLDER / "erp.glossary.yaml"}


@pytest.fixture(scope="session")
def sqlite_files(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Path]:
    folder = tmp_path_factory.mktemp("understanding")
    return {name: sqlite_file(folder / f"{name}.sqlite", script(name)) for name in NAMES}


@pytest.fixture(scope="session")
def companies(sqlite_files: dict[str, Path]) -> Iterator[dict[str, Company]]:
    with ExitStack() as stack:
        yield {
            name: stack.enter_context(company(f"sqlite:///{path}", path, GLOSSARIES.get(name)))
            for name, path in sqlite_files.items()
        }


@pytest.fixture(scope="session")
def postgres_companies(
    sqlite_files: dict[str, Path], postgres_server: PostgresServer
) -> Iterator[dict[str, Company]]:
    def url_of(name: str) -> str:
        created = postgres_server.create_database()
        postgres_server.execute(script(name), created)
        return postgres_server.url(created)

    with ExitStack() as stack:
        yield {
            name: stack.enter_context(company(url_of(name), path, GLOSSARIES.get(name)))
            for name, path in sqlite_files.items()
        }
