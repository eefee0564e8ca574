"""A Chinese Checkers engine to copy: starhop arena 'engine:python3 examples/bot.py' easy random"""

import sys

ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]
HOLE = {complex(2 * i - n + 1, row): sum(ROWS[:row]) + i for row, n in enumerate(ROWS) for i in range(n)}
TIPS = [0j, 12 + 4j, 12 + 12j, 16j, -12 + 12j, -12 + 4j]
HOMES = {"1": [0, 3], "2": [0, 2, 4], "3": [0, 1, 3, 4], "5": [0, 1, 2, 3, 4, 5]}  # by the last seat


def steps(gap: complex) -> float:
    return max(abs(gap.imag), (abs(gap.real) + abs(gap.imag)) / 2)


def choose(cells: str, seat: str) -> str:
    """The step or chain of jumps that does most for the marbles farthest from the target."""
    board = {at: cells[hole] for at, hole in HOLE.items()}
    home = HOMES[max(cells)][int(seat)]
    closed = [tip for point, tip in enumerate(TIPS) if point % 3 != home % 3]
    ways, target, gains = [2, -2, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], TIPS[home - 3], {"pass": -999.0}
    for start in (at for at in board if board[at] == seat):
        jumps = [start]
        for at in jumps:
            jumps += [at + 2 * w for w in ways if board.get(at + w, ".") != "." and at + 2 * w not in jumps and board.get(at + 2 * w) == "."]
        for end in jumps + [start + w for w in ways]:
            if board.get(end) == "." and all(steps(end - tip) > 3 for tip in closed):
                gains[f"{HOLE[start]}-{HOLE[end]}"] = steps(start - target) ** 2 - steps(end - target) ** 2
    return max(gains, key=lambda move: gains[move])


for command, *words in filter(None, map(str.split, sys.stdin)):
    if command == "position":  # position cells CELLS player SEAT ply N
        position = words[1], words[3]
    elif command == "go":
        print("bestmove", choose(*position), flush=True)
    elif command in ("ccp", "isready"):
        print("ccpok" if command == "ccp" else "readyok", flush=True)
