"""A passage, trimmed to what matters and set out as a quotation."""

from itertools import groupby

from atlas.reference.factbook import Passage, Piece
from atlas.reference.ranking import stems
from atlas.text import escape


def quotation(passage: Passage, wanted: set[str], room: int) -> str:
    kept = _kept(passage, wanted, room)
    lines = []
    for _, on_line in groupby(kept, key=lambda index: passage.pieces[index].line):
        indexes = list(on_line)
        gaps = [index - 1 not in indexes and index != indexes[0] for index in indexes]
        texts = ("… " * gap + _clipped(passage.pieces[i], room) for i, gap in zip(indexes, gaps, strict=True))
        lines.append(f"> {escape(' '.join(texts))}")
    return "\n>\n".join(lines) + " …" * (kept[-1] < len(passage.pieces) - 1)


def _kept(passage: Passage, wanted: set[str], room: int) -> list[int]:
    """Running text goes on from the sentence found. A list keeps its start, and the items asked about."""
    pieces = passage.pieces
    if passage.focus is None:
        order = sorted(
            range(len(pieces)), key=lambda index: index > 0 and not wanted & stems(pieces[index].text)
        )
    else:
        order = list(
            range(passage.focus, len(pieces) if passage.focus == 0 else min(passage.focus + 2, len(pieces)))
        )
    kept: list[int] = []
    for index in order:
        room -= len(pieces[index].text) + 5
        if kept and room < 0:
            break
        kept.append(index)
    return sorted(kept)


def _clipped(piece: Piece, room: int) -> str:
    return piece.text if len(piece.text) <= room else piece.text[:room].rpartition(" ")[0] + " …"
