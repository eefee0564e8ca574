"""A PGN record is stored as it was written, or refused with the cause."""

import json
import re
from pathlib import Path

import pytest
from conftest import ask, games, refusal, run

ODDS = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1"
FOOTER = "\n============================\n 欢迎访问《象棋百科全书网》 (2024.1.2)\nhttp://www.xqbase.com/"


def record(middle=""):
    return f'[Red "A"]\n[Black "B"]\n[FEN "{ODDS}"]\n{middle}\n[Result "1-0"]\n\n1. h2e2 h9g7 2. h0g2 i9h9 1-0'


def imported(text, *options, encoding="utf-8", status=0):
    """The games that were stored, and the complaints."""
    Path("a.pgn").write_bytes(text.encode(encoding))
    done = run("import", "a.pgn", "--out", "data", *options, status=status)
    return (games("data").to_pylist() if status == 0 else []), done.stderr


def essentials(stored):
    return [(game["players"], game["start"], len(game["moves"]), game["outcome"]) for game in stored]


WHOLE = (["A", "B"], ODDS, 4, [1, -1])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "middle",
    [
        '[Event "Odds game,\nsecond round"]',
        '[Event "Odds game, \n  second\nround"]',
        '[\nEvent\n"Odds game, second round"\n]',
        '{1. h2e2}\n; a note\n% an escape\n[Event "Odds game, second round"]',
    ],
)
def test_a_header_stays_whole(middle, newline):
    stored, said = imported(f"{record(middle)}\n\n{record(middle)}".replace("\n", newline))
    assert (essentials(stored), stored[0]["tags"], said) == ([WHOLE] * 2, ["Event=Odds game, second round"], "")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (record('[Event "Odds game,\nsecond round]'), "is not a tag"),
        (record("[Event Odds]"), "is not a tag"),
        (record("Event: odds"), "is not a tag"),
        (record()[1:], "is not a tag"),
        (record('[Black "C"]'), "two different Black tags"),
        (record().replace("2. ", "[D] 2. "), "is not a move"),
        ("1. CHE3 HG8 *", "is not a move"),
    ],
)
def test_no_piece_of_a_bad_record_is_stored(bad, cause):
    stored, said = imported(f"{record()}\n\n{bad}\n\n{record()}")
    [complaint] = said.splitlines()
    assert essentials(stored) == [WHOLE] * 2
    assert "game 2: rejected" in complaint and cause in complaint


@pytest.mark.parametrize("text", [record() + FOOTER, record()[:-3] + FOOTER, f"Round one: A 1-0 B\n\n{record()}\n"])
def test_titles_and_footers_are_not_games(text):
    stored, said = imported(text * 2)
    assert (essentials(stored), said) == ([WHOLE] * 2, "")


def test_a_file_of_other_text_is_reported():
    assert "is not a move" in imported("Dear reader", status=2)[1]


def named(black, moves="1. a3a4 h7h8"):
    event = "The championship of the world and the nations in the year of the horse"
    return f'[Game "Chinese Chess"]\n[Event "{event}"]\n[Round "57"]\n[Red "Ann"]\n[Black "{black}"]\n\n{moves}\n*\n'


@pytest.mark.parametrize(
    ("black", "moves", "encoding", "options"),
    [
        ("黑方", "1. a3a4", "utf-8", []),
        ("黑方", "1. a3a4", "utf-8", ["--encoding", "Big5"]),
        ("José", "1. a3a4", "utf-8", []),
        ("Müller", "1. a3a4", "latin-1", []),
        ("Bob", "1. a3a4", "utf-16-le", []),
        ("黑方", "1. a3a4", "gbk", ["--encoding", "GB18030"]),
        ("黑方", "1. 炮二平五", "gbk", []),
        ("黑方", "1. 炮二平五", "big5", []),
        ("中国北京大学的一个学生和他们的同学", "1. a3a4", "gbk", []),
    ],
)
def test_names_are_stored_as_written(black, moves, encoding, options):
    [game], _ = imported(named(black, moves), *options, encoding=encoding)
    assert game["players"] == ["Ann", black]


@pytest.mark.parametrize(
    ("black", "encoding", "options"),
    [("黑方", "gbk", []), ("黑方", "big5", []), ("Černý", "cp1250", []), ("黑方", "gbk", ["--encoding", "UTF-8"])],
)
def test_names_in_doubt_are_refused(black, encoding, options):
    assert "--encoding" in imported(named(black), *options, encoding=encoding, status=2)[1]


@pytest.mark.parametrize(
    ("notation", "encoding", "name", "moves"),
    [
        ("coordinates", "utf-8", "ICCS", ["C7-B7", "D9-D8", "E7-E8"]),
        ("wxf", "utf-8", "WXF", ["Pc=8", "K4+1", "Pa+1"]),
        ("chinese", "gb18030", "Chinese", ["三兵平八", "將４進１", "一兵進一"]),
    ],
)
def test_export_is_as_xqbase_reads_it(notation, encoding, name, moves):
    imported('[Game "3"]\n[FEN "3k5/9/2P1P4/2P1P4/2P6/9/9/9/9/4K4 w"]\nc7b7 d9d8 e7e8 *')
    run("export", "data", "--format", "pgn", "--notation", notation, "--encoding", encoding, "--out", "b.pgn")
    header, movetext = Path("b.pgn").read_text(encoding).strip().split("\n\n")
    assert header.startswith('[Game "Chinese Chess"]\n') and f'[Format "{name}"]' in header
    assert re.sub(r"\d\. ", "", movetext).split() == [*moves, "*"]
    run("import", "b.pgn", "--out", "again")
    assert games("again") == games("data")


def test_export_never_garbles_a_name():
    Path("a.jsonl").write_text(json.dumps({"game": "xiangqi", "players": ["红方", "B"], "moves": []}))
    assert ask("import", "a.jsonl", "--out", "data")["games"] == 1
    assert "cannot hold" in refusal("export", "data", "--format", "pgn", "--encoding", "Big5", "--out", "b.pgn")


def test_a_tag_pasted_with_a_no_break_space_is_still_that_tag():
    Path("game.pgn").write_text('[Red\xa0"A"]\n[Black\u3000"B"]\n\n1. h2e2 *\n', encoding="utf-8")
    run("import", "game.pgn", "--out", "data")
    assert games("data")["players"].to_pylist() == [["A", "B"]]
