from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from backend.api.app import create_app
from backend.config import Settings
from backend.services.container import Services
from tests.access.support import KEYS, TOKENS
from tests.scripted_model import ScriptedModel
from tests.serving import SHOP, Prosa, run_script


@pytest.fixture(scope="module")
def model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="module")
def settings_with(model, tmp_path_factory):
    """Over the shop, and one store for the module."""
    folder = tmp_path_factory.mktemp("access")
    usual = {"database_url": f"sqlite:///{folder}/shop.sqlite", "data_dir": folder, "qwen_api_url": model.url}
    run_script(usual["database_url"], SHOP)
    return lambda **changes: Settings(**usual | changes)


@pytest.fixture(scope="module")
def serve(settings_with):
    """Starts a real server, which lasts as long as the module."""
    with ExitStack() as running:

        def start(**changes):
            prosa = Prosa(settings_with(**changes))
            running.callback(prosa.stop)
            return prosa

        yield start


@pytest.fixture(scope="module")
def secured(serve):
    return serve(**KEYS, **TOKENS, failed_sign_in_limit="off")


@pytest.fixture
def in_process(settings_with):
    """A client that can claim any address, since no packet is sent."""
    with ExitStack() as running:

        def start(address="testclient", **changes):
            app = create_app(Services(settings_with(**changes)), preload_speech=False)
            return running.enter_context(TestClient(app, client=(address, 50000)))

        yield start
