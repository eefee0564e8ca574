import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from conftest import ROOT, ask, games, refusal, run, shards, snapshot

MIXED = ["--player", "best,nodes=1500", "--player", "easy", "--seats", "2,6", "--epsilon", 0.02, "--temperature", 0.1]


@pytest.mark.parametrize("search", ["auto", "greedy", "paranoid", "best-reply", "maxn", "mcts", "sampled"])
def test_games_are_the_same_on_any_number_of_threads(search):
    for threads in (1, 2):
        player = f"best,search={search},nodes=1000"
        run("selfplay", "--player", player, "--seats", "2,3", "--games", 30, "--threads", threads, "--out", threads)
    assert games("1").equals(games("2"))


def test_shards_together_are_the_whole_job():
    run("selfplay", *MIXED, "--games", 50, "--out", "whole")
    for part in range(3):
        run("selfplay", *MIXED, "--games", 50, "--shard", f"{part}/3", "--out", "parts")
    assert games("parts").equals(games("whole"))
    assert ask("inspect", "parts")["games"] == 50


def test_a_job_grows_but_is_never_mixed_with_another():
    run("selfplay", *MIXED, "--games", 40, "--out", "whole")
    run("selfplay", *MIXED, "--games", 15, "--out", "grown")
    assert ask("selfplay", *MIXED, "--games", 40, "--threads", 1, "--out", "grown")["new_games"] == 25
    assert games("grown").equals(games("whole"))

    before = snapshot()
    assert 'seed was "1" and is now "2"' in refusal("selfplay", *MIXED, "--seed", 2, "--out", "grown")
    assert "neither empty nor a run" in refusal("train", "--run", "grown")
    assert "neither empty nor a dataset" in refusal("selfplay", *MIXED, "--out", ".")
    assert snapshot() == before
    shards("grown")[0].unlink()
    assert "missing" in refusal("selfplay", *MIXED, "--out", "grown")


@pytest.mark.parametrize("second", [("random", 2), ("easy", 1)])
def test_two_jobs_in_one_folder_are_both_datasets(second):
    for folder, (player, seed) in (("a", ("random", 1)), ("b", second)):
        run("selfplay", "--player", player, "--seed", seed, "--games", 5, "--out", folder)
        shutil.copytree(folder, "both", dirs_exist_ok=True)
    assert ask("inspect", "both")["distinct"] == 10 == games("both").num_rows


def grow(*job):
    for count in (4, 8, 12):
        run(*job, "--games", count, "--out", "data")


def missing(folder):
    done = run("inspect", folder, "--json", status=2)
    gaps = json.loads(done.stdout)["missing"]
    assert gaps[0] in done.stderr and "verified" not in run("inspect", folder, "--partial").stdout
    return [gap.split(",")[0] for gap in gaps]


@pytest.mark.parametrize(("lost", "gap"), [(0, "games 0 to 3"), (1, "games 4 to 7")])
@pytest.mark.parametrize(
    ("job", "folder", "name"),
    [
        (["selfplay", "--player", "easy"], "data", "the job"),
        (["arena", "easy", "normal", "--seats", 2], "data/games", "the tournament at 2 seats"),
    ],
)
def test_a_deleted_shard_is_named(job, folder, name, lost, gap):
    grow(*job)
    assert ask("inspect", "data")["missing"] == []
    shards(folder)[lost].unlink()
    assert missing("data") == [f"{gap} of {name}"]
    assert ask("inspect", shards(folder)[-1])["games"] == 4


def test_a_missing_part_is_named_and_the_others_can_be_read():
    for part in range(4):
        grow("selfplay", "--player", "easy", "--shard", f"{part}/4")
    for shard in [*Path("data").glob("games-0002-*"), shards("data")[2]]:
        shard.unlink()
    assert missing("data") == ["games 2 to 2 of part 0/4", "all of part 2/4"]
    assert ask("export", "data", "--out", "rows.parquet")["games"] == 8

    run("arena", "easy", "normal", "--seats", "2,3", "--games", 2, "--out", "cup")
    shards("cup/games")[1].unlink()
    assert missing("cup") == ["all of the tournament at 3 seats"]


def test_a_part_with_no_games_to_play_is_not_missing():
    for part in range(3):
        run("selfplay", "--player", "easy", "--games", 2, "--shard", f"{part}/3", "--out", "data")
    assert ask("inspect", "data")["games"] == 2


def test_copied_games_are_never_counted_twice():
    grow("selfplay", "--player", "easy")
    copy = shutil.copy(shards("data")[1], "data/games (1).parquet")
    for command in (["inspect", "data"], ["export", "data", "--out", "rows.parquet"], ["train", "--data", "data"]):
        assert copy in refusal(*command)
    Path(copy).unlink()
    run("selfplay", "--player", "easy", "--games", 6, "--out", "shorter")
    assert shutil.copy(shards("shorter")[0], "data") in refusal("inspect", "data")


def test_pyarrow_alone_replays_a_game():
    run("selfplay", "--player", "hard", "--seats", 3, "--games", 5, "--play-on", "--out", "data")
    table = pq.read_table("data", page_checksum_verification=True)
    for game in table.to_pylist():
        cells = list(game["start"][:121])
        for code in game["moves"][: game["decided_at"]]:
            origin, destination = divmod(code, 256)
            assert cells[origin] != "." == cells[destination]
            cells[origin], cells[destination] = cells[destination], cells[origin]
        winner = game["outcome"].index(1)
        assert ask("show", "--position", "".join(cells) + " 0")["result"].split("-").index("1") == winner
        assert game["finished_at"][winner] == game["decided_at"] < max(game["finished_at"]) == len(game["moves"])
    note = json.loads(table.schema.metadata[b"starhop"])
    assert (note["format"], note["version"], note["settings"]["player 1"]) == ("starhop-games", 2, "hard")
    assert pq.read_metadata(shards("data")[0]).row_group(0).column(0).compression == "ZSTD"


def test_the_manuals_example_runs():
    run("selfplay", "--player", "hard", "--games", 3, "--out", "data/games")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "datasets.md").read_text(), re.DOTALL)[1]
    printed = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, check=True).stdout
    assert ask("show", "--position", printed.split()[0] + " 0")["result"] in ("1-0", "0-1")


def test_a_position_takes_at_most_six_bytes():
    run("selfplay", "--player", "best,search=greedy", "--temperature", 0.05, "--games", 3000, "--out", "data")
    found = ask("inspect", "data")
    assert found["bytes"] <= 6 * found["positions"]
    assert found["distinct"] == 3000 == sum(found["by_seats"][0]["endings"].values())


def test_json_lines_read_back_without_loss():
    run("selfplay", *MIXED, "--games", 12, "--play-on", "--candidates", "--seat-values", "--out", "data")
    run("export", "data", "--format", "jsonl", "--out", "games.jsonl")
    assert "exists already" in refusal("export", "data", "--format", "jsonl", "--out", "games.jsonl")
    run("import", "games.jsonl", "--out", "copy")
    assert games("copy").equals(games("data"))
    assert any(any(game) for game in games("data")["candidate_visits"].to_pylist())


def test_import_reports_bad_games_and_keeps_the_rest():
    lines = [
        '{"moves": ["6-14", "111-102"]}',
        "",
        '{"moves": ["6-14", "6-14"]}',
        "[" * 99999,
        '{"moves":["6-14","111-102"],"seats":2.0}',
    ]
    Path("棋 谱.jsonl").write_bytes(("\r\n".join(lines)).encode("utf-8-sig"))
    done = run("import", "棋 谱.jsonl", "--out", "data", "--json")
    counts = json.loads(done.stdout)
    assert (counts["games"], counts["duplicates"], counts["rejected"]) == (2, 1, 2)
    assert "棋 谱.jsonl:3: rejected: move 2" in done.stderr
    assert ask("inspect", "data")["positions"] == 4

    Path("wide.jsonl").write_text(lines[0], encoding="utf-16")
    assert "UTF-8" in refusal("import", "wide.jsonl", "--out", "other")
    assert not Path("other").exists()


def test_positions_follow_the_games():
    made = ask("selfplay", "--player", "best,search=greedy", "--games", 200, "--out", "data")
    run("export", "data", "--format", "positions", "--validation", 0.25, "--out", "all.parquet")
    rows = pq.read_table("all.parquet")
    assert rows.num_rows == made["positions"]

    game = games("data").slice(0, 1).to_pylist()[0]
    first = rows.slice(0, len(game["moves"])).to_pydict()
    assert first["move"] == game["moves"]
    assert first["value"] == [None if value is None else value / 256 for value in game["values"]]
    assert first["outcome"] == [game["outcome"][seat] for seat in first["seat"]]
    assert (first["board"][0], first["moves_left"][-1]) == (game["start"][:121], 1)

    sides = rows.group_by(["game", "validation"]).aggregate([])
    assert sides.num_rows == 200
    assert 25 < sum(sides["validation"].to_pylist()) < 75

    run("export", "data", "--dedup", "--out", "unique.parquet")
    assert pq.read_table("unique.parquet").num_rows == rows.group_by(["board", "seat"]).aggregate([]).num_rows


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 4
    path.write_bytes(data)


def claim_a_later_version(path):
    path.write_bytes(path.read_bytes().replace(b'"version":2', b'"version":9'))


@pytest.mark.parametrize("damage", [cut_short, flip_a_bit, claim_a_later_version])
def test_a_damaged_shard_is_named(damage):
    run("selfplay", "--player", "normal", "--games", 500, "--out", "data")
    shard = shards("data")[0]
    damage(shard)
    before = snapshot()
    for command in (["inspect", "data"], ["export", "data", "--out", "rows.parquet"], ["train", "--data", "data"]):
        assert str(shard) in refusal(*command)
    assert snapshot() == before
