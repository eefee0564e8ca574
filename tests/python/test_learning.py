import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import starhop
import torch
from conftest import ROOT, games
from starhop.torch import Batches, Network
from torch.utils.data import DataLoader


def rows_of(batches):
    return [
        (bytes(np.asarray(batch["observations"][i])), int(action), float(batch["outcomes"][i]))
        for batch in batches
        for i, action in enumerate(batch["actions"])
    ]


@pytest.mark.parametrize("name", ["chinese-checkers", "xiangqi"])
def test_a_pass_gives_every_position_once_in_a_new_order(name):
    for part in range(3):
        starhop.selfplay("easy", "data", game=name, games=12, shard=f"{part}/3")
    wanted = []
    for stored in games("data").to_pylist():
        game = starhop.Game(name)
        for move in stored["moves"]:
            text = "-".join(map(str, divmod(move, 256)))
            if name == "xiangqi":
                text = "".join(f"{'abcdefghi'[point % 9]}{point // 9}" for point in divmod(move, 256))
            before = game.copy()
            game.play(text)
            action = before.legal_actions()[before.legal_moves().index(game.moves[-1])]
            wanted.append((bytes(before.observation()), action, stored["outcome"][before.to_move]))

    loader = starhop.Loader("data", 100)
    first, second = rows_of(loader), rows_of(loader)
    assert first != second and Counter(first) == Counter(second) == Counter(wanted)
    assert Counter(rows_of(DataLoader(Batches(loader), batch_size=None, num_workers=2))) == Counter(wanted)
    halves = [rows_of(starhop.Loader("data", validation=0.5, held_out=held)) for held in (False, True)]
    assert all(halves) and Counter(halves[0] + halves[1]) == Counter(wanted)


@pytest.mark.parametrize("workers", [0, 2])
def test_ranks_get_different_positions_in_equally_many_batches(workers):
    for part in range(2):
        starhop.selfplay("easy", "data", games=9, shard=f"{part}/2")
    wanted = Counter(rows_of(starhop.Loader("data")))
    ranks = [Batches(starhop.Loader("data", 50), rank, 3) for rank in range(3)]
    passes = [[list(DataLoader(batches, batch_size=None, num_workers=workers)) for batches in ranks] for _ in range(2)]
    for by_rank in passes:
        assert len({len(batches) for batches in by_rank}) == 1
        assert Counter(row for batches in by_rank for row in rows_of(batches)) == wanted
    assert rows_of(passes[0][0]) != rows_of(passes[1][0])


@pytest.mark.parametrize(
    ("name", "seats", "features"),
    [
        ("chinese-checkers", 2, "plain"),
        ("chinese-checkers", 6, "plain"),
        ("xiangqi", 2, "plain"),
        ("xiangqi", 2, "both"),
    ],
)
def test_networks_go_both_ways(name, seats, features):
    torch.manual_seed(1)
    Network(name, seats, [64, 16], features).save("own.safetensors")
    for number, player in enumerate(("best", "own.safetensors")):
        network = Network.load(player, name, seats)
        starhop.selfplay(f"{player},search=greedy", f"data{number}", game=name, seats=seats, games=1, opening=0)
        [batch] = starhop.Loader(f"data{number}", 10000)
        first = batch["moves_left"].argmax()
        with torch.no_grad():
            values = network(torch.from_numpy(starhop.Game(name, seats).afterstates()))
        assert values[:, 0].max().item() == pytest.approx(
            batch["values"][first], abs=0.15 if player == "best" else 0.01
        )


def test_a_network_that_could_overflow_is_not_saved():
    network = Network(seats=6)
    torch.nn.init.constant_(network.layers[0].weight, 4)
    with pytest.raises(ValueError, match="first layer"):
        network.save("own.safetensors")
    network.clip_()
    network.save("own.safetensors")


def test_the_example_learns():
    command = [sys.executable, ROOT / "examples/own_model.py", "--games", "12000", "--rating-games", "100"]
    said = subprocess.run(
        command, env={"PYTHONPATH": ROOT / "build/python"}, check=True, capture_output=True, text=True
    )
    assert int(re.search(r"Wins against Hard: (\d+)", said.stdout).group(1)) >= 5


def test_the_loader_gives_the_searches_visits_as_policies():
    starhop.selfplay("best,nodes=2000", "data", games=1, opening=0, candidates=True)
    [batch] = starhop.Loader("data", 10000, policies=True)
    [stored] = games("data").to_pylist()
    first = batch["moves_left"].argmax()
    visits = np.array(stored["candidate_visits"][0])
    assert np.sort(batch["policies"][first])[-len(visits) :] == pytest.approx(np.sort(visits) / visits.sum(), abs=1e-4)
    assert batch["policies"].sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert (
        batch["policies"][np.arange(len(batch["actions"])), batch["actions"]] == batch["policies"].max(axis=1)
    ).all()
