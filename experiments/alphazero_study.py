"""AlphaZero against TD from one-ply play at four seats: scripts/python experiments/alphazero_study.py [MINUTES]

Each run has one thread for so many minutes. They are kept under runs/study, so the same command resumes the study.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from os import process_cpu_count

from harness import ROOT, print_table, starhop

METHODS = {"TD": "train.yaml", "AlphaZero": "alphazero.yaml"}
SEEDS = (1, 2)
GAMES = 600
HELD_OUT_SEED = 1515


def train(method: str, seed: int, minutes: str) -> str:
    run = ROOT / "runs" / "study" / f"{method}-{seed}-{minutes}"
    flags = ["--seats=4", "--threads=1", f"--minutes={minutes}", f"--seed={seed}", "--set=evaluation.games=1"]
    starhop("train", ROOT / "configs" / METHODS[method], *flags, f"--run={run}")
    return str(run)


def share_against_hard(player: str) -> str:
    [tally] = starhop("eval", player, "--against=hard", f"--games={GAMES}", f"--seed={HELD_OUT_SEED}")["results"]
    return "{:.1%} ({:.1%}-{:.1%})".format(tally["wins"] / GAMES, *tally["interval"])


def main(minutes: str = "3") -> None:
    names = [(method, seed) for seed in SEEDS for method in METHODS]
    with ThreadPoolExecutor(process_cpu_count()) as pool:
        runs = list(pool.map(lambda name: train(name[0], name[1], minutes), names))

    print_table(
        ["Method", "Seed", "No search", "1 ms a move"],
        (
            [method, str(seed), share_against_hard(f"{run},search=greedy"), share_against_hard(f"{run},movetime=1")]
            for (method, seed), run in zip(names, runs, strict=True)
        ),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
