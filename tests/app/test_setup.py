import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT

# It notes the CUDA version that it was told of, and then does as it is asked.
MICROMAMBA = 'mkdir -p "$6" && echo "${CONDA_OVERRIDE_CUDA:-}" >"$6/cuda" && eval "$THEN"'


@pytest.fixture(autouse=True)
def checkout(in_empty_folder):
    shutil.copytree(ROOT / "scripts", "scripts")
    shutil.copy(ROOT / "environment.yml", ".")
    Path("tools").mkdir()
    for name, script in {"micromamba": MICROMAMBA, "nvidia-smi": "false", "cmake": "", "ninja": ""}.items():
        add_tool(name, script)


def add_tool(name, script):
    Path("tools", name).write_text(f"#!/bin/sh\n{script}\n")
    Path("tools", name).chmod(0o755)


def set_up(**variables):
    environment = {"PATH": f"{os.path.abspath('tools')}:/usr/bin:/bin", **variables}
    return subprocess.run(["scripts/setup"], env=environment, capture_output=True, timeout=60).returncode


@pytest.mark.parametrize("failure", ["exit 1", "kill -TERM $PPID", "kill -KILL $PPID"])
def test_the_old_environment_survives_a_failure(failure):
    assert set_up() == 0
    Path(".env/mine").touch()
    assert set_up(STARHOP_CUDA="1", THEN=failure) != 0
    assert Path(".env/mine").exists() or "KILL" in failure
    assert set_up(THEN="exit 1") == 0 and Path(".env/mine").exists()


def test_cuda_is_solved_for_without_a_driver():
    assert set_up() == 0 and Path(".env/cuda").read_text() == "\n"
    assert set_up(STARHOP_CUDA="1") == 0 and Path(".env/cuda").read_text() == "12.9\n"
    assert not Path(".env-old").exists()


def test_setup_runs_without_locks():
    add_tool("flock", "echo 'flock: 9: Function not implemented' >&2; exit 71")
    assert set_up(THEN="kill -KILL $(readlink build/setup.holder | cut -d: -f2) $PPID") != 0
    assert Path("build/setup.holder").is_symlink()
    assert set_up() == 0 and not Path("build/setup.holder").is_symlink()
