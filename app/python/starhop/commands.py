"""The commands as functions. Each returns what its --json prints, and takes its flags as keywords."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._fingerprint import fingerprints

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


# Many callables go by each of these.
_COMMON_NAMES = ("<lambda>", "partial", "values")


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
        return f"{guest},name={_name_of(player)}"

    @contextmanager
    def seat_in(self, folder: str, players: Sequence[Player], trust_names: bool) -> Iterator[list[str]]:
        """For a command that stores its games in `folder`, which it may be resuming."""
        stored = _core.dataset_settings(folder)
        texts = [self.seat(player) for player in players]
        places = [place for place, player in enumerate(players) if callable(player)]
        with fingerprints([players[place] for place in places]) as found:
            for place, fingerprint in zip(places, found, strict=True):
                name = _name_of(players[place])
                pattern = rf"{re.escape(name)}(?: #\d+)?(?: \(code and data (\w+)\))?"
                if earlier := re.fullmatch(pattern, stored.get(f"player {place + 1}", "")):
                    # Starhop 0.1.0 stored the name alone.
                    is_same = earlier[1] == fingerprint if earlier[1] else name not in _COMMON_NAMES
                    if not is_same and not trust_names:
                        raise ValueError(
                            f"{folder}: made with other settings: its {name} is not known to have this one's code and "
                            "data; choose another folder, or pass trust_names=True if it is the same player"
                        )
                    fingerprint = earlier[1]
                texts[place] += f",fingerprint={fingerprint}" if fingerprint else ""
            yield texts

    def run(self, *arguments: str) -> Any:
        return json.loads(_core.run_command(self.name, [*self.arguments, *arguments], self.guests))


def _name_of(player: Player) -> str:
    name = player.name if isinstance(player, ValueFunction) else getattr(player, "__name__", type(player).__name__)
    return name.replace(",", " ").strip()


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def _listed(players: Player | Iterable[Player]) -> list[Player]:
    return [players] if isinstance(players, str | os.PathLike) or callable(players) else list(players)


def evaluate(player: Player, against: Player | Iterable[Player] = ("easy", "normal", "hard"), **flags: object) -> Any:
    command = _Command("eval", flags)
    return command.run(*(f"--against={command.seat(one)}" for one in _listed(against)), command.seat(player))


def arena(*players: Player, out: PathLike | None = None, trust_names: bool = False, **flags: object) -> Any:
    command = _Command("arena", {**flags, "out": out and os.fspath(out)})
    if not out:
        return command.run(*map(command.seat, players))
    with command.seat_in(os.path.join(out, "games"), players, trust_names) as texts:
        return command.run(*texts)


def selfplay(players: Player | Iterable[Player], out: PathLike, *, trust_names: bool = False, **flags: object) -> Any:
    command = _Command("selfplay", {**flags, "out": os.fspath(out)})
    with command.seat_in(os.fspath(out), _listed(players), trust_names) as texts:
        return command.run(*(f"--player={text}" for text in texts))


def inspect(path: PathLike) -> Any:
    return _Command("inspect", {}).run(os.path.abspath(path))
