"""A game's sheets, as text in and out."""

from abc import ABC
from typing import Generic, TypeVar

from bot.model.character import Character

C = TypeVar("C", bound=Character)


class Sheets(ABC, Generic[C]):
    pass
