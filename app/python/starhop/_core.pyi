from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

__version__: str
SCORE_UNIT: int

class Game:
    """A position, and the moves that led to it. Anything illegal raises ValueError and changes nothing."""

    def __init__(
        self,
        name: str = "chinese-checkers",
        seats: int | None = None,
        rules: str = "standard",
        position: str | None = None,
        ply: int = 0,
        moves: Sequence[str] = ...,
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def rules(self) -> str: ...
    @property
    def seats(self) -> int: ...
    @property
    def to_move(self) -> int: ...
    @property
    def ply(self) -> int: ...
    @property
    def position(self) -> str: ...
    @property
    def position_hash(self) -> int:
        """64 bits of the pieces and the seat to move, the same in every process."""

    @property
    def moves(self) -> list[str]: ...
    @property
    def over(self) -> bool: ...
    @property
    def ending(self) -> str: ...
    @property
    def winner(self) -> int | None: ...
    def legal_moves(self, notation: str = "") -> list[str]: ...
    def legal_actions(self) -> list[int]:
        """In the order of legal_moves()."""

    def play(self, move: str | int) -> None: ...
    def undo(self) -> None: ...
    def observation(self, seat: int | None = None) -> NDArray[np.uint8]:
        """[planes, places], as that seat or the one to move sees the board."""

    def mask(self) -> NDArray[np.bool_]:
        """[actions]: which are legal."""

    def afterstates(self) -> NDArray[np.uint8]:
        """The mover's observation after each legal move, in the order of legal_moves()."""

    def action_places(self) -> NDArray[np.uint8]:
        """[actions, 2]: the places in the mover's observation that each action goes from and to."""

    def grid(self, observations: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """[..., planes, rows, columns]: these observations, or the present one, with each place at its coordinates."""

    def coordinates(self) -> NDArray[np.int32]:
        """[places, 2]: each place's row and column on the grid."""

    def neighbours(self) -> NDArray[np.int32]:
        """[places, directions]: the place that is one step away, or -1 beyond the edge."""

    def copy(self) -> Game: ...
    def __eq__(self, other: object) -> bool:
        """Whether the rules, the start and the moves are the same. For a set or a dict, use position_hash."""

class BatchEnv:
    def __init__(
        self,
        game: str,
        games: int,
        seats: int,
        rules: str,
        opponents: Mapping[int, _Player],
        opening: int,
        round_limit: int,
        seed: int,
        threads: int,
        /,
    ) -> None: ...
    def reset(self, seed: int | None) -> tuple[Any, ...]: ...
    def step(self, actions: NDArray[np.int64], /) -> tuple[Any, ...]: ...
    def afterstates(self) -> tuple[Any, ...]: ...
    def position(self, game: int, /) -> str: ...

class Reader:
    def __init__(
        self,
        paths: Sequence[str],
        seats: int | None,
        for_values: bool,
        td_lambda: float,
        validation: float,
        held_out: bool,
        seed: int,
        part: int,
        parts: int,
        rank: int,
        ranks: int,
        policies: bool,
    ) -> None: ...
    def next(self, size: int, /) -> tuple[NDArray[np.uint8], NDArray[np.int16], NDArray[np.float32]]: ...

class Scoring(Enum):
    NONE = 0
    OWN_UNIT = 1
    LEAD = 2

_Player = str | tuple[Callable[..., object], str, Scoring, str]

def evaluate(player: _Player, against: Sequence[_Player], settings: Sequence[str], /) -> str: ...
def arena(players: Sequence[_Player], settings: Sequence[str], out: str, /) -> str: ...
def selfplay(players: Sequence[_Player], settings: Sequence[str], out: str, shard: str, /) -> str: ...
def analyze_games(games: Sequence[Game], player: _Player, settings: Sequence[str], /) -> str: ...
def analyze_path(source: str, player: _Player, settings: Sequence[str], out: str, /) -> str: ...
def solve(settings: Sequence[str], out: str, /) -> str: ...
def inspect(path: str, partial: bool, /) -> str: ...
def set_shipped_networks(folder: str, /) -> None: ...
def dataset_settings(folder: str, /) -> dict[str, str]: ...
def read_network(
    player: str, game: str, rules: str, seats: int, /
) -> tuple[str, str, int, list[int], str, list[NDArray[np.float32]]]: ...
def write_network(
    path: str,
    game: str,
    rules: str,
    seats: int,
    widths: Sequence[int],
    features: str,
    tensors: Sequence[NDArray[np.float32]],
    /,
) -> None: ...
def largest_safe_weight(active_inputs: int, /) -> float: ...
