"""Finds the characters that a user names, among those whom that user may know of."""

import re
from collections import Counter
from collections.abc import Iterable

from bot import limits
from bot.commands import access
from bot.commands.context import Context
from bot.errors import Refusal
from bot.markup import TYPED_BACKTICK, choices, clip
from bot.notation.text import fold, name_key, suggestion, without_number
from bot.replies.exports import record_of
from bot.replies.fight import GAME_NAMES
from bot.rules.character import Character, State
from bot.rules.encounter import Fight, Turn
from bot.rules.house import Game
from bot.store.shapes import Choice, Grant

PARTY = "party"
BY_KEY = "\x00"
_MOST_LISTED = 8
_RECENT_ROLLS = 200


def ref(who: Character) -> str:
    """Stands for a name in a button's options. Nobody can type it, and access is still checked."""
    return BY_KEY + who.key


def character_key(owner: str, name: str) -> str:
    return f"{owner}/{name_key(name)}"


def checked_name(name: str) -> str:
    folded = fold(name)
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"That name is too long: a name can have {limits.NAME_LENGTH} characters.")
    if set(folded) & {*",;#", TYPED_BACKTICK} or not any(map(str.isalpha, name)) or name_key(name) == PARTY:
        raise Refusal(
            "A name needs a letter, can't hold a comma, semicolon, # or backtick, and can't be `party`."
        )
    return name


def own(ctx: Context) -> list[Character]:
    return ctx.docs.owned(Character, ctx.user)


def granted(ctx: Context, *, here_only: bool = False) -> list[Character]:
    grants = [each for each in ctx.docs.starting(Grant, f"{ctx.user}/") if access.grant_stands(ctx, each)]
    if here_only:
        grants = [each for each in grants if access.is_here(ctx, each)]
    return ctx.docs.many(Character, [grant.character for grant in grants])


def distinct(characters: Iterable[Character]) -> list[Character]:
    return list({who.key: who for who in characters}.values())


def _without_originals(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """While a sheet's copies are in the fight, its name means them."""
    copied = {without_number(who.name) for who in ctx.combatants() if not who.owner}
    return [
        who
        for who in characters
        if name_key(who.name) not in copied or who.owner not in ctx.gms or access.turn_here(ctx, who)
    ]


def readable(ctx: Context) -> list[Character]:
    """Everyone whose sheet the caller may see and change."""
    return distinct([*(ctx.combatants() if ctx.is_gm else ()), *own(ctx), *granted(ctx)])


def controlled(ctx: Context) -> list[Character]:
    """Everyone that the caller can act as."""
    return _without_originals(ctx, readable(ctx))


def _hidden_turns(ctx: Context) -> list[Turn]:
    return [turn for fight in ctx.docs.many(Fight, ctx.channels) for turn in fight.turns if turn.hidden]


def refuse_hidden(ctx: Context, text: str) -> None:
    """For text that the channel will be shown as it was typed."""
    words = name_key(text)
    # A group's name gives nothing away while some of it can be seen.
    seen = {without_number(who.name) for who in ctx.combatants() if not access.is_hidden(ctx, who)}
    for who in ctx.docs.many(Character, [key for turn in _hidden_turns(ctx) for key in turn.members]):
        name = name_key(who.name) if without_number(who.name) in seen else without_number(who.name)
        # Only Latin letters run on into a longer word: Chinese has no spaces to end a name.
        if re.search(rf"(?<![a-z]){re.escape(name)}s?(?![a-z0-9])", words):
            raise Refusal(
                f"{who.name} is hidden, and the request would name them. Give a pool instead: `vs 5`."
            )


def _in_sight(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Without hidden NPCs, or the sheets that they were copied from."""
    if ctx.is_gm:
        return list(characters)
    hidden = _hidden_turns(ctx)
    unseen = {key for turn in hidden for key in turn.members}
    unseen |= {character_key(gm, turn.name) for turn in hidden for gm in ctx.gms}
    rest = (who for who in characters if who.key not in unseen)
    return [who for who in rest if who.fight == ctx.place.channel or not access.is_hidden(ctx, who)]


def fighters_in_sight(ctx: Context) -> list[Character]:
    return _in_sight(ctx, ctx.combatants())


def at_the_table(ctx: Context) -> list[Character]:
    """The players' characters here: those lately chosen in this channel, or rolled with in it by name."""
    if ctx.players_here is None:
        choices = [
            choice
            for channel in reversed(ctx.channels)
            for choice in ctx.docs.newest(Choice, f"{channel}/", limits.COMBATANTS)
        ]
        rolls = ctx.store.journal.log(ctx.place.server, ctx.place.channel, _RECENT_ROLLS)
        rolled = [(entry.user, key) for entry in rolls for key in record_of(entry).played]
        # One for each player: their choice, or else their latest.
        keys = dict(reversed(rolled)) | {choice.owner: choice.character for choice in choices}
        ctx.players_here = sorted(keys.values())
    return [who for who in ctx.docs.many(Character, ctx.players_here) if not access.is_npc(ctx, who)]


def present(ctx: Context) -> list[Character]:
    """Everyone that the caller can aim at."""
    return distinct([*fighters_in_sight(ctx), *controlled(ctx), *at_the_table(ctx)])


def labelled(characters: Iterable[Character]) -> dict[str, Character]:
    """Each character under a name that only they have: namesakes carry their owner's."""
    characters = list(characters)
    uses = Counter(name_key(who.name) for who in characters)
    labels: dict[str, Character] = {}
    for who in characters:
        label = f"{who.name} ({who.owner_name})" if uses[name_key(who.name)] > 1 and who.owner else who.name
        labels[f"{who.name} ({who.owner_name} {who.owner[-4:]})" if label in labels else label] = who
    return labels


def exactly(typed: str, characters: Iterable[Character]) -> list[Character]:
    if typed.startswith(BY_KEY):
        return [who for who in characters if ref(who) == typed]
    wanted, labels = name_key(typed), labelled(characters)
    return [who for label, who in labels.items() if name_key(label) == wanted] or [
        who
        for who in labels.values()
        if wanted in (name_key(who.name), name_key(f"{who.name} ({who.owner_name})"))
    ]


def begins(name: str, typed: str) -> bool:
    """A prefix never splits a number: Goblin 1 isn't the start of Goblin 10."""
    whole, start = name_key(name), name_key(typed)
    return whole.startswith(start) and not (start[-1:].isdigit() and whole[len(start) :][:1].isdigit())


def pick(ctx: Context, typed: str, characters: list[Character], *, prefix: bool = True) -> Character:
    """The one whose name this is, or else the only one whose name starts so."""
    found = exactly(typed, characters)
    if not found and typed.startswith(BY_KEY):
        raise Refusal("That character is no longer here, or isn't yours to play.")
    labels = labelled(characters) if len(found) != 1 else {}
    if not found and prefix:
        found = [who for label, who in labels.items() if begins(label, typed)]
    if not found:
        listed = f" You can name {_some(labels)}." if labels else " Make one with `/sheet new`."
        exact = "" if prefix else " This takes the exact name."
        advice = suggestion(typed, labels) or listed
        raise Refusal(f"I know no character called `{clip(typed, 60)}` here.{exact}{advice}")
    if len(found) > 1:
        raise Refusal(
            f"`{typed}` could be {_some(label for label, who in labels.items() if who in found)}. Type one."
        )
    return guarded(ctx, found[0])


def guarded(ctx: Context, who: Character) -> Character:
    """Keeps an NPC's secrets, however they were named."""
    if not ctx.draft.private and access.is_npc_away(ctx, who):
        raise Refusal(f"{who.name} is an NPC in another channel's fight. Use them where you are the GM.")
    if access.is_hidden(ctx, who):
        ctx.draft.discreet = True
    return who


def _some(labels: Iterable[str]) -> str:
    labels = list(labels)
    more = f", among {len(labels)}" if len(labels) > _MOST_LISTED else ""
    return choices(labels[:_MOST_LISTED]) + more


def mine(
    ctx: Context, typed: str, characters: list[Character] | None = None, *, prefix: bool = True
) -> Character:
    """A character that the caller may see and change."""
    characters = controlled(ctx) if characters is None else characters
    if not any(begins(label, typed) for label in labelled(characters)) and not typed.startswith(BY_KEY):
        theirs = [who for who in fighters_in_sight(ctx) if begins(who.name, typed)]
        if theirs and not access.controls(ctx, theirs[0]):
            raise Refusal(f"{theirs[0].name} isn't yours. Only their owner or this fight's GM can do that.")
    return pick(ctx, typed, characters, prefix=prefix)


def owned(ctx: Context, typed: str | None, *, prefix: bool = True) -> Character:
    """One of the caller's own, for what even a GM may not do."""
    if typed is None:
        return sheet(ctx, None)
    characters = own(ctx)
    if not exactly(typed, characters) and exactly(typed, readable(ctx)):
        raise Refusal("Only a character's owner can do that.")
    return pick(ctx, typed, characters, prefix=prefix)


def of_game(who: Character, game: Game | None) -> Character:
    if game not in (None, who.game):
        raise Refusal(
            f"{who.name} plays {GAME_NAMES[who.game]}, and this is for {GAME_NAMES[game or who.game]}."
        )
    return who


def up_now(ctx: Context, game: Game | None = None) -> list[Character]:
    """Those whose turn it is, if the caller runs them. The fallen are left out while any of them stands."""
    if (fight := ctx.fight) is None or game not in (None, fight.game) or (turn := fight.current_turn) is None:
        return []
    members = [who for who in ctx.docs.many(Character, turn.members) if ctx.is_gm or who.owner == ctx.user]
    return [who for who in members if who.state is State.UP] or members[:1]


def unnamed(ctx: Context, game: Game | None = None) -> list[Character]:
    """Who a command with no `who:` could be by: whoever is up, or else the caller's character."""
    if up := up_now(ctx, game):
        return up
    if (who := access.chosen(ctx, ctx.user, game)) is None:
        return []
    if ctx.is_gm and not _without_originals(ctx, [who]):
        return [copy for copy in ctx.combatants() if without_number(copy.name) == name_key(who.name)]
    return [who]


def only(ctx: Context, candidates: list[Character]) -> Character | None:
    if len(candidates) > 1:
        raise Refusal(f"Which one? Add `who:` with {_some(who.name for who in candidates)}.")
    return guarded(ctx, candidates[0]) if candidates else None


def actor(ctx: Context, typed: str | None, game: Game | None = None) -> Character | None:
    """Whoever `who:` names, or by default whoever is up or the caller's character, if there is one."""
    return of_game(mine(ctx, typed), game) if typed else only(ctx, unnamed(ctx, game))


def _needed(who: Character | None, game: Game | None) -> Character:
    if who is None:
        kind = f"{GAME_NAMES[game]} character" if game else "character"
        raise Refusal(
            f"You have no {kind} here. Make one with `/sheet new`, try `/sheet sample`, or name one in `who:`."
        )
    return who


def subject(ctx: Context, typed: str | None, game: Game | None = None) -> Character:
    return _needed(actor(ctx, typed, game), game)


def sheet(ctx: Context, typed: str | None) -> Character:
    """For /sheet, which means the same sheet whoever is up."""
    return mine(ctx, typed, readable(ctx)) if typed else _needed(access.chosen(ctx, ctx.user), None)


def fighter(ctx: Context, typed: str | None, game: Game) -> Character | None:
    """Like `actor`, but the caller's combatant comes before a character of theirs outside the fight."""
    who = actor(ctx, typed, game)
    if typed or (fight := ctx.fight) is None or fight.game != game or (who and access.turn_here(ctx, who)):
        return who
    seated = [each for each in ctx.combatants() if each.owner == ctx.user]
    return guarded(ctx, seated[0]) if len(seated) == 1 else who


def target(ctx: Context, typed: str) -> Character:
    """A combatant comes before a namesake outside the fight. The sheet that a GM plays takes its exact name."""
    if len(fighting := exactly(typed, fighters_in_sight(ctx))) == 1:
        return pick(ctx, typed, fighting)
    sheets = filter(None, (access.chosen(ctx, gm) for gm in ctx.gms))
    played = _in_sight(ctx, _without_originals(ctx, sheets))
    return pick(ctx, typed, distinct([*present(ctx), *exactly(typed, played)]))


def opponents(ctx: Context, typed: str) -> list[Character]:
    """Those with exactly this name who can be rolled against, a GM's other sheets included."""
    sheets = (ctx.docs.get(Character, character_key(gm, typed)) for gm in ctx.gms)
    return (
        exactly(typed, fighters_in_sight(ctx))
        or exactly(typed, present(ctx))
        or _in_sight(ctx, _without_originals(ctx, filter(None, sheets)))
    )
