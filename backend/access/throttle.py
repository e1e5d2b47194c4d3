"""Counts requests against a rate, in this process."""

import math
import time
from contextlib import suppress

from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from backend.access.settings import OFF
from backend.core.errors import RateLimited


def parse_rate(rate: str) -> list[RateLimitItem]:
    """Raises ValueError."""
    if rate.lower() == OFF:
        return []
    with suppress(ValueError):
        limits = parse_many(rate)
        if all(limit.amount > 0 for limit in limits):
            return limits
    raise ValueError(f"write it like 600/minute or 20/second;5000/day, or {OFF}")


class Throttle:
    def __init__(self, rate: str, subject: str) -> None:
        self._limits = parse_rate(rate)
        self._subject = subject
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def check(self, who: str) -> None:
        """Raises RateLimited when there is no room for one more."""
        if spent := [limit for limit in self._limits if not self._limiter.test(limit, who)]:
            free_at = max(self._limiter.get_window_stats(limit, who).reset_time for limit in spent)
            wait_s = max(1, math.ceil(free_at - time.time()))
            message = f"Too many {self._subject}: the limit is {spent[0]}. Try again in {wait_s} s."
            raise RateLimited(message, retry_after_s=wait_s)

    def count(self, who: str) -> None:
        for limit in self._limits:
            self._limiter.hit(limit, who)

    def admit(self, who: str) -> None:
        """Raises RateLimited. What is refused is not counted."""
        self.check(who)
        self.count(who)
