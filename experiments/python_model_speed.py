"""Self-play with a Python model beside a bare forward loop: scripts/python experiments/python_model_speed.py

The loop runs the same module over batches of the same sizes, on the same one thread.
"""

import statistics
import tempfile
import time
from typing import ClassVar

import starhop
import torch
from harness import SEATS, print_table
from torch import nn

TRIES = 3


class Mlp(nn.Module):
    sizes: ClassVar[list[int]] = []

    def __init__(self, game: starhop.Game) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.Flatten(), nn.Linear(game.observation().size, 256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU()
        )
        self.policy = nn.Linear(256, 2 * len(game.coordinates()))
        self.values = nn.Linear(256, game.seats)

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        self.sizes.append(len(observations))
        units = self.body(observations)
        return self.policy(units).unflatten(1, (2, -1)), self.values(units)


def rates(run: str, seats: int, seed: int) -> tuple[float, float]:
    """Evaluations a second, in self-play and in the bare loop."""
    Mlp.sizes.clear()
    player = f"{run},search=gumbel,simulations=16,root_noise=1"
    flags = {"seats": seats, "games": 64, "threads": 1, "seed": seed, "candidates": True}
    seconds = starhop.selfplay(player, f"{run}/games-{seed}", model=Mlp, set=flags)["seconds"]

    sizes = Mlp.sizes.copy()
    game = starhop.Game(seats=seats)
    module, observations = Mlp(game).eval(), torch.from_numpy(game.observation()).float().repeat(max(sizes), 1, 1)
    start = time.perf_counter()
    with torch.inference_mode():
        for size in sizes:
            module(observations[:size])
    return sum(sizes) / seconds, sum(sizes) / (time.perf_counter() - start)


def row(seats: int) -> list[str]:
    # Trained just enough to finish its games.
    quick = {"evaluation.search": "simulations=4", "evaluation.games": 1, "evaluation.progress_games": 1}
    with tempfile.TemporaryDirectory() as folder:
        last = starhop.train(model=Mlp, run=folder, seats=seats, positions=150_000, set=quick)["networks"][0]["last"]
        ours, bare = zip(*(rates(f"{folder}/{last}", seats, seed) for seed in range(TRIES)), strict=True)
    ratio = statistics.median(one / other for one, other in zip(ours, bare, strict=True))
    return [str(seats), f"{statistics.median(ours):,.0f}", f"{statistics.median(bare):,.0f}", f"{ratio:.0%}"]


if __name__ == "__main__":
    torch.set_num_threads(1)
    print_table(["Seats", "Self-play", "Bare loop", "Share"], map(row, SEATS))
