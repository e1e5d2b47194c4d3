"""Keeps every test away from the developer's own settings and data."""

from collections.abc import Iterator

import pytest

from backend.config import Settings

pytest_plugins = ["tests.postgres"]


@pytest.fixture(scope="session", autouse=True)
def _default_settings(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(Settings.model_config, "env_file", None)
        for name in Settings.model_fields.keys() - {"models_dir"}:  # the models are too big to fetch each run
            patch.delenv(name.upper(), raising=False)
        patch.setenv("VOICE_ENGINE", "espeak")  # or every server would fetch a Piper voice
        patch.setenv("DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield
