"""/effect."""

from msgspec.structs import replace

from bot import limits
from bot.commands import access, combat, crowds, names
from bot.commands.context import Context
from bot.commands.telling import grouped, lead
from bot.errors import Refusal
from bot.markup import choices
from bot.notation.effects import KNOWN_EFFECTS
from bot.notation.lists import read_until
from bot.notation.text import name_key
from bot.replies.fight import effect_name, effect_span, roll_call
from bot.rules.character import Character
from bot.rules.effects import Effect, Known, Moment

_WITH_A_DC = (Known.CLIMBING, Known.OFF_BALANCE, Known.BOUND)


def _until(ctx: Context, bearer: Character, typed: str) -> Moment:
    fight = ctx.fight
    if fight is None or not access.turn_here(ctx, bearer):
        raise Refusal(
            f"`until:` counts turns, and {bearer.name} isn't in a fight here. Use `rounds:`, or neither."
        )
    turns = [turn for turn in fight.order if ctx.is_gm or not turn.hidden]
    known = [turn.name for turn in turns] + [who.name for who in names.fighters_in_sight(ctx)]
    at_end, whose = read_until(typed, known)
    named = [turn for turn in turns if name_key(turn.name) == name_key(whose)]
    ctx.draft.discreet |= any(turn.hidden for turn in named)
    other = bearer if not whose or named else names.target(ctx, whose)
    if (turn := named[0] if named else access.turn_here(ctx, other)) is None:
        raise Refusal(f"{other.name} isn't in this fight, so they have no turn to wait for.")
    return fight.next_end_of(turn) if at_end else fight.next_start_of(turn)


def _tell(ctx: Context, said: list[tuple[Character, str]]) -> None:
    for bearers, words in reversed(grouped(ctx, said)):
        lead(ctx, f"{roll_call(bearers)}: {words}", *bearers)


def add(
    ctx: Context,
    name: str,
    who: str | None = None,
    rounds: int | None = None,
    until: str | None = None,
    mod: int = 0,
    dc: int = 0,
) -> None:
    name = KNOWN_EFFECTS.find(name) or names.checked_name(name)
    if rounds and until:
        raise Refusal("Give `rounds:` or `until:`, not both.")
    if dc and name not in _WITH_A_DC:
        raise Refusal(f"`dc:` goes with {choices(_WITH_A_DC)}.")
    if name == Known.SURPRISED and not until:
        rounds = rounds or 1
    said = []
    for bearer in crowds.several_or_own(ctx, who):
        effect = Effect(name, mod, rounds, _until(ctx, bearer, until) if until else None, level=dc)
        if old := bearer.effect(name):
            # Renewing `underwater` isn't a fresh breath.
            effect = replace(effect, count=old.count, progress=old.progress, level=dc or old.level)
        elif len(bearer.effects) >= limits.EFFECTS:
            raise Refusal(
                f"{bearer.name} already bears {limits.EFFECTS} effects. Drop one with `/effect remove`."
            )
        effect = combat.started(ctx, bearer, effect)
        combat.save(ctx, bearer.with_effect(effect))
        said.append((bearer, f"{effect_name(effect)}, {effect_span(effect, ctx.fight)}"))
    _tell(ctx, said)


def remove(ctx: Context, name: str, who: str | None = None) -> None:
    bearers = crowds.several_or_own(ctx, who)
    borne = list(dict.fromkeys(effect.name for bearer in bearers for effect in bearer.effects))
    as_typed = name_key(name) in map(name_key, borne)
    wanted = name_key(name if as_typed else KNOWN_EFFECTS.find(name) or name)
    matching = [each for each in borne if name_key(each) == wanted] or [
        e for e in borne if name_key(e).startswith(wanted)
    ]
    if len({name_key(each) for each in matching}) != 1:
        options = f"Choose {choices(matching or borne)}." if borne else "They bear no effects."
        raise Refusal(
            f"`{name[:60]}` {'could be several effects' if matching else 'is not on them'}. {options}"
        )
    said = []
    for bearer in bearers:
        if bearer.effect(matching[0]):
            ctx.docs.put(bearer.without(*matching))
            said.append((bearer, f"{matching[0]} ends"))
    _tell(ctx, said)
