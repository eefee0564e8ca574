import fcntl
from pathlib import Path

import pytest
from conftest import ask, games, run, shards

JOB = ["selfplay", "--player", "normal", "--games", 21]


def task(index, array, step=1):
    values = {"ID": index, "MIN": min(array), "MAX": max(array), "COUNT": len(array), "STEP": step}
    return {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in values.items()}


@pytest.mark.parametrize(("array", "step"), [([0, 1, 2, 3], 1), ([1, 3, 5, 7], 2), ([1, 2, 9], 1)])
def test_an_array_plays_the_job_once(array, step):
    for index in reversed(array):
        run(*JOB, "--out", "parts", env=task(index, array, step))
    run(*JOB, "--out", "whole")
    assert games("parts").equals(games("whole"))


def test_a_task_leaves_alone_a_part_that_is_being_played():
    Path("parts").mkdir()
    with open("parts/.lock", "w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX, 1, 2)
        said = run(*JOB, "--out", "parts", env=task(3, [1, 3, 5, 7], 2)).stderr
    assert said.startswith("Playing part 1/4")
    assert games("parts")["index"].to_pylist() == [index for index in range(21) if index % 4 != 2]


def test_one_task_can_be_redone():
    run(*JOB, "--out", "parts", env=task(0, range(4)))
    whole = games("parts")
    shards("parts")[2].unlink()
    run(*JOB, "--out", "parts", env=task(2, [2]))
    assert games("parts").equals(whole) and ask("inspect", "parts")["games"] == 21


def test_an_array_over_seeds_plays_every_game_of_each():
    for seed in (1, 2):
        run(*JOB, "--seed", seed, "--out", seed, env=task(seed, [1, 2, 3, 4]))
        assert games(str(seed))["index"].to_pylist() == list(range(21))
