import asyncio
import threading

import anyio.to_thread
import pytest

from backend.api import probes
from backend.core.health import ComponentHealth
from tests.access.support import ANA_KEY, OPS_KEY, bearer

LOADED = ComponentHealth("ok", "All is well.", "a-model", 1.0)


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


def test_only_ops_see_the_details(secured, monkeypatch):
    for service in (secured.services.speech, secured.services.voice):
        monkeypatch.setattr(service, "health", lambda: LOADED)
    monkeypatch.setattr(probes, "SHORT_WAIT_S", 60)
    monkeypatch.setattr(probes, "LONG_WAIT_S", 60)
    for headers, shown in [
        ({}, False),
        (bearer("wrong"), False),
        (bearer(ANA_KEY), False),
        (bearer(OPS_KEY), True),
    ]:
        health = secured.http.get("/health", headers=headers).json()
        expected = vars(LOADED if shown else ComponentHealth("ok"))
        assert health["components"]["speech"] == health["voice"] == expected


def test_a_component_that_hangs_is_down_until_it_answers(secured, monkeypatch, release):
    checks = []
    monkeypatch.setattr(probes, "HUNG_AFTER_S", 0.2)
    monkeypatch.setattr(
        secured.services.model, "health", lambda: checks.append(1) or (release.wait() and LOADED)
    )
    while not checks:
        secured.http.get("/health")
    secured.health_when("llm", "down")
    assert len(checks) == 1
    release.set()
    secured.health_when("llm", "ok")


def test_it_answers_while_every_worker_thread_is_taken(in_process, release):
    client = in_process()

    async def take_them_all():
        anyio.to_thread.current_default_thread_limiter().total_tokens = 1
        waits = [
            anyio.to_thread.run_sync(release.wait),
            *(asyncio.to_thread(release.wait) for _ in range(64)),
        ]
        await asyncio.gather(*waits)

    taken = client.portal.start_task_soon(take_them_all)
    try:
        while client.get("/health").json()["components"]["store"]["status"] != "ok":
            assert not taken.done()
    finally:
        release.set()
    taken.result()
