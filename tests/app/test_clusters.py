import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SMALL_RUN, STARHOP, ask, games, refusal, run, wait_until

TORCHRUN = [
    sys.executable,
    "-m",
    "torch.distributed.run",
    "--standalone",
    "--local-addr=127.0.0.1",
    "--nproc-per-node=2",
]
LEARNING_RUN = [*SMALL_RUN[2:], "--set=seats=2", "--set=selfplay.warmup=500000"]
TRAIN = ["--no-python", STARHOP, "train", *LEARNING_RUN, "--threads=1", "--run=run", "--set=checkpoint_seconds=0.2"]


def last_metric():
    return json.loads(Path("run/metrics.jsonl").read_text().splitlines()[-1])


@pytest.mark.parametrize("victim", [0, 1])
def test_two_ranks_train_one_run_and_survive_a_kill(victim):
    command = [*TORCHRUN, "--max-restarts=2", *TRAIN, "--set=positions=1600000"]
    with Path("log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as job:
        wait_until(lambda: Path("run/checkpoints/000003.safetensors").exists() or job.poll() is not None)
        ranks = sorted(map(int, Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()))
        os.kill(ranks[victim], signal.SIGKILL)
        assert job.wait(200) == 0, Path("log").read_text()
    assert "Resuming run" in Path("log").read_text()
    assert Path("log").read_text().count("Try next") == 1
    # A step takes a batch from each rank.
    assert last_metric()["steps"] == pytest.approx(last_metric()["positions"] / 2048, abs=2)
    [result] = ask("eval", "run,search=greedy", "--seats", 2, "--against", "easy", "--games", 200)["results"]
    assert result["wins"] > 150
    # One process can carry it on.
    run(*TRAIN[2:], "--set=positions=1700000")
    assert last_metric()["positions"] > 1700000


@pytest.mark.parametrize(
    "variables",
    [
        lambda part: {"RANK": part, "WORLD_SIZE": 2},
        lambda part: {"SLURM_PROCID": part, "SLURM_STEP_NUM_TASKS": 2},
    ],
)
def test_selfplay_takes_its_part_from_the_launcher(variables):
    job = ["selfplay", "--player", "normal", "--games", 21, "--out"]
    for part in range(2):
        run(*job, "parts", env={name: str(value) for name, value in variables(part).items()})
        assert len(games("parts")) == (11, 21)[part]
    # A batch script is one process, however many tasks its job has.
    run(*job, "whole", env={"SLURM_PROCID": "0", "SLURM_NTASKS": "4"})
    assert games("parts").equals(games("whole"))


def test_an_absent_device_is_refused():
    assert "no CUDA device" in refusal("train", "--device", "cuda", "--run", "run", env={"CUDA_VISIBLE_DEVICES": ""})
    assert not Path("run").exists()


def test_a_sweep_tells_settings_apart():
    small = [*LEARNING_RUN, "--set=positions=3000000"]
    hobbled = "learner.rate=0 learner.final_rate=0"
    baseline, variant = ask("sweep", *small, "--try", hobbled, "--games", 240, "--out", "sweep")["results"]
    assert baseline["elo"] == 0 and variant["variant"] == hobbled
    assert max(variant["seeds"]) < min(baseline["seeds"]) - 50
    assert "--try" in refusal("sweep", "--try", "learner.rat=1", "--out", "other")
