"""Reads safetensors into NumPy, which the safetensors package cannot do for bfloat16."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# A bfloat16 is the upper half of a float32, so it is read as an integer and shifted.
STORED_AS = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2", "I64": "<i8", "I32": "<i4"}
HEADER_LENGTH_BYTES = 8


@dataclass(frozen=True)
class _StoredTensor:
    file: Path
    offset: int
    dtype: str
    shape: tuple[int, ...]


class Weights(Mapping[str, NDArray[np.float32]]):
    """The tensors of a folder's safetensors files by name, each read as float32 when asked for."""

    def __init__(self, folder: Path) -> None:
        files = sorted(folder.glob("*.safetensors"))
        self._tensors = {name: tensor for file in files for name, tensor in _read_header(file).items()}

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        tensor = self._tensors[name]
        count = int(np.prod(tensor.shape))
        stored = np.fromfile(tensor.file, STORED_AS[tensor.dtype], count, offset=tensor.offset)
        if tensor.dtype == "BF16":
            stored = np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
        return stored.astype(np.float32, copy=False).reshape(tensor.shape)

    def __contains__(self, name: object) -> bool:
        return name in self._tensors

    def __iter__(self) -> Iterator[str]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)

    def shape(self, name: str) -> tuple[int, ...]:
        return self._tensors[name].shape


def _read_header(file: Path) -> dict[str, _StoredTensor]:
    with file.open("rb") as stream:
        length = int.from_bytes(stream.read(HEADER_LENGTH_BYTES), "little")
        if length > file.stat().st_size:
            raise ValueError(f"{file.name} is not a safetensors file")
        header = json.loads(stream.read(length))
    header.pop("__metadata__", None)
    start = HEADER_LENGTH_BYTES + length
    return {
        name: _StoredTensor(file, start + entry["data_offsets"][0], entry["dtype"], tuple(entry["shape"]))
        for name, entry in header.items()
    }
