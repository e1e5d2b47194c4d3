"""docker-compose.yml without Docker: its SQL, commands and settings, run against a real PostgreSQL."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
import yaml
from psycopg2.errors import InsufficientPrivilege

from backend.caller import LOCAL_CALLER
from backend.config import Settings
from backend.demo import DEMO_DOCUMENTS
from backend.services.data_service import DataService
from tests.access.support import closed_port_url
from tests.serving import SHOP, Prosa, run_script

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
IMAGE_COPIES = re.findall(r"^COPY (\S+) (/demo/\S+)$", DOCKERFILE, re.MULTILINE)
KEY = "5f0c1d9e7a2b48c6915d3e7f"


def interpolated(text, env):
    """Compose takes its ${...} forms from the shell."""
    command = ["/bin/sh", "-c", f"cat <<END\n{text}\nEND"]
    variables = {"PATH": os.defpath, "API_KEYS": f"admin:ops:{KEY}", **env}
    return subprocess.check_output(command, env=variables, text=True).strip()


def outside_docker(text, postgres, **env):
    text = interpolated(text, env).replace("@db/", f"@127.0.0.1:{postgres.port}/")
    for source, in_image in IMAGE_COPIES:
        text = text.replace(in_image, str(ROOT / source))
    return text


def environment_of(service, postgres, **env):
    given = SERVICES[service]["environment"]
    return {name: outside_docker(value, postgres, **env) for name, value in given.items() if value}


def run_in(service, command, postgres, folder, **env):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | environment_of(service, postgres, **env) | {"PATH": path}
    words = shlex.split(outside_docker(command, postgres))
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def execute(url, sql):
    with closing(psycopg2.connect(url)) as connection:
        connection.cursor().execute(sql)


@pytest.fixture(scope="module")
def postgres(postgres_server, tmp_path_factory):
    """As the `db` and `demo` services leave it."""
    folder = tmp_path_factory.mktemp("compose")
    psql, script = postgres_server.binaries / "psql", ROOT / "docker" / "init.sql"
    initialize = [str(psql), postgres_server.url(), "--set", "ON_ERROR_STOP=1", "--file", str(script)]
    run_in("db", shlex.join(initialize), postgres_server, folder)
    for _each_compose_up in range(2):
        run_in("demo", SERVICES["demo"]["command"], postgres_server, folder)
    yield postgres_server
    for database in ("company", "prosa"):
        postgres_server.execute(f"DROP DATABASE {database} WITH (FORCE)")
    postgres_server.execute("DROP ROLE prosa_reader, prosa_store")


def test_every_setting_reaches_the_server_but_the_images_own_folders():
    passed = {name.lower() for name in SERVICES["api"]["environment"]}
    assert Settings.model_fields.keys() - passed == {"data_dir", "models_dir"}
    assert passed - Settings.model_fields.keys() == {"hf_endpoint", "hf_token", "forwarded_allow_ips"}


def test_a_database_of_ones_own_gets_nothing_of_the_demo(postgres, postgres_url, tmp_path):
    run_script(postgres_url, SHOP)
    given = environment_of("api", postgres, DATABASE_URL=postgres_url)
    data = DataService(Settings(**{name.lower(): value for name, value in given.items()}))
    with closing(data.database):
        assert [table.name for table in data.catalog(LOCAL_CALLER).tables] == ["clientes", "pedidos"]
    loading = interpolated(SERVICES["demo"]["command"], {"DATABASE_URL": postgres_url})
    subprocess.run(
        shlex.split(loading), env={"PATH": os.defpath}, cwd=tmp_path, check=True
    )  # with no `prosa`


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM operacoes_logisticas",
        "UPDATE clientes SET id = id",
        "TRUNCATE operacoes_logisticas",
        "DROP TABLE operacoes_logisticas",
        "CREATE TABLE notes (body text)",
        "CREATE TEMPORARY TABLE notes (body text)",
    ],
)
def test_the_role_for_questions_cannot_write(postgres, sql):
    url = environment_of("api", postgres)["DATABASE_URL"]
    execute(url, "SELECT * FROM clientes, operacoes_logisticas LIMIT 1")
    with pytest.raises(InsufficientPrivilege):
        execute(url, sql)


@pytest.mark.parametrize(("setting", "other"), [("DATABASE_URL", "prosa"), ("APP_DATABASE_URL", "company")])
def test_each_role_keeps_to_its_database(postgres, setting, other):
    server, _, _own = environment_of("api", postgres)[setting].rpartition("/")
    with pytest.raises(psycopg2.OperationalError, match="permission denied"):
        execute(f"{server}/{other}", "SELECT 1")


def test_the_demo_documents_are_added_once(postgres, tmp_path):
    listing = run_in("api", "prosa knowledge list", postgres, tmp_path)
    assert len(listing.splitlines()) == len(list(DEMO_DOCUMENTS.iterdir()))
    own = {"DATABASE_URL": "postgresql://ana@db/loja"}
    assert run_in("api", "prosa knowledge list", postgres, tmp_path, **own) == ""


def test_the_key_has_no_default():
    assert SERVICES["api"]["environment"]["API_KEYS"].startswith("${API_KEYS:?")


def test_the_health_check_needs_no_key_and_the_rest_does(postgres, tmp_path):
    given = {name.lower(): value for name, value in environment_of("api", postgres).items()}
    check = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", DOCKERFILE, re.DOTALL)[1])
    with closed_port_url() as no_model:
        prosa = Prosa(Settings(**given, data_dir=tmp_path, qwen_api_url=no_model))
        try:
            prosa.health_when("store", "ok")
            run_in(
                "api", shlex.join(check).replace(":8000", f":{prosa.http.base_url.port}"), postgres, tmp_path
            )
            assert prosa.http.get("/knowledge").status_code == 401
            assert prosa.http.get("/knowledge", headers={"X-API-Key": KEY}).status_code == 200
        finally:
            prosa.stop()
