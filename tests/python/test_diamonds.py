import numpy as np
import pytest
import starhop
import torch
from starhop.gymnasium import StarhopVectorEnv
from starhop.torch import Network
from test_models import SMALL, Small

RULES = "diamond-5-3"


def test_observations_have_the_size_of_the_board():
    game = starhop.Game(rules=RULES, moves=["1-3"])
    assert game.observation().shape == (2, 25) and game.grid().shape == (2, 5, 5)
    assert [np.flatnonzero(plane).tolist() for plane in game.observation(0)] == [[0, 2, 3], [22, 23, 24]]
    assert [np.flatnonzero(plane).tolist() for plane in game.observation(1)] == [[0, 1, 2], [21, 22, 24]]
    assert sorted(game.neighbours()[0]) == [-1, -1, -1, -1, 1, 2]
    assert game._repr_svg_().count("<circle") == 25

    step = starhop.BatchEnv(3, rules=RULES, opponents={1: "hard"}).reset()
    assert step.observations.shape == (3, 2, 25) and step.masks.shape == (3, len(game.action_places()))
    assert StarhopVectorEnv(3, rules=RULES, progress=1).reset(seed=1)[0].shape == (3, 2, 25)


def test_solving_labelling_and_loading():
    assert starhop.solve(RULES, "solved")["positions"] == 2 * 2300 * 1540
    assert starhop.analyze(starhop.Game(rules=RULES), "solved")["proved"] == "win"
    first = starhop.evaluate(lambda game: game.legal_moves()[0], "solved", rules=RULES, games=4)
    assert first["uniform_accuracy"]["moves"] == 40

    starhop.selfplay(["solved", "easy"], "games", rules=RULES, games=5)
    assert next(iter(starhop.Loader("games", 16)))["observations"].shape == (16, 2, 25)


def test_networks_keep_their_rules():
    Network(widths=[32], rules=RULES).save("small.safetensors")
    network = Network.load("small.safetensors")
    assert network.rules == RULES and network(torch.zeros(1, 2, 25)).shape == (1, 1)
    starhop.evaluate("small.safetensors,nodes=50", "easy", rules=RULES, games=2)
    assert Network.load("best", rules="long-jump").rules == "long-jump"
    with pytest.raises(ValueError, match="does not fit"):
        Network.load("best", rules=RULES)

    starhop.train(model=Small, rules=RULES, set=SMALL, run="run", positions=3000)
    starhop.evaluate("run,simulations=2", "easy", rules=RULES, games=2, model=Small)
