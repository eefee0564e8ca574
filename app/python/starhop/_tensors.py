"""Tensors as safetensors files hold them: a type's name, a shape and the bytes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

Stored = dict[str, tuple[str, Sequence[int], Any]]

_TYPES = {
    "F64": torch.float64,
    "F32": torch.float32,
    "F16": torch.float16,
    "BF16": torch.bfloat16,
    "I64": torch.int64,
    "I32": torch.int32,
    "I16": torch.int16,
    "I8": torch.int8,
    "U8": torch.uint8,
    "BOOL": torch.bool,
}
_NAMES = {dtype: name for name, dtype in _TYPES.items()}


def stored(tensors: Mapping[str, object]) -> Stored:
    found: Stored = {}
    for name, tensor in tensors.items():
        if not isinstance(tensor, torch.Tensor) or tensor.dtype not in _NAMES or tensor.layout != torch.strided:
            raise ValueError(f"{name} is not a dense tensor of a type that safetensors can store")
        flat = tensor.detach().cpu().contiguous().view(-1)
        found[name] = _NAMES[tensor.dtype], tuple(tensor.shape), flat.view(torch.uint8).numpy()
    return found


def restored(tensors: Stored) -> dict[str, torch.Tensor]:
    found = {}
    for name, (kind, shape, data) in tensors.items():
        try:
            found[name] = torch.from_numpy(np.frombuffer(data, np.uint8)).view(_TYPES[kind]).view(tuple(shape))
        except (KeyError, RuntimeError) as error:
            raise ValueError(f"tensor {name!r} is not {kind} {list(shape)}") from error
    return found
