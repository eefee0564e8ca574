import os
import re

import pytest
from conftest import ask, games, refusal, start


def field(count, player="normal"):
    return [f"{player},name=p{number}" for number in range(count)]


@pytest.mark.parametrize(("players", "seats", "asked"), [(16, 6, 60), (64, 2, 600), (12, 4, 600), (20, 3, 100)])
def test_a_large_field_plays_about_the_games_asked_for(players, seats, asked):
    [result] = ask("arena", *field(players), "--seats", seats, "--games", asked)["results"]
    assert asked <= result["games"] < asked + seats
    taken = [player["seats_taken"] for player in result["players"]]
    assert min(taken) > 0 and max(taken) - min(taken) <= 2 * seats
    assert all(0 < player["margin"] < 2000 for player in result["players"][:-1])


def test_too_few_games_are_refused_with_the_number_needed():
    needed = int(re.search(r"at least (\d+) games", refusal("arena", *field(64), "--games", 10))[1])
    assert 2 * 63 <= needed < 300
    assert ask("arena", *field(64), "--games", needed)["results"][0]["games"] == needed


@pytest.mark.parametrize(("first", "second", "played"), [(20, 56, 56), (20, 70, 70), (56, 60, 112), (56, 20, 56)])
def test_a_tournament_keeps_the_order_of_tables_that_it_began_with(first, second, played):
    ask("arena", *field(8), "--games", first, "--out", "cup")
    [result] = ask("arena", *field(8), "--games", second, "--out", "cup")["results"]
    stored = games("cup/games").to_pylist()
    assert result["games"] == len(stored) == played
    assert len({tuple(game["players"]) for game in stored[:56]}) == 56
    winners = [game["players"][game["outcome"].index(1)] for game in stored if 1 in game["outcome"]]
    assert all(player["wins"] == winners.count(player["name"]) for player in result["players"])


def test_memory_does_not_grow_with_the_field():
    def peak_megabytes(players):
        entrants = field(players, "hand,nodes=20,hash=32")
        arena = start("arena", *entrants, "--game", "xiangqi", "--games", 60, "--threads", 1)
        _, status, usage = os.wait4(arena.pid, 0)
        assert status == 0
        return usage.ru_maxrss / 1024

    assert peak_megabytes(20) < peak_megabytes(2) + 4 * 32
