from pathlib import Path

import starhop
from conftest import ask, games


def blocker(game):
    """Keeps four marbles on holes 1, 2, 3 and 5, which seals the tip once it is empty, and never tries to win."""
    moves = [(action, *map(int, game.action_places()[action])) for action in game.legal_actions()]
    own = set(map(int, game.observation()[0].nonzero()[0]))
    wanted = {1, 2, 3, 5}

    def fault(move):
        after = own - {move[1]} | {move[2]}
        return len(wanted - after) + 2 * (0 in after), move[2] > 30, 4 in after

    return min(moves, key=fault)[0]


def test_blocking_earns_no_rating():
    flags = {"opening": 0, "out": "cup"}
    [result] = starhop.arena("hard", blocker, games=10, **flags)["results"]
    hard, blocking = result["players"]
    assert result["unfinished"] == result["adjudicated"] == hard["adjudicated"] == 10
    assert hard["wins"] == blocking["wins"] == blocking["adjudicated"] == 0
    assert hard["elo"] > 400 and hard["against"]["blocker"] == 1
    assert "10 unfinished games were adjudicated" in Path("cup/report.html").read_text()

    stored = games("cup/games").to_pylist()
    assert all(game["ending"] == "unfinished" and game["outcome"] == [0, 0] for game in stored)
    [census] = ask("inspect", "cup")["by_seats"]
    assert (census["wins_by_seat"], census["adjudicated"], census["adjudicated_by_seat"]) == ([0, 0], 10, [5, 5])

    [extended] = starhop.arena("hard", blocker, games=12, **flags)["results"]
    assert extended["players"][0]["adjudicated"] == 12


def test_an_sprt_sees_through_blocking():
    [result] = starhop.arena("hard", blocker, sprt="0,100", games=200)["results"]
    assert result["sprt"]["decision"] == "H1" and result["adjudicated"] > result["games"] / 2
