import json
from pathlib import Path

import pytest
import starhop
import torch
from conftest import ask, networks, run

SMALL = {"selfplay.warmup": 20000, "selfplay.chunk": 4096, "network.layers": [32], "evaluation.games": 4}
SMALL |= {"evaluation.search": "nodes=200", "evaluation.progress_games": 2}


def test_train_is_the_command_with_a_callback():
    threads, seen = torch.get_num_threads(), []
    result = starhop.train(run="one", seats=2, positions=40000, set=SMALL, callback=seen.append)
    assert result == {**ask("train", "one/config.yaml", "--run", "two"), "run": "one"}
    assert networks("one") == networks("two")
    assert seen == [{**json.loads(line), "run": "one"} for line in Path("one/metrics.jsonl").read_text().splitlines()]
    assert torch.get_num_threads() == threads
    with pytest.raises(ValueError, match="no key"):
        starhop.train(minuets=1)


def test_an_exception_in_the_callback_stops_the_run_and_loses_nothing():
    def fail(metric):
        if metric["positions"] > 20000:
            raise ZeroDivisionError("enough")

    flags = {"seats": 2, "positions": 40000, "set": {**SMALL, "selfplay.opponents": ["self", "hard,weight=2"]}}
    with pytest.raises(ZeroDivisionError, match="enough"):
        starhop.train(run="broken", callback=fail, **flags)
    assert starhop.inspect("broken")["runs"][0]["status"] == "unfinished"
    starhop.train(run="broken", **flags)
    starhop.train(run="whole", **flags)
    assert networks("broken") == networks("whole")


def test_a_sweep_is_saved_and_read_back():
    seen = set()
    settings = {
        **SMALL,
        "positions": 3000,
        "selfplay.search": "search=greedy",
        "evaluation.progress_search": "nodes=50",
    }
    variants = [{"learner.lambda": 0.5, "learner.batch": 256}]
    result = starhop.sweep(
        variants=variants, out="sweep", game="xiangqi", set=settings, games=24, callback=lambda m: seen.add(m["run"])
    )
    assert [row["variant"] for row in result["results"]] == ["baseline", "learner.lambda=0.5 learner.batch=256"]
    assert len(seen) == 4 and list(networks("sweep/variant-1-seed-2")) == ["xiangqi-2.safetensors"]
    assert ask("inspect", "sweep") == result and "each seed" in run("inspect", "sweep").stdout
    assert Path("sweep/report.html").read_text().count("<li>") == 2
    assert len(Path("sweep/sweep.csv").read_text().splitlines()) == 5
