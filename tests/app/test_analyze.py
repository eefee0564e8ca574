import json
import re
import signal
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from conftest import ask, games, refusal, run, shards, start, wait_until

XIANGQI = ["--game", "xiangqi"]
MATE_IN_TWO = "4k4/9/9/9/9/9/9/9/RR7/3K5 w"


@pytest.mark.parametrize(
    ("player", "flags"),
    [
        *(
            (f"best,search={search},nodes=5000", ["--seats", 3])
            for search in ("greedy", "mcts", "sampled", "paranoid", "maxn")
        ),
        ("best,search=alpha-beta,nodes=5000", []),
        ("best,nodes=20000", XIANGQI),
        ("hand,nodes=20000", XIANGQI),
    ],
)
def test_every_search_gives_as_many_legal_lines_as_asked_for(player, flags):
    found = ask("analyze", *flags, "--player", player, "--top", 12)
    moves = found["moves"]
    assert len({move["move"] for move in moves}) == 12 and found["proved"] is None
    assert found["values"][0] == moves[0]["value"] == max(move["value"] for move in moves)
    assert len(found["values"]) == ask("show", *flags)["seats"]
    for move in moves[:2]:
        assert move["pv"][0] == move["move"]
        run("show", *flags, "--moves", " ".join(move["pv"]))


def test_proofs():
    found = ask("analyze", "--position", MATE_IN_TWO)
    assert found["proved"] == "win" and len(found["moves"][0]["pv"]) == 3 and found["values"][1] < -97
    assert ask("analyze", "--position", MATE_IN_TWO, "--moves", found["moves"][0]["move"])["proved"] == "loss"
    assert ask("analyze", "--position", "3k5/9/9/9/9/9/9/9/9/5K3 w - - 119 90")["proved"] == "draw"
    assert "win in 3" in run("analyze", "--position", MATE_IN_TWO).stdout
    assert [move["value"] for move in ask("analyze", "--player", "hard")["moves"]] == [None]
    assert "over" in refusal("analyze", "--position", "3k5/R8/9/9/9/9/9/9/3R5/4K4 b")


@pytest.mark.parametrize("flags", [XIANGQI, []])
def test_the_engine_agrees(flags):
    moves = ask("analyze", *flags, "--player", "best,nodes=20000")["moves"]
    lines = run("engine", *flags, input="setoption name MultiPV value 3\nposition startpos\ngo nodes 20000\n").stdout
    assert [line.split(" pv ")[1].split() for line in lines.splitlines()[-4:-1]] == [move["pv"] for move in moves]


def test_a_list_of_positions_is_labelled_as_each_is_alone():
    positions = [ask("show", *XIANGQI, "--moves", move)["position"] for move in ("h2e2", "c3c4")] + [MATE_IN_TWO]
    Path("list.txt").write_text("\ufeff# three\r\n" + "\r\n".join(positions))
    assert ask("analyze", "list.txt", "--out", "labels.parquet", "--player", "best,nodes=3000")["positions"] == 3
    assert not Path("labels.parquet.partial").exists()
    for position, row in zip(positions, pq.read_table("labels.parquet").to_pylist(), strict=True):
        [best] = ask("analyze", "--position", position, "--player", "best,nodes=3000", "--top", 1)["moves"]
        assert (row["value"], row["action"]) == (best["value"], best["action"])
    assert "labels.parquet" in refusal("analyze", "list.txt", "--out", "labels.parquet")


def test_relabelling_keeps_the_games_and_resumes():
    run("selfplay", "--player", "normal", "--seats", "2,3", "--games", 60, "--play-on", "--out", "data")
    command = ["analyze", "data", "--player", "best,nodes=5000", "--top", 2, "--set", "save_seconds=0.01", "--out"]
    with start(*command, "broken") as job:
        wait_until(lambda: Path("broken").exists() and shards("broken"))
        job.send_signal(signal.SIGKILL)
    assert 0 < (report := ask(*command, "broken"))["new_positions"] < report["positions"]
    run(*command, "whole", "--threads", 1)

    old, new = games("data"), games("whole")
    assert games("broken") == new
    assert new.select(["moves", "players", "outcome"]) == old.select(["moves", "players", "outcome"])
    assert not any(None in values for values in new["values"].to_pylist())
    run("inspect", "whole")
    assert "other settings" in refusal("analyze", "data", "--out", "whole")
    assert "no values" in refusal("analyze", "data", "--player", "hard", "--out", "other")


def test_annotated_games_mark_the_blunder_and_give_a_better_move():
    Path("game.txt").write_text("1. h2e2 h9g7 2. e2e6 g7e6")
    for out in ("out.pgn", "out.jsonl"):
        run("analyze", "game.txt", "--player", "best,nodes=5000", "--annotate", "--out", out)
    assert re.search(r"2\. E2-E6\?\?? \{-\d.\d\d} \(2\. [A-I]\d-[A-I]\d \{", Path("out.pgn").read_text())
    assert [mark[:1] for mark in json.loads(Path("out.jsonl").read_text())["marks"]] == ["", "", "?", ""]
    done = run("import", "out.pgn", "out.jsonl", "--out", "data", "--json")
    assert json.loads(done.stdout)["duplicates"] == 1 and done.stderr == ""


def test_a_list_whose_lines_end_in_cr_alone_is_refused_for_that():
    Path("list.txt").write_bytes(f"{ask('show')['position']}\r".encode() * 2)
    assert "CR alone" in run("analyze", "list.txt", "--out", "labels.jsonl", status=2).stderr
