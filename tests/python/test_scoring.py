from itertools import product

import numpy as np
import pytest
import starhop
from conftest import games


def progress(observations):
    return observations[:, 0] @ np.sqrt(np.arange(121)) / 4


def first_move(game):
    return game.legal_moves()[0]


@pytest.mark.parametrize(
    ("players", "option"),
    [
        *product([[first_move], ["random"], ["hard", first_move]], [{"temperature": 0.1}, {"seat_values": True}]),
        (["random"], {"candidates": True}),  # a Python player may give a policy
    ],
)
def test_an_option_that_no_player_can_follow_is_refused(players, option):
    with pytest.raises(ValueError, match=f"{next(iter(option))}: none of these players"):
        starhop.selfplay(players, "data", games=1, **option)
    assert starhop.selfplay([*players, "hand,search=greedy"], "data", games=1, **option)["games"] == 1


def test_a_value_function_in_its_own_unit_is_drawn_from_but_not_recorded():
    player = starhop.ValueFunction(progress)
    starhop.selfplay(player, "data", games=1, opening=0, temperature=0.1, candidates=True)
    [game] = games("data").to_pylist()
    assert game["exploratory"] and all(game["candidate_moves"])
    assert set(game["values"]) == {score for scores in game["candidate_scores"] for score in scores} == {None}
    with pytest.raises(ValueError, match="seat_values"):
        starhop.selfplay(player, "other", seat_values=True)


def test_a_lead_is_recorded():
    starhop.selfplay(starhop.ValueFunction(progress, is_lead=True), "data", games=1, opening=0)
    assert games("data")["values"][0][0].as_py() == round(256 * progress(starhop.Game().afterstates()).max())
