"""Datasets of Starhop 0.1.0 stay as they are, and their wrong values are not learnt from."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import starhop
from conftest import ROOT, ask, games, refusal, run

LEGACY = ROOT / "tests/data/legacy"


def exported(folder):
    Path("out.jsonl").unlink(missing_ok=True)
    run("export", folder, "--format", "jsonl", "--out", "out.jsonl")
    return Path("out.jsonl").read_text()


def loaded_values(folder):
    return Counter(float(value) for batch in starhop.Loader(folder) for value in batch["values"] if value == value)


def stored_values(folder, keep):
    Path("rows.parquet").unlink(missing_ok=True)
    run("export", folder, "--out", "rows.parquet")
    players = pq.read_table(folder)["players"].to_pylist()
    rows = [row for row in pq.read_table("rows.parquet").to_pylist() if row["value"] is not None]
    kept = [row["value"] for row in rows if keep(row["game"], players[row["game"]][row["seat"]], row["value"])]
    assert 0 < len(kept) < len(rows)
    return Counter(kept)


def is_sound(_game, player, value):
    return "greedy" in player or "paranoid" in player or (player == "best,nodes=2000" and abs(value) < 97)


@pytest.mark.parametrize("game", ["chinese-checkers", "xiangqi"])
def test_wrong_values_are_exported_but_not_learnt_from(game):
    run("import", LEGACY / f"{game}.jsonl", "--out", "copy")
    for folder in (LEGACY / game, "copy"):
        assert exported(folder) == (LEGACY / f"{game}.jsonl").read_text()
        assert loaded_values(folder) == stored_values(folder, is_sound)


def test_an_extended_dataset_keeps_its_new_values_through_json_lines():
    shutil.copytree(LEGACY / "chinese-checkers", "data")
    players = [f"--player=hand,{options}" for options in ("search=greedy", "nodes=200", "search=paranoid,nodes=200")]
    assert ask("selfplay", *players, "--seats", 3, "--play-on", "--games", 4, "--out", "data")["new_games"] == 2
    wanted = stored_values("data", lambda game, player, value: game >= 2 or is_sound(game, player, value))
    assert loaded_values("data") == wanted

    lines = exported("data").splitlines(keepends=True)
    assert [json.loads(line).get("legacy_values") for line in lines] == [None, None, False, False]
    Path("mixed.jsonl").write_text("".join(lines[i] for i in (2, 0, 3, 1)))
    run("import", "mixed.jsonl", "--out", "copy")
    assert loaded_values("copy") == wanted
    assert exported("copy") == Path("mixed.jsonl").read_text()


def test_an_import_resumes_only_if_its_files_are_still_read_alike():
    for folder in ("imported", "misread"):
        shutil.copytree(LEGACY / folder, folder)
    assert ask("import", LEGACY / "games.pgn", "--out", "imported")["games"] == 2 == games("imported").num_rows
    assert "read game 1 differently" in refusal("import", LEGACY / "misread.pgn", "--out", "misread")
    assert games("misread").num_rows == 1
