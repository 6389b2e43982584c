"""The buttons that save a combatant from typing."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.dice.terms import total
from bot.engine.context import Context
from bot.features.fights import grapple
from bot.features.fights.card import targets
from bot.features.fights.card.attacking import last_act
from bot.features.fights.holds import can_act, hold_on
from bot.games.d10.checks.aftermath import roll_button, typed_task
from bot.games.d10.rules.book import BOOK, WORDS, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.fighting.defense import Exposure, defense
from bot.games.d10.syntax import Check
from bot.games.d10.syntax.tree import Again, OnHit, Part, Pool, Rating, Setting, Specialties, Tag
from bot.model.character import MissingRatings, State
from bot.model.effects import Known
from bot.store.buttons import CHARACTER, Button, Call, Field, Form
from bot.text import Phrase, Text


def made_by(who: D10Character, command: str) -> Call:
    return Call(command, {"who": {CHARACTER: who.key}})


def _shoots(who: D10Character) -> bool:
    return bool(who.rating("Firearms") or who.rating("Archery"))


def _fights(who: D10Character) -> bool:
    return bool(who.rating("Blade") or who.rating("Brawl"))


def likely_actions(ctx: Context, who: D10Character) -> Iterator[Button]:
    if who.effect(Known.BOUND):
        yield roll_button(Text("d10.turn.escape"), who, typed_task(ctx, "escape"))
    elif who.effect(Known.SUNK) or who.effect(Known.FLOUNDERING):
        swim = Text("d10.turn.swim")
        field = Field("expression", Text("d10.turn.the-roll"), value=typed_task(ctx, "swim", "calm"))
        yield Button(swim, made_by(who, "roll"), form=Form(swim, (field,)))
    elif climbing := who.effect(Known.CLIMBING):
        if climbing.level:
            yield roll_button(Text("d10.turn.climb"), who, typed_task(ctx, "climb", dc=climbing.level))
        yield Button(Text("d10.turn.off-the-wall"), made_by(who, "stand"))
    elif who.effect(Known.PRONE):
        yield Button(Text("d10.turn.stand-up"), made_by(who, "stand"))
    elif hold_on(ctx, who):
        return
    elif who.is_npc:
        # Every NPC is offered it, since the card is public and their Specialties aren't.
        yield from _grab(ctx, who)
    else:
        if who.lists("Brawl", "Grappling"):
            yield from _grab(ctx, who)
        if _shoots(who):
            yield Button(Text("d10.turn.aim"), made_by(who, "maneuver aim"), once="ever")
        if _fights(who):
            yield Button(Text("d10.turn.parry"), made_by(who, "maneuver parry"), once="ever")
        yield Button(Text("d10.turn.defend"), made_by(who, "maneuver defend"), once="ever")


def _grab(ctx: Context, who: D10Character) -> Iterator[Button]:
    fight = ctx.running_fight()
    if can_act(ctx, who) and not fight.hold_by(who.key):
        held = {hold.victim for hold in fight.holds}
        if free := [foe for foe in targets.foes(ctx, [who]) if foe.key not in held]:
            yield last_act(Text("card.grab"), grapple.Start.call(who=who), targets.likeliest(ctx, free, None))


def skilled_attacks(who: D10Character) -> Iterator[Phrase]:
    """Specialties that they hold come first, and then the rest of each fighting Skill that they have."""
    attacks = [
        (name not in who.specialties.get(skill, ()), skill, name)
        for name, specialty in BOOK.specialties.items()
        for skill in specialty.skills
        if specialty.attack and who.rating(skill)
    ]
    for is_unheld, skill, name in sorted(attacks, key=lambda each: (each[0], -who.rating(each[1]))):
        if not is_unheld or skill != "Athletics":
            yield named(skill), "(", named(name), ")"


def circumstances(who: D10Character) -> dict[str, Phrase]:
    willpower = {"wp": Text("d10.turn.spend-willpower")} if who.willpower else {}
    ways = {"melee": _fights(who) or not _shoots(who), "any": True, "guns": who.rating("Firearms")}
    offered = (name for way in ways if ways[way] for name, word in WORDS.items() if word.offered == way)
    words = {name: named(name) for name in offered}
    shots = {shot: Text("d10.turn.called-shot", place=named(shot)) for shot in BOOK.called_shots}
    return {**willpower, **words, **shots}


def vitals(ctx: Context, who: D10Character) -> Iterator[Phrase]:
    with suppress(MissingRatings):
        yield Text("d10.turn.defense", points=total(defense(who, Exposure())))
    if who.willpower is not None:
        yield Text("d10.turn.willpower", points=who.willpower)


def stay_up_buttons(ctx: Context, who: D10Character) -> Iterator[Button]:
    if who.bodily_state is State.UNCONSCIOUS and who.willpower and not who.is_npc:
        call = made_by(who, "maneuver stay-up")
        yield Button(Text("d10.turn.stay-up", who=who), call, once="ever", unless_dead=who.key)


def repeatable(check: Check) -> str:
    """What [Attack Orc] repeats: the attacker and the weapon, and nothing that held for that one blow."""
    return str(replace(check, parts=tuple(filter(_lasts, check.parts)))).lstrip("+, ")


def _lasts(part: Part) -> bool:
    if isinstance(part, Setting):
        return WORDS[part.name].of_weapon
    return isinstance(part, Pool | Rating | Specialties | Again | Tag | OnHit)
