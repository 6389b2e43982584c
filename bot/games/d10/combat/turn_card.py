"""What the turn card offers a d10 combatant: moves, attacks, circumstances and the parts of a check."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.dice.terms import total
from bot.engine.context import Context
from bot.engine.games.combat import Move
from bot.engine.holds import can_act, hold_on
from bot.features.fights import foes_of
from bot.games.d10.checks.aftermath import typed_task
from bot.games.d10.combat import arms
from bot.games.d10.rules.book import BOOK, WORDS, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.defense import Exposure, defense
from bot.games.d10.syntax import ParsedCheck
from bot.games.d10.syntax.tree import Again, OnHit, Part, Pool, Rating, Setting, Specialties, Tag
from bot.model.character import MissingRatings, State
from bot.model.effects import Known
from bot.store.buttons import Button, Field, Form, MenuEntry, call_for
from bot.text import Phrase, Text

_AIMED_MANEUVERS = {
    "trip": Text("d10.turn.trip"),
    "rush": Text("d10.turn.rush"),
    "feint": Text("d10.turn.feint"),
    "tumble": Text("d10.turn.tumble"),
}
_USUAL_DCS = range(1, 11)


def _shoots(who: D10Character) -> bool:
    return bool(who.rating("Firearms") or who.rating("Archery"))


def _fights(who: D10Character) -> bool:
    return bool(who.rating("Blade") or who.rating("Brawl"))


def moves(ctx: Context, who: D10Character) -> Iterator[Move]:
    """Yield the maneuvers for [Something else], in the order that it lists them."""
    yield from _ways_out(ctx, who)
    if hold_on(ctx, who) or not can_act(ctx, who):
        return
    foes = foes_of(ctx, [who])
    fight = ctx.running_fight()
    held = {hold.victim for hold in fight.holds}
    free = [] if fight.hold_by(who.key) else [foe for foe in foes if foe.key not in held]
    if free:
        yield Move(Text("card.grab"), call_for(who.key, "grapple start"), targets=free)
    if who.is_npc or _shoots(who):
        yield Move(Text("d10.turn.aim"), call_for(who.key, "maneuver aim"))
    if who.is_npc or _fights(who):
        yield Move(Text("d10.turn.parry"), call_for(who.key, "maneuver parry"))
    yield Move(Text("d10.turn.defend"), call_for(who.key, "maneuver defend"))
    if not foes:
        return
    for name, label in _AIMED_MANEUVERS.items():
        yield Move(label, call_for(who.key, f"maneuver {name}"), targets=foes)
    # The card is public, and an NPC's weapons aren't.
    if not who.is_npc and arms.guided(who):
        yield Move(Text("d10.turn.lock-on"), call_for(who.key, "maneuver lock-on"), targets=foes)


def _ways_out(ctx: Context, who: D10Character) -> Iterator[Move]:
    """Yield the urgent moves of a character who is bound, in the water, climbing or prone."""
    if who.effect(Known.BOUND):
        yield _task(Text("d10.turn.escape"), who, typed_task(ctx, "escape"))
    elif who.effect(Known.SUNK) or who.effect(Known.FLOUNDERING):
        swim = Text("d10.turn.swim")
        field = Field("expression", Text("d10.turn.the-roll"), value=typed_task(ctx, "swim", "calm"))
        yield Move(swim, call_for(who.key, "roll"), urgent=True, form=Form(swim, (field,)))
    elif climbing := who.effect(Known.CLIMBING):
        if climbing.level:
            yield _task(Text("d10.turn.climb"), who, typed_task(ctx, "climb", dc=climbing.level))
        yield Move(Text("d10.turn.off-the-wall"), call_for(who.key, "stand"), urgent=True)
    elif who.effect(Known.PRONE):
        yield Move(Text("d10.turn.stand-up"), call_for(who.key, "stand"), urgent=True)


def _task(label: Phrase, who: D10Character, typed: str) -> Move:
    return Move(label, call_for(who.key, "roll", expression=typed), urgent=True)


def check_parts(who: D10Character) -> Iterator[Field]:
    attributes = tuple(MenuEntry(named(name), name) for name in BOOK.attributes)
    yield Field("check.attribute", Text("card.attribute"), entries=attributes)
    best_first = sorted(BOOK.skills, key=lambda skill: -who.rating(skill))
    skills = tuple(MenuEntry(named(skill), f"+ {skill}") for skill in best_first[: limits.MENU_ENTRIES])
    yield Field("check.skill", Text("card.skill"), required=False, entries=skills)
    dcs = tuple(MenuEntry(str(dc), f"dc{dc}") for dc in _USUAL_DCS)
    yield Field("check.dc", Text("card.difficulty"), required=False, entries=dcs)


def skilled_attacks(who: D10Character) -> Iterator[Phrase]:
    """Yield attacks for a character with no saved weapon: held Specialties, then their Skills' others."""
    held, unheld = [], []
    for name, specialty in BOOK.specialties.items():
        for skill in specialty.skills:
            if not (specialty.attack and who.rating(skill)):
                continue
            if name in who.specialties.get(skill, ()):
                held.append((skill, name))
            elif skill != "Athletics":
                unheld.append((skill, name))
    for attacks in (held, unheld):
        for skill, name in sorted(attacks, key=lambda attack: -who.rating(attack[0])):
            yield named(skill), "(", named(name), ")"


def circumstances(who: D10Character) -> dict[str, Phrase]:
    """Return the words that the attack box offers this character, each with its label."""
    labels: dict[str, Phrase] = {}
    if who.willpower:
        labels["wp"] = Text("d10.turn.spend-willpower")
    styles = ["melee", "any"] if _fights(who) or not _shoots(who) else ["any"]
    if who.rating("Firearms"):
        styles.append("guns")
    for style in styles:
        labels |= {name: named(name) for name, word in WORDS.items() if word.offered == style}
    for shot in BOOK.called_shots:
        labels[shot] = Text("d10.turn.called-shot", place=named(shot))
    return labels


def vitals(who: D10Character) -> Iterator[Phrase]:
    with suppress(MissingRatings):
        yield Text("d10.turn.defense", points=total(defense(who, Exposure())))
    if who.willpower is not None:
        yield Text("d10.turn.willpower", points=who.willpower)


def moves_when_down(who: D10Character) -> Iterator[Move]:
    if who.bodily_state is State.UNCONSCIOUS and who.willpower and not who.is_npc:
        yield Move(Text("d10.turn.stay-up", who=who), call_for(who.key, "maneuver stay-up"), urgent=True)


def stay_up_buttons(who: D10Character) -> Iterator[Button]:
    for move in moves_when_down(who):
        yield Button(move.label, move.call, once="ever", unless_dead=who.key)


def repeatable(check: ParsedCheck) -> str:
    """Return the words that [Attack Orc] repeats: the pool and weapon, without that one blow's circumstances."""
    return str(replace(check, parts=tuple(filter(_is_of_weapon, check.parts)))).lstrip("+, ")


def _is_of_weapon(part: Part) -> bool:
    if isinstance(part, Setting):
        return WORDS[part.name].of_weapon
    return isinstance(part, Pool | Rating | Specialties | Again | Tag | OnHit)
