import json

import numpy as np
from safetensors.numpy import save_file

from backend.llm.weights import Weights


def test_reads_every_shard_as_float32(tmp_path):
    save_file({"a": np.array([[1, 2], [3, 4]], np.float16)}, tmp_path / "1.safetensors", {"format": "pt"})
    save_file({"b": np.array([0.1], np.float32), "c": np.array([7.0])}, tmp_path / "2.safetensors")

    weights = Weights(tmp_path)

    assert sorted(weights) == ["a", "b", "c"]
    assert weights["a"].tolist() == [[1, 2], [3, 4]]
    assert weights["b"] == np.float32(0.1)
    assert {tensor.dtype for tensor in weights.values()} == {np.dtype(np.float32)}


def test_reads_bfloat16(tmp_path):
    header = json.dumps({"a": {"dtype": "BF16", "shape": [2], "data_offsets": [0, 4]}}).encode()
    values = bytes.fromhex("803f20c0")
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + values)

    assert Weights(tmp_path)["a"].tolist() == [1.0, -2.5]
