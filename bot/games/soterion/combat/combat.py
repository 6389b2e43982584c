"""Soterion's side of a fight."""

from collections.abc import Iterable, Mapping, Sequence

from bot import limits
from bot.engine.context import Context
from bot.engine.games.combat import Combat, Initiative, Move, StrikeBlocks
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights import effect_span
from bot.games.soterion.checks import views
from bot.games.soterion.combat import attacks, crush, health
from bot.games.soterion.rules.book import BOOK, can_attack, named, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import DARK_RANK, effort, roll_check
from bot.games.soterion.rules.target_number import USUAL_DIFFICULTY, attribute_check
from bot.games.soterion.syntax import Roll, declare
from bot.model.changes import AddEffect
from bot.model.effects import Effect, Known
from bot.model.fight import Fight, Grip, Hold
from bot.store.buttons import Button, Call, Field, MenuEntry
from bot.text import DEFAULT_LANGUAGE, Figure, Phrase, Text, word

_COMMON_DAMAGE = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d6", "2d8", "2d10", "3d6", "3d8")


def _difficulties() -> tuple[MenuEntry, ...]:
    return tuple(MenuEntry(views.difficulty(name), name) for name in BOOK.difficulties)


class SoterionCombat(Combat[SoterionCharacter]):
    joins_with = ("hp", "Health", "initiative")
    attack_example = Text("soterion.attack.example")
    weapon_damages = tuple((named("dmg"), " ", each) for each in _COMMON_DAMAGE)
    grip = Grip.CRUSHED

    def initiative(self, ctx: Context, who: SoterionCharacter, typed: int | None, *, npc: bool) -> Initiative:
        if typed is not None:
            return Initiative(typed)
        rolled = effort(who.initiative, ctx.dice)
        return Initiative(rolled.total, working=views.effort_line(rolled))

    def surprise(self, ctx: Context, caught: Sequence[SoterionCharacter]) -> Blocks:
        effect = Effect(Known.SURPRISED, ends=ctx.running_fight().rounds_on(1))
        for who in caught:
            check = attribute_check("Cognizance", BOOK.surprise_target, who, ctx.house_rules)
            rolled = roll_check(check, ctx.dice)
            if rolled.succeeded:
                yield Headline(Text("soterion.surprise.ready", who=who))
            else:
                yield AddEffect(who.key, effect)
                yield Headline(Text("soterion.surprise.caught", who=who, span=effect_span(effect, ctx.fight)))
            working = "soterion.surprise.fumbled" if rolled.fumbled else "soterion.surprise.working"
            target = views.target_line(check) or ""
            yield Line(Figure(who, Text(working, dice=views.dice_line(rolled), target=target)))

    def round_began(self, ctx: Context) -> Blocks:
        return crush.squeeze(ctx)

    def round_ended(self, ctx: Context) -> Blocks:
        yield from crush.owed_struggles(ctx)
        yield from health.drown(ctx)

    def before_skipping_round(self, ctx: Context) -> Blocks:
        return crush.owed_struggles(ctx, grab_round_too=True)

    def skilled_attacks(self, who: SoterionCharacter) -> Iterable[Phrase]:
        held = [skill for skill in who.ranks if can_attack(skill)]
        return map(named_skill, sorted(held, key=lambda skill: -who.ranks[skill]))

    def circumstances(self, who: SoterionCharacter) -> Mapping[str, Phrase]:
        dark = ["dark"] if any(rank >= DARK_RANK for rank in who.ranks.values()) else []
        words = ("behind", "nonlethal", *dark, *BOOK.called_shots, *BOOK.ranges)
        return {each: named(each) for each in words}

    def vitals(self, who: SoterionCharacter) -> Iterable[Phrase]:
        if defense := who.ranks.get("Defense"):
            yield named("Defense"), " ", defense
        if who.armor_rating:
            yield Text("soterion.term.armor"), " ", who.armor_rating

    def scene(self, fight: Fight) -> Phrase:
        return Text(
            "soterion.scene.difficulty", difficulty=views.difficulty(fight.difficulty or USUAL_DIFFICULTY)
        )

    def scene_menus(self, fight: Fight) -> Iterable[Button]:
        label = self.scene(fight) if fight.difficulty else Text("soterion.scene.how-hard")
        yield Button(label, Call("fight difficulty"), entries=_difficulties(), fills="difficulty")

    def moves(self, ctx: Context, who: SoterionCharacter) -> Iterable[Move]:
        return crush.grabs(ctx, who)

    def check_parts(self, who: SoterionCharacter) -> Iterable[Field]:
        skills = sorted(who.ranks, key=lambda skill: -who.ranks[skill])
        room = limits.MENU_ENTRIES - len(BOOK.attributes)
        titles = [*map(named_skill, skills[:room]), *map(named, BOOK.attributes)]
        subjects = tuple(MenuEntry(title, word(title, DEFAULT_LANGUAGE)) for title in titles)
        yield Field("check.skill", Text("card.skill-or-attribute"), entries=subjects)
        yield Field("check.difficulty", Text("card.difficulty"), required=False, entries=_difficulties())

    def attack(
        self, ctx: Context, check: Roll, who: SoterionCharacter, targets: Sequence[SoterionCharacter]
    ) -> Iterable[StrikeBlocks]:
        return (attacks.attack(ctx, declare(check), who, ctx.current(target)) for target in targets)

    def repeatable(self, check: Roll) -> str:
        return str(check.weapon())

    def grab(
        self,
        ctx: Context,
        holder: SoterionCharacter,
        victim: SoterionCharacter,
        margin: int | None,
        words: str = "",
    ) -> StrikeBlocks:
        return crush.grab(ctx, holder, victim, margin, words)

    def may_struggle(self, ctx: Context, hold: Hold) -> bool:
        return crush.may_struggle(ctx, hold)

    def struggle(self, ctx: Context, hold: Hold, mod: int) -> Blocks:
        return crush.struggle(ctx, hold, mod)

    def hold_card(self, ctx: Context, hold: Hold) -> tuple[Phrase, list[Button]]:
        return crush.hold_card(ctx, hold)
