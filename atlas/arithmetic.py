"""Exact arithmetic on text that anyone may have written, bounded in size and time."""

import ast
import math
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from simpleeval import InvalidExpression, SimpleEval

from atlas.answers import Answer
from atlas.locales import Locale
from atlas.problems import Problem
from atlas.settings import settings
from atlas.text import escape, fold

MAX_DIGITS = 1_000  # Of any number on the way, so that every step is quick.
SHOWN = Context(prec=12)
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**", "⁄": "/"})
_RAISED = str.maketrans({"²": "**2", "³": "**3"})  # Folding would turn 5² into 52.
_GROUPED = re.compile(r"(?<![\d.])\d{1,3}(,\d{3})+(?!\d)")
_PERCENT = re.compile(r"(\d[\d.]*)\s*%(?!\s*[\d(])")

Number = Fraction | float  # A float is a result that could not be exact.


def _bounded(number: Any) -> Number:
    if isinstance(number, complex):
        raise Problem("math_undefined")
    if isinstance(number, float):
        if not math.isfinite(number):
            raise OverflowError
        return number
    exact = Fraction(number)
    if max(abs(exact.numerator), exact.denominator) >= 10**MAX_DIGITS:
        raise OverflowError
    return exact


def _power(base: Number, exponent: Number) -> Number:
    size = max(abs(part) for part in base.as_integer_ratio())
    if size > 1 and math.fabs(exponent) * math.log10(size) > MAX_DIGITS:
        return float(base) ** float(exponent)  # Compound interest is small, but has too many digits.
    return base**exponent if size > 1 or math.fabs(exponent) < MAX_DIGITS else base ** (exponent % 2 + 2)


def _sqrt(number: Number) -> Number:
    top, bottom = number.as_integer_ratio()
    root = Fraction(math.isqrt(top), math.isqrt(bottom))
    return root if root * root == number else math.sqrt(number)


def _factorial(number: Number) -> int:
    if number != int(number):
        raise ValueError
    if number > MAX_DIGITS:
        raise OverflowError
    return math.factorial(int(number))


def _round(number: Number, digits: Number = Fraction(0)) -> Number:
    """Halves go away from zero, as at school."""
    scale = _bounded(_power(Fraction(10), Fraction(int(digits))))
    return (
        Fraction(math.floor(max(number, -number) * scale + Fraction(1, 2)))
        / scale
        * (1 if number >= 0 else -1)
    )


def _guarded(function: Callable[..., Any]) -> Callable[..., Number]:
    return lambda *numbers: _bounded(function(*numbers))


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": _sqrt,
    "factorial": _factorial,
    "round": _round,
    "abs": abs,
    "min": min,
    "max": max,
    "log": math.log,
    "log10": math.log10,
}


def evaluate(expression: str) -> Number:
    if len(expression) > settings().max_expression_chars:
        raise Problem("math_too_long", limit=settings().max_expression_chars)
    source = " ".join(fold(expression.translate(_RAISED)).translate(_SIGNS).split())
    if not re.search(r"(min|max|round|log)\(", source):  # Else a comma may part arguments.
        source = _GROUPED.sub(lambda match: match[0].replace(",", ""), source)
    source = _PERCENT.sub(r"(\1/100)", source)

    def literal(node: ast.Constant) -> Number:
        """Read from the text, since 0.1 as a float is not a tenth."""
        written = Decimal(ast.get_source_segment(source, node) or "")
        if abs(written.adjusted()) > MAX_DIGITS:
            raise OverflowError
        return _bounded(written)

    evaluator = SimpleEval(
        {kind: _guarded(function) for kind, function in _OPERATORS.items()},
        {name: _guarded(function) for name, function in _FUNCTIONS.items()},
        {"pi": math.pi, "e": math.e},
    )
    allowed = (ast.Expr, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name)
    evaluator.nodes = {kind: evaluator.nodes[kind] for kind in allowed} | {ast.Constant: literal}
    try:
        return _bounded(evaluator.eval(source, ast.Expr(ast.parse(source, mode="eval").body)))
    except ZeroDivisionError:
        raise Problem("math_zero") from None
    except OverflowError:
        raise Problem("math_too_big", limit=MAX_DIGITS) from None
    except ValueError:
        raise Problem("math_undefined") from None
    except (InvalidExpression, SyntaxError, TypeError, ArithmeticError, RecursionError, MemoryError):
        raise Problem("math_unreadable") from None


def calculate(locale: Locale, expression: str) -> Answer:
    result = evaluate(expression)
    top, bottom = result.as_integer_ratio()
    written = Context(prec=4 * MAX_DIGITS).divide(Decimal(top), Decimal(bottom))
    exact = isinstance(result, Fraction) and Fraction(written) == result
    if not exact or (bottom > 1 and len(written.as_tuple().digits) > 40):
        exact, written = False, SHOWN.plus(written).normalize()
    marks = locale.cldr.number_symbols["latn"]
    digits = format(written, ",f" if exact or abs(written.adjusted()) < SHOWN.prec else "e")
    local = digits.translate(str.maketrans({",": marks["group"], ".": marks["decimal"]}))
    asked = " ".join(expression.split()).replace("**", "^").replace("*", "×")
    if marks["decimal"] != ".":
        asked = asked.replace(",", ";").replace(".", marks["decimal"])
    return Answer(f"{escape(asked)} {'=' if exact else '≈'} **{local}**")
