import threading

import pytest

from backend.audio.recognition.model_files import prepare_speech_model
from backend.config import Settings
from backend.services.whisper_service import WhisperService
from tests.speech.mock_api import MockTranscriptionApi


@pytest.fixture(scope="session")
def tiny_checkpoint():
    return prepare_speech_model(Settings(whisper_model="tiny", whisper_engine="openai-whisper"))


@pytest.fixture(scope="session")
def tiny_converted(tiny_checkpoint, tmp_path_factory):
    """Converted on every run: a cached folder would hide a broken converter."""
    models_dir = tmp_path_factory.mktemp("models")
    return prepare_speech_model(Settings(whisper_model=str(tiny_checkpoint), models_dir=models_dir))


@pytest.fixture
def service_with():
    services = []

    def build(**settings):
        services.append(WhisperService(Settings(**settings)))
        return services[-1]

    yield build
    for service in services:
        service.stop()


@pytest.fixture
def api():
    api = MockTranscriptionApi()
    threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
    yield api
    api.close()


@pytest.fixture
def api_service(service_with, api):
    return service_with(whisper_engine="api", whisper_api_url=api.url, whisper_model="whisper-1")
