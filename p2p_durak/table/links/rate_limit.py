"""A token bucket, on the time that it is told."""


class RateLimit:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._full_at = float("-inf")

    def take(self, now: float, cost: float = 1) -> bool:
        full_at = max(self._full_at, now) + cost / self._per_second
        if (full_at - now) * self._per_second > self._burst + 1e-6:
            return False
        self._full_at = full_at
        return True


class RateLimits:
    """One limit for each member, and one shared by all guests, whose keys cost nothing."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate = (per_second, burst)
        self._buckets: dict[bytes | None, RateLimit] = {}

    def take(self, key: bytes, members: set[bytes], now: float) -> bool:
        for former in [k for k in self._buckets if k is not None and k not in members]:
            del self._buckets[former]
        bucket = self._buckets.setdefault(key if key in members else None, RateLimit(*self._rate))
        return bucket.take(now)
