import functools
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import starhop
import torch
from conftest import ROOT


def nth_move(game, n=0):
    return game.legal_moves()[n]


def closure(n):
    return lambda game: nth_move(game, n)


class Picker:
    def __init__(self, n):
        self.n, self.lock = n, threading.Lock()

    def __call__(self, game):
        return nth_move(game, self.n)


def with_global(n):
    return eval("lambda game: game.legal_moves()[n]", {"n": n})


def with_unpicklable(n):
    numbers = (n for _ in iter(int, 1))
    return lambda game: nth_move(game, next(numbers))


def with_model(n):
    torch.manual_seed(n + 1)
    model = torch.nn.Linear(121, 1).requires_grad_(False)
    return starhop.ValueFunction(lambda observations: model(torch.from_numpy(observations[:, 0]).float()))


@pytest.mark.parametrize(
    "make",
    [
        lambda n: (lambda game: game.legal_moves()[0]) if n == 0 else (lambda game: game.legal_moves()[-1]),
        lambda n: lambda game, n=n: nth_move(game, n),
        lambda n: functools.partial(nth_move, n=n),
        lambda n: Picker(n).__call__,
        closure,
        Picker,
        with_global,
        with_unpicklable,
        with_model,
    ],
)
@pytest.mark.parametrize("command", ["selfplay", "arena"])
def test_one_callable_is_not_taken_for_another(make, command):
    def play(player, count, **flags):
        players = [[player, "hard"]] if command == "selfplay" else [player, "hard"]
        getattr(starhop, command)(*players, out="out", games=count, threads=1, **flags)
        return starhop.inspect("out")["games"]

    first = make(0)
    play(first, 2)
    with pytest.raises(ValueError, match="other settings"):
        play(make(-1), 2)
    assert play(first, 4) == 4
    assert play(make(-1), 6, trust_names=True) == 6


def test_what_a_callable_notes_as_it_plays_does_not_change_it():
    seen = []

    def noting(game):
        seen.append(game.ply)
        return nth_move(game)

    for count in (1, 2, 3):
        assert starhop.selfplay([noting, "hard"], "data", games=count)["new_games"] == 1


def test_a_script_resumes_in_a_new_process_until_its_model_changes():
    Path("script.py").write_text("""
import dataclasses, sys, numpy as np, starhop, torch

@dataclasses.dataclass
class Noise:
    rng: np.random.Generator
    tags: set

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(121, 1)

    def forward(self, planes):
        return self.layer(planes)

torch.manual_seed(int(sys.argv[2]))
model, noise = Model(), Noise(np.random.default_rng(), {"a", "b", "c"})

@torch.no_grad()
def value(observations):
    return model(torch.from_numpy(observations[:, 0]).float()).numpy() + noise.rng.random()

print(starhop.selfplay([starhop.ValueFunction(value), "hard"], "data", games=sys.argv[1])["new_games"])
""")

    def script(*arguments):
        command = [sys.executable, "script.py", *arguments]
        return subprocess.run(command, env={"PYTHONPATH": ROOT / "build/python"}, capture_output=True, text=True)

    assert [script(count, "1").stdout for count in "23"] == ["2\n", "1\n"]
    assert "other settings" in script("4", "2").stderr
