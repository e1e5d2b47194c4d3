"""A throwaway PostgreSQL on loopback, started once for the tests that ask for it."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg2
import pytest

# PostgreSQL refuses to run as root.
SERVER_ACCOUNT = "nobody" if os.name == "posix" and os.geteuid() == 0 else None


@dataclass(frozen=True)
class PostgresServer:
    port: int
    binaries: Path
    folder: str
    environment: Mapping[str, str]

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "--log", "server.log", "-o", options)

    def stop(self, mode: str = "fast") -> None:
        self.run("pg_ctl", "stop", "--wait", "--mode", mode)

    def run(self, program: str, *arguments: str) -> None:
        usual = {"PATH": os.environ["PATH"], "PGDATA": f"{self.folder}/data", "LC_ALL": "C.UTF-8"}
        done = subprocess.run(
            [self.binaries / program, *arguments],
            cwd=self.folder,
            env={**usual, **self.environment},
            user=SERVER_ACCOUNT,
            capture_output=True,
        )
        if done.returncode:
            pytest.fail(f"{program} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, sql: str, database: str = "postgres") -> None:
        with closing(psycopg2.connect(self.url(database))) as connection:
            connection.autocommit = True
            connection.cursor().execute(sql)

    def create_database(self) -> str:
        """Returns the name of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return name


@pytest.fixture(scope="session")
def postgres_server() -> Iterator[PostgresServer]:
    with running_postgres() as server:
        yield server


@contextmanager
def running_postgres(environment: Mapping[str, str] = {}, *initdb_options: str) -> Iterator[PostgresServer]:
    """A server of the caller's own, which it may stop and start."""
    binaries = _find_binaries()
    if binaries is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("PostgreSQL's server programs (initdb, pg_ctl) are not installed.")
    # Not tmp_path: another account cannot enter its parents.
    with tempfile.TemporaryDirectory(prefix="prosa-postgres-") as folder:
        if SERVER_ACCOUNT:
            shutil.chown(folder, SERVER_ACCOUNT)
        server = PostgresServer(_free_port(), binaries, folder, environment)
        server.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync", *initdb_options)
        server.start()
        try:
            yield server
        finally:
            if Path(folder, "data", "postmaster.pid").exists():
                server.stop("immediate")


@pytest.fixture
def postgres_url(postgres_server: PostgresServer) -> Iterator[str]:
    """A fresh, empty database."""
    name = postgres_server.create_database()
    yield postgres_server.url(name)
    postgres_server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _find_binaries() -> Path | None:
    folders = []
    if initdb := shutil.which("initdb"):
        folders.append(Path(initdb).resolve().parent)
    if pg_config := shutil.which("pg_config"):
        reply = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True)
        folders.append(Path(reply.stdout.strip()))
    folders += sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return next((folder for folder in folders if (folder / "initdb").exists()), None)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
