"""What any release wrote must open whole in every later one."""

import json
import shutil

import pytest
from conftest import ROOT, ask, run

SAMPLES = sorted((ROOT / "tests/data/formats").glob("*/*"))


def test_both_games_have_samples():
    assert {sample.name for sample in SAMPLES} == {"chinese-checkers", "xiangqi"}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_stored_files_open_whole(sample):
    run("export", sample / "dataset", "--format", "jsonl", "--out", "games.jsonl")
    with open("games.jsonl") as now, open(sample / "games.jsonl") as then:
        for read, written in zip(map(json.loads, now), map(json.loads, then), strict=True):
            assert read.items() >= written.items()

    # The network still gives the values that it gave the dataset's first game.
    game = json.loads((sample / "games.jsonl").read_text().splitlines()[0])
    players = [f"--player={sample / 'run'},search=greedy", "--player=hard"]
    run("selfplay", "--game", sample.name, *players, "--seat-values", "--games", 1, "--out", "again")
    run("export", "again", "--format", "jsonl", "--out", "again.jsonl")
    with open("again.jsonl") as again:
        assert json.load(again)["seat_values"] == game["seat_values"]

    shutil.copytree(sample / "run", "run")
    [before] = ask("inspect", "run")["runs"][0]["latest"]
    said = run("train", "run/config.yaml", "--run", "run", f"--set=positions={before['positions'] + 1}").stderr
    [after] = ask("inspect", "run")["runs"][0]["latest"]
    assert "Resuming" in said and "falling back" not in said
    assert after["games"] > before["games"] and after["steps"] > before["steps"] > 0
