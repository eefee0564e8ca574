"""Long jumps, the diamonds and their solutions, through every command."""

import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from conftest import SMALL_RUN, STARHOP, ask, games, refusal, run

DIAMOND = ("--rules", "diamond-5-3")
SHORT = [*SMALL_RUN[2:], "--seats=2", "--set=positions=30000"]


@pytest.fixture
def solution():
    run("solve", *DIAMOND, "--out", "solved")
    return "solved"


@pytest.mark.parametrize("rules", ["long-jump", "diamond-5-3", "diamond-6-2"])
def test_every_command(rules):
    flags = ("--rules", rules)
    run("selfplay", *flags, "--player=hard", "--player=hand,nodes=300", "--games", 20, "--out", "games")
    run("export", "games", "--format", "jsonl", "--out", "games.jsonl")
    run("import", "games.jsonl", "--out", "again")
    assert games("again")["moves"] == games("games")["moves"]
    first = json.loads(Path("games.jsonl").read_text().splitlines()[0])["moves"][0].split("-")
    assert games("games")["moves"][0][0].as_py() == 256 * int(first[0]) + int(first[-1])

    run("export", "games", "--out", "positions.parquet")
    run("train", "--data", "positions.parquet", "--run", "offline", *SHORT)
    run("train", *flags, "--run", "run", *SHORT)
    assert ask("inspect", "run/networks/chinese-checkers-2.safetensors")["rules"] == rules
    assert ask("analyze", *flags, "--player", "run,nodes=500")["moves"]
    run("analyze", "games", "--player", "run,nodes=100", "--out", "labelled")

    engine = f"engine:{STARHOP} engine --player hard"
    [match] = ask("arena", engine, "run,nodes=300", "easy", *flags, "--games", 6)["results"]
    assert match["forfeits"] == 0


def test_a_network_plays_only_its_own_board():
    assert "`starhop train --rules diamond-5-3 --seats 2`" in refusal("eval", "best", *DIAMOND)
    assert "does not fit" in refusal("train", "--init", "best", *DIAMOND, "--run", "never")
    run("train", *DIAMOND, "--run", "run", *SHORT)
    assert "does not fit the board of diamond-5-2" in refusal("eval", "run", "--rules", "diamond-5-2")
    assert "does not fit the board of standard" in refusal("analyze", "--player", "run")
    assert "reach is for the star" in refusal("train", *DIAMOND, "--set=network.features=reach")


def test_a_network_that_goes_on_under_other_rules_records_them():
    run("train", "--run", "first", *SHORT)
    run("train", "--init", "first", "--rules", "house", "--run", "second", *SHORT)
    last = max(Path("second/snapshots").iterdir())
    assert ask("inspect", last / "chinese-checkers-2.safetensors")["rules"] == "house"


def test_a_network_with_a_policy_plays_only_its_own_board():
    run("train", *DIAMOND, "--run", "run", "--set=network.kind=resnet", *SHORT, "--set=network.layers=8")
    run("eval", "run,simulations=2", *DIAMOND, "--games", 2)
    assert "does not fit" in refusal("eval", "run", "--rules", "diamond-5-2")


def test_best_has_networks_of_its_own_for_long_jumps():
    def values(rules):
        return ask("analyze", "--rules", rules, "--player", "best,search=greedy")["values"]

    assert values("standard") == values("house") != values("long-jump")


def test_games_on_two_boards_are_not_learnt_from_together():
    for rules in ("standard", "diamond-5-3"):
        run("selfplay", "--rules", rules, "--player=hard", "--games", 3, "--out", rules)
    assert "another board" in refusal("train", "--data", "standard", "--data", "diamond-5-3", "--run", "run")
    assert not Path("run").exists()


def test_an_engine_changes_board():
    def answers(*arguments):
        commands = "setoption name Rules value diamond-4-1\nposition startpos\ngo nodes 100\n"
        return run("engine", *arguments, input=commands).stdout

    assert "bestmove 0-" in answers("--player", "hard") and "error" not in answers("--player", "hard")
    assert "starhop train --rules diamond-4-1" in answers() and "bestmove none" in answers()


def test_solve_refuses_before_it_works(solution):
    before = Path(solution).read_bytes()
    assert "GB of memory" in refusal("solve", "--rules", "diamond-9-6", "--out", "large")
    assert "only a diamond" in refusal("solve", "--out", "star")
    assert "exists" in refusal("solve", *DIAMOND, "--out", solution)
    assert [path.name for path in Path().iterdir()] == [solution] and Path(solution).read_bytes() == before


def test_a_solution_is_checked(solution):
    assert ask("inspect", solution)["rules"] == "diamond-5-3"
    assert "it solves the rules" in refusal("eval", solution, "--rules", "diamond-5-2")
    assert "cannot play xiangqi" in refusal("eval", solution, "--game", "xiangqi")

    whole = Path(solution).read_bytes()
    for damaged, cause in (
        (whole[:-1] + bytes([whole[-1] ^ 1]), "checksum"),
        (whole[:-1], "cut short"),
        (whole.replace(b'"version":"1"', b'"version":"2"'), "version"),
        (whole.replace(b"diamond-5-3", b"diamond-9-6"), "too small"),
    ):
        Path("damaged").write_bytes(damaged)
        assert cause in refusal("inspect", "damaged")


def test_analysis_is_exact(solution):
    found = ask("analyze", *DIAMOND, "--player", solution)
    assert found["proved"] == "win"
    assert ask("show", *DIAMOND, "--moves", " ".join(found["moves"][0]["pv"]))["result"] == "1-0"
    assert len(found["moves"][0]["pv"]) == 30000 - 256 * found["moves"][0]["value"]

    run("selfplay", *DIAMOND, "--player=random", "--games", 200, "--out", "games")
    run("analyze", "games", "--player", solution, "--out", "labels.parquet")
    rows = pq.read_table("labels.parquet").to_pylist()
    assert all(abs(row["value"]) > 97 or row["value"] == 0 for row in rows)
    drawn = next(row for row in rows if row["value"] == 0)
    assert (
        ask("analyze", *DIAMOND, "--player", solution, "--position", f"{drawn['board']} {drawn['seat']}")["proved"]
        == "draw"
    )

    longer = ["--set=positions=600000", "--set=learner.batch=128", "--set=evaluation.games=50"]
    random = ask("eval", "random", *DIAMOND, "--against", solution, "--games", 50)
    trained = ask("train", "--data", "labels.parquet", "--solution", solution, "--run", "run", *SHORT, *longer)
    assert trained["uniform_accuracy"]["mistakes"] < 0.5 * random["uniform_accuracy"]["mistakes"]


def test_eval_and_train_report_accuracy(solution):
    perfect = ask("eval", solution, *DIAMOND, "--solution", solution, "--games", 10)
    assert [result["opponent"] for result in perfect["results"]] == ["easy", "normal", "hard", "perfect"]
    assert {result["accuracy"]["share"] for result in perfect["results"]} == {1}
    assert perfect["uniform_accuracy"]["share"] == 1 and perfect["uniform_accuracy"]["moves"] == 100

    easy = ask("eval", "easy", *DIAMOND, "--against", solution, "--games", 40)
    assert easy["results"][0]["accuracy"]["mistakes"] > 0 and easy["uniform_accuracy"]["share"] < 1
    assert "drawn uniformly" in run("eval", "easy", *DIAMOND, "--against", solution, "--games", 2).stdout
    assert "`starhop solve`" in refusal("eval", "easy", *DIAMOND, "--solution", "missing")

    trained = ask("train", *DIAMOND, "--solution", solution, "--run", "run", *SHORT)
    assert trained["results"][-1]["opponent"] == "perfect" and trained["uniform_accuracy"]["moves"] == 60
    assert ask("inspect", "run")["runs"][0]["uniform_accuracy"] == trained["uniform_accuracy"]
    report = Path("run/report.html").read_text()
    assert "Accuracy against the perfect player" in report and "Accuracy in uniform positions" in report
