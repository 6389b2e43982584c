"""/gm: a channel's GMs, its game and its house rules."""

from msgspec.structs import replace

from bot import limits
from bot.commands import access
from bot.commands.context import Context
from bot.commands.request import Person
from bot.commands.telling import headline
from bot.errors import Refusal
from bot.markup import choices, series
from bot.replies.fight import GAME_NAMES
from bot.rules.house import HOUSE_RULES, Game
from bot.store.shapes import Gms, Setup


def _long_silent(ctx: Context) -> bool:
    appointed = [ctx.docs.get(Gms, each) for each in (ctx.place.channel, ctx.place.parent) if each]
    heard = [ctx.store.journal.last_seen(ctx.place.server, gm) for gm in ctx.gms]
    return ctx.now - max([*heard, *(each.since for each in appointed if each)]) >= limits.GM_SILENCE


def claim(ctx: Context) -> None:
    gms = ctx.gms
    if ctx.is_gm:
        ctx.draft.private = True
        ctx.draft.lines.append(f"You are already a GM here. The GMs are {series(gms.values())}.")
    elif ctx.place.parent and ctx.user in (channels_gms := ctx.gms_of(ctx.place.parent, None)):
        access.become_gm(ctx, beside=channels_gms)
    elif not gms or _long_silent(ctx):
        access.become_gm(ctx)
    elif ctx.person.manages_channels:
        access.become_gm(ctx, beside=gms)
    else:
        raise Refusal(
            f"This channel's GM is {series(gms.values())}, who can add you with `/gm add`. "
            "Someone with Manage Channels can also claim it, as can anyone after 30 days of silence."
        )


def add(ctx: Context, user: Person) -> None:
    access.require_gm(ctx, "add a GM")
    if user.id in ctx.gms:
        raise Refusal(f"{user.name} is already a GM here.")
    if len(ctx.gms) >= limits.GMS:
        raise Refusal(f"A channel can have {limits.GMS} GMs. Make room with `/gm remove`.")
    ctx.docs.put(Gms(ctx.place.channel, ctx.gms | {user.id: user.name}, ctx.now))
    headline(ctx, f"{user.name} is now a GM here")


def remove(ctx: Context, user: Person) -> None:
    access.require_gm(ctx, "remove a GM")
    if user.id not in ctx.gms:
        raise Refusal(f"{user.name} isn't a GM here. The GMs are {series(ctx.gms.values())}.")
    ctx.docs.put(Gms(ctx.place.channel, {gm: name for gm, name in ctx.gms.items() if gm != user.id}, ctx.now))
    if user.id in ctx.gms:
        raise Refusal(
            f"{user.name} is a GM of this thread's channel. Remove them there, or add another GM here first."
        )
    headline(ctx, f"{user.name} is no longer a GM here")
    if not ctx.gms:
        ctx.draft.lines.append("Anyone can now use `/gm claim`.")


def _own_setup(ctx: Context) -> Setup:
    return ctx.docs.get(Setup, ctx.place.channel) or Setup(ctx.place.channel)


def set_game(ctx: Context, game: Game) -> None:
    access.require_gm(ctx, "set the channel's game")
    ctx.docs.put(replace(_own_setup(ctx), game=game))
    headline(ctx, f"This channel plays {GAME_NAMES[game]}")


def set_rule(ctx: Context, name: str, value: str) -> None:
    access.require_gm(ctx, "set a house rule")
    if value not in HOUSE_RULES[name]:
        raise Refusal(f"`{name}` is {choices(HOUSE_RULES[name])}. `/rules house-rules` explains each.")
    setup = _own_setup(ctx)
    ctx.docs.put(replace(setup, rules=setup.rules | {name: value}))
    headline(ctx, f"House rule: {name} is {value} here")
