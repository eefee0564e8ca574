import json
import os
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import numpy as np
import pytest
import starhop
import torch
from conftest import ROOT, ask, refusal, wait_until
from torch import nn

SMALL = {"selfplay.warmup": 2000, "selfplay.chunk": 1024, "selfplay.round_limit": 25, "learner.replay": 4096}
SMALL |= {"selfplay.search": "search=gumbel,simulations=4,root_noise=1", "evaluation.search": "simulations=2"}
SMALL |= {"evaluation.games": 1, "evaluation.progress_games": 1, "learner.batch": 128}
FILE = "chinese-checkers-2.safetensors"


class Small(nn.Module):
    def __init__(self, game):
        super().__init__()
        self.body = nn.Sequential(nn.Flatten(), nn.Linear(game.observation().size, 16), nn.BatchNorm1d(16), nn.ReLU())
        self.policy = nn.Linear(16, 2 * len(game.coordinates()))
        self.values = nn.Linear(16, game.seats)

    def forward(self, observations):
        units = self.body(observations)
        return self.policy(units).unflatten(1, (2, -1)), self.values(units)


def train(run, positions=4000, **more):
    return starhop.train(**{"model": Small, "seats": 2, "set": SMALL, **more}, run=run, positions=positions)


def last_network(run):
    return (max(Path(run, "snapshots").iterdir()) / FILE).read_bytes()


def python(*arguments, **options):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, stdout=subprocess.PIPE, **options)


@pytest.fixture(autouse=True)
def with_package(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(Path(starhop.__file__).parents[1]), str(ROOT / "tests")]))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    run = tmp_path_factory.mktemp("models") / "whole"
    train(run, 8000)
    return run


def test_a_module_trains_in_place_with_the_users_loss_and_optimiser():
    module = Small(starhop.Game("xiangqi"))
    values, policy = module.values.weight.clone(), module.policy.weight.clone()
    optimiser = torch.optim.SGD(module.parameters(), 0.1, momentum=0.9)

    def policy_alone(logits, values, batch):
        assert logits.shape == batch["policy"].shape == batch["actions"].shape == batch["legal"].shape
        assert values.shape == batch["values"].shape == (128, 2)
        assert not batch["policy"][~batch["legal"]].any()
        assert not batch["observations"].numpy().flags.owndata
        return nn.functional.cross_entropy(logits, batch["policy"])

    train("run", model=module, game="xiangqi", loss=policy_alone, optimiser=optimiser, device="cpu")
    assert torch.equal(module.values.weight, values)
    assert not torch.equal(module.policy.weight, policy)
    assert optimiser.state


def test_every_shape_of_policy_means_the_same(whole):
    game = starhop.Game()
    origins, destinations = torch.from_numpy(game.action_places()).long().T
    rows, columns = torch.from_numpy(game.coordinates()).long().T

    class Pairs(Small):
        def forward(self, observations):
            policy, values = super().forward(observations)
            return policy[:, 0, :, None] + policy[:, 1, None, :], values

    class Actions(Pairs):
        def forward(self, observations):
            policy, values = super().forward(observations)
            return policy[:, origins, destinations], values

    class Grid(Small):
        on_grid = True

        def forward(self, observations):
            policy, values = super().forward(observations[:, :, rows, columns])
            planes = policy.new_zeros(len(policy), 2, 17, 17)
            planes[:, :, rows, columns] = policy
            return planes, values

    moves = []
    for model in (Small, Pairs, Actions, Grid):
        starhop.selfplay(f"{whole},search=greedy", model.__name__, model=model, seats=2, games=2)
        moves.append(next(iter(starhop.Loader(model.__name__)))["actions"].tolist())
    assert all(each == moves[0] for each in moves)


def raising(policy, values):
    raise ZeroDivisionError("no luck")


def pressing_ctrl_c(policy, values):
    os.kill(os.getpid(), signal.SIGINT)
    return policy, values


@pytest.mark.parametrize(
    ("spoil", "is_learning", "message"),
    [
        (raising, False, "the model raised ZeroDivisionError: no luck"),
        (raising, True, "the model raised ZeroDivisionError: no luck"),
        (lambda policy, values: (policy, values * torch.nan), False, "NaN in its values"),
        (lambda policy, values: (policy * torch.nan, values), True, "NaN in its policy"),
        (lambda policy, values: (policy[:, :, 1:], values), False, r"policy has the wrong shape: \[\d+, 2, 120\]"),
        (pressing_ctrl_c, True, None),
    ],
)
def test_a_fault_stops_the_run_and_loses_nothing(whole, spoil, is_learning, message):
    class Faulty(Small):
        def forward(self, observations):
            outputs = super().forward(observations)
            is_due = self.training == is_learning and self.body[2].num_batches_tracked > 60
            return spoil(*outputs) if is_due else outputs

    Faulty.__name__ = "Small"
    with pytest.raises(RuntimeError if message else KeyboardInterrupt, match=message) as raised:
        train("run", 8000, model=Faulty)
    assert spoil is not raising or isinstance(raised.value.__cause__, ZeroDivisionError)
    seen = []
    train("run", 8000, callback=seen.append)
    assert seen[0]["steps"] > 60
    assert last_network("run") == last_network(whole)


def test_a_wrong_model_is_refused_before_anything_is_written():
    def with_three_values(game):
        module = Small(game)
        module.values = nn.Linear(16, 3)
        return module

    with pytest.raises(RuntimeError, match=r"values have the wrong shape: \[3, 3\], not \[3, 2\]"):
        train("run", model=with_three_values)
    with pytest.raises(ValueError, match="one number of seats"):
        train("run", model=Small(starhop.Game()), seats=[2, 3])
    assert not Path("run").exists()


def test_a_file_never_chooses_the_code_that_runs(whole):
    assert "--model FILE.py:CLASS" in refusal("eval", whole)
    with pytest.raises(ValueError, match="never chooses the code"):
        starhop.evaluate(whole)
    with pytest.raises(ValueError, match="do not fit Other"):
        starhop.evaluate(whole, model=type("Other", (Small,), {"__init__": with_extra_weight}))
    assert ask("inspect", whole / "networks" / FILE)["class"] == "Small"


def with_extra_weight(self, game):
    Small.__init__(self, game)
    self.extra = nn.Parameter(torch.zeros(1))


def test_it_plays_in_the_arena_the_engine_and_the_page(whole):
    player = f"{whole},simulations=4"
    assert len(starhop.arena(player, "best,nodes=100", seats=2, games=2, model=[Small])["results"][0]["players"]) == 2

    command = ["-m", "starhop", "--model", f"{__file__}:Small"]
    with python(*command, "engine", "--player", player, stdin=subprocess.PIPE) as engine:
        assert engine.communicate("position startpos\ngo\n")[0].split()[-1] in starhop.Game().legal_moves()
    with python(*command, "play", "--port", 0, "--player", player) as server:
        try:
            address = server.stdout.readline().split()[1].rstrip("/")
            body = {
                "game": "chinese-checkers",
                "rules": "standard",
                "seats": 2,
                "moves": [],
                "player": player,
                "movetime": 5,
            }
            request = urllib.request.Request(
                f"{address}/api/move", json.dumps(body).encode(), {"Content-Type": "application/json"}
            )
            assert json.load(urllib.request.urlopen(request))["texts"][0] in starhop.Game().legal_moves()
        finally:
            server.kill()


def test_the_example_trains_resumes_and_is_rated():
    example = ROOT / "examples" / "resnet.py"
    assert len(example.read_text().splitlines()) <= 60
    with python(example, "run", 10, 1) as job:
        wait_until(lambda: Path("run/checkpoints").exists() and any(Path("run/checkpoints").glob("*.safetensors")))
        job.kill()
    with python(example, "run", 0.01, 1, stderr=subprocess.STDOUT) as job:
        output = job.stdout.read()
    assert "Resuming" in output and "of 1 games against Normal" in output
    assert json.loads(Path("run/metrics.jsonl").read_text().splitlines()[-1])["steps"] > 0


@pytest.mark.parametrize(("name", "shape", "most"), [("chinese-checkers", (17, 17), 6), ("xiangqi", (10, 9), 4)])
def test_the_grid_and_the_neighbours(name, shape, most):
    game = starhop.Game(name)
    game.play(game.legal_actions()[0])
    rows, columns = game.coordinates().T
    grid = game.grid()
    assert grid.shape[1:] == shape
    assert np.array_equal(grid[:, rows, columns], game.observation()[:, : len(rows)])
    assert grid.sum() == game.observation().sum()
    assert np.array_equal(game.grid(game.afterstates())[..., rows, columns], game.afterstates()[..., : len(rows)])

    neighbours = game.neighbours()
    edges = {(place, other) for place, row in enumerate(neighbours.tolist()) for other in row if other >= 0}
    assert neighbours.shape == (len(rows), most)
    assert edges == {(other, place) for place, other in edges}
    assert edges <= set(map(tuple, game.action_places().tolist()))
    assert len(edges) == {6: 2 * 312, 4: 2 * 161}[most]
