"""How much slow work each user may ask for."""

from collections import deque
from collections.abc import Callable
from functools import cache

from bot import limits
from bot.engine.request import Request
from bot.text import Refusal, Text

_MINUTE = 60


class Allowance:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._recent: deque[tuple[float, str]] = deque()

    def gate(self, request: Request) -> Callable[[], None]:
        """Refuses a request that is over the allowance. However often it is called, the request counts once."""

        @cache
        def admit() -> None:
            if request.throttled and not self._take(request.person.id):
                raise Refusal(Text("table.throttled", most=limits.HEAVY_COMMANDS_A_MINUTE))

        return admit

    def _take(self, user: str) -> bool:
        now = self._clock()
        while self._recent and self._recent[0][0] <= now - _MINUTE:
            self._recent.popleft()
        if sum(each == user for _, each in self._recent) >= limits.HEAVY_COMMANDS_A_MINUTE:
            return False
        self._recent.append((now, user))
        return True
