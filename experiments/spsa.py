"""Tunes the constants of Xiangqi's search by SPSA: scripts/python experiments/spsa.py [NODES] [ITERATIONS]

Each iteration nudges every constant up or down at random, plays that search against its opposite, and moves towards the
winner. The state is kept in runs/spsa.json, so the same command goes on from there.
"""

import json
import random
import re
import sys

from harness import ROOT, starhop

STATE = ROOT / "runs" / "spsa.json"
GAMES = 32
NUDGE = 0.25  # of each constant's value in tuning.h
RATE = 0.02  # in nudges, for each game won more than lost


def player(values: dict[str, float], nodes: str) -> str:
    return f"best,nodes={nodes},hash=1," + ",".join(f"tune.{name}={round(value)}" for name, value in values.items())


def main(nodes: str = "5000", iterations: str = "500") -> None:
    header = (ROOT / "search" / "xiangqi" / "tuning.h").read_text()
    usual = {name: float(value) for name, value in re.findall(r"int (\w+) = (\d+);", header)}
    first, values = json.loads(STATE.read_text()) if STATE.exists() else (0, usual.copy())
    STATE.parent.mkdir(exist_ok=True)

    for iteration in range(first, int(iterations)):
        rng = random.Random(iteration)
        nudges = {name: rng.choice((-NUDGE, NUDGE)) * value for name, value in usual.items()}
        sides = [{name: max(value + sign * nudges[name], 0) for name, value in values.items()} for sign in (1, -1)]
        flags = ["--game=xiangqi", f"--games={GAMES}", "--resign=3,600", "--draw=50,10,15", f"--seed={iteration}"]
        [result] = starhop("arena", *(player(side, nodes) for side in sides), *flags)["results"]

        lead = result["players"][0]["wins"] - result["players"][1]["wins"]
        rate = RATE * (1 - 0.7 * iteration / int(iterations))
        values = {name: value + rate * lead * nudges[name] for name, value in values.items()}
        STATE.write_text(json.dumps([iteration + 1, values]))
    print(player(values, nodes))


if __name__ == "__main__":
    main(*sys.argv[1:])
