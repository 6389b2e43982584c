"""What a character can use: their traits and items, and whatever their game gives everyone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character
from bot.model.sources import UseKind
from bot.sheet_text.sources import count_and_switch
from bot.store.buttons import Button, MenuEntry, call_for, menus
from bot.text import DEFAULT_LANGUAGE, Text, word

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class GameUse(Generic[C]):
    """A use that comes from a game's rules. A trait or item of the same name comes before it."""

    title: Text
    """The use's name, which can be typed in any language."""
    run: Callable[[Context, C, str], Blocks]
    """Takes the character and any words after the title. It refuses if they can't use it now."""
    is_offered: Callable[[C], bool]
    """Whether a character's menus and autocomplete list the use."""


def offered_game_uses(ctx: Context, who: Character) -> list[GameUse[Any]]:
    return [each for each in ctx.game(who).uses if each.is_offered(who)]


def use_entries(ctx: Context, who: Character) -> list[MenuEntry]:
    """Return all that a character could use now, apart from weapons, which have menus of their own."""
    held = [
        MenuEntry((each.name, count_and_switch(each)), each.name)
        for each in who.sources
        if each.use and each.use.kind is not UseKind.ATTACK and each.is_ready
    ]
    given = [
        MenuEntry(each.title, word(each.title, DEFAULT_LANGUAGE)) for each in offered_game_uses(ctx, who)
    ]
    return [*held, *given]


def use_menus(ctx: Context, who: Character) -> Iterator[Button]:
    call = call_for(who.key, "use", tapped=True)
    return menus(Button(Text("use.menu"), call, fills="what"), use_entries(ctx, who))
