"""Starhop's games, players, datasets and arena. `starhop.torch` and `starhop.pettingzoo` need those packages."""

import sysconfig
from pathlib import Path

from . import _core
from ._core import Game, __version__
from .batch_env import Afterstates, BatchEnv, Step
from .commands import Player, ValueFunction, arena, evaluate, inspect, selfplay
from .loader import Loader

_beside = Path(__file__).parent / "models"
_core.set_shipped_networks(
    str(_beside if _beside.exists() else Path(sysconfig.get_path("data"), "share/starhop/models"))
)

__all__ = [
    "Afterstates",
    "BatchEnv",
    "Game",
    "Loader",
    "Player",
    "Step",
    "ValueFunction",
    "__version__",
    "arena",
    "evaluate",
    "inspect",
    "selfplay",
]
