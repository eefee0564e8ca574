"""Starhop's games, players, datasets and arena.

`starhop.torch`, `starhop.gymnasium` and `starhop.pettingzoo` need those packages.
"""

from . import _core
from ._core import Game, __version__
from ._jobs import SHIPPED_NETWORKS
from .batch_env import Afterstates, BatchEnv, Step
from .commands import Player, ValueFunction, analyze, arena, evaluate, inspect, selfplay, solve
from .loader import Loader
from .training import sweep, train

_core.set_shipped_networks(SHIPPED_NETWORKS)

__all__ = [
    "Afterstates",
    "BatchEnv",
    "Game",
    "Loader",
    "Player",
    "Step",
    "ValueFunction",
    "__version__",
    "analyze",
    "arena",
    "evaluate",
    "inspect",
    "selfplay",
    "solve",
    "sweep",
    "train",
]
