"""Round numbers for axes, and classes of colour for maps."""

import math
from functools import lru_cache
from itertools import pairwise

from babel.numbers import format_compact_decimal

from atlas.locales import Locale
from atlas.pictures.style import DIVERGING, SEQUENTIAL

SKEWED = 15  # Values that differ by this factor are classed by ratio, not by difference.


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)


def ticks(low: float, high: float, count: int) -> list[float]:
    """Evenly spaced round numbers, from `low` or below to `high` or above, about `count` steps apart."""
    step = round_step(max(high - low, abs(high) / 100, 0.01) / count)
    first = math.floor(low / step)
    return [round(step * index, 9) for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


def classes(values: list[float]) -> tuple[list[float], list[str]]:
    """The limits between classes, and each class's colour. The outer classes take in the outliers."""
    ordered = sorted(values)
    outliers = len(ordered) // 20
    low, high = ordered[outliers], ordered[-1 - outliers]
    if ordered[0] < 0:
        step = round_step(max(-low, high, 0.01) / 5)
        return [round(step * index, 9) for index in range(-3, 4)], list(DIVERGING)
    low = next((value for value in ordered[outliers:] if value > 0), 0)
    limits = _ratios(low, high) if high > low * SKEWED else _differences(low, high)
    last = len(SEQUENTIAL) - 1
    return limits, [SEQUENTIAL[round(index * last / len(limits))] for index in range(len(limits) + 1)]


def _ratios(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    for factors in ((1, 2, 5), (1, 3), (1,)):
        steps = (round(factor * 10.0**power, 9) for power in powers for factor in factors)
        limits = [limit for limit in steps if low < limit <= high]
        if len(limits) <= len(SEQUENTIAL):
            break
    return limits[1 - len(SEQUENTIAL) :]


def _differences(low: float, high: float) -> list[float]:
    steps = ticks(low, high, len(SEQUENTIAL))
    return (steps[1:-1] or steps[1:])[: len(SEQUENTIAL) - 1]


def spread(wanted: list[float], gap: float, top: float, bottom: float) -> list[float]:
    """Move ascending positions just enough that they are `gap` apart and within bounds."""
    placed = [top - gap, *wanted, bottom + gap]
    for before, index in pairwise(range(len(placed) - 1)):
        placed[index] = max(placed[index], placed[before] + gap)
    for index in range(len(wanted), 0, -1):
        placed[index] = min(placed[index], placed[index + 1] - gap)
    return placed[1:-1]


@lru_cache(maxsize=1024)
def short(locale: Locale, value: float) -> str:
    """A round number in few characters: 20M, 2000万."""
    if abs(value) < 10_000:
        return locale.number(value, 4)
    return format_compact_decimal(value, locale=locale.cldr, fraction_digits=2)
