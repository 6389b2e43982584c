"""Five requests in five seconds for each channel and method, announced in Discord's headers."""

from tests.loopback import wire
from tests.loopback.wire import Rejection

DISCORDS_WINDOW = 5
_REQUESTS = 5


class RateLimits:
    def __init__(self):
        self.enforced = True
        self.seconds = DISCORDS_WINDOW
        self.exceeded = 0
        self._windows = {}

    def spend(self, request):
        """The headers for its answer. Interactions' routes are exempt."""
        if not self.enforced or "channel" not in request.match_info:
            return {}
        bucket = request.method + "-pins" * ("/pins/" in request.path)
        key, now = (bucket, request.match_info["channel"]), wire.now()
        ends, left = self._windows.get(key, (0, 0))
        if ends <= now:
            ends, left = now + self.seconds, _REQUESTS
        if not left:
            self.exceeded += 1
            raise Rejection(429, 0, "You are being rate limited.", retry_after=ends - now)
        self._windows[key] = (ends, left - 1)
        figures = {"Limit": _REQUESTS, "Remaining": left - 1, "Reset": ends, "Reset-After": ends - now}
        return {f"X-RateLimit-{name}": str(value) for name, value in (figures | {"Bucket": bucket}).items()}
