"""An engine to copy: scripts/starhop arena 'engine:python3 examples/bot.py' easy random"""

import sys

ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]
HOLE = {complex(2 * i - n + 1, row): sum(ROWS[:row]) + i for row, n in enumerate(ROWS) for i in range(n)}
TIPS = [0j, 12 + 4j, 12 + 12j, 16j, -12 + 12j, -12 + 4j]
WAYS = [2, -2, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]
HOMES = {"1": [0, 3], "2": [0, 2, 4], "3": [0, 1, 3, 4], "5": [0, 1, 2, 3, 4, 5]}  # by the last seat


def steps(gap: complex) -> float:
    return max(abs(gap.imag), (abs(gap.real) + abs(gap.imag)) / 2)


def choose(cells: str, seat: str) -> str:
    home, gains = HOMES[max(cells)][int(seat)], {"pass": -999.0}
    empty = {at for at, hole in HOLE.items() if cells[hole] == "."}
    full, target = HOLE.keys() - empty, TIPS[home - 3]
    for start in (at for at, hole in HOLE.items() if cells[hole] == seat):
        jumps = [start]
        for at in jumps:
            jumps += [at + 2 * w for w in WAYS if at + w in full and at + 2 * w in empty and at + 2 * w not in jumps]
        for end in empty.intersection(jumps + [start + w for w in WAYS]):
            if all(steps(end - tip) > 3 for point, tip in enumerate(TIPS) if point % 3 != home % 3):
                gains[f"{HOLE[start]}-{HOLE[end]}"] = steps(start - target) ** 2 - steps(end - target) ** 2
    return max(gains, key=lambda move: gains[move])


for command, *words in filter(None, map(str.split, sys.stdin)):
    if command == "position":  # position cells CELLS player SEAT ply N
        cells, seat = words[1], words[3]
    elif command in ("ccp", "isready", "go"):
        print({"ccp": "ccpok", "isready": "readyok"}.get(command) or f"bestmove {choose(cells, seat)}", flush=True)
