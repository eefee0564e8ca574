"""Xiangqi records in forms other than Starhop's own PGN."""

from pathlib import Path

import pytest
from conftest import ask, games, refusal, run

TAGS = '[Red "A"]\n[Black "B"]\n[Result "1-0"]\n[Variant "xiangqi"]\n\n'
CHINESE = "1. 炮二平五 马８进７\n2. 马二进三 车９平８\n"
START = "8979695949392919097717866646260600102030405060708012720323436383"
SHORT = "h2e2 h9g7 h0g2 i9h9"
LONG = SHORT + " c3c4 g6g5 e2e6 g7e6"


def dhtml(moves, start="", result="红胜"):
    fields = {"red": "A", "black": "B", "result": result, "binit": start, "movelist": moves}
    return (
        "[DhtmlXQ]\n"
        + "".join(f"[DhtmlXQ_{key}]{text}[/DhtmlXQ_{key}]\n" for key, text in fields.items())
        + "[/DhtmlXQ]\n"
    )


RECORDS = {
    "SAN from 1": (TAGS + "1. Che3 Hg8 2. Hg3 Rh10 3. Pc5 Pg6 4. Cxe7+ Hxe7 1-0", LONG),
    "SAN with N": (TAGS + "1.Che3 Ng8 2.Ng3 Rh10 3.c5 g6 4.Cxe7 Nxe7 1-0", LONG),
    "SAN from 0": (TAGS + "1. Che2 {+0.10/9} Hg7 2. Hg2 Rh9 3. c4 g5 4. Cxe6 Hxe6 1-0", LONG),
    "coordinates from 1": (TAGS + "1. h3e3 h10g8 2. h1g3 i10h10 1-0", SHORT),
    "WXF": (
        "FORMAT  WXF\nRED     A ; 1200 ;;\nBLACK   B ; 1200 ;;\nRESULT  1-0\n"
        "START{\n 1. C2.5 h8+7   2. H2+3 r9.8 }END\n",
        SHORT,
    ),
    "DhtmlXQ": (dhtml("7747706279678070"), SHORT),
    "DhtmlXQ with a start": (dhtml("7747706279678070", START), SHORT),
    "Chinese headers": ("红方: A\n黑方：B\n开局: 中炮\n结果: 红方胜\n\n" + CHINESE, SHORT),
    "wide stops": (TAGS + "1．炮二平五 马８进７ 2．马二进三 车９平８ 1-0", SHORT),
}


def moves_in(folder):
    name = lambda point: "abcdefghi"[point % 9] + str(point // 9)  # noqa: E731
    return [
        " ".join(name(move // 256) + name(move % 256) for move in moves) for moves in games(folder)["moves"].to_pylist()
    ]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\r\n")]
)
def test_each_kind_is_read_whatever_it_is_called(encoding, newline):
    Path("folder").mkdir()
    for number, (text, _) in enumerate(RECORDS.values()):
        Path(f"folder/{number}.dat").write_text(f"{text}\n\n{text}", encoding, newline=newline)
    assert ask("import", "folder", "--out", "data")["rejected"] == 0
    assert moves_in("data") == [moves for _, moves in RECORDS.values() for _ in range(2)]
    assert {(*game["players"], *game["outcome"]) for game in games("data").to_pylist()} == {("A", "B", 1, -1)}


@pytest.mark.parametrize(
    "text", [CHINESE, SHORT, "h3e3 h10g8 h1g3 i10h10", "C2=5 H8+7\nH2+3 R9=8", "Che3 Hg8 Hg3 Rh10"]
)
def test_a_plain_list_of_moves(text):
    Path("moves").write_text(text)
    run("import", "moves", "--out", "data")
    assert moves_in("data") == [SHORT]


def test_dhtmlxq_from_a_position_with_black_to_move():
    Path("a.ubb").write_text(dhtml("7062", START.replace("7717", "4717"), "和棋"))
    run("import", "a.ubb", "--out", "data")
    [game] = games("data").to_pylist()
    assert game["start"].startswith("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b") and game[
        "outcome"
    ] == [0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. Ra2 *", "two ways"),
        ("1. Che3 Hg8 2. Hg3 Rh9 3. Rb7 *", "not a legal move"),
        ("1. Ce2 *", "ambiguous"),
        (dhtml("774770"), "damaged"),
        (dhtml("7747", START[2:]), "FEN"),
    ],
)
def test_a_doubtful_game_is_refused(text, cause):
    Path("a.txt").write_text(text)
    assert cause in run("import", "a.txt", "--out", "data", status=2).stderr


def test_files_that_are_not_read_are_named_by_kind():
    Path("folder").mkdir()
    Path("folder/a.txt").write_text(CHINESE)
    Path("folder/b.xqf").write_bytes(b"XQ\x0a" + bytes(1100))
    Path("folder/c.cbf").write_text('<?xml version="1.0"?>\n<ChineseChessRecord Version="1.0">')
    Path("folder/README.md").write_text("These games open with h2e2 or with b2e2, as most do.\n")
    Path("folder/board.png").write_bytes(bytes(range(256)))
    Path("folder/index.tsv").write_text("file\tmoves\na.txt\th2e2 h9g7 h0g2 i9h9\n")
    report = ask("import", "folder", "--out", "data")
    assert (report["games"], report["rejected"]) == (1, 0)
    kinds = [kind.split(",")[0] for kind in report["skipped"]]
    assert kinds == [".md", ".png", ".tsv", "CCBridge's CBF", "XQStudio's XQF"]
    assert "XQF, a format that is not read" in refusal("import", "folder/b.xqf", "--out", "other")
