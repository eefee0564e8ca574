"""The commands as functions. Each returns what its --json prints, and takes its flags as keywords.

`model` gives the class, or a list of the classes, of any players that were trained with `starhop.train(model=...)`.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._fingerprint import fingerprints
from ._jobs import PathLike, run_job, settings_of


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


# A move or an action, alone or with the mover's lead and a policy, either of which may be None.
Choice = str | int | tuple[str | int, float | None] | tuple[str | int, float | None, ArrayLike | None]
Player = PathLike | ValueFunction | Callable[[_core.Game], Choice]


# Many callables go by each of these.
_COMMON_NAMES = ("<lambda>", "partial", "values")


_Callable = tuple[Callable[..., object], str, _core.Scoring, str]


def player_argument(player: Player, fingerprint: str = "") -> str | _Callable:
    if not callable(player):
        return os.fspath(player)
    scoring = _core.Scoring.NONE
    if isinstance(player, ValueFunction):
        scoring = _core.Scoring.LEAD if player.is_lead else _core.Scoring.OWN_UNIT
    return player, _name_of(player), scoring, fingerprint


@contextmanager
def _arguments_for(folder: str, players: Sequence[Player], trust_names: bool) -> Iterator[list[str | _Callable]]:
    """For a job that stores its games in `folder`, which it may be resuming."""
    stored = _core.dataset_settings(folder)
    arguments = [player_argument(player) for player in players]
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
                fingerprint = earlier[1] or ""
            arguments[place] = player_argument(players[place], fingerprint)
        yield arguments


def _name_of(player: Player) -> str:
    name = player.name if isinstance(player, ValueFunction) else getattr(player, "__name__", type(player).__name__)
    return " ".join(name.replace(",", " ").splitlines()).strip()


def _listed(players: Player | Iterable[Player]) -> list[Player]:
    return [players] if isinstance(players, str | os.PathLike) or callable(players) else list(players)


def evaluate(
    player: Player,
    against: Player | Iterable[Player] = ("easy", "normal", "hard"),
    *,
    model: object = None,
    **flags: object,
) -> Any:
    opponents = list(map(player_argument, _listed(against)))
    return run_job(_core.evaluate, player_argument(player), opponents, settings_of(flags), model=model)


def arena(
    *players: Player, out: PathLike | None = None, trust_names: bool = False, model: object = None, **flags: object
) -> Any:
    if not out:
        return run_job(_core.arena, list(map(player_argument, players)), settings_of(flags), "", model=model)
    with _arguments_for(os.path.join(out, "games"), players, trust_names) as arguments:
        return run_job(_core.arena, arguments, settings_of(flags), os.fspath(out), model=model)


def selfplay(
    players: Player | Iterable[Player],
    out: PathLike,
    *,
    shard: str | None = None,
    trust_names: bool = False,
    model: object = None,
    **flags: object,
) -> Any:
    with _arguments_for(os.fspath(out), _listed(players), trust_names) as arguments:
        return run_job(_core.selfplay, arguments, settings_of(flags), os.fspath(out), shard or "", model=model)


def analyze(
    subject: _core.Game | Iterable[_core.Game] | PathLike,
    player: Player = "best",
    *,
    out: PathLike | None = None,
    trust_names: bool = False,
    model: object = None,
    **flags: object,
) -> Any:
    """A Game gives one analysis, and several give a list, on all threads. A path is labelled into `out`."""
    if isinstance(subject, str | os.PathLike):
        if out is None:
            raise ValueError("a path needs out=; for a position, pass starhop.Game(position=...)")
        partial = f"{os.fspath(out)}.partial"
        with _arguments_for(partial if os.path.exists(partial) else os.fspath(out), [player], trust_names) as [
            argument
        ]:
            return run_job(
                _core.analyze_path, os.fspath(subject), argument, settings_of(flags), os.fspath(out), model=model
            )

    if out is not None:
        raise ValueError("out is for a path")
    games = [game.copy() for game in ([subject] if isinstance(subject, _core.Game) else subject)]
    analyses = run_job(_core.analyze_games, games, player_argument(player), settings_of(flags), model=model)
    return analyses[0] if isinstance(subject, _core.Game) else analyses


def solve(rules: str, out: PathLike, *, threads: int = 0) -> Any:
    """Solves a diamond. The file is then a player."""
    return run_job(_core.solve, settings_of({"rules": rules, "threads": threads}), os.fspath(out))


def inspect(path: PathLike, *, partial: bool = False) -> Any:
    return run_job(_core.inspect, os.path.abspath(path), partial)
