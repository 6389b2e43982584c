"""The parameter that names characters.

It checks rights both for a typed name and for a button's stored one.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching, matching_last
from bot.engine.selectors import defaults, groups, names, reach
from bot.model.character import Character, State
from bot.store.buttons import CHARACTER
from bot.text import Phrase, Refusal, Text, word

Default = Callable[[Context, str | None], list[Character]]
"""Returns the characters that an omitted option means. The second argument is the game they must play."""


@dataclass(frozen=True)
class Scope:
    """The characters that an option can name."""

    among: Callable[[Context], list[Character]]
    _: KW_ONLY
    allows: Callable[[Context, Character], bool] | None = None
    """Whether a button may still use a character that it stored. By default, `among` has to list them."""
    find: Callable[[Context, str, list[Character]], Character] = names.mine
    """Picks one character by name, or refuses."""
    preferred: Callable[[Context, str], list[Character]] | None = None
    """Returns the characters that the whole text names. They win over reading the text as a list."""
    help: str = ""

    def includes(self, ctx: Context, who: Character) -> bool:
        return self.allows(ctx, who) if self.allows else who in self.among(ctx)


def _is_own(ctx: Context, who: Character) -> bool:
    return who.owner == ctx.user and not who.entry


def _is_present(ctx: Context, who: Character) -> bool:
    return who in sight.combatants(ctx) or who in reach.present(ctx)


def _is_affected(ctx: Context, who: Character) -> bool:
    return permissions.controls(ctx, who) or who in reach.affected(ctx)


def _is_known(ctx: Context, who: Character) -> bool:
    return not permissions.is_hidden(ctx, who) or permissions.controls(ctx, who)


def _own_before_namesakes(ctx: Context, typed: str) -> list[Character]:
    own = [] if ctx.is_gm else names.exactly(typed, reach.controlled(ctx))
    return own if len(own) == 1 else []


CONTROLLED = Scope(reach.controlled, allows=permissions.controls, help="option.who")
"""The characters that the caller may see, roll for and change."""
READABLE = Scope(reach.readable, allows=permissions.controls, help="option.who")
"""Like `CONTROLLED`, plus a sheet whose copies are in the fight."""
OWNED = Scope(reach.own, allows=_is_own, find=names.owned, help="option.own")
"""The caller's own characters, for what even a GM may not do."""
VISIBLE = Scope(reach.present, allows=_is_present, find=names.target, help="option.target")
"""The characters that the caller can aim at."""
AFFECTED = Scope(reach.affected, allows=_is_affected, preferred=_own_before_namesakes)
"""The characters that the caller can heal or hurt. Some are others', so changes must be `Proposal`s."""
REFERRED = Scope(lambda ctx: [], allows=_is_known)
"""Any character that a button stored, unless since hidden. The action makes its own further checks."""


def whoever_acts(ctx: Context, game: str | None, *, fighting: bool = False) -> list[Character]:
    """Return whoever is up, or else the caller's character."""
    who = names.only(ctx, defaults.unnamed(ctx, game, fighting=fighting))
    return [who] if who else []


def whoever_fights(ctx: Context, game: str | None) -> list[Character]:
    """Like `whoever_acts`, but the caller's combatant comes before their character outside the fight."""
    return whoever_acts(ctx, game, fighting=True)


def callers_sheet(ctx: Context, game: str | None) -> list[Character]:
    """Return the caller's character, no matter who is up."""
    who = defaults.chosen(ctx, ctx.user, game)
    return [who] if who else []


@dataclass(frozen=True)
class CharacterName(Parameter):
    """One character of a scope or, with `several`, a tuple of them."""

    scope: Scope
    _: KW_ONLY
    several: bool = False
    """The option takes a list, a range, a group or `party`."""
    unnamed: Default | None = None
    """Supplies the characters when the option is left out. Without this the option is required."""
    acts: bool = False
    """The command is recorded as done by these characters."""
    any_left: bool = False
    """If some of a button's stored characters are gone, carry on with the rest, as a group's turn does."""
    game: str | None = None
    """The game that the characters have to play."""
    game_of: str = ""
    """The name of an earlier field, whose character's game they have to share."""

    @property
    def has_default(self) -> bool:
        return self.unnamed is not None

    @property
    def usual_help(self) -> str:
        return "option.several" if self.several else self.scope.help

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        if isinstance(given, dict):
            found = self._from_button(ctx, [given])
        elif isinstance(given, list) and self.several:
            found = self._from_button(ctx, given)
        else:
            found = super().value(ctx, given, earlier, name)
        if not found:
            return None
        for who in found:
            names.of_game(ctx, who, self._wanted_game(earlier))
        if self.acts:
            ctx.acted_as |= {who.key: who for who in found}
        return tuple(found) if self.several else found[0]

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> list[Character]:
        scope = self.scope
        preferred = scope.preferred(ctx, typed) if scope.preferred else []
        if preferred:
            return [names.guarded(ctx, who) for who in preferred]
        if self.several:
            return groups.several(ctx, typed, scope.among(ctx), scope.find)
        return [scope.find(ctx, typed, scope.among(ctx))]

    def default(self, ctx: Context, earlier: Earlier) -> list[Character]:
        if self.unnamed is None:
            return []
        game = self._wanted_game(earlier)
        if found := self.unnamed(ctx, game):
            return found
        nobody = Text("who.none-of-game", game=ctx.game(game).title) if game else Text("who.none")
        raise Refusal(nobody, Text("who.get-one"))

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        among = self.scope.among(ctx)
        standing_first = names.labelled(sorted(among, key=lambda who: who.state is not State.UP))
        if self.several:
            return matching_last(typed, [*_group_names(ctx, among), *standing_first])
        return matching(typed, standing_first)

    def store(self, value: Any) -> Any:
        return stored(value)

    def _wanted_game(self, earlier: Earlier) -> str | None:
        other = earlier.get(self.game_of)
        other = other[0] if isinstance(other, tuple) else other
        return other.game if other else self.game

    def _from_button(self, ctx: Context, kept: list[dict[str, str]]) -> list[Character]:
        found = [ctx.docs.get(Character, each[CHARACTER]) for each in kept]
        if self.any_left and any(found):
            found = [who for who in found if who]
        recalled = []
        for who in found:
            if who is None or not self.scope.includes(ctx, who):
                raise Refusal(Text("who.gone-or-not-yours"))
            recalled.append(names.guarded(ctx, who))
        return recalled


def actor(
    unnamed: Default = whoever_acts, *, several: bool = False, game: str | None = None, game_of: str = ""
) -> CharacterName:
    """Return the parameter for the character who acts."""
    return CharacterName(CONTROLLED, unnamed=unnamed, acts=True, several=several, game=game, game_of=game_of)


@dataclass(frozen=True)
class UnreadName(Parameter):
    """A name that the action reads itself. It offers the same choices as `like`."""

    like: CharacterName

    @property
    def usual_help(self) -> str:
        return self.like.usual_help

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return self.like.choices(ctx, typed)

    def store(self, value: Any) -> Any:
        return stored(value)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        return given if isinstance(given, dict | list) else super().value(ctx, given, earlier, name)


def stored(value: Any) -> Any:
    """Return a character, or several, as a button stores them. A typed name is stored as it is."""
    if isinstance(value, list | tuple):
        return [stored(each) for each in value]
    return {CHARACTER: value.key} if isinstance(value, Character) else value


def _group_names(ctx: Context, among: list[Character]) -> list[str]:
    """Return `party` and the names of the fight's groups, where the caller can name every member."""
    keys = {who.key for who in among}
    party = {who.key for who in groups.party(ctx)}
    found = [turn.name for turn in sight.turns(ctx) if turn.group and keys.issuperset(turn.members)]
    if ctx.is_gm or (len(party) > 1 and party <= keys):
        found.insert(0, word(Text("name.party"), ctx.language))
    return found
