"""Games that begin elsewhere than at the start."""

import json
from pathlib import Path

import pytest
import starhop
from conftest import SMALL_RUN, ask, games, refusal, run


def test_selfplay_starts_from_a_file_for_a_share_of_its_games():
    usual, own = (ask("show", "--moves", moves)["position"] for moves in ("", "6-14 114-106"))
    Path("book").write_text(own)
    arguments = ["selfplay", "--player", "normal", "--starts", "book", "--set", "starts_share=0.25", "--out", "data"]
    run(*arguments, "--games", 400)
    starts = games("data")["start"].to_pylist()
    assert set(starts) == {usual, own} and 70 < starts.count(own) < 130
    assert "3 seats" in refusal(*arguments[:-1], "other", "--seats", 3)
    Path("book").write_text(ask("show", "--moves", "6-15")["position"])
    assert "starts was" in refusal(*arguments, "--games", 500)


@pytest.mark.parametrize("game", ["chinese-checkers", "xiangqi"])
def test_selfplay_starts_from_the_middle_of_earlier_games(game):
    common = ["selfplay", "--game", game, "--player", "easy", "--games", 12, "--out"]
    run(*common, "earlier")
    run(*common, "later", "--starts", "earlier")
    run("export", "earlier", "--format", "jsonl", "--out", "games.jsonl")
    passed = set()
    for line in Path("games.jsonl").read_text().splitlines():
        replay = starhop.Game(game)
        for move in json.loads(line)["moves"]:
            passed.add((replay.position, replay.ply))
            replay.play(move)
    starts = {(row["start"], row["start_ply"]) for row in games("later").to_pylist()}
    assert len(starts) > 3 and starts <= passed
    assert ask("inspect", "later")["games"] == 12


def test_training_starts_from_earlier_games():
    run("selfplay", "--player", "hard", "--games", 200, "--out", "data")

    def rounds(folder, *more):
        run("train", *SMALL_RUN[2:], "--seats", 2, "--set", "positions=10000", "--run", folder, *more)
        return json.loads(Path(folder, "metrics.jsonl").read_text().splitlines()[0])["mean_rounds"]

    assert rounds("middle", "--set", "selfplay.starts=data") < 0.8 * rounds("usual")
