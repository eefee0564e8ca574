"""Tables that other programs have written, as datasets."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
import starhop
from conftest import ask, games, refusal, run

QUICK = {
    "evaluation.games": 20,
    "evaluation.progress_games": 1,
    "evaluation.search": "nodes=1000",
    "network.layers": 64,
}


def wins_against_normal(run):
    return starhop.evaluate(f"{run},nodes=1000", "normal", games=40)["results"][0]["wins"]


def loaded(path, key, **settings):
    return np.sort(np.concatenate([batch[key] for batch in starhop.Loader(path, **settings)]))


def test_a_dataset_is_filtered_relabelled_and_learnt_from():
    starhop.selfplay("hard", "data", games=6000, epsilon=0.03, play_on=True)
    table = pq.read_table("data")
    pq.write_table(table.filter(pc.field("decided_at") < pc.mean(table["decided_at"])), "short.parquet")
    kept = ask("inspect", "short.parquet")["games"]
    assert 2000 < kept < 6000

    assert starhop.analyze("short.parquet", "best,search=greedy", out="labelled")["games"] == kept
    assert not np.isnan(loaded("labelled", "values")).any()
    starhop.train(data="labelled", run="run", positions=3_000_000, set=QUICK)
    assert wins_against_normal("run") > 28


def test_tables_of_positions_are_loaded_and_learnt_from():
    starhop.selfplay("best,search=greedy", "data", games=3000, temperature=0.1)
    run("export", "data", "--out", "all.parquet")
    table = pq.read_table("all.parquet")
    pq.write_table(table.slice(0, 1000), "first.parquet")
    pq.write_table(table.slice(1000).drop_columns("move"), "rest.parquet")
    for key in ("actions", "outcomes", "moves_left"):
        assert np.array_equal(loaded(["first.parquet", Path("rest.parquet")], key), loaded("data", key))

    game = starhop.Game()
    for row in table.slice(0, 20).to_pylist():
        assert game.position.startswith(row["board"])
        game.play(row["action"])

    starhop.train(data=[Path("first.parquet"), "rest.parquet"], run="run", positions=2_000_000, set=QUICK)
    assert wins_against_normal("run") > 28


def test_other_types_and_columns_are_taken():
    starhop.selfplay("best,nodes=200", "data", game="xiangqi", games=4, candidates=True)
    original = games("data")
    # As pandas and DuckDB leave them, without the metadata.
    table = original.select(["start", "moves"]).append_column("joined", pa.array([1.5] * 4))
    table = table.append_column("values", original["values"].cast(pa.large_list(pa.float64())))
    table = table.append_column("rules", original["rules"].dictionary_encode()).append_column(
        "tags", pa.array([[]] * 4)
    )
    pq.write_table(table.replace_schema_metadata(), "table.parquet")
    run("export", "table.parquet", "--format", "jsonl", "--out", "a.jsonl")
    read = list(map(json.loads, Path("a.jsonl").read_text().splitlines()))
    for column in ("values", "outcome", "ending"):
        assert [game[column] for game in read] == original[column].to_pylist()


def test_a_table_that_does_not_replay_is_refused():
    starhop.selfplay("normal", "data", games=3)
    rows = games("data").to_pylist()
    rows[2]["moves"][4] = rows[2]["moves"][0]
    pq.write_table(pa.Table.from_pylist(rows), "bad.parquet")
    assert "bad.parquet: row 2: move 5" in refusal("inspect", "bad.parquet")
    pq.write_table(pa.table({"start": [rows[0]["start"]], "moves": [[1.5]]}), "halves.parquet")
    assert "column moves" in refusal("inspect", "halves.parquet")
    pq.write_table(pa.table({"x": [1]}), "other.parquet")
    with pytest.raises(ValueError, match="needs the columns"):
        loaded("other.parquet", "actions")

    pq.write_table(games("data"), "data/copy.parquet")
    assert "move one of them" in refusal("inspect", "data")
