import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import starhop
from conftest import ROOT, ask, games, shards, wait_until

# Holes are numbered from the viewer's home, so the sum of their roots rises as stragglers come on.
PROGRESS = starhop.ValueFunction(lambda observations: observations[:, 0] @ np.sqrt(np.arange(121)) / 2, "progress")


def first_move(game):
    return game.legal_moves()[0]


def test_commands_give_what_the_command_line_gives():
    assert starhop.evaluate("hard", "normal", seats=[2, 3], games=30, seed=4) == ask(
        "eval", "hard", "--against", "normal", "--seats", "2,3", "--games", 30, "--seed", 4
    )
    with pytest.raises(ValueError, match="no key"):
        starhop.evaluate("hard", gams=3)


def test_callables_play():
    [result] = starhop.arena(PROGRESS, first_move, lambda game: game.legal_actions()[0], games=12)["results"]
    assert [player["name"] for player in result["players"]] == ["progress", "first_move", "<lambda>"]
    assert result["players"][0]["wins"] > 0 == result["players"][1]["wins"]

    starhop.selfplay([first_move, "normal"], Path("data"), game="xiangqi", games=2, opening=0)
    assert starhop.inspect("data")["games"] == 2
    assert games("data")["players"].to_pylist() == [["first_move", "normal"], ["normal", "first_move"]]


def test_an_exception_comes_back_and_the_games_so_far_are_saved():
    calls = iter(range(500))

    def fragile(game):
        if next(calls, None) is None:
            raise ZeroDivisionError("out of ideas")
        return first_move(game)

    with pytest.raises(ZeroDivisionError, match="out of ideas"):
        starhop.selfplay([fragile, "hard"], "data", games=100, threads=1)
    assert 0 < len(games("data")) < 100
    with pytest.raises(ValueError, match="not a legal move"):
        starhop.evaluate(lambda game: "0-120", seats=2)
    with pytest.raises(ValueError, match="1 values for"):
        starhop.evaluate(starhop.ValueFunction(lambda observations: [0]), seats=2)
    assert starhop.evaluate("hard", "easy", seats=2, games=2)["results"][0]["games"] == 2


def test_ctrl_c_comes_back():
    code = """import starhop
try:
    starhop.selfplay("hard", "data", games=10**9, set={"save_seconds": 0.01})
except KeyboardInterrupt:
    print(starhop.evaluate("hard", "easy", seats=2, games=2)["results"][0]["games"])
"""
    options = {
        "env": {"PYTHONPATH": ROOT / "build/python"},
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, **options) as job:
        wait_until(lambda: shards("data"))
        job.send_signal(signal.SIGINT)
        assert job.communicate(timeout=60)[0] == "2\n"
