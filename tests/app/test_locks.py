import os
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, STARHOP, games, refusal, run, shards, wait_until

JOB = ["selfplay", "--player", "normal", "--out", "data", "--threads", "1", "--set", "save_seconds=0.05"]
NO_LOCKS = """
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

int fcntl(int descriptor, int command, ...) {
  if (command == F_OFD_SETLK || command == F_SETLK) return errno = ENOSYS, -1;
  va_list rest;
  va_start(rest, command);
  return syscall(SYS_fcntl, descriptor, command, va_arg(rest, long));
}
"""


@pytest.fixture
def no_locks():
    Path("no_locks.cc").write_text(NO_LOCKS)
    subprocess.run([ROOT / ".env/bin/g++", "-shared", "-fPIC", "no_locks.cc", "-o", "no_locks.so"], check=True)
    return {"LD_PRELOAD": os.path.abspath("no_locks.so")}


def test_a_file_system_without_locks_still_has_one_writer(no_locks):
    with subprocess.Popen([STARHOP, *JOB, "--games", str(10**9)], env=no_locks) as job:
        try:
            wait_until(lambda: shards("data") or job.poll() is not None)
            assert "in use by another process, or" in refusal(*JOB, env=no_locks)
        finally:
            job.kill()
    count = len(games("data")) + 5
    run(*JOB, "--games", count, env=no_locks)
    assert len(games("data")) == count


def test_another_machine_keeps_the_folder_until_its_lease_lapses():
    lease = Path("data/.lease-0")
    lease.parent.mkdir()
    lease.write_text("elsewhere 1\n")
    assert "in use" in refusal(*JOB)
    os.utime(lease, (time.time() - 60,) * 2)
    run(*JOB)
    assert not lease.exists()
