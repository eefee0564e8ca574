"""The Python package beside OpenSpiel's, on one thread: scripts/python experiments/python_peer.py

It needs `scripts/python -m pip install open-spiel`. A turn is a whole move, with an observation and a mask before it.
OpenSpiel plays a chain of jumps as several actions, and is asked for its observation and mask just once a turn.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
import starhop
from harness import compare, print_table

TABLES = [("chinese-checkers", 2), ("chinese-checkers", 6), ("xiangqi", 2)]
SECONDS = 0.5


def rate_of(work: Callable[[], int]) -> float:
    done, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < SECONDS:
        done += work()
    return done / spent


def peer_game(name: str, seats: int) -> Any:
    return pyspiel.load_game("xiangqi" if name == "xiangqi" else f"chinese_checkers(players={seats})")


def peer_rate(name: str, seats: int) -> float:
    game = peer_game(name, seats)

    def play() -> int:
        state, turns = game.new_initial_state(), 0
        while turns < 200 and not state.is_terminal():
            mover = state.current_player()
            state.observation_tensor()
            state.legal_actions_mask()
            while state.current_player() == mover:
                state.apply_action(random.choice(state.legal_actions()))
            turns += 1
        return turns

    return rate_of(play)


def single_rate(name: str, seats: int) -> float:
    def play() -> int:
        game = starhop.Game(name, seats, "standard" if name == "xiangqi" else "house")
        while game.ply < 200 and not game.over:
            game.observation()
            game.mask()
            game.play(random.choice(game.legal_actions()))
        return game.ply

    return rate_of(play)


def batch_rate(name: str, seats: int, games: int = 1024, steps: int = 200) -> float:
    """The random actions are drawn in a first pass, so that NumPy's search of the masks is not what is timed."""
    env = starhop.BatchEnv(games, name, seats=seats, rules="standard" if name == "xiangqi" else "house", threads=1)
    step, rng, actions = env.reset(1), np.random.default_rng(1), []
    for _ in range(steps):
        legal, counts = np.flatnonzero(step.masks), np.diff(env.afterstates().offsets)
        actions.append(legal[np.cumsum(counts) - 1 - rng.integers(counts)] % step.masks.shape[1])
        step = env.step(actions[-1])
    env.reset(1)
    began = time.perf_counter()
    for chosen in actions:
        step = env.step(chosen)
    return games * steps / (time.perf_counter() - began)


def loader_rate(name: str, seats: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        games = 4000 if name == "xiangqi" else 40000 // seats
        starhop.selfplay("hand,search=greedy", folder, game=name, seats=seats, games=games, epsilon=0.05)
        began = time.perf_counter()
        positions = sum(len(batch["actions"]) for batch in starhop.Loader(folder))
        return f"{positions / (time.perf_counter() - began) / 1e6:.2f}M/s"


def peer_turns(state: Any) -> dict[tuple[str, ...], Any]:
    """The state after each whole turn, by its board."""
    mover, turns, unfinished = state.current_player(), {}, [state]
    while unfinished:
        current = unfinished.pop()
        for after in map(current.child, current.legal_actions()):
            if after.current_player() == mover:
                unfinished.append(after)
            else:
                turns[board_of(after)] = after
    turns.pop(board_of(state), None)  # a chain that ends where it began is no move
    return turns


def board_of(state: Any) -> tuple[str, ...]:
    marks = " ".join(str(state).splitlines()[:17]).split()
    return tuple(mark if mark == "." else str(int(mark) - 1) for mark in marks)


def check_house_rules(positions: int) -> None:
    for number in range(positions // 200):
        seats = (2, 3, 4, 6)[number % 4]
        game, state = starhop.Game(seats=seats, rules="house"), peer_game("", seats).new_initial_state()
        for _ in range(200):
            ours, theirs = {}, peer_turns(state)
            for action in game.legal_actions():
                after = game.copy()
                after.play(action)
                ours[tuple(after.position[:121])] = after
            if ours.keys() != theirs.keys():
                raise SystemExit(f"the legal turns differ in {game.position}")
            board = random.choice(sorted(ours))
            game, state = ours[board], theirs[board]
    print(f"The house rules agree with OpenSpiel's in {positions} positions.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=10_000)
    parser.add_argument("--tries", type=int, default=3)
    arguments = parser.parse_args()
    random.seed(1)
    check_house_rules(arguments.positions)
    rows = [
        [title, *(compare(partial(rate, *table), partial(peer_rate, *table), arguments.tries) for table in TABLES)]
        for title, rate in (
            ("`Game` turns, over OpenSpiel's", single_rate),
            ("`BatchEnv` turns, over OpenSpiel's", batch_rate),
        )
    ]
    rows.append(["`Loader` positions", *(loader_rate(*table) for table in TABLES)])
    print_table(["", "2 seats", "6 seats", "Xiangqi"], rows)


if __name__ == "__main__":
    main()
