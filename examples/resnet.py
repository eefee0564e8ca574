"""A residual network of your own, trained by AlphaZero and then rated. Run it again to resume it.

scripts/python examples/resnet.py [RUN] [MINUTES] [GAMES]
"""

import sys

import starhop
import torch
from torch import nn


class Block(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(channels, channels, 3, padding=1)
        self.second = nn.Conv2d(channels, channels, 3, padding=1)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return torch.relu(planes + self.second(torch.relu(self.first(planes))))


class ResNet(nn.Module):
    on_grid = True  # observations come as [batch, planes, rows, columns]

    def __init__(self, game: starhop.Game, channels: int = 16, blocks: int = 2) -> None:
        super().__init__()
        planes, rows, columns = game.grid().shape
        self.stem = nn.Conv2d(planes, channels, 3, padding=1)
        self.where = nn.Parameter(0.1 * torch.randn(channels, rows, columns))  # a convolution cannot tell
        self.tower = nn.Sequential(*(Block(channels) for _ in range(blocks)))
        self.policy = nn.Conv2d(channels, 2, 1)  # each square's score as an origin and as a destination
        self.values = nn.Sequential(nn.Flatten(), nn.Linear(channels * rows * columns, game.seats))

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        planes = self.stem(observations.contiguous(memory_format=torch.channels_last)) + self.where
        planes = self.tower(torch.relu(planes))
        return self.policy(planes), self.values(planes)


def main(run: str = "runs/resnet", minutes: str = "10", games: str = "40") -> None:
    settings = {"selfplay.warmup": 50_000, "selfplay.chunk": 2048, "evaluation.search": "simulations=16"}
    settings |= {"evaluation.games": games, "evaluation.progress_games": games}
    print(starhop.train(model=ResNet, run=run, seats=2, minutes=minutes, set=settings)["status"])

    rated = starhop.evaluate(f"{run},simulations=50", against="normal", games=games, model=ResNet)
    print(f"won {rated['results'][0]['wins']} of {games} games against Normal")


if __name__ == "__main__":
    main(*sys.argv[1:])
