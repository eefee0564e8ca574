"""Labelling beside the bare search, and import of each kind of record: scripts/python experiments/analysis_speed.py"""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import STARHOP, print_table, starhop
from starhop import Game
from xiangqi_peer import Engine

NODES = 20_000
POSITIONS = 600
COPIES = 50


def play_games(scratch: Path) -> list[list[str]]:
    player = ("--player", "hand,nodes=60,hash=1", "--epsilon", "0.1")
    starhop("selfplay", "--game", "xiangqi", *player, "--games", 200, "--out", scratch / "games")
    starhop("export", scratch / "games", "--format", "pgn", "--notation", "coordinates", "--out", scratch / "a.pgn")
    records = (scratch / "a.pgn").read_text().split("\n\n[Game")
    return [re.findall(r"\b[a-i]\d[a-i]\d\b", record.lower().replace("-", "")) for record in records]


def positions_of(moves: list[str]) -> list[str]:
    game, positions = Game("xiangqi"), []
    for move in moves:
        positions.append(game.position)
        game.play(move)
    return positions


def labelling_rows(scratch: Path, positions: list[str]) -> list[list[str]]:
    engine = Engine(str(STARHOP), "engine", "--game", "xiangqi")
    began = time.perf_counter()
    for fen in positions:
        engine.ask(f"position fen {fen}\ngo nodes {NODES}", "bestmove")
    bare = len(positions) / (time.perf_counter() - began)

    def rate(threads: int) -> float:
        options = (
            "--player",
            f"best,nodes={NODES}",
            "--threads",
            str(threads),
            "--out",
            f"{scratch}/{threads}.parquet",
        )
        began = time.perf_counter()
        starhop("analyze", scratch / "positions.txt", "--game", "xiangqi", *options)
        return len(positions) / (time.perf_counter() - began)

    (scratch / "positions.txt").write_text("\n".join(positions))
    one, two = rate(1), rate(2)
    return [
        ["`analyze`, over the bare search", f"{one / bare:.0%} ({one:.0f} positions/s)"],
        ["`analyze` on two threads, over one", f"{two / one:.2f}x"],
    ]


def from_one(move: str) -> str:
    return f"{move[0]}{int(move[1]) + 1}{move[2]}{int(move[3]) + 1}"


def piece_at(fen: str, square: str) -> str:
    rank = fen.split()[0].split("/")[9 - int(square[1])]
    spelled = re.sub(r"\d", lambda run: "." * int(run[0]), rank)
    return spelled[ord(square[0]) - ord("a")].upper()


def pgn(words: list[str]) -> str:
    return f'[Red "A"]\n\n1. {" ".join(words)} *\n\n'


def san(moves: list[str]) -> str:
    return pgn([piece_at(fen, move) + from_one(move) for fen, move in zip(positions_of(moves), moves, strict=True)])


def dhtmlxq(moves: list[str]) -> str:
    squares = [square for move in moves for square in (move[:2], move[2:])]
    digits = "".join(f"{ord(square[0]) - ord('a')}{9 - int(square[1])}" for square in squares)
    return f"[DhtmlXQ]\n[DhtmlXQ_movelist]{digits}[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n"


def import_rows(scratch: Path, games: list[list[str]]) -> list[list[str]]:
    writers: dict[str, Callable[[list[str]], str]] = {
        "SAN": san,
        "ranks from 1": lambda moves: pgn([from_one(move) for move in moves]),
        "DhtmlXQ": dhtmlxq,
    }
    texts = {name: "".join(map(write, games)) for name, write in writers.items()}
    starhop("export", scratch / "games", "--format", "pgn", "--notation", "wxf", "--out", scratch / "wxf.pgn")
    movetexts = re.findall(
        r"^1\. [^[]*?(?=\s(?:1-0|0-1|1/2-1/2|\*)\s)", (scratch / "wxf.pgn").read_text(), re.MULTILINE
    )
    texts["PlayOK's WXF"] = "".join(f"FORMAT  WXF\nSTART{{\n{movetext} }}END\n" for movetext in movetexts)
    plies = sum(map(len, games)) / len(games)
    rows = []
    for name, text in texts.items():
        (scratch / "records.txt").write_text(text * COPIES)
        result = starhop("import", scratch / "records.txt", "--threads", 1, "--out", scratch / name)
        if result["games"] != COPIES * len(games):
            raise SystemExit(f"{name}: {result}")
        rows.append(
            [f"`import` of {plies:.0f}-ply games, {name}", f"{result['games'] / result['seconds']:,.0f} games/s"]
        )
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        games = play_games(scratch)
        positions = [fen for moves in games for fen in positions_of(moves)[10::20]][:POSITIONS]
        print_table(["", "Xiangqi"], labelling_rows(scratch, positions) + import_rows(scratch, games))


if __name__ == "__main__":
    main()
