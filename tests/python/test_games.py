import pickle
import random
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import starhop
from conftest import ROOT, ask
from pettingzoo.test import api_test, seed_test
from starhop.pettingzoo import StarhopEnv

TABLES = [("chinese-checkers", 2), ("chinese-checkers", 3), ("chinese-checkers", 6), ("xiangqi", 2)]


def test_importing_loads_no_libtorch():
    check = "import starhop; assert 'libtorch' not in open('/proc/self/maps').read()"
    subprocess.run([sys.executable, "-c", check], env={"PYTHONPATH": ROOT / "build/python"}, check=True)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_game(name, seats):
    game, rng = starhop.Game(name, seats), random.Random(1)
    for _ in range(40):
        actions, mover = game.legal_actions(), game.to_move
        assert np.flatnonzero(game.mask()).tolist() == sorted(actions)
        choice = rng.randrange(len(actions))
        before, expected, by_text = game.observation(), game.afterstates()[choice], game.copy()
        by_text.play(game.legal_moves()[choice])
        game.play(actions[choice])
        assert game.position == by_text.position
        assert (game.observation(mover) == expected).all()
        # An action names the places in the mover's own planes that change.
        own = slice(0, 7 if name == "xiangqi" else 1)
        origin, destination = game.action_places()[actions[choice]]
        assert before[own, origin].sum() == expected[own, destination].sum() == 1 and not expected[own, origin].any()

    assert sorted(game.legal_moves()) == sorted(ask("show", "--game", name, "--position", game.position)["moves"])
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.position, copy.moves) == (game.position, game.moves) and len(copy.moves) == 40
    copy.undo()
    assert copy.ply == 39
    assert len(ElementTree.fromstring(game._repr_svg_()).findall("{*}circle")) == (90 if name == "xiangqi" else 121)


def test_every_seat_sees_the_start_alike():
    for game in (starhop.Game(seats=6), starhop.Game("xiangqi")):
        assert all((game.observation(seat) == game.observation(0)).all() for seat in range(game.seats))


def test_faults_raise_and_change_nothing():
    game = starhop.Game("xiangqi", position="3k5/R8/9/9/9/9/9/9/8R/4K4 w")
    for wrong in ("a0a9", "nonsense", -1, 10**6):
        with pytest.raises(ValueError, match="not"):
            game.play(wrong)
    game.play("R1=6")
    assert (game.over, game.winner, game.ending, game.legal_moves()) == (True, 0, "checkmate", [])
    with pytest.raises(ValueError, match="5 seats"):
        starhop.Game(seats=5)


def random_actions(masks, rng):
    return (masks * rng.random(masks.shape, np.float32)).argmax(1)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_batch_agrees_with_single_games(name, seats):
    env, rng = starhop.BatchEnv(5, name, seats=seats, round_limit=6), np.random.default_rng(1)
    singles, step = [starhop.Game(name, seats) for _ in range(5)], env.reset()
    for _ in range(6 * seats):
        after = env.afterstates()
        for i, game in enumerate(singles):
            assert (step.observations[i] == game.observation()).all() and (step.masks[i] == game.mask()).all()
            rows = slice(*after.offsets[i : i + 2])
            assert after.actions[rows].tolist() == game.legal_actions()
            assert (after.observations[rows] == game.afterstates()).all()
        actions = random_actions(step.masks, rng)
        with pytest.raises(ValueError, match="game 4"):
            env.step([*actions[:4], -1])
        step = env.step(actions)
        for game, action in zip(singles, actions, strict=True):
            game.play(action)
    assert step.truncated.all() and not step.terminated.any() and not step.rewards.any()
    assert env.position(3) == starhop.Game(name, seats).position
    assert (step.final_observations[3, 1] == singles[3].observation(1)).all()


def test_built_in_opponents_win_alike_on_any_number_of_threads():
    def rewards(threads):
        env = starhop.BatchEnv(16, seats=3, opponents={0: "hard", 2: "easy"}, opening=1, threads=threads)
        step, rng, found = env.reset(seed=5), np.random.default_rng(1), []
        for _ in range(70):
            assert (step.to_move == 1).all()
            step = env.step(random_actions(step.masks, rng))
            found += step.rewards[step.terminated].tolist()
        return found

    found = rewards(1)
    assert found == rewards(2) and found.count([1, -1, -1]) > 10 and all(sum(row) == -1 for row in found)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_pettingzoo(name, seats):
    api_test(StarhopEnv(name, seats), num_cycles=1000)
    seed_test(lambda: StarhopEnv(name, seats), num_cycles=100)


def test_a_batch_opponent_finishes_against_seats_that_stay_at_home():
    env = starhop.BatchEnv(6, seats=3, opponents={0: "best,nodes=5000"}, opening=1)
    reach = starhop.Game(seats=3).action_places()[:, 1].astype(int)
    step, won = env.reset(), np.zeros(6, bool)
    while not won.all():
        step = env.step(np.where(step.masks, -reach, -999).argmax(axis=1))
        assert not step.truncated.any()
        won |= step.rewards[:, 0] > 0
