import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from conftest import SMALL_RUN, STARHOP, run, wait_until

TRAIN = ["train", *SMALL_RUN, "--threads=1", "--run=run", "--set=checkpoint_seconds=0.2"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def variables(rank, port, ranks=2, **more):
    return {"RANK": str(rank), "WORLD_SIZE": str(ranks), "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port), **more}


def log():
    return Path("log").read_text()


def checkpoints():
    return {path.name for path in Path("run/checkpoints").glob("0*.safetensors")}


@pytest.fixture
def launch():
    """Starts a command that writes to the log, and ends it after the test."""
    with ExitStack() as stack:
        file = stack.enter_context(Path("log").open("a"))

        def started(*command, **options):
            job = stack.enter_context(subprocess.Popen(command, stdout=file, stderr=file, **options))
            stack.callback(job.terminate)
            return job

        yield started


@pytest.mark.parametrize("rank", [0, 1])
def test_a_lone_rank_says_what_it_waits_for_and_can_be_stopped(launch, rank):
    job = launch(STARHOP, *TRAIN, env=variables(rank, free_port()))
    wait_until(lambda: f"Waiting up to 120 s for rank {1 - rank}" in log())
    job.send_signal(signal.SIGINT)
    assert job.wait(60) == 130 and len(log().splitlines()) == 2

    said = run(*TRAIN, env=variables(rank, free_port(), STARHOP_RANK_TIMEOUT="1"), status=1).stderr
    assert f"timed out after 1 s of waiting for rank {1 - rank}" in said


@pytest.mark.parametrize(("victim", "how"), [(0, signal.SIGKILL), (2, signal.SIGKILL), (1, signal.SIGINT)])
def test_ranks_with_no_launcher_stop_when_one_does(launch, victim, how):
    port = free_port()
    jobs = [launch(STARHOP, *TRAIN, env=variables(rank, port, 3, STARHOP_RANK_TIMEOUT="5")) for rank in range(3)]
    wait_until(lambda: len(checkpoints()) > 1)
    jobs.pop(victim).send_signal(how)
    assert [job.wait(60) for job in jobs] == [1, 1]
    assert log().count("lost touch") == 2


def test_two_agents_resume_at_the_first_restart(launch):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nnodes=2", "--max-restarts=1", "--rdzv-backend=c10d"]
    torchrun += [f"--rdzv-endpoint=127.0.0.1:{free_port()}", "--local-addr=127.0.0.1", "--no-python"]
    agents = [launch(*torchrun, STARHOP, *TRAIN) for _ in range(2)]

    def workers():
        pids = [pid for job in agents for pid in Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()]
        return sorted(map(int, pids), key=lambda pid: b"\0RANK=1\0" in Path(f"/proc/{pid}/environ").read_bytes())

    wait_until(lambda: len(checkpoints()) > 1)
    first, second = workers()
    # While it is paused only the other agent sees a failure, so only that one counts a restart.
    os.kill(first, signal.SIGSTOP)
    os.kill(second, signal.SIGKILL)
    time.sleep(3)
    os.kill(first, signal.SIGCONT)
    wait_until(lambda: "Resuming run" in log() or any(job.poll() is not None for job in agents))
    before = checkpoints()
    assert "Resuming run" in log()
    wait_until(lambda: checkpoints() - before)
