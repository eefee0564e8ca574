"""What each search's self-play does to `best`: scripts/python experiments/teachers.py [KEY=VALUE...]

It rates the last snapshot, not the one that the run keeps, which may be the start.
"""

import sys
import tempfile

from harness import SEATS, print_table, starhop

SEARCHES = ("greedy", "mcts", "sampled", "paranoid", "best-reply", "maxn")


def elo_over_best(search: str, seats: int) -> str:
    settings = ["positions=300000", f"selfplay.search=search={search},nodes=1500", "evaluation.games=1"]
    settings += ["evaluation.rating_nodes=200", "evaluation.progress_games=1", *sys.argv[1:]]
    with tempfile.TemporaryDirectory() as run:
        train = ["train", "--init=best", f"--seats={seats}", f"--run={run}", *(f"--set={one}" for one in settings)]
        [network] = starhop(*train)["networks"]
        players = [f"{run}/{network['last']},nodes=1500", "best,nodes=1500"]
        [result] = starhop("arena", *players, f"--seats={seats}", "--games=1200", "--seed=1313")["results"]
    return "{elo:+.0f} ± {margin:.0f}".format(**result["players"][0])


if __name__ == "__main__":
    rows = ([f"`{search}`", *(elo_over_best(search, seats) for seats in SEATS)] for search in SEARCHES)
    print_table(["Self-play with", *(f"{seats} seats" for seats in SEATS)], rows)
