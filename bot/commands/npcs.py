"""/fight add: NPCs, one at a time or in groups."""

import re
from itertools import count as counting
from itertools import islice

from msgspec.structs import replace

from bot.commands import access, names, notices, seating, sheets
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.telling import figures, headline
from bot.errors import Refusal
from bot.notation.text import name_key, without_number
from bot.replies.fight import roll_call
from bot.replies.working import number
from bot.rules.character import Character
from bot.rules.encounter import Turn


def add(
    ctx: Context,
    name: str,
    count: int | None = None,
    init: int | None = None,
    hp: int | None = None,
    stats: str | None = None,
    hidden: bool = False,
) -> None:
    fight = ctx.running_fight()
    access.require_gm(ctx, "add NPCs")
    seating.check_room(ctx, count or 1)
    sheet = ctx.docs.get(Character, names.character_key(ctx.user, names.checked_name(name)))
    kin = _kin(ctx, name)
    given = "\n".join(filter(None, [stats, f"{PLAYS[fight.game].health_word} {hp}" if hp else None]))
    alone = count is None and not kin and name_key(name) not in fight.numbering
    if alone and sheet:
        seating.check_free(ctx, sheet)
    # More of the same are like the first of them, unless they are given stats of their own.
    like = sheet or (kin[0] if kin and not stats else None)
    model = (
        names.of_game(like, fight.game)
        if like
        else PLAYS[fight.game].character(key=_key(ctx, name), name=name)
    )
    name = sheet.name if sheet else _stem(kin[0].name, name) if kin else name
    if not alone:
        model = replace(model.unhurt(), effects=(), last_attack=None)
    if given:
        model = sheets.read(model, given).character
    members = [model] if alone else _copies(ctx, model, name, count or 1, bool(kin))
    shape = Turn(0, name, 0, (), npc=True, hidden=hidden, group=not alone)
    turn, working = _place(ctx, members, kin, shape, init)
    _announce(ctx, [ctx.character(who.key, Character) for who in members], turn, working)
    if alone and sheet and given:
        ctx.draft.details.append(
            f"Those figures are now on your sheet for {name}. Use `count:1` for a copy instead."
        )
    ctx.draft.discreet = bool(given or hidden)
    notices.note_facts(ctx)


def _key(ctx: Context, name: str) -> str:
    return names.character_key(f"#{ctx.place.channel}", name)


def _stem(member: str, typed: str) -> str:
    """The group's name, spelled as its members have it."""
    return member if name_key(member) == name_key(typed) else re.sub(r"\s*\d+$", "", member)


def _kin(ctx: Context, name: str) -> list[Character]:
    """The NPCs in the fight who go by this name, with or without a number."""
    wanted = name_key(name)
    namesakes = [who for who in ctx.combatants() if wanted in (name_key(who.name), without_number(who.name))]
    if players := [who for who in namesakes if name_key(who.name) == wanted and not access.is_npc(ctx, who)]:
        raise Refusal(
            f"A player's character in this fight is already called {players[0].name}. Choose another name."
        )
    if namesakes and (stem := without_number(name)) != wanted:
        raise Refusal(
            f"{namesakes[0].name} is already in this fight. For another, add `{stem}` with no number."
        )
    return [who for who in namesakes if access.is_npc(ctx, who)]


def _copies(ctx: Context, model: Character, name: str, count: int, has_kin: bool) -> list[Character]:
    """Numbers carry on from the last one given out, so nobody is ever renumbered."""
    fight = ctx.running_fight()
    taken = {name_key(who.name) for who in ctx.combatants()}
    after = fight.numbering.get(name_key(name), int(has_kin and name_key(name) in taken))
    numbers = list(islice((n for n in counting(after + 1) if name_key(f"{name} {n}") not in taken), count))
    ctx.docs.put(replace(fight, numbering=fight.numbering | {name_key(name): numbers[-1]}))
    copy = replace(model, owner="", owner_name="", partial=False)
    return [replace(copy, key=_key(ctx, f"{name} {n}"), name=f"{name} {n}") for n in numbers]


def _place(
    ctx: Context, members: list[Character], kin: list[Character], turn: Turn, init: int | None
) -> tuple[Turn, str]:
    fight = ctx.running_fight()
    theirs = list(filter(None, (fight.turn_of(who.key) for who in kin)))
    shared = next(
        (
            each
            for each in theirs
            if each.group and each.hidden == turn.hidden and init in (None, each.initiative)
        ),
        None,
    )
    if shared is None:
        return seating.give_turn(
            ctx, members, replace(turn, name=roll_call(members)) if theirs else turn, init
        )
    everyone = [*ctx.docs.many(Character, shared.members), *members]
    name = shared.name if name_key(shared.name) == name_key(turn.name) else roll_call(everyone)
    shared = replace(shared, name=name, members=tuple(who.key for who in everyone))
    ctx.docs.put(fight.with_turn(shared))
    seating.enter(ctx, members, npc=True)
    return shared, ""


def _announce(ctx: Context, members: list[Character], turn: Turn, working: str) -> None:
    fight, first = ctx.running_fight(), members[0]
    late = f", from round {turn.first_round}" if turn.first_round > fight.round > 0 else ""
    verb = "joins" if len(members) == 1 else "join"
    headline(
        ctx,
        f"{roll_call(members)} {verb} at {number(turn.initiative)}{late}{', hidden' * turn.hidden}",
        first,
    )
    play = PLAYS[fight.game]
    ratings = ", ".join(entry for line in play.sheet_lines(first) for entry in line)
    figures(ctx, first, f"{play.health(first)}{f' · {ratings}' if ratings else ''}")
    figures(ctx, first, f"Initiative: {working}" if working else None)
