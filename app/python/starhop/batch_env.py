"""Thousands of games, stepped in one call."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .commands import Player, player_argument


class Step(NamedTuple):
    """A row for each game. One that has just ended has been started again, and its observation is the new game's."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    to_move: NDArray[np.int8]
    rewards: NDArray[np.float32]
    """[games, seats]: 1 to the winner and -1 to the rest, or else 0."""
    terminated: NDArray[np.bool_]
    """Ended by the rules."""
    truncated: NDArray[np.bool_]
    """Cut off at the round limit."""
    final_observations: NDArray[np.uint8]
    """[ended games, seats, planes, places]: each seat's view of the last position."""


class Afterstates(NamedTuple):
    """A row for each legal move. Those of game i are offsets[i]:offsets[i + 1]."""

    observations: NDArray[np.uint8]
    actions: NDArray[np.int64]
    offsets: NDArray[np.int64]


class BatchEnv:
    """The seats in `opponents` are played by those players, and all the others by the caller.

    Each game begins with `opening` rounds of random moves. The arrays returned are never written to again.
    """

    def __init__(
        self,
        games: int,
        game: str = "chinese-checkers",
        *,
        seats: int = 2,
        rules: str = "standard",
        opponents: Mapping[int, Player] | None = None,
        opening: int = 0,
        round_limit: int | None = None,
        seed: int = 1,
        threads: int = 0,
    ) -> None:
        if not 1 <= games <= 1_000_000:
            raise ValueError(f"games must be from 1 to 1,000,000, not {games}")
        if not 0 <= opening <= 20 or not 1 <= (round_limit or 1) <= 100_000:
            raise ValueError("opening must be from 0 to 20, and round_limit from 1 to 100,000")
        self._opponents = {seat: player_argument(player) for seat, player in (opponents or {}).items()}
        self._games = _core.BatchEnv(
            game, games, seats, rules, self._opponents, opening, round_limit or 0, seed, threads
        )

    def reset(self, seed: int | None = None) -> Step:
        return Step(*self._games.reset(seed))

    def step(self, actions: ArrayLike) -> Step:
        """An illegal action raises ValueError, and then no game is stepped."""
        return Step(*self._games.step(np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)))

    def afterstates(self) -> Afterstates:
        return Afterstates(*self._games.afterstates())

    def position(self, game: int) -> str:
        return self._games.position(game)
