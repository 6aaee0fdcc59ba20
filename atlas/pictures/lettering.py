"""Text measured and wrapped without a browser: Vega does not wrap."""

import re
from string import ascii_uppercase

from atlas.text import tidy

# Widths in ems, close to Arial's.
_WIDTHS = {
    **dict.fromkeys(ascii_uppercase, 0.7),
    **dict.fromkeys(" \xa0\u202f.,:;'’!|Iijlft", 0.28),
    **dict.fromkeys("r()-·/", 0.34),
    **dict.fromkeys("mwMW%", 0.86),
}
_FIRST_WIDE = "\u2e80"
# A line may end after a space, a hyphen or a Chinese character, but closing punctuation stays with its word.
_PIECES = re.compile(
    rf"(?:[（《“]?[{_FIRST_WIDE}-\U0010ffff]|[^ {_FIRST_WIDE}-\U0010ffff-]{{1,24}}-?|-)[，。、；：）》”]? ?"
)
_LONGEST = 400


def one_line(text: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", tidy(text[:_LONGEST]))


def measure(text: str, size: float) -> float:
    return size * sum(_WIDTHS.get(letter, 0.56 if letter < _FIRST_WIDE else 1) for letter in text)


def wrap(text: str, size: float, width: float, most: int = 3) -> list[str]:
    """Break text into at most `most` lines, ending with an ellipsis if it does not fit."""
    lines: list[str] = []
    room = 0.0
    for piece in _PIECES.findall(one_line(text)):
        if not lines or measure(piece.rstrip(), size) > room:
            if len(lines) == most:
                lines[-1] = lines[-1].rstrip() + "…"
                break
            lines.append("")
            room = width
        lines[-1] += piece
        room -= measure(piece, size)
    return [line.rstrip() for line in lines]
