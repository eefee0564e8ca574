"""Masked PPO from sb3-contrib, trained against Easy until it wins most of its games.

scripts/python -m pip install sb3-contrib
scripts/python examples/ppo.py [STEPS_BETWEEN_RATINGS] [MOST_RATINGS]
"""

import sys
from typing import Any

import numpy as np
import starhop
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv
from starhop.gymnasium import StarhopVectorEnv


class Adapter(VecEnv):
    """Stable-Baselines3 has a vector interface of its own."""

    def __init__(self, env: StarhopVectorEnv) -> None:
        self.env = env
        space = spaces.Box(0, 1, env.single_observation_space.shape, np.float32)
        super().__init__(env.num_envs, space, env.single_action_space)

    def reset(self) -> Any:
        return self.env.reset()[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.env.step(self.actions)
        finals = info.get("final_obs", [None] * self.num_envs)
        infos = [
            {"terminal_observation": final, "TimeLimit.truncated": cut}
            for final, cut in zip(finals, truncated, strict=True)
        ]
        return observations, rewards, terminated | truncated, infos

    def env_method(self, method_name: str, *arguments: Any, **keywords: Any) -> Any:
        return getattr(self.env, method_name)()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env.close()


def main(steps: str = "100000", most_ratings: str = "30") -> None:
    env = Adapter(StarhopVectorEnv(128, opponent="easy", progress=0.1, opening=1, round_limit=100))
    model = MaskablePPO(
        "MlpPolicy", env, learning_rate=0.003, n_steps=16, batch_size=512, n_epochs=2, gamma=0.8, seed=1
    )

    def agent(game: starhop.Game) -> int:
        return int(model.predict(game.observation(), action_masks=game.mask())[0])

    for _ in range(int(most_ratings)):
        model.learn(int(steps), reset_num_timesteps=False)
        [result] = starhop.evaluate(agent, "easy", seats=2, games=100, threads=1)["results"]
        print(f"{model.num_timesteps} steps: won {result['wins']} of 100 games against Easy", flush=True)
        if result["interval"][0] > 0.5:
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
