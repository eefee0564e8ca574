"""Training on two one-thread ranks, over one: scripts/python experiments/ranks.py [KEY=VALUE...]"""

import json
import sys
import tempfile
from pathlib import Path

from harness import STARHOP, compare, output_of


def rate(ranks: int) -> float:
    settings = ["minutes=0.25", "evaluation.games=1", "evaluation.progress_games=1", *sys.argv[1:]]
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", "--no-python"]
    with tempfile.TemporaryDirectory() as run:
        train = [STARHOP, "train", "--threads=1", f"--run={run}", *(f"--set={setting}" for setting in settings)]
        output_of(*launcher, f"--nproc-per-node={ranks}", *train)
        last = {line["seats"]: line for line in map(json.loads, Path(run, "metrics.jsonl").read_text().splitlines())}
    return float(sum(line["positions"] / line["seconds"] for line in last.values()))


if __name__ == "__main__":
    print("Positions a second:", compare(lambda: rate(2), lambda: rate(1), tries=1))
