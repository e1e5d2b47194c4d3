"""Model files on disk: fetched from the hub once, derived once, and never seen half-written."""

import hashlib
import io
import json
import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from filelock import FileLock
from tqdm import tqdm

from backend.core.errors import Unavailable

logger = logging.getLogger(__name__)

Progress = Callable[[float], None]

HUB_TIMEOUT_S = 30
# Without a token, the hub answers 401 for a repository that is gated or does not exist.
REFUSALS = frozenset({401, 403, 404})


class HubRefused(Unavailable):
    """The hub said no; asking again will not help."""

    code = "hub_refused"


class HubUnreachable(Unavailable):
    """A passing fault: no network, a server error, a broken transfer."""

    code = "hub_unreachable"


def fetch(repo: str, patterns: Sequence[str], models_dir: Path, on_progress: Progress | None = None) -> Path:
    """The folder holding the repository's files that match any pattern. Once complete, needs no network."""
    folder = repo_folder(repo, models_dir)
    if is_fetched(repo, patterns, models_dir):
        return folder
    with _locked(folder):
        if not is_fetched(repo, patterns, models_dir):
            _discard_partial_downloads(folder)
            with _hub_errors(repo):
                names = _download(repo, patterns, folder, on_progress)
            _write_receipt(_receipt(folder, patterns), names)
    return folder


def is_fetched(repo: str, patterns: Sequence[str], models_dir: Path) -> bool:
    """Whether `fetch` would return at once."""
    folder = repo_folder(repo, models_dir)
    receipt = _receipt(folder, patterns)
    return receipt.is_file() and all((folder / name).is_file() for name in json.loads(receipt.read_bytes()))


def repo_folder(repo: str, models_dir: Path) -> Path:
    return models_dir / repo.replace("/", "--")


def list_files(repo: str) -> list[str]:
    from huggingface_hub import HfApi

    with _hub_errors(repo):
        return [file.rfilename for file in HfApi().model_info(repo, timeout=HUB_TIMEOUT_S).siblings or []]


def build_once(target: Path, build: Callable[[Path], None]) -> Path:
    """Unless `target` exists, has `build` create a file or folder at a fresh path, then renames it."""
    if target.exists():
        return target
    with _locked(target):
        if not target.exists():
            partial = target.with_name(f"{target.name}.partial")
            _remove(partial)
            try:
                build(partial)
                partial.replace(target)
            finally:
                _remove(partial)
    return target


def _download(repo: str, patterns: Sequence[str], folder: Path, on_progress: Progress | None) -> list[str]:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_url

    names = [name for name in list_files(repo) if any(fnmatchcase(name, pattern) for pattern in patterns)]
    if not names:
        raise HubRefused(f"{repo} has no file matching {', '.join(patterns)}.")
    # Mirrors may leave sizes out of their listings, so each file is asked for its own.
    sizes = [get_hf_file_metadata(hf_hub_url(repo, name), timeout=HUB_TIMEOUT_S).size or 0 for name in names]
    meter = _Meter(repo, sum(sizes), on_progress)
    for name, size in zip(names, sizes, strict=True):
        HfApi().hf_hub_download(repo, name, local_dir=folder, tqdm_class=_bar_feeding(meter))
        meter.finish_file(size)
    return names


class _Meter:
    """Adds up the bytes of several files; tells the callback of each step and the log of each tenth."""

    def __init__(self, repo: str, total_bytes: int, on_progress: Progress | None) -> None:
        self._repo = repo
        self._total_bytes = max(total_bytes, 1)
        self._on_progress = on_progress
        self._finished_bytes = 0
        self._fraction = 0.0
        self._logged_tenth = -1
        self.report(0)

    def finish_file(self, size: int) -> None:
        self._finished_bytes += size
        self.report(0)

    def report(self, bytes_of_current_file: float) -> None:
        # The hub client counts a file on two bars, as received and as written, and rewinds one on a retry.
        counted = (self._finished_bytes + bytes_of_current_file) / self._total_bytes
        fraction = self._fraction = min(max(counted, self._fraction), 1.0)
        if int(fraction * 10) > self._logged_tenth:
            self._logged_tenth = int(fraction * 10)
            logger.info("Downloading %s: %d%% of %d MB", self._repo, fraction * 100, self._total_bytes / 1e6)
        if self._on_progress:
            self._on_progress(fraction)


def _bar_feeding(meter: _Meter) -> Any:
    """The hub client reports progress only to a tqdm class; this one draws nothing and tells the meter."""

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: object) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO(), disable=False)

        def update(self, n: float | None = 1) -> None:
            super().update(n or 0)
            meter.report(self.n)

    return Bar


@contextmanager
def _hub_errors(repo: str) -> Iterator[None]:
    try:
        yield
    except (HubRefused, HubUnreachable):
        raise
    except Exception as error:
        raise _classify(repo, error) from error


def _classify(repo: str, error: Exception) -> HubRefused | HubUnreachable:
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    if isinstance(error, HFValidationError):
        return HubRefused(f"{repo} is not the name of a hub repository.")
    # The client wraps some HTTP errors in a "not in the local cache" error.
    for candidate in (error, error.__cause__):
        if isinstance(candidate, HfHubHTTPError):
            status = candidate.response.status_code
            if status in REFUSALS:
                return HubRefused(f"The model hub refused {repo} (HTTP {status}).")
            return HubUnreachable(f"The model hub failed to serve {repo} (HTTP {status}).")
    reason = getattr(error, "strerror", None) or type(error).__name__
    return HubUnreachable(f"Could not download {repo} from the model hub ({reason}).")


def _receipt(folder: Path, patterns: Sequence[str]) -> Path:
    """Lists what a finished download brought, since only the hub knows what the patterns should match."""
    digest = hashlib.sha256(json.dumps(sorted(patterns)).encode()).hexdigest()
    return folder / f".fetched-{digest[:12]}"


def _write_receipt(receipt: Path, names: list[str]) -> None:
    partial = receipt.with_suffix(".partial")
    partial.write_text(json.dumps(names))
    partial.replace(receipt)


def _discard_partial_downloads(folder: Path) -> None:
    # The hub client never resumes what a killed process left, and those files take gigabytes.
    for leftover in folder.rglob("*.incomplete"):
        leftover.unlink()


def _locked(path: Path) -> FileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_name(f"{path.name}.lock"))


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
