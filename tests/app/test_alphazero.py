import json
import signal
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from conftest import ROOT, ask, games, networks, refusal, run, start, wait_until

CONFIG = ROOT / "configs" / "alphazero.yaml"
SMALL = [
    *(
        "--set=network.layers=32",
        "--set=selfplay.warmup=2000",
        "--set=selfplay.chunk=1024",
        "--set=learner.replay=4096",
    ),
    *("--set=selfplay.round_limit=25", "--set=evaluation.search=simulations=4", "--set=evaluation.games=2"),
    "--set=evaluation.progress_games=1",
]
FEW = "--set=selfplay.search=search=gumbel,simulations=4,root_noise=1"


def train(folder, *more, positions=5000):
    return ask("train", CONFIG, *SMALL, FEW, f"--set=positions={positions}", "--run", folder, *more)


def last_networks(folder):
    return [path.read_bytes() for path in sorted(max(Path(folder, "snapshots").iterdir()).iterdir())]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alphazero") / "run"
    more = [
        "--set=network.layers=64",
        "--set=selfplay.warmup=60000",
        "--set=learner.replay=32768",
        "--set=learner.batch=128",
    ]
    train(folder, *more, "--set=selfplay.chunk=8192", "--set=selfplay.round_limit=80", positions=200000)
    return folder


def test_it_learns_and_search_adds_to_its_policy(trained):
    metrics = [json.loads(line) for line in (trained / "metrics.jsonl").read_text().splitlines()]
    assert metrics[-1]["policy_loss"] < 2.5 < metrics[1]["policy_loss"]
    assert "Policy loss" in (trained / "report.html").read_text()
    for search in ("mcts", "gumbel"):
        player = f"{trained},search={search},simulations=32"
        for opponent in ("easy", f"{trained},search=greedy"):
            assert ask("eval", player, "--against", opponent, "--games", 48)["results"][0]["wins"] > 26


@pytest.mark.parametrize(
    "flags",
    [
        ["--seats=3", "--set=selfplay.search=search=mcts,simulations=6,root_noise=0.25"],
        ["--seats=4,6", "--set=selfplay.opponents=[self,snapshots,hard]"],
        ["--game=xiangqi", "--set=network.kind=resnet", "--set=network.layers=4,4"],
    ],
)
def test_any_seats_search_and_kind_give_the_same_on_any_threads(flags):
    train("one", *flags, "--threads=1", positions=3000)
    train("two", *flags, "--threads=2", positions=3000)
    assert last_networks("one") == last_networks("two")


def test_an_interrupted_run_resumes_exactly():
    command = ["train", CONFIG, *SMALL, FEW, "--set=positions=30000", "--run"]
    with start(*command, "broken") as job:
        wait_until(lambda: Path("broken/snapshots/02").exists())
        job.send_signal(signal.SIGINT)
    assert job.returncode == 130
    assert "Resuming" in run(*command, "broken").stderr
    run(*command, "whole")
    assert last_networks("broken") == last_networks("whole")


def test_it_plays_beside_int16_networks(trained):
    player = f"{trained},simulations=8"
    rows = ask("arena", player, "best,simulations=8", "hard", "--seats", 2, "--games", 12)["results"][0]["players"]
    assert {row["name"] for row in rows} == {player, "best,simulations=8", "hard"}

    lines = run("engine", input=f"setoption name Player value {trained}\nposition startpos\ngo movetime 20\n").stdout
    assert lines.splitlines()[-1].split()[1] in ask("show")["moves"]
    assert ask("inspect", trained / "networks" / "chinese-checkers-2.safetensors")["layers"] == [64]


def test_policies_reach_the_export_and_teach_both_kinds_of_network(trained):
    player = f"{trained},search=gumbel,simulations=4,root_noise=1"
    run("selfplay", "--player", player, "--seats", 2, "--games", 1500, "--candidates", "--out", "data")
    run("export", "data", "--out", "positions.parquet")
    rows = [row for row in pq.read_table("positions.parquet").slice(0, 300).to_pylist() if row["policy"]]
    assert len(rows) > 200
    assert all(
        sum(row["policy"]) == pytest.approx(1) and len(row["policy"]) == len(row["policy_moves"]) for row in rows
    )
    assert len(games("data")) == 1500

    quick = ["--data=data", "--set=evaluation.games=2", "--set=evaluation.progress_games=1", "--set=network.layers=32"]
    ask("train", *quick, "--set=positions=1000000", "--set=evaluation.search=nodes=100", "--run=int16")
    assert ask("eval", "int16,nodes=1000", "--against", "easy", "--games", 20)["results"][0]["wins"] > 6
    ask("train", CONFIG, *quick, "--set=positions=40000", "--set=evaluation.search=simulations=4", "--run=policy")
    losses = [json.loads(line).get("policy_loss") for line in Path("policy/metrics.jsonl").read_text().splitlines()]
    assert losses[-1] < next(filter(None, losses)) - 0.5


def test_init_takes_the_kind_of_network(trained):
    ask("train", "--init", trained, *SMALL[2:], FEW, "--set=positions=1000", "--run=more")
    assert "kind: mlp" in Path("more/config.yaml").read_text()
    assert Path("more/snapshots/00/chinese-checkers-2.safetensors").read_bytes() in networks(trained).values()


def test_what_does_not_suit_the_network_is_refused(trained):
    assert "needs a network with a policy" in refusal("eval", "best,search=gumbel")
    assert "no effect" in refusal("eval", "best,search=paranoid,simulations=5")
    assert "plays by mcts, gumbel or greedy" in refusal("eval", f"{trained},search=maxn")
    assert "no effect" in refusal("eval", f"{trained},width=3")
    assert "--data" in refusal("train", CONFIG, "--init", "best")
    assert "same number of channels" in refusal("train", "--set=network.kind=resnet", "--set=network.layers=8,16")
    assert "at most 256 MiB" in refusal("train", "--set=network.kind=resnet", "--set=network.layers=2048,2048")
    assert "multiple of 32" in refusal("train", "--set=network.layers=100")
    assert "--model" in refusal("train", "--set=network.kind=python")
    assert not Path("runs").exists()
