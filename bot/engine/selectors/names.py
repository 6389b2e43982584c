"""Finds the one character whom a name means."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from bot import limits
from bot.engine import permissions, sight
from bot.engine.context import C, Context
from bot.engine.selectors import defaults, reach
from bot.model.character import Character
from bot.model.fight import Turn
from bot.notation.lexicon import is_chinese
from bot.notation.normalize import fold, lookalike_key, name_key
from bot.notation.selectors import PARTY_ALIASES, with_number_last
from bot.notation.suggestions import suggestion
from bot.text import LANGUAGES, Phrase, Reading, Refusal, Text, choices, word
from bot.text.markup import TYPED_BACKTICK, clip

_MOST_LISTED = 8


def means_party(typed: str) -> bool:
    return lookalike_key(typed) in {
        *PARTY_ALIASES,
        *(word(Text("name.party"), language) for language in LANGUAGES),
    }


def checked_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("who.name-too-long", most=limits.NAME_LENGTH))
    if set(fold(name)) & {*",;#", TYPED_BACKTICK} or not any(map(str.isalpha, name)) or means_party(name):
        raise Refusal(Text("who.bad-name"))
    return name


def look_alike(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) or lookalike_key(one) == lookalike_key(other)


def labelled(characters: Iterable[Character]) -> dict[str, Character]:
    """Return the characters by unique labels. Namesakes and look-alikes get their owner's name added."""
    characters = list(characters)
    labels = _labels(tuple([(who.name, who.owner_name, bool(who.owner)) for who in characters]))
    return dict(zip(labels, characters, strict=True))


@lru_cache(maxsize=64)
def _labels(characters: tuple[tuple[str, str, bool], ...]) -> tuple[str, ...]:
    """Return a label for each character, given their name, their owner's name and whether they have an owner."""
    spellings = Counter(name_key(name) for name, _, _ in characters)
    lookalikes = Counter(lookalike_key(name) for name, _, _ in characters)
    labels: dict[str, str] = {}
    for name, owner_name, is_owned in characters:
        is_shared = spellings[name_key(name)] > 1 or lookalikes[lookalike_key(name)] > 1
        label = f"{name} ({owner_name})" if is_shared and is_owned else name
        others = (f"{name} ({owner_name} {number})" for number in count(2))
        while lookalike_key(label) in labels:
            label = next(others)
        labels[lookalike_key(label)] = label
    return tuple(labels.values())


def exactly(typed: str, characters: Iterable[Character]) -> list[Character]:
    """Return the character with this label or, failing that, all those with this whole name."""
    wanted = name_key(typed)
    labels = labelled(characters)
    if by_label := [who for label, who in labels.items() if name_key(label) == wanted]:
        return by_label
    return [
        who
        for who in labels.values()
        if wanted in (name_key(who.name), name_key(f"{who.name} ({who.owner_name})"))
    ]


def begins(name: str, typed: str) -> bool:
    """Whether a name starts with what was typed. A number is never split: Goblin 1 doesn't start Goblin 10."""
    whole, start = name_key(name), name_key(typed)
    if not whole.startswith(start):
        return False
    rest = whole.removeprefix(start)
    return not (start[-1:].isdigit() and rest[:1].isdigit())


def begins_a_word(name: str, typed: str) -> bool:
    """Whether a later word of a name starts with what was typed, as Vey does in Lord Vey.

    Chinese has no spaces, so there any two or more characters may begin a word.
    """
    whole, start = name_key(name), name_key(typed)
    if not start[:1].isalpha():
        return False
    anywhere = is_chinese(start) and len(start) > 1
    return any(begins(whole[at:], start) for at in range(1, len(whole)) if anywhere or whole[at - 1] == " ")


def shortened(typed: str, labels: dict[str, Character]) -> list[Character]:
    """Return the characters that a short name could mean. Those in play come before the bestiary."""
    in_play = {label: who for label, who in labels.items() if who.fight or not who.entry}
    for among in (in_play, labels):
        if found := [who for label, who in among.items() if begins(label, typed)]:
            return found
        if found := [who for who in among.values() if begins_a_word(who.name, typed)]:
            return found
    return []


def _list_some(labels: list[str]) -> Phrase:
    listed = choices(labels[:_MOST_LISTED])
    return Text("who.among", names=listed, all=len(labels)) if len(labels) > _MOST_LISTED else listed


def pick(
    ctx: Context, typed: str, characters: list[Character], *, prefix: bool = True, hint: Text | None = None
) -> Character:
    """Return the one character with this name, or whose name or a word of it starts so. Otherwise refuse."""
    found = exactly(typed, characters)
    labels = labelled(characters) if len(found) != 1 else {}
    if not found and prefix:
        found = shortened(typed, labels) or exactly(with_number_last(typed), characters)
    if not found:
        listed = Text("who.you-can-name", names=_list_some([*labels])) if labels else Text("who.make-one")
        raise Refusal(
            Text("who.unknown", typed=clip(typed, 60)),
            None if prefix else Text("who.exact-name"),
            suggestion(typed, labels) or listed,
            hint,
        )
    if len(found) > 1 and len({(who.owner, who.name) for who in found}) == 1:
        # A copy and its original, each of which is what the name means in its own campaign.
        found = [who for who in found if who.campaign == ctx.campaign.key] or found
    if len(found) > 1:
        could_be = [label for label, who in labels.items() if who in found]
        raise Refusal(
            Text("who.ambiguous", typed=typed, names=_list_some(could_be)), *_whereabouts(ctx, labels, found)
        )
    return guarded(ctx, found[0])


def only(ctx: Context, candidates: list[Character]) -> Character | None:
    """Return the single candidate of a command that named nobody, or ask which of several is meant."""
    if len(candidates) > 1:
        labels = labelled(candidates)
        readings = [Reading(label, option="who") for label in [*labels][:_MOST_LISTED]]
        which = Text("who.which-one", names=_list_some([*labels]))
        raise Refusal(which, *_whereabouts(ctx, labels, candidates), readings=readings)
    return guarded(ctx, candidates[0]) if candidates else None


def _whereabouts(ctx: Context, labels: dict[str, Character], among: list[Character]) -> list[Text]:
    """Say which campaign each of the caller's namesakes is in, since nothing else tells them apart."""
    own = Counter(who.name for who in among if who.owner == ctx.user)
    return [
        Text("campaign.holds", label=label, name=ctx.campaign_of(who).name)
        for label, who in labels.items()
        if who.owner == ctx.user and own[who.name] > 1 and ctx.campaign_of(who).key
    ]


def guarded(ctx: Context, who: Character) -> Character:
    """Return a character once it is safe to name.

    An NPC in another campaign's fight is refused in public, and naming a hidden one keeps the typed command
    from the channel.
    """
    if not ctx.answers_privately and permissions.is_npc_away(ctx, who):
        raise Refusal(Text("who.npc-elsewhere", who=who))
    ctx.typed_a_secret |= permissions.is_hidden(ctx, who)
    return who


def turns_called(ctx: Context, typed: str) -> list[Turn]:
    """Return the turns with this whole name that the caller may know of."""
    found = [turn for turn in sight.turns(ctx) if name_key(turn.name) == name_key(typed)]
    ctx.typed_a_secret |= any(turn.hidden for turn in found)
    return found


def of_game(ctx: Context, who: Character, game: str | None) -> Character:
    if game and game != who.game:
        raise Refusal(Text("who.other-game", who=who, plays=ctx.game(who).title, wanted=ctx.game(game).title))
    return who


def mine(ctx: Context, typed: str, characters: list[Character], *, prefix: bool = True) -> Character:
    """Find by name a character that the caller may see and change."""
    if not any(begins(label, typed) for label in labelled(characters)):
        theirs = shortened(typed, {who.name: who for who in sight.combatants(ctx)})
        if theirs and not permissions.controls(ctx, theirs[0]):
            raise Refusal(Text("who.not-yours", who=theirs[0]))
    hint = Text("who.once-in-the-party") if ctx.is_gm else None
    return pick(ctx, typed, characters, prefix=prefix, hint=hint)


def owned(ctx: Context, typed: str, characters: list[Character], *, prefix: bool = True) -> Character:
    """Find by name one of the caller's own characters, for what even a GM may not do."""
    others = [] if exactly(typed, characters) else exactly(typed, reach.readable(ctx))
    if others:
        is_entry = others[0].entry and others[0].owner == ctx.user
        raise Refusal(Text("who.is-an-entry", who=others[0]) if is_entry else Text("who.owner-only"))
    return pick(ctx, typed, characters, prefix=prefix)


def target(
    ctx: Context, typed: str, characters: list[Character] | None = None, *, prefix: bool = True
) -> Character:
    """Find by name a character to aim at.

    A combatant comes before a namesake outside the fight. The sheet that a GM plays needs its exact name.
    """
    fighting = exactly(typed, sight.combatants(ctx))
    if len(fighting) == 1:
        return guarded(ctx, fighting[0])
    chosen = (defaults.chosen(ctx, gm) for gm in ctx.gms)
    characters = reach.present(ctx) if characters is None else characters
    played = [who for who in chosen if who and who not in characters and permissions.may_oppose(ctx, who)]
    characters = reach.distinct([*characters, *reach.guessed(ctx, exactly(typed, played))])
    return pick(ctx, typed, characters, prefix=prefix, hint=Text("who.once-in-the-party"))


def opponent(ctx: Context, typed: str, kind: type[C]) -> C:
    """Find by name the other side of a contest, who has to play the same game."""
    found = opponents(ctx, typed)
    who = pick(ctx, typed, found) if found else target(ctx, typed)
    return ctx.character(of_game(ctx, who, kind.game).key, kind)


def opponents(ctx: Context, typed: str) -> list[Character]:
    """Return the characters with exactly this name that can be rolled against, a GM's prep included."""
    return (
        exactly(typed, sight.combatants(ctx))
        or exactly(typed, reach.present(ctx))
        or reach.guessed(ctx, reach.prepared_by_gms(ctx, typed))
    )
