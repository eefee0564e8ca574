"""Starhop's speed beside a baseline's, on one thread: python3 experiments/speed.py BASELINE

BASELINE is a plain implementation with the commands `perft`, `sample` and `match`; docs/performance.md gives their
form. The two take turns, and each figure is the median of several tries, so run this on a quiet machine.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import ROOT, SEATS, Rate, build, compare, output_of, print_table, starhop


class Comparison:
    """The pairs of rates, Starhop's and another, for one number of seats."""

    def __init__(self, baseline: Path, seats: int, scratch: Path) -> None:
        self.baseline = baseline
        self.seats = ("--seats", seats)
        self.scratch = scratch
        self.sampled = output_of(baseline, "sample", *self.seats, "--games", 20, "--seed", 7).splitlines()
        # `best` is 256 wide, and has plain inputs. The temperature is that of `bench`.
        self.one_ply = ("best,search=greedy", "--temperature", 0.03)
        self.data = self.fresh_folder()
        starhop("selfplay", "--player", *self.one_ply, *self.seats, "--play-on", "--games", 10000, "--out", self.data)

    def fresh_folder(self) -> str:
        return tempfile.mkdtemp(dir=self.scratch)

    def theirs(self, *arguments: object) -> Any:
        return json.loads(output_of(self.baseline, *arguments))

    def perft(self, starts: list[tuple[object, ...]], depth: int) -> tuple[Rate, Rate]:
        counts = set()

        def rate(run: Callable[..., Any]) -> float:
            results = [run("perft", *start, "--depth", depth) for start in starts]
            counts.add(tuple(result["nodes"] for result in results))
            if len(counts) > 1:
                raise SystemExit(f"the move counts differ for {starts}")
            return float(sum(result["nodes"] for result in results) / sum(result["seconds"] for result in results))

        return lambda: rate(starhop), lambda: rate(self.theirs)

    def selfplay(self, player: tuple[object, ...], games: int, count: str, threads: int = 1) -> Rate:
        def rate() -> float:
            size = ("--games", games * threads, "--threads", threads, "--out", self.fresh_folder())
            result = starhop("selfplay", "--player", *player, *self.seats, *size)
            return float(result[count] / result["seconds"])

        return rate

    def match(self, level: str, games: int, moves: bool) -> Rate:
        def rate() -> float:
            result = self.theirs("match", *self.seats, "--player", level, "--opponent", level, "--games", games)
            return float(games / result["seconds"] * (result["mean_rounds"] * self.seats[1] if moves else 1))

        return rate

    def bench(self, name: str) -> Rate:
        return lambda: float(starhop("bench", *self.seats, "--only", name)["results"][0][name])

    def arena_moves(self) -> float:
        games = 480000 // self.seats[1]
        rounds = starhop("eval", "normal", "--against", "normal", *self.seats, "--games", 3000)["results"][0]
        began = time.perf_counter()
        starhop("arena", "normal", "normal", *self.seats, "--games", games, "--opening", 1, "--threads", 1)
        # The last round is half played, on average.
        moves = rounds["mean_rounds"] * self.seats[1] - (self.seats[1] - 1) / 2
        return float(games * moves / (time.perf_counter() - began))

    def learning_from_data(self) -> float:
        run = Path(self.fresh_folder())
        quiet = ("--set", "evaluation.games=1", "--set", "evaluation.progress_games=1", "--set", "positions=2000000")
        starhop("train", "--data", self.data, "--run", run, "--threads", 1, *quiet)
        last = json.loads((run / "metrics.jsonl").read_text().splitlines()[-1])
        return float(last["positions"] / last["seconds"])

    def pairs(self) -> dict[str, tuple[Rate, Rate]]:
        normal_moves = self.match("normal", 1500 // self.seats[1], moves=True)
        games = 60000 // self.seats[1]
        written = self.selfplay(self.one_ply, games, "positions")
        return {
            "perft from the start, over the baseline's": self.perft([self.seats], 6),
            "perft of mid-game positions, over the baseline's": self.perft(
                [("--position", position) for position in self.sampled], 4
            ),
            "Hard games, over the baseline's": (
                self.selfplay(("hard",), 1500, "games"),
                self.match("hard", 200 // self.seats[1], moves=False),
            ),
            "One-ply positions written, over the baseline's Normal moves": (written, normal_moves),
            "Hand-evaluated alpha-beta nodes, over the baseline's Normal moves": (
                self.bench("hand alpha-beta nodes"),
                normal_moves,
            ),
            "Network search nodes, over the baseline's Normal moves": (
                self.bench("network search nodes"),
                normal_moves,
            ),
            "One-ply positions written, two threads over one": (
                self.selfplay(self.one_ply, games, "positions", threads=2),
                written,
            ),
            "One-ply positions written, over not written": (written, self.bench("one-ply network moves")),
            "Normal moves in the arena, over a bare loop": (
                self.arena_moves,
                self.bench("normal moves with no harness"),
            ),
            "`train --data` samples, over a bare LibTorch loop": (
                self.learning_from_data,
                lambda: float(output_of(ROOT / "build" / "bare-learner", self.seats[1])),
            ),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("--tries", type=int, default=3)
    parser.add_argument("--only", default="", help="run just the rows whose title has this in it")
    arguments = parser.parse_args()
    build("bare-learner")
    with tempfile.TemporaryDirectory() as scratch:
        columns = [Comparison(arguments.baseline.absolute(), seats, Path(scratch)).pairs() for seats in SEATS]
        titles = [title for title in columns[0] if arguments.only in title]
        rows = ([title, *(compare(*column[title], arguments.tries) for column in columns)] for title in titles)
        print_table(["", *(f"{seats} seats" for seats in SEATS)], rows)


if __name__ == "__main__":
    main()
