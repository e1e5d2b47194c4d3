"""What the runtime tests share."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from backend.config import Settings

SMALL_REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"
PATIENCE_S = 120  # only a failing test waits this long


def settings_for(model: str | Path | None, models_dir: Path) -> Settings:
    return Settings(_env_file=None, qwen_model=model and str(model), models_dir=models_dir)


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)


def toy_checkpoint(**config_changes: object) -> dict[str, bytes]:
    """Enough to convert in milliseconds, though not to run."""
    config = {
        "model_type": "llama",
        "vocab_size": 4,
        "max_position_embeddings": 64,
        "num_hidden_layers": 1,
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_attention_heads": 2,
        "rms_norm_eps": 1e-5,
    }
    tokenizer = {
        "pre_tokenizer": {"type": "ByteLevel"},
        "added_tokens": [],
        "model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]},
    }
    return {
        "config.json": json.dumps(config | config_changes).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors": save({"model.embed_tokens.weight": np.ones((4, 32), np.float32)}),
    }


def write_folder(folder: Path, files: dict[str, bytes]) -> Path:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder
