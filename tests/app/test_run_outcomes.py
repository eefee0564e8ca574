"""A run hands back its strongest network, and says how it went."""

import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, SMALL_RUN, STARHOP, ask, networks, refusal, run, start, wait_until
from starhop.torch import Network

QUICK = ["--seats", 2, "--set", "evaluation.games=24", "--set", "evaluation.progress_games=2"]
QUICK += ["--set", "evaluation.search=nodes=1000"]


def shipped():
    return Network.load(ROOT / "models").state_dict()


def is_shipped(folder):
    return all(tensor.equal(shipped()[name]) for name, tensor in Network.load(folder).state_dict().items())


def statuses(folder, printed):
    stored = json.loads(Path(folder, "results.json").read_text())
    return {json.loads(printed)["status"], stored["status"], ask("inspect", folder)["runs"][0]["status"]}


def test_a_collapse_is_said_everywhere_and_the_start_is_kept():
    wild = ["--init", "best", "--set", "learner.rate=0.3", "--set", "learner.final_rate=0.3"]
    arguments = ["train", *QUICK, *wild, "--set", "positions=100000", "--run", "run"]
    assert statuses("run", run(*arguments, "--json", status=1).stdout) == {"collapsed"}
    assert "collapsed" in run(*arguments, status=1).stdout
    assert "collapsed" in Path("run/report.html").read_text() and "collapsed" in run("inspect", "run").stdout
    assert is_shipped("run")


def test_a_run_that_learns_nothing_says_so():
    still = ["--init", "best", "--set", "learner.rate=0", "--set", "learner.final_rate=0"]
    printed = run("train", *QUICK, *still, "--set", "positions=30000", "--run", "run", "--json").stdout
    assert statuses("run", printed) == {"not improved"}
    assert "not improved" in Path("run/report.html").read_text()


@pytest.mark.parametrize("search", ["nodes=1500", "search=sampled,nodes=1500", "search=alpha-beta,nodes=1500"])
def test_a_search_does_not_teach_a_network_to_lose(search):
    taught = ["--init", "best", "--set", f"selfplay.search={search}", "--set", "learner.rate=0.0008"]
    [network] = ask("train", *QUICK, *taught, "--set", "positions=150000", "--run", "run")["networks"]
    [cell] = ask("eval", f"run/{network['last']},nodes=3000", "--against", "hard", "--games", 40)["results"]
    assert cell["wins"] >= 36


def test_a_small_dataset_stops_the_run_when_it_only_overfits():
    run("selfplay", "--player", "hard", "--games", 200, "--out", "data")
    result = ask("train", *QUICK, "--data", "data", "--set", "positions=100000000", "--run", "run")
    [network] = result["networks"]
    assert 0 < network["passes"] < 1000 and network["games_needed"] > 200
    assert any("more games" in remark for remark in result["remarks"])


def test_a_run_does_not_resume_on_another_dataset():
    arguments = ["train", *QUICK, "--data", "data", "--run", "run"]
    run("selfplay", "--player", "hard", "--games", 50, "--out", "data")
    run(*arguments, "--set", "positions=5000")
    trained = networks("run")
    shutil.rmtree("data")
    run("selfplay", "--player", "hard", "--games", 50, "--seed", 2, "--out", "data")
    assert "the dataset has changed" in refusal(*arguments, "--set", "positions=10000")
    assert networks("run") == trained


def test_games_do_not_resume_after_a_bias_changes():
    network = Network.load("best")
    network.save("own.safetensors")
    arguments = ["selfplay", "--player", "own.safetensors,search=greedy", "--out", "data"]
    run(*arguments, "--games", 2)
    network.layers[0].bias.data += 0.01
    network.save("own.safetensors")
    assert "biases" in refusal(*arguments, "--games", 4)


def test_a_pause_is_not_counted_as_training():
    arguments = ["train", *SMALL_RUN, "--set", "positions=1000000000", "--run", "run"]
    job = start(*arguments)
    wait_until(lambda: Path("run/metrics.jsonl").exists())
    began = time.monotonic()
    job.send_signal(signal.SIGSTOP)
    time.sleep(4)
    job.send_signal(signal.SIGCONT)
    time.sleep(1)
    job.send_signal(signal.SIGINT)
    job.wait(120)
    elapsed = time.monotonic() - began
    said = run("train", *SMALL_RUN, "--set", "positions=1", "--run", "run").stderr
    assert float(said.split(" after ")[1].split()[0]) <= elapsed - 2


def test_a_run_outlives_its_log():
    with open("/dev/full", "w") as full:
        done = subprocess.run([STARHOP, "train", *SMALL_RUN, "--set", "positions=10000", "--run", "run"], stderr=full)
    assert done.returncode == 0 and Path("run/results.json").exists()
