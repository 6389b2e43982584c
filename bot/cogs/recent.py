"""A memory of bounded size, for what is kept only while the bot runs."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Recent(Generic[V]):
    """A mapping that forgets its oldest keys. With no values, it serves as a set."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: OrderedDict[Hashable, V | None] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def add(self, key: Hashable, value: V | None = None) -> bool:
        """Add a key or replace its value, and return whether the key is new."""
        is_new = key not in self._values
        self._values[key] = value
        if len(self._values) > self._most:
            self._values.popitem(last=False)
        return is_new

    def take(self, key: Hashable) -> V | None:
        return self._values.pop(key, None)
