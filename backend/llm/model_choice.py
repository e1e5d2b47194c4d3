"""Decides which language model to run and brings it to disk as a GGUF file."""

import hashlib
import json
import logging
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from backend.config import Settings
from backend.core.errors import BadConfiguration
from backend.llm import hub
from backend.llm.hub import HubRefused, HubUnreachable, Progress

logger = logging.getLogger(__name__)

DEFAULT_REPO = "Qwen/Qwen3-4B-GGUF"
FALLBACK_REPO = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

PREFERRED_QUANTIZATIONS = ("q4_k_m", "q4_0", "q4_k_s", "q5_k_m", "q8_0")
CHECKPOINT_FILES = ("config.json", "tokenizer*.json", "chat_template.jinja", "model*.safetensors")
REPO_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.gguf)")
SHARD_NUMBER = re.compile(r"-\d{5}(?=-of-\d{5}\.gguf$)")


@dataclass(frozen=True)
class PreparedModel:
    path: Path
    name: str
    notice: str | None = None  # why this is not the default model, when the user named none


def prepare_language_model(settings: Settings, on_progress: Progress | None = None) -> PreparedModel:
    """Downloads and converts what is missing. Only `HubUnreachable` is worth another try."""
    named = settings.qwen_model
    if named is None:
        return _default_or_fallback(settings.models_dir, on_progress)
    path = Path(named).expanduser()
    if path.is_dir():
        return _from_folder(path.resolve(), settings.models_dir)
    if path.is_file():
        return _from_file(path.resolve())
    if REPO_NAME.fullmatch(named):
        return _from_hub(named, settings.models_dir, on_progress)
    raise BadConfiguration(
        f"QWEN_MODEL ({path.name}) is not a file, a folder or a hub repository (owner/name). "
        "If it names an endpoint's model, set QWEN_API_URL too."
    )


def _default_or_fallback(models_dir: Path, on_progress: Progress | None) -> PreparedModel:
    try:
        return _from_hub(DEFAULT_REPO, models_dir, on_progress)
    except HubRefused as error:
        reason = error.message
    except HubUnreachable as error:
        # A passing fault must not cost the user the better model, unless the other is already here.
        if not _converted_path(FALLBACK_REPO, models_dir).exists():
            raise
        reason = error.message
    notice = f"{reason} Using {FALLBACK_REPO}, which is weaker in Portuguese; QWEN_MODEL chooses another."
    logger.warning(notice)
    return replace(_from_hub(FALLBACK_REPO, models_dir, on_progress), notice=notice)


def _from_file(path: Path) -> PreparedModel:
    with path.open("rb") as stream:
        if stream.read(4) != b"GGUF":
            raise BadConfiguration(f"{path.name} is not a GGUF file.")
    return PreparedModel(path, path.stem)


def _from_folder(folder: Path, models_dir: Path) -> PreparedModel:
    if name := _best_gguf(file.name for file in folder.iterdir()):
        return _from_file(folder / name)
    if not any(folder.glob("*.safetensors")):
        raise BadConfiguration(f"The folder {folder.name} holds no GGUF or safetensors file.")
    target = _converted_path(f"{folder.name}-{_fingerprint(folder)}", models_dir)
    return PreparedModel(hub.build_once(target, lambda partial: _convert(folder, partial)), folder.name)


def _from_hub(repo: str, models_dir: Path, on_progress: Progress | None) -> PreparedModel:
    return PreparedModel(_cached(repo, models_dir) or _download(repo, models_dir, on_progress), repo)


def _cached(repo: str, models_dir: Path) -> Path | None:
    if (converted := _converted_path(repo, models_dir)).exists():
        return converted
    folder = hub.repo_folder(repo, models_dir)
    name = _best_gguf(file.relative_to(folder).as_posix() for file in folder.rglob("*.gguf"))
    return folder / name if name and hub.is_fetched(repo, [_all_shards(name)], models_dir) else None


def _download(repo: str, models_dir: Path, on_progress: Progress | None) -> Path:
    files = hub.list_files(repo)
    if name := _best_gguf(files):
        return hub.fetch(repo, [_all_shards(name)], models_dir, on_progress) / name
    if not any(file.endswith(".safetensors") for file in files):
        raise BadConfiguration(f"{repo} holds no GGUF or safetensors file.")
    target = _converted_path(repo, models_dir)
    return hub.build_once(target, lambda partial: _fetch_and_convert(repo, models_dir, partial, on_progress))


def _fetch_and_convert(repo: str, models_dir: Path, target: Path, on_progress: Progress | None) -> None:
    from backend.llm.gguf_conversion import require_convertible

    # The configuration comes first, so that an unsupported model fails before gigabytes arrive.
    config = hub.fetch(repo, ["config.json"], models_dir) / "config.json"
    require_convertible(json.loads(config.read_bytes()))
    checkpoint = hub.fetch(repo, CHECKPOINT_FILES, models_dir, on_progress)
    _convert(checkpoint, target)
    shutil.rmtree(checkpoint)  # over three times the size of the result, and never read again


def _convert(checkpoint: Path, target: Path) -> None:
    # Imported late: NumPy and gguf would slow every start for the sake of the first.
    from backend.llm.gguf_conversion import convert_to_gguf

    logger.info("Converting %s to GGUF", checkpoint.name)
    convert_to_gguf(checkpoint, target)


def _best_gguf(names: Iterable[str]) -> str | None:
    """The best-suited quantization; of a split model its first shard, from which llama.cpp finds the rest."""
    models = [name for name in names if name.endswith(".gguf") and "mmproj" not in name]
    return min(models, key=lambda name: (_quantization_rank(name), name), default=None)


def _quantization_rank(name: str) -> int:
    ranks = (rank for rank, label in enumerate(PREFERRED_QUANTIZATIONS) if label in name.lower())
    return next(ranks, len(PREFERRED_QUANTIZATIONS))


def _all_shards(name: str) -> str:
    return SHARD_NUMBER.sub("-*", name)


def _converted_path(name: str, models_dir: Path) -> Path:
    return models_dir / f"{name.replace('/', '--')}.Q4_0.gguf"


def _fingerprint(folder: Path) -> str:
    """Changes when a file does, so that a replaced checkpoint is converted again."""
    files = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(folder.iterdir())]
    return hashlib.sha256(repr(files).encode()).hexdigest()[:12]
