"""Caps on everything that costs the owner money, counted in memory or shared through Redis."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from limits import RateLimitItemPerDay, RateLimitItemPerHour
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from atlas.problems import Problem
from atlas.settings import per_settings, settings

Purchase = Literal["model_calls", "images", "searches"]

log = logging.getLogger(__name__)
_memory_lock = threading.Lock()
# Threads of its own, so that a Redis that hangs cannot hold up those that free answers use.
_redis_threads = ThreadPoolExecutor(16, thread_name_prefix="redis")


async def spend(purchase: Purchase, visitor: str) -> None:
    """Count one paid request before it is sent, or raise the Problem that says why it may not go."""
    if settings().redis_url:
        await _count_in_redis(purchase, visitor)
    else:
        _count_in_memory(purchase, visitor)


def _count(storage: MemoryStorage | RedisStorage, purchase: Purchase, visitor: str) -> None:
    limiter = MovingWindowRateLimiter(storage)
    hourly = RateLimitItemPerHour(getattr(settings(), f"visitor_{purchase}_per_hour"))
    daily = RateLimitItemPerDay(getattr(settings(), f"daily_{purchase}"))
    # Looking first means that a refused visitor is neither charged nor remembered.
    if not limiter.test(daily, purchase):
        raise Problem(f"daily_{purchase}")
    if not limiter.hit(hourly, purchase, visitor):
        raise Problem(f"hourly_{purchase}")
    if not limiter.hit(daily, purchase):
        raise Problem(f"daily_{purchase}")


def _count_in_memory(purchase: Purchase, visitor: str) -> None:
    with _memory_lock:
        storage = _memory()
        _count(storage, purchase, visitor)
        # `limits` empties the window of a visitor who has left, but would keep its key for ever.
        for key in [key for key, window in storage.events.copy().items() if not window]:
            storage.clear(key)


async def _count_in_redis(purchase: Purchase, visitor: str) -> None:
    try:
        async with asyncio.timeout(settings().redis_timeout):  # This covers the wait for a thread too.
            await asyncio.wrap_future(_redis_threads.submit(lambda: _count(_redis(), purchase, visitor)))
    except Problem:
        raise
    except Exception as error:  # Its text can quote the address, password and all.
        log.warning("A paid call was refused: ATLAS_REDIS_URL gave %s.", type(error).__name__)
        raise Problem("caps_unreachable") from None


@per_settings
def _memory() -> MemoryStorage:
    return MemoryStorage()


@per_settings
def _redis() -> RedisStorage:
    url, seconds = settings().redis_url, settings().redis_timeout
    assert url, "Redis is used only when it has an address."
    return RedisStorage(
        url.get_secret_value(), key_prefix="atlas", socket_connect_timeout=seconds, socket_timeout=seconds
    )
