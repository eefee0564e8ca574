"""How long a user waits, and how that grows with the job: scripts/python experiments/response.py

It needs what scripts/test installs, and a quiet machine.
"""

import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import SEATS, STARHOP, print_table
from playwright.sync_api import Page, sync_playwright

SMALL, LARGE = 100_000, 1_000_000

# From a click to the frame after the one that draws its dots.
TIME_DOTS = """async (piece) => {
  const began = performance.now();
  piece.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  while (!document.querySelector(".dot")) await new Promise(requestAnimationFrame);
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - began;
}"""


def cost(*arguments: object, given: bytes = b"") -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([STARHOP, *map(str, arguments)], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert process.stdin
    with process.stdin:
        process.stdin.write(given)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode != 0:
        raise SystemExit(f"{arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def milliseconds(seconds: Callable[[], float]) -> str:
    times = [1000 * seconds() for _ in range(11)]
    return f"{statistics.median(times):.1f} ms, at most {max(times):.1f}"


def starts(game: str) -> Iterator[list[str]]:
    greeting = b"uci\nisready\n" if game == "xiangqi" else b"ccp\nisready\n"
    yield [f"`show`, {game}", milliseconds(lambda: cost("show", "--game", game)[0])]
    yield [f"`perft --depth 1`, {game}", milliseconds(lambda: cost("perft", "--game", game, "--depth", 1)[0])]
    yield [f"`engine`'s greeting, {game}", milliseconds(lambda: cost("engine", "--game", game, given=greeting)[0])]


def engine_answers(game: str, seats: int) -> Iterator[list[str]]:
    command: list[object] = [STARHOP, "engine", "--game", game, "--seats", seats]
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        print("isready", file=engine.stdin, flush=True)
        engine.stdout.readline()
        moves: list[str] = []

        def next_move() -> float:
            assert engine.stdin and engine.stdout
            began = time.perf_counter()
            print("position startpos moves", *moves, "\ngo movetime 1", file=engine.stdin, flush=True)
            moves.append(next(line for line in engine.stdout if line.startswith("bestmove")).split()[1])
            return time.perf_counter() - began

        yield [f"`go movetime 1`, {game}, {seats} seats", milliseconds(next_move)]


def growth(scratch: Path) -> Iterator[list[str]]:
    for command in (
        "selfplay --player normal --games {games} --out {folder}/games",
        "inspect {folder}/games",
        "export {folder}/games --format jsonl --out {folder}/games.jsonl",
        "import {folder}/games.jsonl --out {folder}/copy",
        "arena normal easy --games {games} --out {folder}/arena",
    ):
        small, large = (
            cost(*(word.format(games=games, folder=scratch / str(games)) for word in command.split()))
            for games in (SMALL, LARGE)
        )
        yield [f"`{command.split()[0]}`", *(f"{seconds:.2f} s, {memory:.0f} MB" for seconds, memory in (small, large))]


def open_game(page: Page) -> float:
    number = str(random.randrange(LARGE))
    page.get_by_label("Game number").fill(number)
    with page.expect_response(re.compile("/view")):
        began = time.perf_counter()
        page.get_by_label("Game number").press("Enter")
    return time.perf_counter() - began


def show_dots(page: Page) -> float:
    piece = page.locator('#board [tabindex="0"]').last
    piece.press("Escape")
    return float(piece.evaluate(TIME_DOTS) / 1000)


def page_waits(dataset: Path) -> Iterator[list[str]]:
    server = subprocess.Popen([STARHOP, "play", dataset, "--port", "0"], stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.findall(r"http://\S+", server.stdout.readline())[0], wait_until="networkidle")
            yield [f"Opening one of {LARGE:,} games in the page", milliseconds(lambda: open_game(page))]
            page.get_by_role("button", name="Play on from here").click()
            page.locator("#play-on:disabled").wait_for()
            yield ["A click's dots", milliseconds(lambda: show_dots(page))]
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Two-seat games", f"{SMALL:,}", f"{LARGE:,}"], growth(Path(folder)))
        waits = [*starts("chinese-checkers"), *starts("xiangqi"), *engine_answers("xiangqi", 2)]
        waits += [row for seats in SEATS for row in engine_answers("chinese-checkers", seats)]
        waits += page_waits(Path(folder, str(LARGE), "games"))
        print_table(["", "Median of 11"], waits)
