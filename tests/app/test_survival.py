"""Jobs that are killed, interrupted or short of disk. STARHOP_KILLS sets how often each kind of job is killed."""

import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import SMALL_RUN, STARHOP, ask, games, networks, refusal, run, shards, start, wait_until

KILLS = int(os.environ.get("STARHOP_KILLS", "3"))
SELFPLAY = ["selfplay", "--player", "hand,nodes=2000", "--seats", "2,3", "--set", "save_seconds=0.02"]
TRAIN = ["train", *SMALL_RUN, "--set", "checkpoint_seconds=0.02"]
ARENA = ["arena", "hard", "normal", "hand,nodes=500", "--seats", "2,3", "--set", "save_seconds=0.02"]


def checkpoints(folder):
    return sorted(Path(folder, "checkpoints").glob("*.safetensors"))


def stop_at_random(arguments, saved, number):
    """Signals a job at a random moment once it has saved something new, and returns its status."""
    before = saved()
    job = start(*arguments)
    wait_until(lambda: saved() != before or job.poll() is not None)
    time.sleep(random.uniform(0, 0.05))
    job.send_signal(number)
    return job.wait(60)


def test_selfplay_survives_being_killed():
    job = [*SELFPLAY, "--games", 200 * KILLS + 200]
    for _ in range(KILLS):
        kept = {path: path.read_bytes() for path in shards("data")}
        assert stop_at_random([*job, "--out", "data"], lambda: shards("data"), signal.SIGKILL) == -signal.SIGKILL
        run("inspect", "data")
        assert all(path.read_bytes() == kept[path] for path in kept)
    run(*job, "--out", "data")
    run(*job, "--out", "unbroken")
    assert games("data").equals(games("unbroken"))
    assert not list(Path("data").glob(".*.partial"))


@pytest.mark.parametrize(("number", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143), (signal.SIGINT, 130)])
def test_training_goes_on_exactly_where_it_stopped(number, status):
    stops = KILLS if number == signal.SIGKILL else 2
    job = [*TRAIN, "--set", f"positions={100000 * stops + 100000}"]
    for _ in range(stops):
        assert stop_at_random([*job, "--run", "run"], lambda: checkpoints("run"), number) == status
        for network in Path("run/networks").glob("*.safetensors"):
            run("inspect", network)
        run("inspect", "run")
    said = run(*job, "--run", "run").stderr
    assert "Resuming" in said and "falling back" not in said
    run(*job, "--run", "unbroken")
    assert networks("run") == networks("unbroken")


def test_a_tournament_resumes():
    job = [*ARENA, "--games", 1800]
    for number in (signal.SIGKILL, signal.SIGTERM):
        assert stop_at_random([*job, "--out", "cup"], lambda: shards("cup/games"), number) != 0

    def outcome(*more):
        results = ask(*job, *more)["results"]
        return [[(player["elo"], player["wins"]) for player in result["players"]] for result in results]

    assert outcome("--out", "cup") == outcome()
    assert ask("inspect", "cup")["games"] == 3600


@pytest.mark.parametrize(
    "job", [["selfplay", "--player", "hand,movetime=600000", "--out", "job"], [*TRAIN, "--minutes", 60, "--run", "job"]]
)
def test_a_folder_in_use_is_refused_and_a_long_job_stops(job):
    first = start(*job)
    try:
        wait_until(Path("job/.lock").exists)
        time.sleep(0.2)
        assert "in use by another process" in refusal(*job)
        first.terminate()
        assert first.wait(60) == 143
    finally:
        first.kill()


def test_an_interrupted_selfplay_keeps_its_games():
    job = start("selfplay", "--player", "normal", "--games", 10**9, "--out", "data")
    wait_until(lambda: list(Path("data").glob(".*.partial")))
    job.send_signal(signal.SIGINT)
    assert job.wait(60) == 130
    indices = games("data")["index"].to_pylist()
    assert indices == list(range(len(indices))) != []


def with_little_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))


def test_a_failed_write_loses_nothing():
    job = ["selfplay", "--player", "normal", "--out", "data", "--games"]
    run(*job, 100)
    assert "cannot write data/games-" in run(*job, 20000, status=1, preexec_fn=with_little_room).stderr
    assert ask("inspect", "data")["games"] == 100
    assert ask(*job, 200)["games"] == 200

    job = [*TRAIN, "--run", "run", "--set"]
    run(*job, "positions=10000")
    saved = {path: path.read_bytes() for path in checkpoints("run")}
    assert "cannot write run/checkpoints" in run(*job, "positions=50000", status=1, preexec_fn=with_little_room).stderr
    assert {path: path.read_bytes() for path in checkpoints("run")} == saved
    assert not list(Path().rglob(".*.partial"))
    run(*job, "positions=50000")


def test_a_full_disk_is_named():
    Path("disk").mkdir()
    script = 'mount -t tmpfs -o size=300k none disk || exit 77; "$@" 100 && ! "$@" 20000 && "$1" inspect disk/data'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", STARHOP]
    job = ["selfplay", "--player", "normal", "--out", "disk/data", "--games"]
    done = subprocess.run([*command, *job], capture_output=True, text=True)
    if done.returncode == 77 or done.stderr.startswith("unshare:"):
        pytest.skip("this system does not let a user mount a small disk")
    assert "No space left on device" in done.stderr
    assert "100 games of chinese-checkers, all verified" in done.stdout
