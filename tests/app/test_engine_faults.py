import shlex
import sys
from pathlib import Path

import pytest
from conftest import ROOT, ask, games, refusal

MOCK = f"engine:{shlex.quote(str(ROOT / 'tests/app/mock_engine.sh'))}"


@pytest.mark.parametrize("game", ["chinese-checkers", "xiangqi"])
@pytest.mark.parametrize(
    "command",
    [
        ["arena", "hard", "--sprt", "0,30", "--out", "out"],
        ["eval", "hard", "--against"],
        ["selfplay", "--out", "out", "--player"],
        ["play", "--port", 0, "--player"],
    ],
    ids=lambda command: command[0],
)
def test_an_engine_that_never_greets_is_refused(command, game):
    assert "No such file" in refusal(*command, f"engine:{sys.executable} nosuch.py", "--game", game)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "script", ["echo no licence", "echo no licence >&2; sleep 600", "echo no licence; sleep 600", "printf 'no licence'"]
)
def test_the_refusal_has_its_last_words(script):
    assert 'saying "no licence"' in refusal("arena", "hard", f"engine:{script},timeout=1")


def test_an_engine_that_starts_only_once_gives_no_rating():
    assert "exists" in refusal("arena", "hard", f"engine:mkdir held && {MOCK[7:]} crash", env={"PATH": "/bin:/usr/bin"})


def test_a_forfeit_is_no_win_anywhere():
    [tally] = ask("eval", "hard", "--against", f"{MOCK} crash", "--seats", 2, "--games", 4)["results"]
    [result] = ask("arena", "hard", f"{MOCK} crash", "--games", 4, "--out", "cup")["results"]
    assert tally["wins"] == result["players"][0]["wins"] == 0
    assert tally["forfeits"] == tally["opponent_forfeits"] == result["forfeits"] == 4
    assert ask("inspect", "cup")["by_seats"][0]["wins_by_seat"] == [0, 0]


@pytest.mark.parametrize("answer", ["nobestmove", "bestmove (none)"])
@pytest.mark.parametrize(
    ("start", "ending"),
    [
        ("3k5/9/9/9/9/9/9/9/4A4/2B1K4 w - - 0 1", "declared"),
        ("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 100 70", "declared"),
        ("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 98 70", "forfeit"),
        ("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 0 1", "forfeit"),
    ],
)
def test_giving_no_move_draws_only_where_the_board_bears_it_out(answer, start, ending):
    Path("book").write_text(start)
    Path("engine.sh").write_text(
        "while read -r word _; do case $word in\n"
        f"ucci) echo ucciok;; isready) echo readyok;; go) echo '{answer}';;\n"
        "esac; done\n"
    )
    players = ["engine:sh engine.sh,protocol=ucci", "hard"]
    [result] = ask("arena", *players, "--game", "xiangqi", "--openings", "book", "--games", 2, "--out", "cup")[
        "results"
    ]
    assert games("cup/games")["ending"].to_pylist() == [ending] * 2
    assert (result["draws"], result["forfeits"]) == ((2, 0) if ending == "declared" else (0, 2))
    assert ask("inspect", "cup")["by_seats"][0]["endings"] == {ending: 2}
