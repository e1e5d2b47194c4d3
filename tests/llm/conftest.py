import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from huggingface_hub import constants

from backend.config import Settings
from backend.llm.hub import fetch
from backend.llm.language_model import EmbeddedModel
from backend.llm.model_choice import CHECKPOINT_FILES, prepare_language_model
from tests.llm.mock_hub import MockHub
from tests.llm.support import PATIENCE_S, SMALL_REPO, settings_for


@pytest.fixture
def hub(monkeypatch: pytest.MonkeyPatch) -> Iterator[MockHub]:
    """Stands in for the real hub, in this process and in those that it starts."""
    hub = MockHub()
    threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    yield hub
    hub.go_offline()


@pytest.fixture(scope="session")
def small_checkpoint() -> Path:
    return fetch(SMALL_REPO, CHECKPOINT_FILES, Settings(_env_file=None).models_dir)


@pytest.fixture(scope="session")
def small_gguf(small_checkpoint: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Converted on every run: a cached file would hide a broken converter."""
    return prepare_language_model(settings_for(small_checkpoint, tmp_path_factory.mktemp("models"))).path


@pytest.fixture(scope="module")
def endpoint(small_gguf):
    model = EmbeddedModel(settings_for(small_gguf, small_gguf.parent))
    model.start()
    assert model.wait_until_ready(PATIENCE_S), model.health()
    yield model.endpoint()
    model.stop()
