import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import STARHOP, ask, run


def converse(*commands, arguments=()):
    return run("engine", *arguments, input="\r\n".join(commands) + "\n").stdout.splitlines()


def position(text, ply=0):
    return f"position cells {text[:121]} player {text[-1]} ply {ply}"


def cells_of(holes):
    return "".join(next((seat for seat in holes if hole in holes[seat]), ".") for hole in range(121))


def test_greeting():
    lines = converse("ccp", "isready")
    assert lines[0].startswith("id name Starhop")
    assert lines[-2:] == ["ccpok", "readyok"]


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_every_kind_of_go_gets_a_legal_move(seats):
    shown = ask("show", "--seats", seats, "--moves", "6-14")
    limits = [
        "",
        "movetime 1",
        "movetime 20",
        "nodes 500",
        "depth 3",
        "wtime 100 btime 100 winc 1 binc 1",
        "wtime 0 btime -5",
    ]
    lines = converse(position(shown["position"], 1), *(f"go {limit}" for limit in limits))
    answers = [line.split()[1] for line in lines if line.startswith("bestmove")]
    assert len(answers) == len(limits)
    assert set(answers) <= set(shown["moves"])


def test_info_gives_a_line_that_can_be_played():
    info = converse("position startpos moves 6-14", "go depth 5")[-2]
    assert info.startswith("info depth 5 nodes ")
    assert ask("show", "--moves", "6-14 " + info.split(" pv ")[1])["result"] == "*"


@pytest.mark.parametrize("seats", [3, 6])
def test_the_moves_between_positions_are_worked_out(seats):
    run("selfplay", "--player", "hard", "--seats", seats, "--games", 1, "--out", "data")
    run("export", "data", "--format", "jsonl", "--out", "game.jsonl")
    moves = json.loads(Path("game.jsonl").read_text())["moves"][: 8 * seats]
    turns = [
        position(ask("show", "--seats", seats, "--moves", " ".join(moves[:ply]))["position"], ply)
        for ply in range(0, len(moves) + 1, seats)
    ]

    def thinking(*commands):
        return re.sub(r" (time|nps) \d+", "", converse(*commands, "go nodes 20000")[-2])

    assert thinking(*turns) == thinking(f"{turns[0]} moves {' '.join(moves)}") != thinking(turns[-1])


def test_stop_ends_an_infinite_search():
    with subprocess.Popen([STARHOP, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def reply_to(command):
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if not line.startswith("info"))

        assert reply_to("go infinite\nisready") == "readyok\n"
        assert reply_to("stop").startswith("bestmove ")
        print("go infinite\nquit", file=engine.stdin, flush=True)
        assert engine.wait(60) == 0


def test_analyze():
    [line] = converse("position startpos", "analyze topk 3")
    analysis = json.loads(line.removeprefix("analysis "))
    policy = [move["policy"] for move in analysis["moves"]]
    assert -1 < analysis["value"] < 1
    assert len(policy) == 3 and policy == sorted(policy, reverse=True) and 0 < sum(policy) <= 1


def test_the_rules_decide_the_moves():
    # Only house rules let a marble stop in another point, and only ccerl keeps one in its target.
    holes = {"0": [*range(1, 9), 14, 111], "1": [*range(57, 63), *range(117, 121)]}
    text = cells_of(holes) + " 0"

    def moves(rules):
        exhaustive = "setoption name Player value best,width=0"
        lines = converse(exhaustive, position(text), f"setoption name Rules value {rules}", "analyze topk 999")
        return sorted(move["move"] for move in json.loads(lines[0].removeprefix("analysis "))["moves"])

    found = {rules: moves(rules) for rules in ("standard", "house", "ccerl")}
    assert len({tuple(listed) for listed in found.values()}) == 3
    for rules, listed in found.items():
        assert listed == sorted(ask("show", "--rules", rules, "--position", text)["moves"])


def test_a_seat_with_no_move_passes():
    holes = {"0": range(10), "1": [14, 15, 16, 17, 18, 26, 27, 28, 29, 30], "2": [31, *range(60, 69)]}
    assert converse(position(cells_of(holes) + " 0"), "go movetime 1")[-1] == "bestmove pass"


@pytest.mark.parametrize(
    "fault", ["position cells 012 player 0 ply 0", "position startpos moves 0-1", "x" * 100000], ids=len
)
def test_a_bad_position_gets_no_stale_move(fault):
    lines = converse("position startpos", fault, "go depth 1", "position startpos", "go depth 1")
    assert lines[0].startswith("info string error")
    answers = [line for line in lines if line.startswith("bestmove")]
    assert answers[0] == "bestmove none" != answers[1]
