"""Converts Whisper's safetensors to CTranslate2 int8 with NumPy: the stock converter needs torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from backend.audio.recognition.model_files import weight_files

Weights = dict[str, NDArray[Any]]
Spec = Any  # ctranslate2 ships no types.

_TIMESTAMP_STEP_S = 0.02


def convert_to_ctranslate2(source: Path, target: Path) -> None:
    """Creates the folder `target`, holding a model that stands without `source`."""
    config = json.loads((source / "config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _set_weights(spec, read_weights(source))
    _set_token_rules(spec.config, json.loads((source / "generation_config.json").read_bytes()))
    spec.register_vocabulary(_vocabulary(source, config["vocab_size"]))
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def read_weights(source: Path) -> Weights:
    """By their names in the transformers library, less the leading `model.`."""
    return {
        name.removeprefix("model."): tensor.astype(np.float32, copy=False)
        for shard in weight_files(source)
        for name, tensor in load_file(shard).items()
    }


def _set_weights(spec: Spec, weights: Weights) -> None:
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        _set_norm(stack.layer_norm, weights, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            _set_layer(layer, weights, f"{side}.layers.{index}")
    for index, layer in enumerate(spec.decoder.layer):
        _set_cross_attention(layer.attention, weights, f"decoder.layers.{index}.encoder_attn")
    _set_linear(spec.encoder.conv1, weights, "encoder.conv1")
    _set_linear(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]


def _set_layer(layer: Spec, weights: Weights, name: str) -> None:
    attention, prefix = layer.self_attention, f"{name}.self_attn"
    _set_norm(attention.layer_norm, weights, f"{prefix}_layer_norm")
    _set_linear(attention.linear[0], weights, f"{prefix}.q_proj", f"{prefix}.k_proj", f"{prefix}.v_proj")
    _set_linear(attention.linear[1], weights, f"{prefix}.out_proj")
    _set_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
    _set_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
    _set_linear(layer.ffn.linear_1, weights, f"{name}.fc2")


def _set_cross_attention(attention: Spec, weights: Weights, prefix: str) -> None:
    _set_norm(attention.layer_norm, weights, f"{prefix}_layer_norm")
    _set_linear(attention.linear[0], weights, f"{prefix}.q_proj")
    _set_linear(attention.linear[1], weights, f"{prefix}.k_proj", f"{prefix}.v_proj")
    _set_linear(attention.linear[2], weights, f"{prefix}.out_proj")


def _set_linear(linear: Spec, weights: Weights, *names: str) -> None:
    """Several names are fused into one matrix. Whisper's key projections have no bias."""
    matrices = {name: weights[f"{name}.weight"] for name in names}
    linear.weight = np.concatenate(list(matrices.values()))
    linear.bias = np.concatenate(
        [weights.get(f"{name}.bias", np.zeros(len(matrix), np.float32)) for name, matrix in matrices.items()]
    )


def _set_norm(norm: Spec, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _set_token_rules(config: Spec, generation: dict[str, Any]) -> None:
    config.suppress_ids = generation.get("suppress_tokens") or []
    config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    config.alignment_heads = generation.get("alignment_heads", [])


def _vocabulary(source: Path, size: int) -> list[str]:
    ids: dict[str, int] = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizer files stop before the timestamps.
    return tokens + [f"<|{step * _TIMESTAMP_STEP_S:.2f}|>" for step in range(size - len(tokens))]
