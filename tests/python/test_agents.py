"""What a program that plays or learns in Python relies on."""

import subprocess
import sys

import numpy as np
import pytest
import starhop
from conftest import ROOT, ask, games
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from starhop.gymnasium import StarhopVectorEnv


def test_analyze_agrees_with_the_command_for_one_game_or_many():
    many = [starhop.Game("xiangqi", moves=["h2e2"]), starhop.Game(seats=4), starhop.Game(moves=["6-14"])]
    flags = [["--game=xiangqi", "--moves=h2e2"], ["--seats=4"], ["--moves=6-14"]]
    wanted = [ask("analyze", *each, "--player=best,nodes=4000", "--top=2") for each in flags]
    assert starhop.analyze(many * 5, "best,nodes=4000", top=2) == wanted * 5
    assert starhop.analyze(many[1], "best,nodes=4000", top=2) == wanted[1]


def test_games_are_equal_by_their_moves_and_positions_by_their_hash():
    one = starhop.Game("xiangqi", moves=["h2e2", "h9g7", "b0c2"])
    other = starhop.Game("xiangqi", moves=["b0c2", "h9g7", "h2e2"])
    assert one == one.copy() != other and one != "h2e2"
    assert one.position_hash == other.position_hash != starhop.Game("xiangqi").position_hash


def test_a_player_can_give_a_value_and_a_policy():
    def player(game):
        weights = np.zeros(len(game.legal_moves()))
        weights[:2] = 3, 1
        return game.legal_moves()[0], np.float32(1.5), weights

    starhop.selfplay(player, "data", games=1, opening=0, candidates=True)
    assert set(games("data")["values"][0].as_py()) == {384}
    batch = next(iter(starhop.Loader("data", policies=True)))
    assert batch["policies"][np.arange(len(batch["actions"])), batch["actions"]] == pytest.approx(0.75, abs=1e-3)
    with pytest.raises(ValueError, match="3 weights"):
        starhop.evaluate(lambda game: (game.legal_moves()[0], None, [1, 2, 3]), "easy", games=1)


def test_a_python_opponent_plays_in_a_batch_and_its_errors_come_through():
    def opponent(game):
        if len(game.moves) > 4:
            raise KeyError("enough")
        return game.legal_actions()[-1]

    env = starhop.BatchEnv(8, opponents={1: opponent})
    game, step = starhop.Game(), env.reset()
    for _ in range(2):
        game.play(int(step.masks[0].argmax()))
        game.play(opponent(game))
        step = env.step(step.masks.argmax(1))
    assert env.position(7) == game.position
    with pytest.raises(KeyError, match="enough"):
        env.step(step.masks.argmax(1))
    with pytest.raises(ValueError, match="reset"):
        env.step(step.masks.argmax(1))
    env.step(env.reset().masks.argmax(1))


@pytest.mark.parametrize("game", ["chinese-checkers", "xiangqi"])
def test_the_vector_environment(game):
    env = RecordEpisodeStatistics(StarhopVectorEnv(16, game, seat=1, opponent="normal", round_limit=60))
    observations, info = env.reset(seed=1)
    rng, returns = np.random.default_rng(1), []
    for _ in range(60):
        observations, rewards, terminated, truncated, info = env.step(
            (rng.random(info["action_mask"].shape) * info["action_mask"]).argmax(1)
        )
        assert observations in env.observation_space and not rewards[~terminated].any()
        for ended in np.flatnonzero(terminated | truncated):
            assert info["final_obs"][ended] in env.single_observation_space
            returns.append(info["episode"]["r"][ended])
    assert len(returns) >= 16 and min(returns) == -1 and max(returns) <= 0


def test_progress_is_paid_for_each_step_gained():
    env, game = StarhopVectorEnv(2, progress=0.5), starhop.Game()
    actions = dict(zip(game.legal_moves(), game.legal_actions(), strict=True))
    env.reset()
    assert env.step([actions["6-14"], actions["3-14"]])[1].tolist() == [0.5, 1]


def test_the_ppo_example_runs():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/ppo.py", "2048", "1"],
        capture_output=True,
        text=True,
        env={"PYTHONPATH": ROOT / "build/python"},
    )
    assert "2048 steps: won" in done.stdout, done.stderr
