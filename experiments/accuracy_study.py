"""TD and AlphaZero against perfect play on diamond-7-3: scripts/python experiments/accuracy_study.py [MINUTES]

Each run has one thread for so many minutes. They are kept under runs/accuracy, so the same command resumes the study.
Prints the table in docs/solving.md and redraws its plot.
"""

import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, print_table, starhop

METHODS = {"TD": "train.yaml", "AlphaZero": "alphazero.yaml"}
RULES = "--rules=diamond-7-3"
FOLDER = ROOT / "runs" / "accuracy"
SOLUTION = FOLDER / "solution"
GAMES = 1000
HELD_OUT_SEED = 1919


def train(method: str, minutes: str) -> Path:
    run = FOLDER / f"{method}-{minutes}"
    flags = [RULES, "--seats=2", "--threads=1", f"--minutes={minutes}", f"--solution={SOLUTION}", f"--run={run}"]
    measuring = ["--set=evaluation.progress_games=200", "--set=evaluation.games=10"]
    starhop("train", ROOT / "configs" / METHODS[method], *flags, *measuring)
    return run


def cells(player: str) -> list[str]:
    report = starhop("eval", player, RULES, f"--against={SOLUTION}", f"--games={GAMES}", f"--seed={HELD_OUT_SEED}")
    return [
        "{share:.2%} ({mistakes} in {moves:,}, of which {critical:,} critical)".format(**accuracy)
        for accuracy in (report["results"][0]["accuracy"], report["uniform_accuracy"])
    ]


def draw(runs: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        starhop("inspect", *runs, "--out", Path(folder, "page.html"))
        page = Path(folder, "page.html").read_text()
    plots = [plot for plot in re.findall(r"<svg xmlns.*?</svg>", page, re.DOTALL) if "Accuracy" in plot]
    parts = [plot.replace("<svg", f'<svg x="{420 * i}" width="420" height="254"', 1) for i, plot in enumerate(plots)]
    for i, (method, line) in enumerate(zip(METHODS, re.findall(r'<path d="M0,5h22".*?>', page), strict=True)):
        parts.append(f'<g transform="translate({320 + 100 * i},258)">{line}<text x="28" y="10">{method}</text></g>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 278" font-family="sans-serif" font-size="13">'
    (ROOT / "docs" / "accuracy.svg").write_text(
        f'{opening}<path d="M0,0H840V278H0" fill="#fff"/>{"".join(parts)}</svg>\n'
    )


def main(minutes: str = "5") -> None:
    if not SOLUTION.exists():
        starhop("solve", RULES, f"--out={SOLUTION}")
    with ThreadPoolExecutor(len(METHODS)) as pool:
        runs = list(pool.map(lambda method: train(method, minutes), METHODS))
    draw(runs)
    print_table(
        ["Method", "Search", "Against the perfect player", "On uniform positions"],
        (
            [method, search, *cells(f"{run},{search}")]
            for method, run in zip(METHODS, runs, strict=True)
            for search in ("search=greedy", "movetime=1")
        ),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
