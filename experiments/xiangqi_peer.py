"""Xiangqi beside Fairy-Stockfish, on one thread: scripts/python experiments/xiangqi_peer.py

Checks that the two agree on the legal moves of positions from random games, then compares their speeds.
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

from harness import ROOT, STARHOP, compare, print_table, starhop
from starhop import Game

POSITIONS = [line.split("\t")[0] for line in (ROOT / "tests/data/xiangqi-perft.tsv").read_text().splitlines()[1:]]


class Engine:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("uci\nsetoption name UCI_Variant value xiangqi\nisready", "readyok")

    def ask(self, request: str, last: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return "".join(lines)
        raise SystemExit(f"the engine ended after {request!r}")

    def legal_moves(self, fen: str) -> set[str]:
        found = re.findall(r"^(\w)(\d+)(\w)(\d+):", self.ask(f"position fen {fen}\ngo perft 1", "Nodes"), re.MULTILINE)
        return {f"{a}{int(b) - 1}{c}{int(d) - 1}" for a, b, c, d in found}

    def perft_rate(self, depth: int) -> float:
        began = time.perf_counter()
        answers = [self.ask(f"position fen {fen}\ngo perft {depth}", "Nodes") for fen in POSITIONS]
        return sum(int(answer.split()[-1]) for answer in answers) / (time.perf_counter() - began)

    def search_rate(self) -> float:
        nodes = milliseconds = 0
        for fen in POSITIONS:
            answer = self.ask(f"ucinewgame\nposition fen {fen}\ngo movetime 200", "bestmove")
            count, spent = re.findall(r" nodes (\d+) .*time (\d+)", answer)[-1]
            nodes, milliseconds = nodes + int(count), milliseconds + int(spent)
        return 1000 * nodes / milliseconds


def check_moves(peer: Engine, positions: int) -> None:
    game, rng = Game("xiangqi"), random.Random(1)
    for _ in range(positions):
        if game.over:
            game = Game("xiangqi")
        if set(game.legal_moves()) != peer.legal_moves(game.position):
            raise SystemExit(f"the legal moves differ in {game.position}")
        game.play(rng.choice(game.legal_moves()))
    print(f"The legal moves agree in {positions} positions.")


def perft_rate(depth: int) -> float:
    results = [starhop("perft", "--game", "xiangqi", "--position", fen, "--depth", depth) for fen in POSITIONS]
    return float(sum(result["nodes"] for result in results) / sum(result["seconds"] for result in results))


def import_rates(scratch: Path) -> list[list[str]]:
    starhop(
        "selfplay",
        "--game",
        "xiangqi",
        "--player",
        "hand,nodes=60,hash=1",
        "--epsilon",
        0.1,
        "--games",
        2000,
        "--out",
        scratch / "games",
    )
    starhop("export", scratch / "games", "--format", "pgn", "--notation", "chinese", "--out", scratch / "games.pgn")
    games = (scratch / "games.pgn").read_text().split("\n\n[Game")
    (scratch / "one.pgn").write_text("\n\n[Game".join(games) * 10, "big5")
    (scratch / "many").mkdir()
    for number, game in enumerate(games[1:]):
        (scratch / f"many/{number}.pgn").write_text("[Game" + game, "big5")
    plies = starhop("inspect", scratch / "games")["positions"] / len(games)
    rows = []
    for name, title, options in (
        ("one.pgn", "one file", ("--threads", "1")),
        ("many", "a file each", ("--threads", "1")),
        ("many", "a file each, two threads", ("--threads", "2")),
        ("many", "a file each, with `--encoding`", ("--threads", "1", "--encoding", "Big5")),
    ):
        result = starhop("import", scratch / name, *options, "--out", scratch / title)
        rows.append(
            [
                f"`import` of {plies:.0f}-ply games in Big5, {title}",
                f"{result['games'] / result['seconds']:.0f} games/s",
            ]
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default="/usr/games/fairy-stockfish")
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--tries", type=int, default=3)
    arguments = parser.parse_args()
    peer, own = Engine(arguments.peer), Engine(str(STARHOP), "engine", "--game", "xiangqi")
    check_moves(peer, arguments.positions)
    rows = [
        ["perft 5, over the peer's", compare(lambda: perft_rate(5), lambda: peer.perft_rate(5), arguments.tries)],
        ["Search nodes of `best`, over the peer's", compare(own.search_rate, peer.search_rate, arguments.tries)],
    ]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["", "Xiangqi"], rows + import_rates(Path(scratch)))


if __name__ == "__main__":
    main()
