"""/attack, for either game."""

from msgspec.structs import replace

from bot.commands import access, combat, macros, names
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.pending import applies_itself, strike
from bot.commands.repeating import repeatable
from bot.commands.telling import label
from bot.errors import Refusal
from bot.markup import choices
from bot.notation.rolls import read_outline
from bot.rules.character import Character, LastAttack


def _usual_weapon(who: Character) -> str:
    if len(who.weapons) == 1:
        return next(iter(who.weapons))
    options = choices(who.weapons or [PLAYS[who.game].attack_example])
    raise Refusal(f"With what? Add `with:`, such as {options}.")


def attack(ctx: Context, target: str, words: str | None = None, who: str | None = None) -> None:
    victim = names.target(ctx, target)
    play = PLAYS[victim.game]
    attacker: Character = names.fighter(ctx, who, victim.game) or play.nobody
    combat.check_can_strike(ctx, attacker, victim)
    words = words or _usual_weapon(attacker)
    outline = read_outline(macros.expand(ctx, words, attacker))
    if len(outline.each) > 1:
        raise Refusal("An attack is one roll. Make each with its own `/attack`.")
    consequences = play.attack(ctx, attacker, victim, outline.each[0])
    label(ctx, outline.label)
    if access.turn_here(ctx, attacker) and applies_itself(ctx, attacker, victim):
        last = LastAttack(victim.key, repeatable(ctx, attacker, words))
        ctx.docs.put(replace(ctx.character(attacker.key, Character), last_attack=last))
    strike(ctx, attacker, victim, consequences)
    ctx.draft.is_roll = True
    # What a GM types for an NPC holds its weapon's figures.
    ctx.draft.discreet |= access.is_npc(ctx, attacker)
