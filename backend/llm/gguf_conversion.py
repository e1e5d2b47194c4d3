"""Turns a Llama-architecture checkpoint into the 4-bit GGUF file that llama.cpp runs, without torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from gguf import (
    GGML_QUANT_VERSION,
    MODEL_ARCH,
    GGMLQuantizationType,
    GGUFWriter,
    LlamaFileType,
    SpecialVocab,
    TokenType,
    get_tensor_name_map,
    quant_shape_to_byte_shape,
    quantize,
)
from numpy.typing import NDArray

from backend.core.errors import BadConfiguration
from backend.llm.weights import Weights

Json = dict[str, Any]

QUANTIZATION_BLOCK = 32
# Errors in these two reach every token, and they are a small part of the file.
KEPT_AT_EIGHT_BITS = frozenset({"token_embd.weight", "output.weight"})
# llama.cpp knows pre-tokenizers by name; tokenizer.json describes them by their steps.
PRE_TOKENIZERS: dict[tuple[str, ...], str] = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}


def convert_to_gguf(checkpoint: Path, target: Path) -> None:
    """Holds one tensor in memory at a time. Raises `BadConfiguration` for what it cannot convert."""
    writer = GGUFWriter(target, arch="llama")
    try:
        config = json.loads((checkpoint / "config.json").read_bytes())
        _describe_network(writer, config)
        _describe_tokenizer(writer, checkpoint, config["vocab_size"])
        _write_tensors(writer, Weights(checkpoint), config)
    except (FileNotFoundError, KeyError, ValueError) as error:
        raise BadConfiguration(
            f"The checkpoint in {checkpoint.name} is incomplete or damaged ({type(error).__name__})."
        ) from error
    finally:
        writer.close()


def require_convertible(config: Json) -> None:
    if config.get("model_type") != "llama":
        raise _unsupported(f"the {config.get('model_type')} architecture")
    if config.get("rope_scaling") or _rope(config).get("rope_type", "default") != "default":
        raise _unsupported("a model with scaled rotary embeddings")


def _unsupported(what: str) -> BadConfiguration:
    return BadConfiguration(f"Prosa cannot convert {what}. Set QWEN_MODEL to a GGUF build of the model.")


def _rope(config: Json) -> Json:
    # Recent checkpoints nest what older ones keep at the top.
    return config.get("rope_parameters") or config


def _key_value_heads(config: Json) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _describe_network(writer: GGUFWriter, config: Json) -> None:
    require_convertible(config)
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_file_type(LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(_key_value_heads(config))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(_rope(config).get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer: GGUFWriter, checkpoint: Path, vocab_size: int) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_pre_tokenizer_name(tokenizer))
    tokens = {index: (text, TokenType.NORMAL) for text, index in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    # The embedding matrix may have more rows than the tokenizer has tokens.
    padded = [tokens.get(index, (f"[PAD{index}]", TokenType.UNUSED)) for index in range(vocab_size)]
    writer.add_token_list([text for text, _ in padded])
    writer.add_token_types([kind for _, kind in padded])
    SpecialVocab(checkpoint, load_merges=True).add_to_gguf(writer, quiet=True)


def _pre_tokenizer_name(tokenizer: Json) -> str:
    pre_tokenizer = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(step.get("type", "") for step in pre_tokenizer.get("pretokenizers", [pre_tokenizer]))
    if steps not in PRE_TOKENIZERS:
        raise _unsupported("this model's tokenizer")
    return PRE_TOKENIZERS[steps]


def _write_tensors(writer: GGUFWriter, weights: Weights, config: Json) -> None:
    names = _gguf_names(weights, config["num_hidden_layers"])
    # The header lists every tensor's size, so it is worked out from the shapes before any is read.
    for source, name in names.items():
        _declare_tensor(writer, name, weights.shape(source))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for source, name in names.items():
        tensor = _in_llama_cpp_order(name, weights[source], config)
        writer.write_tensor_data(quantize(tensor, _precision(name, tensor.shape)))


def _gguf_names(weights: Weights, layers: int) -> dict[str, str]:
    known = get_tensor_name_map(MODEL_ARCH.LLAMA, layers)
    return {
        source: name
        for source in weights
        if (name := known.get_name(source, try_suffixes=(".weight", ".bias")))
    }


def _precision(name: str, shape: tuple[int, ...]) -> GGMLQuantizationType:
    if len(shape) == 1 or shape[-1] % QUANTIZATION_BLOCK:
        return GGMLQuantizationType.F32
    return GGMLQuantizationType.Q8_0 if name in KEPT_AT_EIGHT_BITS else GGMLQuantizationType.Q4_0


def _declare_tensor(writer: GGUFWriter, name: str, shape: tuple[int, ...]) -> None:
    precision = _precision(name, shape)
    byte_shape = quant_shape_to_byte_shape(shape, precision)
    writer.add_tensor_info(name, byte_shape, np.dtype(np.uint8), int(np.prod(byte_shape)), precision)


def _in_llama_cpp_order(name: str, tensor: NDArray[np.float32], config: Json) -> NDArray[np.float32]:
    """Checkpoints keep the rotary pairs of a head in its two halves; llama.cpp wants them side by side."""
    if ".attn_q." in name:
        heads = config["num_attention_heads"]
    elif ".attn_k." in name:
        heads = _key_value_heads(config)
    else:
        return tensor
    return tensor.reshape(heads, 2, -1, *tensor.shape[1:]).swapaxes(1, 2).reshape(tensor.shape)
