"""What each part of Xiangqi's search is worth: scripts/python experiments/search_parts.py [NODES] [GAMES] [PART...]

The whole search plays one that lacks the part, until an SPRT of 0 against 15 Elo ends or the games run out.
"""

import sys

from harness import print_table, starhop

WITHOUT = {
    "counter-move history": "counter_history=false",
    "follow-up history": "follow_up_history=false",
    "capture history": "capture_history=false",
    "correction history": "correction_weight=0",
    "table in the quiescence search": "quiescence_table=false",
    "singular extensions": "singular_depth=200",
    "check extensions": "check_extension=false",
    "history pruning": "history_margin=30000",
    "fading towards the draw": "draw_fade=0",
}


def row(part: str, nodes: str, games: str) -> list[str]:
    whole = f"best,nodes={nodes},hash=4"
    flags = ["--game=xiangqi", f"--games={games}", "--sprt=0,15", "--resign=3,600", "--draw=50,10,15", "--seed=1818"]
    [result] = starhop("arena", whole, f"{whole},tune.{WITHOUT[part]}", *flags)["results"]
    elo = "{elo:+.0f} ± {margin:.0f}".format(**result["players"][0])
    return [part, elo, str(result["games"]), result["sprt"]["decision"]]


def main(nodes: str = "10000", games: str = "4000", *parts: str) -> None:
    print_table(["Part", "Elo", "Games", "SPRT"], (row(part, nodes, games) for part in parts or WITHOUT))


if __name__ == "__main__":
    main(*sys.argv[1:])
