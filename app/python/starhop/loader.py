"""Datasets as shuffled NumPy batches."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._jobs import PathLike

Batch = dict[str, NDArray[Any]]


@dataclass
class Loader:
    """Each iteration is one pass over the dataset, in a new order and in constant memory.

    "moves" gives each position as the seat to move sees it: observations, actions, values, outcomes and moves_left.
    With `policies` it adds the share of the search's visits that each action had.
    "values" gives what `starhop train` learns from, the position after each move: observations and targets.
    A fraction `validation` of the games is left out, or with `held_out` is all that is given.
    """

    path: PathLike | Sequence[PathLike]
    batch_size: int = 1024
    _: KW_ONLY
    kind: Literal["moves", "values"] = "moves"
    policies: bool = False
    seats: int | None = None
    td_lambda: float = 0.6
    validation: float = 0
    held_out: bool = False
    seed: int = 1
    epoch: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.kind not in ("moves", "values"):
            raise ValueError(f"kind must be 'moves' or 'values', not {self.kind!r}")
        if self.policies and self.kind != "moves":
            raise ValueError("policies come only with kind='moves'")
        if self.batch_size < 1 or not 0 <= self.validation <= 1 or not 0 <= self.td_lambda <= 1:
            raise ValueError("batch_size must be positive, and validation and td_lambda from 0 to 1")

    def _paths(self) -> list[str]:
        paths = [self.path] if isinstance(self.path, str | os.PathLike) else self.path
        if not paths:
            raise ValueError("there must be at least one path")
        return [os.fspath(path) for path in paths]

    def __iter__(self) -> Iterator[Batch]:
        self.epoch += 1
        return self.read(self.epoch)

    def read(self, epoch: int, part: int = 0, parts: int = 1, *, rank: int = 0, ranks: int = 1) -> Iterator[Batch]:
        """The parts of a pass have different games, and together have them all.

        The ranks of a part get different positions of it, in the same number of batches.
        """
        seed = hash((self.seed, epoch)) % 2**64
        reader = _core.Reader(
            self._paths(),
            self.seats,
            self.kind == "values",
            self.td_lambda,
            self.validation,
            self.held_out,
            seed,
            part,
            parts,
            rank,
            ranks,
            self.policies,
        )
        unit = np.float32(_core.SCORE_UNIT)
        while len((batch := reader.next(self.batch_size))[0]):
            observations, labels, policies = batch
            if self.kind == "values":
                yield {"observations": observations, "targets": labels / unit}
                continue
            actions, values, outcomes, moves_left = labels.T
            yield {
                "observations": observations,
                "actions": actions.astype(np.int64),
                "values": np.where(values == np.iinfo(np.int16).min, np.float32("nan"), values / unit),
                "outcomes": outcomes.astype(np.float32),
                "moves_left": moves_left.astype(np.int32),
                **({"policies": policies} if self.policies else {}),
            }
