"""Rates every search at equal time, for each number of seats: python3 experiments/strategies.py

Prints the table in docs/strategies.md and redraws its plot. The tournaments are kept in --out, and are resumed.
"""

import argparse
import re
from pathlib import Path

from harness import ROOT, SEATS, build, print_table, starhop

SEARCHES = ("paranoid", "best-reply", "maxn", "mcts", "sampled")
MOVETIMES = (0.1, 0.5)


def entrants(seats: int) -> list[str]:
    # With two seats, paranoid and best-reply search are both alpha-beta.
    searches = ("alpha-beta", *SEARCHES[2:]) if seats == 2 else SEARCHES
    timed = [f"{search},movetime={movetime}" for search in searches for movetime in MOVETIMES]
    return [*timed, f"mcts,leaves=playouts,movetime={MOVETIMES[-1]}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="for each number of seats")
    parser.add_argument("--out", type=Path, default=ROOT / "runs" / "strategies")
    arguments = parser.parse_args()
    build()

    cells: dict[str, dict[int, str]] = {}
    plots = []
    for seats in SEATS:
        folder = arguments.out / str(seats)
        names = [*entrants(seats), "greedy"]
        players = [f"best,search={name}" for name in names]
        [result] = starhop("arena", *players, "--seats", seats, "--games", arguments.games, "--out", folder)["results"]
        for name, player in zip(names, result["players"], strict=True):
            cells.setdefault(name, {})[seats] = f"{player['elo']:+.0f} ± {player['margin']:.0f}"
        plots += re.findall(r"<svg.*?</svg>", (folder / "report.html").read_text(), re.DOTALL)
        print(f"{seats} seats: {result['games']} games, {result['unfinished']} unfinished")

    rows = ([name, *(row.get(seats, "") for seats in SEATS)] for name, row in cells.items() if name != "greedy")
    print_table(["Elo over greedy", *(f"{seats} seats" for seats in SEATS)], rows)
    placed = [
        plot.replace("<svg", f'<svg x="{420 * (i % 2)}" y="{380 * (i // 2)}" width="420" height="380"', 1)
        for i, plot in enumerate(plots)
    ]
    figure = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 760">{"".join(placed)}</svg>\n'
    (ROOT / "docs" / "strategies.svg").write_text(figure)


if __name__ == "__main__":
    main()
