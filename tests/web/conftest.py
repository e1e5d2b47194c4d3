"""One Chromium, whose microphone is a recording, and one server that asks for a key."""

import os
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from backend.audio.recognition.decoding import decode_audio
from backend.audio.recognition.samples import SAMPLE_RATE
from backend.config import Settings
from tests.scripted_model import ScriptedModel
from tests.serving import SHOP, Prosa, run_script, serve, shop_url
from tests.web.visitor import INSECURE_HOST, KEYS, MARKUP, PATIENCE_MS, Visitor

__all__ = ["serve", "shop_url"]

RECORDING = Path(__file__).parent.parent / "audio" / "quantos-clientes.ogg"
GLOSSARY = "tables: {pedidos: {columns: {status: {values: {CANCELADO: [anulado, cancelado]}}}}}"
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    return path


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """It plays whenever the page listens, and loops: the long silence leaves time for an answer."""
    samples = np.pad(decode_audio(RECORDING.read_bytes()), (SAMPLE_RATE, 45 * SAMPLE_RATE))
    path = tmp_path_factory.mktemp("microphone") / "question.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


@pytest.fixture(scope="module")
def browser(chromium, microphone):
    flags = [
        *QUIET_FLAGS,
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone}",
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
        "--no-proxy-server",
    ]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="module")
def prosa(chromium, model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    shop = f"sqlite:///{folder}/shop.sqlite"
    run_script(shop, f"{SHOP} UPDATE clientes SET nome = '{MARKUP}' WHERE id = 3;")
    (folder / "glossary.yaml").write_text(GLOSSARY)
    settings = Settings(
        database_url=shop,
        glossary_path=folder / "glossary.yaml",
        data_dir=folder / "data",
        qwen_api_url=model.url,
        whisper_model="tiny",
        voice_engine="espeak",
        api_keys=",".join(f"{role}:{role}:{key}" for role, key in KEYS.items()),
        rate_limit="off",
    )
    prosa = Prosa(settings)
    yield prosa
    prosa.stop()


@pytest.fixture
def visitor(browser, prosa, model):
    """Not yet on the page. A test fails if it leaves an error in the console that it did not expect."""
    model.reset()
    context = browser.new_context(base_url=str(prosa.http.base_url), reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    visitor = Visitor(context)
    yield visitor
    context.close()
    assert visitor.unexpected_errors() == []


@pytest.fixture
def speaking_visitor(visitor, prosa):
    """Has allowed the microphone, and is heard by Whisper."""
    assert prosa.services.speech.wait_until_ready(5 * PATIENCE_MS / 1000)
    visitor.context.grant_permissions(["microphone"])
    return visitor
