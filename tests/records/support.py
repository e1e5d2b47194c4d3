"""One server for a whole module, and users who are new in each test."""

import time
from uuid import uuid4

import jwt
import pytest

from backend.config import Settings
from tests.scripted_model import ScriptedModel
from tests.serving import SHOP, Prosa, run_script

SECRET = "a secret that is long enough to sign with"
EXPORT_LIMIT = 400
ROW_FILTERS = """
filters: {clientes: "id = {cliente}", pedidos: "cliente_id = {cliente}"}
unfiltered_roles: [staff, ops]
"""


class User:
    def __init__(self, prosa, subject=None, role="staff", **claims):
        self.prosa, self.subject = prosa, subject or uuid4().hex
        self.identity = f"jwt:{self.subject}"
        usual = {
            "sub": self.subject,
            "role": role,
            "iss": "tests",
            "aud": "prosa",
            "exp": time.time() + 3600,
        }
        self.headers = {"Authorization": f"Bearer {jwt.encode(usual | claims, SECRET)}"}

    def ask(self, question, session="s"):
        body = {"question": question, "session_id": session}
        return self.post("/chat", **body).raise_for_status().json()

    def post(self, path, **body):
        return self.prosa.http.post(path, json=body, headers=self.headers)

    def get(self, path, headers=None, **params):
        return self.prosa.http.get(path, params=params, headers=self.headers | (headers or {}))

    def delete(self, path):
        return self.prosa.http.delete(path, headers=self.headers)

    def export(self, reply, **params):
        return self.get(f"/messages/{reply['message_id']}/export", **params)

    def chart(self, reply, **params):
        return self.get(f"/messages/{reply['message_id']}/chart", **params)


def error_of(response):
    return response.status_code, response.json()["error"]["code"]


@pytest.fixture(scope="module")
def scripted():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="module")
def prosa(scripted, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    run_script(f"sqlite:///{folder}/shop.sqlite", SHOP)
    (folder / "filters.yaml").write_text(ROW_FILTERS)
    settings = Settings(
        database_url=f"sqlite:///{folder}/shop.sqlite",
        data_dir=folder / "data",
        qwen_api_url=scripted.url,
        max_export_rows=EXPORT_LIMIT,
        jwt_secret=SECRET,
        jwt_issuer="tests",
        jwt_audience="prosa",
        row_filters_path=folder / "filters.yaml",
    )
    prosa = Prosa(settings)
    yield prosa
    prosa.stop()


@pytest.fixture
def ana(prosa):
    return User(prosa)


@pytest.fixture
def bia(prosa):
    return User(prosa)


@pytest.fixture
def ops(prosa):
    return User(prosa, role="ops")
