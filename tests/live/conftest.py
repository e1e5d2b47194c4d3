import shutil
import threading
from contextlib import closing

import pytest

from backend.config import Settings
from tests.scripted_model import ScriptedModel
from tests.serving import SHOP, Prosa, run_script
from tests.speech.mock_api import MockTranscriptionApi


@pytest.fixture(scope="module")
def peers():
    with closing(ScriptedModel()) as model, closing(MockTranscriptionApi()) as api:
        threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
        yield model, api


@pytest.fixture
def model(peers):
    model, _ = peers
    model.reset()
    model.was_left.clear()
    return model


@pytest.fixture
def api(peers):
    _, api = peers
    api.requests.clear()
    api.say("Quantos clientes nós temos?")
    yield api
    api.answering.set()


@pytest.fixture(scope="module")
def serve(peers, tmp_path_factory):
    """Unless told otherwise, Whisper is a server that hears what the test says."""
    model, api = peers
    shop_url = f"sqlite:///{tmp_path_factory.mktemp('shop')}/shop.sqlite"
    run_script(shop_url, SHOP)
    running = []

    def start(**changes):
        usual = {
            "database_url": shop_url,
            "data_dir": tmp_path_factory.mktemp("data"),
            "qwen_api_url": model.url,
            "whisper_engine": "api",
            "whisper_api_url": api.url,
            "voice_engine": "none",
        }
        running.append(Prosa(Settings(**usual | changes)))
        return running[-1]

    yield start
    for prosa in running:
        prosa.stop()


@pytest.fixture(scope="module")
def prosa(serve):
    if not shutil.which("espeak-ng"):
        return serve()
    return serve(voice_engine="espeak")


@pytest.fixture
def speaking_prosa(prosa):
    if prosa.services.settings.voice_engine == "none":
        pytest.skip("espeak-ng is not installed")
    return prosa
