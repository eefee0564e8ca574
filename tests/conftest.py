import json
import subprocess
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[1]
STARHOP = ROOT / "build" / "starhop"

# A run of about a second.
SMALL_RUN = [
    *("--seats", "2,3"),
    *("--set", "selfplay.warmup=20000", "--set", "selfplay.chunk=4096", "--set", "learner.replay=8192"),
    *("--set", "network.layers=32", "--set", "evaluation.search=nodes=200"),
    *("--set", "evaluation.games=6", "--set", "evaluation.progress_games=2"),
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0, **options):
    done = subprocess.run([STARHOP, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == status, done.stderr
    return done


def ask(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def refusal(*arguments, **options):
    """The one line that a command is refused with."""
    done = run(*arguments, status=2, **options)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def start(*arguments):
    return subprocess.Popen([STARHOP, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def shards(folder):
    return sorted(Path(folder).glob("*.parquet"))


def games(folder):
    return pq.read_table(folder).sort_by("index")


def networks(folder):
    return {path.name: path.read_bytes() for path in Path(folder, "networks").glob("*.safetensors")}


def snapshot(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
