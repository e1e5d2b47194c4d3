import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter

from backend.llm.hub import HubRefused, HubUnreachable, _bar_feeding, _Meter, build_once, fetch
from tests.llm.support import PATIENCE_S, wait_for

REPO = "acme/model"
FILES = {"config.json": b"{}", "weights.bin": bytes(range(256)) * 400, "README.md": b"unwanted"}
WANTED = ["*.json", "*.bin"]


@pytest.fixture
def hub(hub):
    hub.repos[REPO] = FILES
    return hub


def test_fetches_only_the_matching_files(hub, tmp_path):
    folder = fetch(REPO, WANTED, tmp_path)

    assert (folder / "weights.bin").read_bytes() == FILES["weights.bin"]
    assert not (folder / "README.md").exists()


def test_progress_rises_from_zero_to_one_and_is_logged(hub, tmp_path, caplog):
    fractions = []
    with caplog.at_level("INFO"):
        fetch(REPO, WANTED, tmp_path, fractions.append)

    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert f"Downloading {REPO}: 100%" in caplog.text


def test_progress_does_not_fall_back_while_the_disk_lags_behind_the_network():
    fractions = []
    bar = _bar_feeding(_Meter(REPO, 100, fractions.append))
    with XetDownloadProgressReporter(reconstruction_desc="", total=100, log_level=0, tqdm_class=bar) as xet:
        for received, written in [(40, 0), (60, 10), (90, 50), (100, 100)]:
            counts = {"total_transfer_bytes_completed": received, "total_bytes_completed": written}
            rates = {"total_bytes_completion_rate": 1, "total_transfer_bytes_completion_rate": 1}
            xet.update_progress(Mock(total_bytes=100, **counts, **rates))

    assert fractions == sorted(fractions)
    assert set(fractions) == {0, 0.4, 0.6, 0.9, 1}


def test_a_complete_download_needs_no_network(hub, tmp_path):
    folder = fetch(REPO, WANTED, tmp_path)
    hub.requests.clear()

    assert fetch(REPO, WANTED, tmp_path) == folder
    assert hub.requests == []


def test_a_deleted_file_is_fetched_again(hub, tmp_path):
    (fetch(REPO, WANTED, tmp_path) / "weights.bin").unlink()

    assert (fetch(REPO, WANTED, tmp_path) / "weights.bin").read_bytes() == FILES["weights.bin"]


@pytest.mark.parametrize(
    ("status", "error"),
    [(401, HubRefused), (403, HubRefused), (404, HubRefused), (429, HubUnreachable), (503, HubUnreachable)],
)
def test_a_refusal_is_told_from_a_passing_fault(hub, tmp_path, status, error):
    hub.repo_status[REPO] = status

    with pytest.raises(error, match=f"{REPO} .HTTP {status}"):
        fetch(REPO, WANTED, tmp_path)


def test_a_gated_repository_is_a_refusal(hub, tmp_path):
    hub.file_status[REPO] = 403

    with pytest.raises(HubRefused):
        fetch(REPO, WANTED, tmp_path)


def test_patterns_that_match_nothing_are_a_refusal(hub, tmp_path):
    with pytest.raises(HubRefused, match="no file matching"):
        fetch(REPO, ["*.gguf"], tmp_path)


def test_no_network_is_a_passing_fault(hub, tmp_path):
    hub.go_offline()

    with pytest.raises(HubUnreachable):
        fetch(REPO, WANTED, tmp_path)


def test_a_killed_download_restarts_cleanly_and_keeps_its_finished_files(hub, tmp_path):
    hub.stall_on = "weights.bin"
    program = (
        "import pathlib, sys; from backend.llm.hub import fetch;"
        f"fetch({REPO!r}, {WANTED!r}, pathlib.Path(sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", program, tmp_path]) as downloader:
        try:
            wait_for(lambda: hub.stalled.is_set() and any(tmp_path.rglob("*.incomplete")))
        finally:
            downloader.kill()
    hub.stall_on = None
    hub.requests.clear()

    folder = fetch(REPO, WANTED, tmp_path)

    assert (folder / "weights.bin").read_bytes() == FILES["weights.bin"]
    assert not any(tmp_path.rglob("*.incomplete"))
    assert f"GET /{REPO}/resolve/main/config.json" not in hub.requests


def test_a_failed_build_leaves_no_target(tmp_path):
    def fail_halfway(path):
        path.write_text("half")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        build_once(tmp_path / "model", fail_halfway)

    assert {path.name for path in tmp_path.iterdir()} <= {"model.lock"}


def test_what_a_killed_build_left_is_discarded(tmp_path):
    (tmp_path / "model.partial").mkdir()
    (tmp_path / "model.partial" / "stale").touch()

    built = build_once(tmp_path / "model", lambda path: path.mkdir())

    assert list(built.iterdir()) == []


def test_simultaneous_callers_build_once(tmp_path):
    builds = []
    together = threading.Barrier(4)

    def build(path):
        builds.append(path)
        path.write_text("whole")

    def call(_):
        together.wait(PATIENCE_S)
        return build_once(tmp_path / "model", build).read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(call, range(4))) == ["whole"] * 4
    assert len(builds) == 1
