"""The commands as functions. Each returns what its --json prints, and takes its flags as keywords."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

PathLike = str | os.PathLike[str]


@dataclass
class ValueFunction:
    """A player that takes the move with the highest value, or any move that wins at once.

    `function` is given the observations after all the legal moves, and returns each one's value to the mover. Values
    count in steps of 1/256, up to 97 either way.

    Datasets record the values only with `is_lead`, which says that they are the mover's lead in the game's own unit.
    """

    function: Callable[[NDArray[np.uint8]], ArrayLike]
    name: str = "values"
    is_lead: bool = False

    def __call__(self, observations: NDArray[np.uint8]) -> NDArray[np.float32]:
        values = np.ascontiguousarray(self.function(observations), np.float32).reshape(-1)
        if np.isnan(values).any():
            raise ValueError(f"{self.name} gave a value that is not a number")
        return values


Player = PathLike | ValueFunction | Callable[[_core.Game], str | int]


class _Command:
    def __init__(self, name: str, flags: Mapping[str, object]) -> None:
        self.name = name
        self.guests: dict[str, Callable[..., object]] = {}
        self.arguments: list[str] = []
        for key, value in flags.items():
            flag = "--" + key.replace("_", "-")
            if key == "set" and isinstance(value, Mapping):
                self.arguments += [f"--set={setting}={_text(given)}" for setting, given in value.items()]
            elif value is not None and value is not False:
                self.arguments.append(flag if value is True else f"{flag}={_text(value)}")

    def seat(self, player: Player) -> str:
        if not callable(player):
            return os.fspath(player)
        kind = ("leads" if player.is_lead else "values") if isinstance(player, ValueFunction) else "moves"
        guest = f"guest:{kind}{len(self.guests)}"
        self.guests[guest] = player
        name = player.name if isinstance(player, ValueFunction) else getattr(player, "__name__", type(player).__name__)
        return f"{guest},name={name.replace(',', ' ')}"

    def run(self, *arguments: str) -> Any:
        return json.loads(_core.run_command(self.name, [*self.arguments, *arguments], self.guests))


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def _listed(players: Player | Iterable[Player]) -> Iterable[Player]:
    return [players] if isinstance(players, str | os.PathLike) or callable(players) else players


def evaluate(player: Player, against: Player | Iterable[Player] = ("easy", "normal", "hard"), **flags: object) -> Any:
    command = _Command("eval", flags)
    return command.run(*(f"--against={command.seat(one)}" for one in _listed(against)), command.seat(player))


def arena(*players: Player, **flags: object) -> Any:
    command = _Command("arena", flags)
    return command.run(*map(command.seat, players))


def selfplay(players: Player | Iterable[Player], out: PathLike, **flags: object) -> Any:
    command = _Command("selfplay", {**flags, "out": os.fspath(out)})
    return command.run(*(f"--player={command.seat(player)}" for player in _listed(players)))


def inspect(path: PathLike) -> Any:
    return _Command("inspect", {}).run(os.path.abspath(path))
