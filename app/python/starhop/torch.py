"""Starhop's networks and datasets for PyTorch."""

import ctypes
import os
from collections.abc import Iterator, Sequence
from multiprocessing.sharedctypes import RawArray

import torch
from torch import nn
from torch.utils.data import IterableDataset, get_worker_info

from . import _core
from .loader import Batch, Loader


def _from_other_side(observations: torch.Tensor) -> torch.Tensor:
    """Of Xiangqi: the sides change planes and the board turns, but the last place still counts the captured."""
    points, captured = torch.split(observations.roll(7, -2), [90, 1], -1)
    return torch.cat([points.flip(-1), captured], -1)


class Network(nn.Module):
    """A value network of the shape that the fast search plays.

    It takes observations of the seat that has just moved, and gives each seat's value in turn order from that one. With
    two seats it gives just the first, since the other is its negative. `features` is "plain", or in Xiangqi "both".
    """

    def __init__(
        self,
        game: str = "chinese-checkers",
        seats: int = 2,
        widths: Sequence[int] = (128,),
        features: str = "plain",
        rules: str = "standard",
    ) -> None:
        super().__init__()
        if features != "plain" and (game, features) != ("xiangqi", "both"):
            raise ValueError(f"a network that sees the {features!r} features cannot take observations")
        self.game, self.rules, self.seats, self.widths, self.features = game, rules, seats, list(widths), features
        start = _core.Game(game, seats, rules).observation()
        self.largest_weight = _core.largest_safe_weight(int(start.sum()))
        sizes = [start.size, *widths, 1 if seats == 2 else seats]
        inputs = [sizes[0], sizes[1] * (2 if features == "both" else 1), *sizes[2:-1]]
        self.layers = nn.ModuleList(map(nn.Linear, inputs, sizes[1:]))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        first, *rest = self.layers
        views = [observations, _from_other_side(observations)] if self.features == "both" else [observations]
        sums = torch.cat([first(view.flatten(-2).to(next(self.parameters()).dtype)) for view in views], -1)
        for layer in rest:
            sums = layer(sums.clamp(0, 1).square())
        return sums

    @torch.no_grad()
    def clip_(self) -> None:
        """Keeps the first layer within what 16-bit sums can hold. Call it after each step of training."""
        for parameter in self.layers[0].parameters():
            parameter.clamp_(-self.largest_weight, self.largest_weight)

    @classmethod
    def load(
        cls, player: str | os.PathLike[str], game: str = "chinese-checkers", seats: int = 2, rules: str = "standard"
    ) -> "Network":
        """From a network's file, or from `best` or a run, which need the game, the number of seats and the rules."""
        game, rules, seats, widths, features, arrays = _core.read_network(os.fspath(player), game, rules, seats)
        network = cls(game, seats, widths, features, rules)
        for tensor, array in zip(network._as_stored(), arrays, strict=True):
            tensor.copy_(torch.from_numpy(array).view(tensor.shape))
        return network

    def save(self, path: str | os.PathLike[str]) -> None:
        """The file is a player. Raises ValueError if the search could not play it."""
        arrays = [tensor.float().cpu().contiguous().numpy() for tensor in self._as_stored()]
        _core.write_network(os.fspath(path), self.game, self.rules, self.seats, self.widths, self.features, arrays)

    def _as_stored(self) -> list[torch.Tensor]:
        first, *rest = (parameter.detach() for parameter in self.layers.parameters())
        return [first.T, *rest]


class Batches(IterableDataset[Batch]):
    """A Loader for `DataLoader(..., batch_size=None)`, whose workers and ranks share out its positions.

    Ranks with the same Loader settings and `num_workers` get the same number of batches, as DDP needs.
    """

    _MOST_WORKERS = 1024

    def __init__(self, loader: Loader, rank: int = 0, ranks: int = 1) -> None:
        if not 0 <= rank < ranks:
            raise ValueError(f"there is no rank {rank} of {ranks}")
        self.loader, self.rank, self.ranks = loader, rank, ranks
        # The ranks must shuffle alike, so each worker counts its passes in memory that outlives it.
        self._passes = RawArray(ctypes.c_int64, self._MOST_WORKERS) if ranks > 1 else None

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        number, workers, seed = (worker.id, worker.num_workers, worker.seed) if worker else (0, 1, 0)
        if self._passes is None:
            # A worker's copy of the count may be lost between passes, but then its seed changes.
            self.loader.epoch += 1
            return self.loader.read(seed + self.loader.epoch, number, workers)
        self._passes[number] += 1
        epoch = self.loader.epoch + self._passes[number]
        return self.loader.read(epoch, number, workers, rank=self.rank, ranks=self.ranks)
