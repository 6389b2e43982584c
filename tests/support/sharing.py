"""Seats whose users have only a share of the bot, as on Discord."""

from msgspec.structs import replace

from tests.support.seat import Seat


class _SharedTable:
    def __init__(self, table):
        self._table = table

    def __getattr__(self, name):
        return getattr(self._table, name)

    def handle(self, request):
        return self._table.handle(replace(request, throttled=True))

    def complete(self, request, option, typed):
        return self._table.complete(replace(request, throttled=True), option, typed)


def sharing(table):
    return Seat(_SharedTable(table))


class Ticking:
    """A clock that moves on by a step whenever it is read."""

    def __init__(self, step=0):
        self.now = 0
        self.step = step

    def __call__(self):
        self.now += self.step
        return self.now
