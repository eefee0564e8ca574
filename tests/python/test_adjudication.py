from pathlib import Path

import starhop
from conftest import ask, games


def blocker(game):
    """Stays on holes 1, 2, 3 and 5, which seals its empty tip, and never tries to win."""
    places = game.action_places()
    return next(move for move in game.legal_actions() if places[move][0] not in (1, 2, 3, 5) and places[move][1] != 0)


def book_with_empty_tips():
    holes = [*range(1, 10), 14]
    cells = ["0" if hole in holes else "1" if 120 - hole in holes else "." for hole in range(121)]
    Path("book").write_text("".join(cells) + " 0")
    return "book"


def test_blocking_earns_no_rating():
    flags = {"openings": book_with_empty_tips(), "out": "cup"}
    [result] = starhop.arena("hard", blocker, games=10, **flags)["results"]
    hard, blocking = result["players"]
    assert result["unfinished"] == result["adjudicated"] == hard["adjudicated"] == 10
    assert hard["wins"] == blocking["wins"] == blocking["adjudicated"] == 0
    assert hard["elo"] > 200 and hard["against"]["blocker"] == 1
    assert "10 unfinished games were adjudicated" in Path("cup/report.html").read_text()

    stored = games("cup/games").to_pylist()
    assert all(game["ending"] == "unfinished" and game["outcome"] == [0, 0] for game in stored)
    [counts] = ask("inspect", "cup")["by_seats"]
    assert (counts["wins_by_seat"], counts["adjudicated"], counts["adjudicated_by_seat"]) == ([0, 0], 10, [5, 5])

    [extended] = starhop.arena("hard", blocker, games=12, **flags)["results"]
    assert extended["players"][0]["adjudicated"] == 12
