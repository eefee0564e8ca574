"""Many games as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._core import Game
from .batch_env import BatchEnv, Step
from .commands import Player

Observations = NDArray[np.uint8]


def _progress_weights(game: Game) -> NDArray[np.float32]:
    """What a piece at each place of each plane adds to the viewer's progress."""
    weights = np.zeros(game.observation().shape, np.float32)
    if game.name == "xiangqi":
        soldiers = np.array([1, 2, 2, 4, 4.5, 9, 0])
        weights[:, :-1] = np.concatenate([soldiers, -soldiers])[:, None]
    else:
        rows, columns = (game.coordinates() - game.coordinates()[-1]).T
        weights[0] = -np.abs([rows, columns, rows + columns]).max(0)  # the steps to the tip of the target
    return weights.ravel()


class StarhopVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """The agent has one seat of each game, and `opponent` all the others.

    A win is worth 1 and a loss -1. `progress` is added for each step that the agent's marbles gain, or in Xiangqi for
    each soldier's worth of material. Other keywords are BatchEnv's.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        num_envs: int,
        game: str = "chinese-checkers",
        *,
        seats: int = 2,
        seat: int = 0,
        rules: str = "standard",
        opponent: Player = "easy",
        progress: float = 0,
        **settings: Any,
    ) -> None:
        start = Game(game, seats, rules)
        shape = start.observation(seat).shape
        opponents = {other: opponent for other in range(seats) if other != seat}
        self._games = BatchEnv(num_envs, game, seats=seats, rules=rules, opponents=opponents, **settings)
        self._seat, self._weights = seat, progress * _progress_weights(start)
        self._last = self._games.reset()

        self.num_envs = num_envs
        self.single_observation_space = spaces.Box(0, 5 if game == "xiangqi" else 1, shape, np.uint8)
        self.single_action_space = spaces.Discrete(len(start.mask()))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._last.masks

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        if options or isinstance(seed, Sequence):
            raise ValueError("the games are reset together, from one seed")
        super().reset(seed=seed)
        self._last = self._games.reset(seed)
        return self._last.observations, self._info(self._last)

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        before, step = self._last, self._games.step(actions)
        self._last = step
        ended = step.terminated | step.truncated
        finals = step.final_observations[:, self._seat]

        rewards = step.rewards[:, self._seat].copy()
        if self._weights.any():
            reached = self._progress(step.observations)
            reached[ended] = self._progress(finals)
            rewards += reached - self._progress(before.observations)

        info = self._info(step)
        if ended.any():
            final_obs = np.full(self.num_envs, None, object)
            for game, final in zip(np.flatnonzero(ended), finals, strict=True):
                final_obs[game] = final
            final_info = {"outcome": step.rewards[:, self._seat], "_outcome": ended}
            info |= {"final_obs": final_obs, "_final_obs": ended, "final_info": final_info, "_final_info": ended}
        return step.observations, rewards, step.terminated, step.truncated, info

    def _progress(self, observations: Observations) -> NDArray[np.float32]:
        progress: NDArray[np.float32] = observations.reshape(-1, len(self._weights)) @ self._weights
        return progress

    def _info(self, step: Step) -> dict[str, Any]:
        return {"action_mask": step.masks, "_action_mask": np.ones(self.num_envs, bool)}
