"""Replies read aloud."""

import io
import json
import re
import shutil
import wave

import pytest
from playwright.sync_api import expect

from tests.serving import eventually
from tests.speech.recordings import encode, silence

COUNT = "Quantos clientes nós temos?"
ONLINE = {"name": "online", "lang": "pt-BR", "localService": False}
LOCAL = {"name": "local", "lang": "pt-PT", "localService": True}
ENGLISH = {"name": "english", "lang": "en-US", "localService": True}
# A headless browser has no voices. These come as a real one's do: some time after they are first asked for.
WITH_VOICES = """window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.speak = ({ text, voice }) => spoken.push([voice?.name, text]);
    speechSynthesis.getVoices = () => {
        setTimeout(() => {
            speechSynthesis.getVoices = () => %s;
            speechSynthesis.dispatchEvent(new Event("voiceschanged"));
        }, 50);
        return [];
    }"""
RECORD_PLAYBACK = """window.played = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        played.push(this.buffer.length);
        start.call(this, when);
    }"""


def ask_a_voiceless_server(visitor, prosa, voices):
    health = prosa.http.get("/health").json() | {"voice": {"status": "down"}}
    visitor.page.route("**/health", lambda route: route.fulfill(json=health))
    visitor.page.add_init_script(WITH_VOICES % json.dumps(voices))
    visitor.open().get_by_role("switch", name="Responder em voz alta").click()
    return visitor.ask(COUNT).locator(".said").inner_text()


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="There is no espeak-ng on PATH.")
def test_a_reply_is_played_whole_in_the_servers_voice(visitor):
    visitor.page.add_init_script(RECORD_PLAYBACK)
    page = visitor.open()
    visitor.ask(COUNT)
    with page.expect_request(re.compile("/audio")) as asked:
        visitor.button("Ouvir a resposta").click()
    expect(visitor.button("Ouvir a resposta")).to_have_attribute("aria-pressed", "false")

    with wave.open(io.BytesIO(page.request.get(asked.value.url.partition("?")[0]).body())) as whole:
        assert sum(page.evaluate("played")) == pytest.approx(whole.getnframes(), rel=0.05)


def test_the_device_speaks_when_the_server_has_no_voice(visitor, prosa):
    said = ask_a_voiceless_server(visitor, prosa, [ONLINE, ENGLISH, LOCAL])
    assert eventually(lambda: visitor.page.evaluate("spoken")) == [["local", said]]

    visitor.button("Parar a resposta").click()
    visitor.button("Ouvir a resposta").click()
    eventually(lambda: visitor.page.evaluate("spoken.length") == 2)


@pytest.mark.parametrize("voices", [[ONLINE, ENGLISH], []])
def test_a_reply_is_never_handed_to_a_voice_that_may_be_online(visitor, prosa, voices):
    ask_a_voiceless_server(visitor, prosa, voices)
    visitor.sees("respondo só por escrito")
    assert visitor.page.evaluate("spoken") == []


def test_a_silent_recording_brings_no_warning_about_voices(speaking_visitor):
    visitor = speaking_visitor
    page = visitor.open()
    upload = {"audio": {"name": "silence.wav", "mimeType": "audio/wav", "buffer": encode(silence(2))}}
    heard = page.request.post("/voice/stream", multipart=upload)
    page.route("**/voice/stream", lambda route: route.fulfill(response=heard))
    visitor.button("Falar").dispatch_event("click")
    visitor.sees("Toque de novo para enviar")
    visitor.button("Falar").dispatch_event("click")

    said = visitor.turn.locator(".outcome:not([aria-busy]) .said").inner_text()
    expect(page.get_by_role("log")).to_contain_text(said)
    expect(page.locator("#notice")).to_be_empty()
