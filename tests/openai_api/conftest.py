import pytest

from backend.config import Settings
from tests.openai_api.support import client_of
from tests.scripted_model import ScriptedModel
from tests.serving import SHOP, Prosa, run_script


@pytest.fixture(scope="module")
def openai_server(tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("openai"), ScriptedModel()
    run_script(url := f"sqlite:///{folder}/shop.sqlite", SHOP)
    engines = {"qwen_api_url": model.url, "whisper_model": "tiny", "voice_engine": "espeak"}
    prosa = Prosa(Settings(database_url=url, data_dir=folder, **engines))
    yield prosa, model
    model.close()
    prosa.stop()


@pytest.fixture
def prosa(openai_server):
    return openai_server[0]


@pytest.fixture
def model(openai_server):
    openai_server[1].reset()
    return openai_server[1]


@pytest.fixture
def client(prosa, model):
    return client_of(prosa)
