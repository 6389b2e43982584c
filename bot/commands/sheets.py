"""/sheet."""

import re
from typing import Any

from msgspec import Struct

from bot import limits
from bot.commands import access, combat, names, seating
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.slow import read_sheet
from bot.commands.telling import headline
from bot.errors import Refusal
from bot.markup import bold, clean, clip, plain
from bot.notation.sheet import SheetReader
from bot.replies.fight import GAME_NAMES, effect_name, effect_span
from bot.replies.message import Button, Field, File, Form, Message
from bot.resources import load_seed
from bot.rules.character import Character, State
from bot.rules.encounter import Fight
from bot.rules.house import GAMES, Game
from bot.store.shapes import Choice, Grant

_EXAMPLE_ROLLS = {"d10": "/roll DEX+Athletics(Climbing) dc4", "soterion": "/soterion spot average"}
_SECTIONS = ("Attributes", "Skills", "Other")
_LONGEST_INLINE_EXPORT = 1500


class Sample(Struct, frozen=True):
    name: str
    stats: str


SAMPLES = load_seed("samples", dict[Game, Sample])


def blank(ctx: Context, name: str, game: Game) -> Character:
    """A new character of the caller's, not yet saved."""
    key = names.character_key(ctx.user, names.checked_name(name))
    if existing := ctx.docs.get(Character, key):
        raise Refusal(
            f"You already have {existing.name}. Change them with `/sheet set`, or choose another name."
        )
    if len(names.own(ctx)) >= limits.CHARACTERS:
        raise Refusal(
            f"You can keep {limits.CHARACTERS} characters on a server. Make room with `/sheet delete`."
        )
    made: Character = PLAYS[game].character(
        key=key, name=name, owner=ctx.user, owner_name=ctx.person.name, made=ctx.entry
    )
    return made


def read(who: Character, stats: str) -> SheetReader[Any, Any]:
    reader, refusal = read_sheet(who, stats)
    if refusal:
        raise refusal
    return reader


def _text(stats: str | None, file: bytes | None) -> str | None:
    if file is None:
        return stats
    if stats:
        raise Refusal("Give the ratings in `stats:` or in `file:`, not both.")
    try:
        return clean(file.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(
            "That file isn't UTF-8 text. Save it as UTF-8 text or CSV UTF-8, or paste it into `stats:`."
        ) from None


def _paste_box(ctx: Context, command: str, title: str, game: Game | None, /, **options: Any) -> None:
    example = PLAYS[game or "d10"].reader.example
    form = Form(title, (Field("stats", "Paste or type the ratings", example, long=True),))
    ctx.draft.opens = Button("Paste", command, options, users=(ctx.user,), form=form)


def new(
    ctx: Context, name: str, game: Game | None = None, stats: str | None = None, file: bytes | None = None
) -> None:
    blank(ctx, name, game or "d10")
    if (text := _text(stats, file)) is None:
        _paste_box(ctx, "sheet new", f"{name}'s sheet", game or ctx.setup.game, name=name, game=game)
        return
    reader = read(blank(ctx, name, game), text) if game else _read_either(ctx, name, text)
    who: Character = reader.character
    ctx.docs.put(who)
    access.choose(ctx, who)
    headline(ctx, f"{name} is ready for {GAME_NAMES[who.game]}, and is your character here")
    if ctx.is_gm:
        ctx.draft.lines.append("A GM's sheet is an NPC until it comes into a fight by `/fight join`.")
    ctx.draft.lines += _description(ctx, who)
    _remark_on(ctx, reader)
    ctx.draft.lines.append(f"Try `{_EXAMPLE_ROLLS[who.game]}`.")


def _read_either(ctx: Context, name: str, text: str) -> SheetReader[Any, Any]:
    readings = {game: read_sheet(blank(ctx, name, game), text) for game in GAMES}
    readers = {game: reader for game, (reader, _) in readings.items()}
    refusals = {game: refusal for game, (_, refusal) in readings.items() if refusal}
    # A game that skips a line as a title has understood less than one that reads it.
    furthest = max(len(reader.understood) for reader in readers.values())
    best = [game for game, reader in readers.items() if len(reader.understood) == furthest]
    best = [game for game in best if game not in refusals] or best
    usual = access.usual_game(ctx)
    game = usual if usual in best else best[0]
    assert game is not None
    if game in refusals:
        raise refusals[game]
    if len(best) > 1 and usual is None:
        raise Refusal("Both games have those ratings. Add `game:d10` or `game:soterion`.")
    return readers[game]


def _remark_on(ctx: Context, reader: SheetReader[Any, Any]) -> None:
    ctx.draft.lines += reader.doubts[:5]
    if reader.skipped:
        ctx.draft.lines.append(
            clip("Skipped as headings: " + ", ".join(f"“{line}”" for line in reader.skipped), 400)
        )


def set_stats(
    ctx: Context, stats: str | None = None, who: str | None = None, file: bytes | None = None
) -> None:
    old = names.sheet(ctx, who)
    if (text := _text(stats, file)) is None:
        _paste_box(ctx, "sheet set", f"Change {old.name}", old.game, who=names.ref(old))
        return
    reader = read(old, text)
    state = "as it was" if reader.character == old else "updated"
    ctx.draft.lines += [bold(f"{old.name}'s sheet is {state}"), ", ".join(reader.understood.values())]
    combat.save(ctx, reader.character)
    _remark_on(ctx, reader)


def _description(ctx: Context, who: Character) -> list[str]:
    play = PLAYS[who.game]
    fight = ctx.docs.get(Fight, who.fight) if who.fight else None
    sections = {
        "Health": [
            play.health(who).removeprefix("Health ") + ("" if who.state is State.UP else f", {who.state}")
        ],
        "Effects": [f"{effect_name(effect)}, {effect_span(effect, fight)}" for effect in who.effects],
        **{
            title: [", ".join(line)]
            for title, line in zip(_SECTIONS, play.sheet_lines(who), strict=True)
            if line
        },
        "Derived": play.derived(who),
        "Weapons": [f"{name}: `{words}`" for name, words in who.weapons.items()],
    }
    return [
        line
        for title, lines in sections.items()
        if lines
        for line in (f"{bold(title)} {lines[0]}", *lines[1:])
    ]


def show(ctx: Context, who: str | None = None) -> None:
    shown = names.sheet(ctx, who)
    ctx.draft.lines += [bold(f"{shown.name}, {GAME_NAMES[shown.game]}"), *_description(ctx, shown)]
    effects = [plain(effect.name) for effect in shown.effects]
    ctx.draft.result = {"name": shown.name, "state": shown.state, "effects": effects}
    ctx.draft.result |= PLAYS[shown.game].sheet_facts(shown)


def use(ctx: Context, who: str) -> None:
    picked = names.owned(ctx, who)
    access.choose(ctx, picked)
    ctx.draft.lines.append(f"You play {picked.name} in this channel.")


def list_all(ctx: Context) -> None:
    own, playing = names.own(ctx), access.chosen(ctx, ctx.user)
    headline(ctx, "Your characters on this server" if own else "You have no characters on this server")
    for game in GAMES:
        marked = [who.name + " (playing here)" * (who == playing) for who in own if who.game == game]
        ctx.draft.lines += [f"{GAME_NAMES[game]}: {', '.join(marked)}"] if marked else []
    if shared := [f"{who.name} ({who.owner_name})" for who in names.granted(ctx) if who.owner != ctx.user]:
        ctx.draft.lines.append(f"Shared with you as GM: {', '.join(shared)}")
    if not own:
        ctx.draft.lines.append("Make one with `/sheet new`, or try `/sheet sample`.")
    ctx.draft.result = {"characters": [who.name for who in own]}


def export(ctx: Context, who: str | None = None) -> None:
    exported = names.owned(ctx, who)
    text = PLAYS[exported.game].export(exported)
    lines = (
        text.split("\n")
        if len(text) <= _LONGEST_INLINE_EXPORT
        else [f"{exported.name}'s sheet is in the file."]
    )
    file = File(re.sub(r"\W+", "-", exported.name).strip("-") + ".txt", plain(text).encode() + b"\n")
    message = Message(
        lines, private=True, small_print="Paste this into /sheet new, or attach the file.", file=file
    )
    ctx.draft.later = lambda: (message, {"sheet": plain(text)})


def _withdraw(ctx: Context, who: Character) -> bool:
    """Take them out of any fight and away from every GM. Returns whether there was anything to do."""
    grants = [grant for grant in ctx.docs.owned(Grant, ctx.user) if grant.character == who.key]
    for grant in grants:
        ctx.docs.delete(grant)
    if who.fight:
        seating.walk_out(ctx, who)
    return bool(grants or who.fight)


def leave(ctx: Context, who: str | None = None) -> None:
    leaver = names.owned(ctx, who)
    if not _withdraw(ctx, leaver):
        raise Refusal(f"{leaver.name} isn't in a fight, and no GM has access to them.")
    ctx.docs.touch(ctx.character(leaver.key, Character))
    ctx.draft.lines.append(f"No GM can see or change {leaver.name} now.")


def delete(ctx: Context, who: str) -> None:
    if ctx.docs.delete_unreadable(Character, names.character_key(ctx.user, who)):
        ctx.draft.lines.append(f"{who}'s damaged sheet is deleted.")
        return
    doomed = names.owned(ctx, who, prefix=False)
    _withdraw(ctx, doomed)
    ctx.docs.delete(doomed)
    for choice in ctx.docs.owned(Choice, ctx.user):
        if choice.character == doomed.key:
            ctx.docs.delete(choice)
    ctx.draft.lines.append(f"{doomed.name} is deleted.")


def sample(ctx: Context, game: Game | None = None) -> None:
    """With no game, one for each. The channel's game comes last, so that its character is the one in play."""
    wanted = [game] if game else sorted(GAMES, key=lambda each: each == (ctx.setup.game or "d10"))
    fresh = [
        each
        for each in wanted
        if not ctx.docs.get(Character, names.character_key(ctx.user, SAMPLES[each].name))
    ]
    for each in fresh or wanted:
        new(ctx, SAMPLES[each].name, each, SAMPLES[each].stats)
