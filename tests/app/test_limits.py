"""Input that is too large or too deeply nested is refused within a memory cap."""

import resource
from pathlib import Path

import pytest
from conftest import run

MIB = 1 << 20
CONFIG = ("arena", "big.yaml")
OPENINGS = ("arena", "easy", "normal", "--openings", "big.jsonl")
JSON_GAMES = ("import", "--threads=1", "--out", "data", "big.jsonl")
PGN = ("import", "--threads=1", "--out", "data", "big.pgn")
NETWORK = ("eval", "big.safetensors")


def refused_under_a_cap(command):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (512 * MIB, 512 * MIB))

    said = run(*command, status=2, preexec_fn=cap).stderr
    assert command[-1] in said
    return said


@pytest.mark.parametrize("command", [CONFIG, OPENINGS, JSON_GAMES, PGN, NETWORK])
def test_a_huge_file(command):
    with open(command[-1], "wb") as sparse:
        sparse.truncate(4096 * MIB)
    assert "MiB" in refused_under_a_cap(command)


@pytest.mark.parametrize(
    ("command", "start", "level", "size"),
    [
        (CONFIG, "seats: ", "[", MIB),
        (CONFIG, "", "- ", MIB),
        (OPENINGS, '{"cells":', "[", 16 * MIB),
        (JSON_GAMES, '{"moves":', "[", 16 * MIB),
        (JSON_GAMES, "", '{"a":', 16 * MIB),
        (PGN, "1. h2e2 ", "(", 16 * MIB),
    ],
)
def test_deep_nesting(command, start, level, size):
    Path(command[-1]).write_text(start + level * ((size - 100) // len(level)))
    refused_under_a_cap(command)
