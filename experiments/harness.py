"""What the experiments share: running Starhop, and printing tables."""

import json
import statistics
import subprocess
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
STARHOP = ROOT / "build" / "starhop"
SEATS = (2, 3, 4, 6)

Rate = Callable[[], float]


def build(*targets: str) -> None:
    subprocess.run([ROOT / "scripts" / "setup", "programs", *targets], check=True)


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def starhop(*arguments: object) -> Any:
    return json.loads(output_of(STARHOP, *arguments, "--json"))


def compare(ours: Rate, other: Rate, tries: int) -> str:
    """The two take turns. Gives the median ratio, and our median rate."""
    rates = [(ours(), other()) for _ in range(tries)]
    rate = statistics.median(pair[0] for pair in rates)
    size = f"{rate / 1e6:.4g}M" if rate >= 1e6 else f"{rate / 1e3:.3g}k"
    return f"{statistics.median(pair[0] / pair[1] for pair in rates):.3g}x ({size}/s)"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(row), "|", flush=True)
