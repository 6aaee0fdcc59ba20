"""Replies from outside services, and from what is bundled when those fail."""

from atlas.replies.live.exchange import conversion
from atlas.replies.live.forecasts import weather
from atlas.replies.live.holiday_lists import public_holidays
from atlas.replies.live.standings import latest, ranking
from atlas.replies.live.trends import trend

__all__ = ["conversion", "latest", "public_holidays", "ranking", "trend", "weather"]
