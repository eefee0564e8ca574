"""Trains a PyTorch model of your own on a Starhop dataset, and rates it against Hard.

scripts/python examples/own_model.py
"""

import argparse

import numpy as np
import starhop
import torch
from numpy.typing import NDArray
from starhop.torch import Batches
from torch import nn
from torch.utils.data import DataLoader

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", default="data/own-model")
parser.add_argument("--games", type=int, default=40000, help="to learn from")
parser.add_argument("--rating-games", type=int, default=400)
arguments = parser.parse_args()

starhop.selfplay(
    "best,search=greedy", arguments.data, games=arguments.games, temperature=0.1, epsilon=0.03, play_on=True
)

torch.manual_seed(1)
inputs = starhop.Game().observation().size
model = nn.Sequential(nn.Flatten(), nn.Linear(inputs, 128), nn.GELU(), nn.Linear(128, 1))
optimiser = torch.optim.AdamW(model.parameters(), lr=0.003)
batches = Batches(starhop.Loader(arguments.data, 512, kind="values"))
for batch in DataLoader(batches, batch_size=None):
    loss = nn.functional.huber_loss(model(batch["observations"].float()), batch["targets"])
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    optimiser.step()
    optimiser.param_groups[0]["lr"] *= 0.9996


def value_of(observations: NDArray[np.uint8]) -> NDArray[np.float32]:
    with torch.no_grad():
        return np.asarray(model(torch.from_numpy(observations).float()))


# The model is called with the GIL held, so more threads would only wait for each other.
torch.set_num_threads(1)
report = starhop.evaluate(starhop.ValueFunction(value_of), "hard", seats=2, games=arguments.rating_games, threads=1)
[result] = report["results"]
low, high = result["interval"]
print(f"Wins against Hard: {result['wins']} of {result['games']} ({low:.0%} to {high:.0%})")
