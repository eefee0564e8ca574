import json
import shutil
from pathlib import Path

from conftest import SMALL_RUN, ask, networks, refusal, run, snapshot


def metrics(folder):
    return [json.loads(line) for line in Path(folder, "metrics.jsonl").read_text().splitlines()]


def train(folder, positions, *more):
    return run("train", *SMALL_RUN, "--run", folder, "--set", f"positions={positions}", *more)


def test_a_short_run_learns_to_beat_normal():
    common = ["--seats", 2, "--set", "evaluation.games=1", "--set", "evaluation.progress_games=2"]
    run("train", *common, "--run", "trained", "--set", "positions=2000000")
    run(
        "train",
        *common,
        "--run",
        "untrained",
        "--set",
        "positions=1",
        "--set",
        "learner.rate=0",
        "--set",
        "learner.final_rate=0",
    )

    def interval(folder):
        return ask("eval", f"{folder},search=greedy", "--against", "normal", "--games", 400)["results"][0]["interval"]

    assert interval("untrained")[1] < 0.5 < interval("trained")[0]


def test_a_run_is_the_same_on_any_number_of_threads():
    train("one", 100000, "--threads", 1)
    printed = train("two", 100000, "--threads", 2).stdout
    assert networks("one") == networks("two") != {}
    assert "wins against hard" in printed and "Try next: starhop eval two" in printed


def test_the_saved_config_repeats_the_run():
    train("first", 30000, "--seed", 5)
    run("train", "first/config.yaml", "--run", "second")
    assert networks("first") == networks("second")


def test_a_finished_run_is_extended_but_not_changed():
    first = train("run", 30000).stdout
    trained = networks("run")
    assert train("run", 30000).stdout == first
    assert networks("run") == trained

    before = snapshot()
    assert 'learner.batch was "1024" and is now "64"' in refusal(
        "train", *SMALL_RUN, "--run", "run", "--set", "learner.batch=64"
    )
    assert snapshot() == before

    earlier = metrics("run")
    train("run", 60000)
    assert metrics("run")[: len(earlier)] == earlier
    assert metrics("run")[-1]["positions"] > 50000


def test_a_run_with_no_folder_resumes_only_an_unfinished_one():
    arguments = ["train", *SMALL_RUN, "--set", "positions=10000"]
    assert ask(*arguments)["run"] == "runs/run-001"
    assert ask(*arguments)["run"] == "runs/run-002"
    Path("runs/run-002/results.json").unlink()
    assert ask(*arguments, "--seed", 2)["run"] == "runs/run-003"
    assert ask(*arguments)["run"] == "runs/run-002"


def test_a_damaged_checkpoint_falls_back_to_the_one_before():
    train("run", 50000)
    trained = networks("run")
    older, newer = sorted(Path("run/checkpoints").iterdir())
    newer.write_bytes(newer.read_bytes()[:-9] + b"123456789")
    said = train("run", 50000).stderr
    assert f"{newer}: damaged" in said and f"falling back to {older}" in said
    assert networks("run") == trained

    for checkpoint in Path("run/checkpoints").iterdir():
        checkpoint.write_bytes(b"")
    assert "no checkpoint is left" in refusal("train", *SMALL_RUN, "--run", "run")
    assert networks("run") == trained


def test_a_diverging_run_keeps_the_network_it_had():
    wild = ["--init", "best", "--seats", 2, "--set", "learner.rate=1e20", "--set", "positions=500000"]
    assert "diverged" in run("train", *wild, "--run", "run", status=1).stderr
    [cell] = ask("eval", "run,search=greedy", "--against", "hard")["results"]
    assert cell["wins"] > 100


def test_a_run_resumes_after_its_starting_network_is_gone():
    train("first", 10000)
    train("second", 10000, "--init", "first")
    shutil.rmtree("first")
    train("second", 20000, "--init", "first")
    assert metrics("second")[-1]["positions"] > 15000


def test_a_dataset_teaches_a_network():
    run(
        "selfplay",
        "--player",
        "best,search=greedy",
        "--epsilon",
        0.03,
        "--seats",
        3,
        "--play-on",
        "--games",
        4000,
        "--out",
        "data",
    )
    quick = ["--set", "evaluation.games=1", "--set", "evaluation.progress_games=2"]
    run("train", "--data", "data", "--run", "run", "--set", "positions=1000000", *quick)
    losses = [metric["validation_loss"] for metric in metrics("run")]
    assert losses[-1] < losses[0] / 3
    assert list(networks("run")) == ["chinese-checkers-3.safetensors"]
    assert "no games with 2 seats" in refusal("train", "--data", "data", "--seats", 2)


def test_inspect_draws_runs_together():
    train("a<b>", 20000)
    train("other", 20000, "--seed", 2)
    assert "Wins against hard" in Path("other/report.html").read_text()
    page = Path(ask("inspect", "a<b>", "other")["report"]).read_text()
    assert "a&#60;b&#62;</li>" in page and "at 3 seats" in page and "<b>" not in page
    assert page.count('class="legend"') == 1 and page.index("Elo over best, at") < page.index("Wins against easy")
    assert page.index("<td>seed</td>") < page.index("<td>game</td>")
    assert ask("inspect", "other/networks/chinese-checkers-3.safetensors")["layers"] == [32]
    assert "at 3 seats" in refusal("eval", "other/networks/chinese-checkers-3.safetensors", "--seats", 2)


def test_a_network_keeps_its_features_through_every_command():
    train("run", 30000, "--set", "network.features=reach")
    train("more", 10000, "--init", "run")
    assert ask("inspect", "more/networks/chinese-checkers-3.safetensors")["features"] == "reach"
    assert ask("arena", "run,nodes=300", "best,nodes=300", "--games", 2)["results"][0]["games"] == 2
    assert "plain" in refusal("train", "--game", "xiangqi", "--set", "network.features=reach")
    assert "reach inputs" in refusal("train", "--init", "run", "--set", "network.features=plain")


def test_a_pool_of_opponents_is_the_same_on_any_threads_and_after_a_resume():
    pool = ["--set", 'selfplay.opponents=["hard,weight=2", "best,nodes=200", self, snapshots]']
    train("one", 40000, *pool, "--threads", 1)
    train("two", 40000, *pool, "--threads", 2)
    assert metrics("one")[-1]["games"] > 40000 / 100 and networks("one") == networks("two")
    run("train", "two/config.yaml", "--run", "two", "--set", "positions=50000")
    assert metrics("two")[-1]["positions"] >= 40000
    assert "no player" in refusal("train", "--set", "selfplay.opponents=nobody")
    assert "learn_from" in refusal("train", "--set", "learner.learn_from=hard")


def test_a_dataset_is_learnt_from_the_chosen_seats():
    run("selfplay", "--player", "hard", "--player", "easy", "--games", 300, "--out", "data")

    def positions_a_game(folder, *more):
        run("train", *SMALL_RUN[2:], "--data", "data", "--run", folder, "--set", "positions=10000", *more)
        return metrics(folder)[-1]["positions"] / metrics(folder)[-1]["games"]

    assert positions_a_game("hard", "--set", "learner.learn_from=hard") < 0.5 * positions_a_game("all")
    assert "no seat or player" in refusal("train", "--data", "data", "--set", "learner.learn_from=best")


def test_a_best_response_is_rated_against_its_target_alone():
    target = "hand,search=greedy"
    result = ask(
        "train", *SMALL_RUN[2:], "--seats", 3, "--best-response", target, "--set", "positions=30000", "--run", "run"
    )
    assert result["networks"][0]["anchor"] == result["results"][-1]["opponent"] == target
    assert "exploitability" in result["remarks"][-1]
    assert ask("inspect", "run")["runs"][0]["remarks"] == result["remarks"]
