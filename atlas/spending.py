"""Caps on everything that costs the owner money."""

from functools import cache
from typing import Literal

from limits import RateLimitItemPerDay, RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from atlas.problems import Problem
from atlas.settings import settings

Purchase = Literal["model_calls", "images", "searches"]


@cache
def limiter() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(MemoryStorage())


async def spend(purchase: Purchase, visitor: str) -> None:
    """Count one paid request before it is sent, or raise the Problem that names the cap."""
    hourly = RateLimitItemPerHour(getattr(settings(), f"visitor_{purchase}_per_hour"))
    daily = RateLimitItemPerDay(getattr(settings(), f"daily_{purchase}"))
    if not limiter().hit(hourly, purchase, visitor):
        raise Problem(f"hourly_{purchase}")
    if not limiter().hit(daily, purchase):
        raise Problem(f"daily_{purchase}")
