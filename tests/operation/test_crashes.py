"""A real server with the real embedded model, whose processes are killed."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.llm.support import SMALL_REPO
from tests.operation.load import QUESTION, Load
from tests.operation.process import PATIENCE_S, PROSA_SERVE, UVICORN, ProsaProcess, has_ended
from tests.serving import eventually, values

FOR_THE_MODEL = {"question": "Say hello.", "custom_context": "Be brief."}
SUPERVISOR = """
import multiprocessing
work = "import time, backend.llm.orphans as o; o.stop_with_the_parent(); time.sleep(600)"
worker = multiprocessing.get_context("spawn").Process(target=exec, args=[work])
worker.start()
print(worker.pid, flush=True)
worker.join()
"""


@pytest.fixture
def start(shop_url, tmp_path):
    return lambda command: ProsaProcess(command, tmp_path, database_url=shop_url, qwen_model=SMALL_REPO)


def slowly(condition):
    """Asks seldom, so as to leave the processor to the server that is starting."""
    eventually(lambda: condition() or time.sleep(0.3), PATIENCE_S)


def model_status(prosa):
    return prosa.http.get("/health").json()["components"]["llm"]["status"]


def the_models_process(prosa):
    slowly(lambda: model_status(prosa) == "ok")
    [child] = prosa.children("llama_child")
    return child


def reply_when_the_model_dies(prosa):
    child = the_models_process(prosa)
    child.suspend()  # or it might reply first
    with ThreadPoolExecutor() as client:
        asking = client.submit(prosa.ask, **FOR_THE_MODEL)
        slowly(lambda: 'prosa_jobs{queue="model"} 1.0' in prosa.http.get("/metrics").text)
        child.kill()
    return asking.result()


def test_the_model_and_then_the_server_are_killed_and_nothing_acknowledged_is_lost(start):
    """One story, since every start costs seconds."""
    with start(PROSA_SERVE) as first:
        assert reply_when_the_model_dies(first)["error"]["code"] == "model_unavailable"
        assert model_status(first) != "ok"
        assert values(first.ask(QUESTION)) == [[50]]
        slowly(lambda: first.ask(**FOR_THE_MODEL)["error"] is None)
        child = the_models_process(first)

        with Load(first.http) as load:
            load.wait_for_more(20)
            assert not load.errors
            first.process.kill()
            eventually(lambda: load.errors)
        eventually(lambda: has_ended(child))

    with start(UVICORN) as second:
        load.assert_nothing_is_lost(second.http)
        assert values(second.ask(QUESTION, session=load.replies[-1]["session_id"])) == [[50]]

        child = the_models_process(second)
        second.process.terminate()
        assert second.process.wait(PATIENCE_S) == -signal.SIGTERM
        assert has_ended(child)

    for prosa in (first, second):
        assert all(record["request_id"] for record in prosa.records(event="request"))
        assert prosa.records(event="request", route="/chat", status=200)


def test_a_worker_stops_when_its_supervisor_is_killed():
    with subprocess.Popen([sys.executable, "-c", SUPERVISOR], stdout=subprocess.PIPE) as supervisor:
        worker = psutil.Process(int(supervisor.stdout.readline()))
        supervisor.kill()
    eventually(lambda: has_ended(worker))
