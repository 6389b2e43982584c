"""Parameters that stand for characters. Rights are checked here, whether a name was typed or a button kept it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching, matching_last
from bot.engine.selectors import groups, names, playing, reach
from bot.model.character import Character, State
from bot.store.buttons import CHARACTER
from bot.text import Phrase, Refusal, Text, word


def _standing_first(who: Character) -> bool:
    return who.state is not State.UP


@dataclass(frozen=True, kw_only=True)
class OneCharacter(Parameter):
    game: str | None = None
    """The game that they have to play."""
    game_of: str = ""
    """Or an earlier field, a character whose game they have to share."""

    def among(self, ctx: Context) -> list[Character]:
        """Those whom the caller can name."""
        raise NotImplementedError

    def allows(self, ctx: Context, who: Character) -> bool:
        """Whether a button that kept them may still use them."""
        return who in self.among(ctx)

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return names.pick(ctx, typed, self.among(ctx))

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return matching(typed, names.labelled(sorted(self.among(ctx), key=_standing_first)))

    def store(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self.store(each) for each in value]
        return {CHARACTER: value.key} if isinstance(value, Character) else value

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        who = (
            self._recalled(ctx, given)
            if isinstance(given, dict)
            else super().value(ctx, given, earlier, name)
        )
        return who and names.of_game(ctx, who, self.wanted_game(earlier))

    def wanted_game(self, earlier: Earlier) -> str | None:
        other = earlier.get(self.game_of)
        other = other[0] if isinstance(other, tuple) else other
        return other.game if other else self.game

    def _recalled(self, ctx: Context, stored: dict[str, str]) -> Character:
        who = ctx.docs.get(Character, stored[CHARACTER])
        if who is None or not self.allows(ctx, who):
            raise Refusal(Text("who.gone-or-not-yours"))
        return names.guarded(ctx, who)


class Referred(OneCharacter):
    """For a button's own action, which makes whatever checks it needs. One who has hidden since is gone."""

    def among(self, ctx: Context) -> list[Character]:
        return []

    def allows(self, ctx: Context, who: Character) -> bool:
        return not permissions.is_hidden(ctx, who) or permissions.controls(ctx, who)


@dataclass(frozen=True, kw_only=True)
class Controlled(OneCharacter):
    """Someone whom the caller may see, roll for and change."""

    help: str = "option.who"

    def among(self, ctx: Context) -> list[Character]:
        return reach.controlled(ctx)

    def allows(self, ctx: Context, who: Character) -> bool:
        return permissions.controls(ctx, who)

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return names.mine(ctx, typed, self.among(ctx))

    def needed(self, ctx: Context, who: Character | None, earlier: Earlier) -> Character:
        if who is None:
            game = self.wanted_game(earlier)
            nobody = Text("who.none-of-game", game=ctx.game(game).title) if game else Text("who.none")
            raise Refusal(nobody, Text("who.get-one"))
        return who


@dataclass(frozen=True, kw_only=True)
class Actor(Controlled):
    """Who does it. By default that is whoever is up, or else the caller's character."""

    has_default = True

    fighting: bool = False
    """The caller's combatant comes before a character of theirs outside the fight."""
    sheetless: bool = False
    """With no character, it is the game's `nobody`, who is asked for each rating."""

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        game = self.wanted_game(earlier)
        who = names.only(ctx, playing.unnamed(ctx, game, fighting=self.fighting))
        if who is None and game and self.sheetless:
            return ctx.game(game).nobody
        return self.needed(ctx, who, earlier)

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        who = super().value(ctx, given, earlier, name)
        ctx.acted_as[who.key] = who
        return who


class Sheet(Controlled):
    """A sheet to look at or edit. By default it is the caller's own, whoever is up."""

    has_default = True

    def among(self, ctx: Context) -> list[Character]:
        return reach.readable(ctx)

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return self.needed(ctx, playing.chosen(ctx, ctx.user, self.game), earlier)


@dataclass(frozen=True, kw_only=True)
class Owned(Controlled):
    """One of the caller's own, for what even a GM may not do."""

    help: str = "option.own"
    prefix: bool = True
    """Whether the start of a name is enough."""

    def among(self, ctx: Context) -> list[Character]:
        return reach.own(ctx)

    def allows(self, ctx: Context, who: Character) -> bool:
        return who.owner == ctx.user and not who.entry

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return names.owned(ctx, typed, prefix=self.prefix)


class OwnedOrChosen(Owned):
    has_default = True

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return self.needed(ctx, playing.chosen(ctx, ctx.user, self.game), earlier)


@dataclass(frozen=True, kw_only=True)
class Visible(OneCharacter):
    """Someone whom the caller can aim at."""

    help: str = "option.target"

    def among(self, ctx: Context) -> list[Character]:
        return reach.present(ctx)

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return names.target(ctx, typed)


@dataclass(frozen=True, kw_only=True)
class Several(Controlled):
    """A list, a range, a group or `party`, among those whom the caller controls. It gives a tuple."""

    help: str = "option.several"
    any_left: bool = False
    """A button that kept several goes on with those who are left, as a group's turn does."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return groups.several(ctx, typed, self.among(ctx))

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        among = self.among(ctx)
        keys, party = {who.key for who in among}, {who.key for who in groups.party(ctx)}
        many = (
            [word(Text("name.party"), ctx.language)]
            if ctx.is_gm or (len(party) > 1 and party <= keys)
            else []
        )
        many += [turn.name for turn in sight.turns(ctx) if turn.group and keys.issuperset(turn.members)]
        return matching_last(typed, [*many, *names.labelled(sorted(among, key=_standing_first))])

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        if isinstance(given, dict | list):
            kept = given if isinstance(given, list) else [given]
            if self.any_left:
                kept = [each for each in kept if ctx.docs.get(Character, each[CHARACTER])] or kept
            found = [self._recalled(ctx, each) for each in kept]
        else:
            found = Parameter.value(self, ctx, given, earlier, name)
        game = self.wanted_game(earlier)
        return tuple([names.of_game(ctx, who, game) for who in found]) if found else None


class SeveralOrActor(Several):
    has_default = True

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return [Actor(game=self.game).default(ctx, earlier)]


@dataclass(frozen=True, kw_only=True)
class Actors(Several, Actor):
    """Those who do it, each in turn. By default there is one, as for `Actor`."""

    help: str = "option.several"

    def default(self, ctx: Context, earlier: Earlier) -> Any:
        return [super().default(ctx, earlier)]

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        found = super().value(ctx, given, earlier, name)
        ctx.acted_as |= {who.key: who for who in found}
        return found


class Targets(Several):
    """Any number of those whom the caller can aim at."""

    def among(self, ctx: Context) -> list[Character]:
        return reach.present(ctx)

    def allows(self, ctx: Context, who: Character) -> bool:
        return who in sight.combatants(ctx) or who in self.among(ctx)

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        return groups.several(ctx, typed, self.among(ctx), names.target)


class Recipients(Several):
    """Of healing, damage or an effect. They may be someone else's, so changes to them are `Proposal`s."""

    def among(self, ctx: Context) -> list[Character]:
        return reach.affected(ctx)

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Any:
        """A player's own character comes before a namesake."""
        own = [] if ctx.is_gm else names.exactly(typed, reach.controlled(ctx))
        return [names.guarded(ctx, own[0])] if len(own) == 1 else super().parse(ctx, typed, earlier, name)

    def allows(self, ctx: Context, who: Character) -> bool:
        return permissions.controls(ctx, who) or who in self.among(ctx)


class RecipientsOrActor(Recipients, SeveralOrActor):
    pass
