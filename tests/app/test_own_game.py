"""examples/connect_four, as scripts/build-example-game builds it against an installed Starhop."""

import conftest
import pytest
from conftest import ROOT, ask, refusal, run

SHORT = ["--set=selfplay.warmup=4000", "--set=selfplay.chunk=2048", "--set=evaluation.games=4"]
SHORT += ["--set=evaluation.progress_games=1", "--set=evaluation.search=nodes=300", "--set=evaluation.rating_nodes=300"]


@pytest.fixture(autouse=True)
def own_program(monkeypatch):
    monkeypatch.setattr(conftest, "STARHOP", ROOT / "build/example-game/connect-four")


def test_the_example_is_short():
    assert len((ROOT / "examples/connect_four/connect_four.h").read_text().splitlines()) <= 150


def test_perft_gives_the_known_counts():
    assert [ask("perft", "--depth", depth)["nodes"] for depth in (1, 6, 7, 8)] == [7, 117649, 823536, 5673234]


def test_games_end_in_a_win_or_a_full_board():
    assert ask("show", "--moves", "0 1 0 1 0 1 0")["result"] == "1-0"
    full = "00110011100110" * 3
    assert ask("show", "--position", f"{full} 0")["result"] == "1/2-1/2"
    assert "nothing under it" in refusal("show", "--position", "0" + "." * 41 + " 1")
    assert "not a legal move" in refusal("show", "--moves", "0 0 0 0 0 0 0")


def test_analysis_proves_a_win_with_no_network():
    found = ask("analyze", "--moves", "3 3 2 2", "--player", "hand,depth=5")
    assert found["proved"] == "win" and found["moves"][0]["move"] in ("1", "4")
    assert "`connect-four train" in refusal("analyze")
    assert "is not one of" in refusal("solve")


def test_training_and_all_that_follows():
    assert ask("train", "--run", "run", "--set=positions=60000", *SHORT)["status"] == "improved"
    [result] = ask("eval", "run,nodes=300", "--against", "easy", "--games", 40)["results"]
    assert result["score"] > 0.8

    run("selfplay", "--player", "run,nodes=300", "--games", 30, "--out", "games")
    run("analyze", "games", "--player", "run,nodes=500", "--out", "labelled")
    run("export", "labelled", "--format", "jsonl", "--out", "games.jsonl")
    run("import", "games.jsonl", "--out", "again")
    assert ask("inspect", "again")["games"] == 30
    run("train", "--data", "labelled", "--run", "offline", "--set=positions=2000", *SHORT)

    engine = f"engine:{conftest.STARHOP} engine --player run,nodes=300"
    [match] = ask("arena", engine, "easy", "--games", 4)["results"]
    assert match["forfeits"] == 0 and match["games"] == 4


@pytest.mark.parametrize("network", [["kind=mlp", "layers=32"], ["kind=resnet", "layers=8"]])
def test_a_network_with_a_policy(network):
    settings = [f"--set=network.{setting}" for setting in network]
    run("train", "--run", "run", "--set=positions=5000", *settings, *SHORT)
    assert ask("eval", "run,simulations=8", "--against", "random", "--games", 4)["results"][0]["games"] == 4
