"""The rules for numbers: arithmetic, and money in another currency."""

import re
from decimal import Context

from atlas.router.reading import Call
from atlas.router.tags import Tag, Tags, require

_WHOLE = Context(prec=200)
_SHAPE = re.compile(r"[-(r]*n[)%!p]*(o[-(r]*n[)%!p]*)*")
_LETTERS = {"sqrt": "r", "**2": "p", "**3": "p", "+": "o", "*": "o", "/": "o", "**": "o"}


def arithmetic(tags: Tags) -> list[Call]:
    parts = tags.take("number", "sign")
    require(parts and not tags.yes_no and "bracket" not in tags.small)
    tags.allow("calculate", "count")
    sums: list[list[Tag]] = []
    for part in parts:
        if not sums or part.gap & {"and", "comma"}:
            sums.append([])
        sums[-1].append(part)
    return [Call("calculate", {"expression": _expression(each)}) for each in sums]


def _expression(parts: list[Tag]) -> str:
    pieces: list[str] = []
    for part in parts:
        piece = f"{part.value.normalize(_WHOLE):f}" if part.kind == "number" else part.value
        if pieces and part.gap & {"of"} and "%" in (pieces[-1], parts[-1].value) and pieces[-1] != "sqrt":
            pieces.append("*")  # 15% of 2,400
        elif pieces and part.gap - {"the"}:
            require(pieces[-1] == "sqrt")
        elif (
            pieces and piece == "(" and (pieces[-1] == ")" or pieces[-1][-1].isdigit()) and "/" not in pieces
        ):
            pieces.append("*")
        pieces.append(piece)
    shape = "".join("n" if piece[0].isdigit() else _LETTERS.get(piece, piece) for piece in pieces)
    shape = re.sub(r"(?<=[n)%!p])-", "o", shape)
    require(_SHAPE.fullmatch(shape) and re.search("[orp!]", shape))
    require("%" not in pieces or not {"+", "-"} & set(pieces))  # Is 80 + 10% 88, or 80.1?
    text = re.sub(r"sqrt ([\d.]+)", r"sqrt(\1)", " ".join(pieces))
    text = re.sub(r"([\d.]+) !", r"factorial(\1)", text)
    return re.sub(r"(?<=\() | (?=[)%])|(?<=sqrt) |(?<=^-) ", "", text)


def conversion(tags: Tags) -> list[Call]:
    currencies = tags.take("currency")
    require(len(currencies) == 2 and not tags.yes_no)
    source, target = currencies
    amount, count = tags.one("number"), tags.one("count")
    asked = tags.take("convert", "calculate")
    require(asked or amount or count or target.gap & {"to", "in"})
    require(not tags.small & {"and", "comma"} or asked)
    if amount:
        beside = [each for each in (tags.after(amount), tags.before(amount)) if each in currencies]
        require(beside)
        # "$100 yen" cannot be, so a sign before the number wins. Otherwise the currency follows it.
        source = beside[-1] if not beside[-1].text.isalpha() and " " not in beside[-1].text else beside[0]
    elif count and tags.after(count) is source and not source.gap:
        source = target  # How many yen to the dollar?
    target = next(each for each in currencies if each is not source)
    require(source.value[0] != target.value[0])
    arguments = {
        "source": source.value[0],
        "target": target.value[0],
        "amount": float(amount.value if amount else 1),
    }
    return [Call("convert_currency", arguments)]
