"""Both games as a PettingZoo AEC environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._core import Game

Observation = dict[str, NDArray[Any]]


class StarhopEnv(AECEnv):  # type: ignore[misc]
    """The winner gets 1 and the others -1. A game that is unfinished at the round limit is truncated."""

    metadata: ClassVar = {"name": "starhop_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(
        self, game: str = "chinese-checkers", seats: int = 2, rules: str = "standard", render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._start = Game(game, seats, rules)
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        shape, actions = self._start.observation().shape, len(self._start.mask())
        most = 5 if game == "xiangqi" else 1  # captured pieces are counted in one place
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, shape, np.uint8), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = self._start.copy()
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = self.game.mask().view(np.int8)
        return {
            "observation": self.game.observation(seat),
            "action_mask": mask if seat == self.game.to_move else np.zeros_like(mask),
        }

    def step(self, action: int | None) -> None:
        if self.game.over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game is over may step with None")
        self.game.play(int(action))
        self.agent_selection = self.possible_agents[self.game.to_move]
        if self.game.over:
            ended = self.truncations if self.game.ending == "unfinished" else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
            if self.game.winner is not None:
                self.rewards = {agent: 1 if seat == self.game.winner else -1 for seat, agent in enumerate(self.agents)}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""
