"""What the experiments share: running Starhop, and printing tables."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
STARHOP = ROOT / "build" / "starhop"
SEATS = (2, 3, 4, 6)


def build(*targets: str) -> None:
    subprocess.run([ROOT / "scripts" / "setup", "programs", *targets], check=True)


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def starhop(*arguments: object) -> Any:
    return json.loads(output_of(STARHOP, *arguments, "--json"))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(row), "|", flush=True)
