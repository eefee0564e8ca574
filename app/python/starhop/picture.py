"""A position as SVG, for notebooks. It is drawn from the text picture, so it knows no board's geometry."""

import re

from ._core import Game

_MARBLES = ("#1fa85a", "#e0413a", "#2f83e8", "#e0a800", "#9557e0", "#727c8c")
_CHARACTERS = dict(zip("KABNRCPkabnrcp", "帥仕相馬車炮兵將士象馬車砲卒", strict=True))


def _spot(x: float, y: float, mark: str) -> str:
    if mark == ".":
        return f'<circle cx="{x}" cy="{y}" r="4" fill="#7d5127"/>'
    colour = _MARBLES[int(mark)] if mark.isdigit() else "#c8281e" if mark.isupper() else "#1e2430"
    label = _CHARACTERS.get(mark, mark)
    return f'<circle cx="{x}" cy="{y}" r="13" fill="{colour}"/><text x="{x}" y="{y + 5}" fill="#fff">{label}</text>'


def svg(game: Game) -> str:
    lines = str(game).splitlines()
    is_star = game.name == "chinese-checkers"
    rows = [line[:25] for line in lines] if is_star else [line[3:] for line in lines[:-1]]
    row_height = 26 if is_star else 30
    spots = [
        _spot(20 + 15 * found.start(), 20 + row_height * number, found.group())
        for number, row in enumerate(rows)
        for found in re.finditer(r"[^ ~]", row)
    ]
    width, height = 25 + 15 * max(map(len, rows)), 40 + row_height * (len(rows) - 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-size="15" text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="12" fill="#e3bd83"/>{"".join(spots)}</svg>'
    )
