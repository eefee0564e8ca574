from pathlib import Path

import pytest
from conftest import ask, refusal, run, snapshot

SELFPLAY = ["selfplay", "--out", "data", "--player"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["trian"], "not one of train, eval"),
        (["train", "--minuts", "1"], '"--minuts"; starhop train takes'),
        (["train", "--minutes", "-1"], "--minutes"),
        (["train", "--set", "learner.bach=1"], "learner.batch"),
        (["train", "--set", "selfplay.search=serch=mcts"], '"serch"'),
        (["train", "--seats", "5"], "2, 3, 4, 6"),
        (["train", "--rules", "ccerl", "--seats", "3"], "ccerl rules are not played by 3"),
        (["train", "missing.yaml"], "missing.yaml"),
        (["train", "--data", "missing"], "missing"),
        (["train", "--init", "hard"], "has no network"),
        (["eval", "hrad"], "a player is random"),
        (["eval", "hard", "--games", "0"], "--games"),
        (["eval", "hard", "--against", "easy,norml"], "--against"),
        (["eval", "hand,search=alpha-beta", "--seats", "3"], "paranoid"),
        ([*SELFPLAY, "hand,nodes=0"], "nodes"),
        ([*SELFPLAY, "hard", "--shard", "2/2"], "from 0 to 1"),
        ([*SELFPLAY, "hard", "--epsilon", "2"], "from 0 to 1"),
        ([*SELFPLAY, "engine:./no-such-engine"], "cannot run"),
        (["selfplay", "--player", "hard"], "--out"),
        (["arena", "hard", "--out", "cup"], "two or more"),
        (["arena", "hard", "easy", "--sprt", "5,0", "--out", "cup"], "less than"),
        (["arena", "hard", "easy", "--anchor", "normal", "--out", "cup"], "not one of the players"),
        (["perft", "--depth", "99"], "from 0 to 12"),
        (["perft"], "--depth"),
        (["show", "--position", "0123 0"], "--position"),
        (["show", "--moves", "6-14 6-14"], "move 2"),
        (["show", "--game", "go"], "chinese-checkers"),
        (["inspect", "missing"], "missing"),
        (["export", "missing", "--out", "rows", "--format", "csv"], "positions, jsonl"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(arguments, words):
    assert words in refusal(*arguments)
    assert snapshot() == {}


def test_a_config_mistake_names_its_line():
    Path("my run.yaml").write_text("seed: 3\nlearner:\n  rate: fast\n")
    assert "my run.yaml:3: learner.rate" in refusal("train", "my run.yaml")
    assert not Path("runs").exists()


def test_every_command_has_help():
    commands = [line.split()[0] for line in run("--help").stdout.splitlines() if line.startswith("  ")]
    assert {"train", "arena", "show"} < set(commands)
    for command in commands:
        assert f"starhop {command}" in run(command, "--help").stdout


def test_show_and_perft_agree():
    shown = ask("show", "--seats", 3, "--moves", "6-14  107-106")
    assert shown["result"] == "*"
    assert len(shown["moves"]) == ask("perft", "--depth", 1, "--position", shown["position"])["nodes"]
    assert ask("perft", "--depth", 5, "--seats", 6, "--threads", 2)["nodes"] == 548842


def test_a_won_position_has_no_moves():
    won = "." * 10 + "1" * 10 + "." * 91 + "0" * 10 + " 1"
    assert ask("show", "--position", won)["result"] == "1-0"
    assert ask("show", "--position", won)["moves"] == []
    assert ask("perft", "--depth", 2, "--position", won)["nodes"] == 0


def test_eval_reports_each_cell():
    results = ask("eval", "hand,depth=1", "--against", "easy,hand,depth=2", "--seats", "2,6", "--games", 12)["results"]
    cells = [(cell["seats"], cell["opponent"], cell["games"]) for cell in results]
    assert cells == [(2, "easy", 12), (2, "hand,depth=2", 12), (6, "easy", 12), (6, "hand,depth=2", 12)]


def test_the_shipped_networks_beat_hard():
    for cell in ask("eval", "best", "--against", "hard", "--games", 48)["results"]:
        assert cell["interval"][0] > 1 / cell["seats"]


@pytest.mark.parametrize("rules", ["house", "ccerl"])
def test_the_shipped_networks_beat_hard_under_other_rules(rules):
    match = ("best,nodes=5000", "--against", "hard", "--seats", 2, "--games", 40)
    assert ask("eval", *match, "--rules", rules)["results"][0]["wins"] >= 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["eval", "best,threads=4"], "threads=4 would have no effect"),
        (["eval", "best,search=greedy,width=3"], "width=3 would have no effect"),
        (["eval", "best,trades=false", "--game", "xiangqi"], "trades=false would have no effect"),
        (["selfplay", "--player", "hard", "--game", "xiangqi", "--play-on", "--out", "data"], "play_on"),
        (["export", "data", "--notation", "wxf", "--out", "positions.parquet"], "--notation"),
        (["train", "--set", "data.validation=0.1"], "without --data"),
        (["train", "--minutes", 1, "--set", "positions=1000"], "not both"),
        (["train", "--init", "best,nodes=5"], "takes no options"),
        (["sweep", "--set", "seats=2", "--try", "seats=3", "--out", "sweep"], "same game and seats"),
        (["sweep", "--try", "learner.batch=64", "--try", "learner.lambda=7", "--out", "sweep"], "learner.lambda"),
    ],
    ids=lambda value: " ".join(map(str, value)) if isinstance(value, list) else "",
)
def test_an_option_that_would_do_nothing_is_refused_at_once(arguments, cause):
    assert cause in refusal(*arguments)
    assert snapshot() == {}
