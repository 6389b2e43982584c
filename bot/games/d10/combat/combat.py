"""Infinite Horror's side of a fight."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from bot.dice.terms import total
from bot.engine.context import Context
from bot.engine.games.combat import Combat, Initiative, Move, StrikeBlocks
from bot.engine.holds import parties
from bot.engine.replies.blocks import Blocks, Headline
from bot.features.fights import whose
from bot.games.d10.checks.working import initiative_sum
from bot.games.d10.combat import attacks, hazards, holds, obstacles, turn_card
from bot.games.d10.rules.book import SIDES, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.scenes import gene_lock
from bot.games.d10.syntax import Contest, declare
from bot.model.changes import AddEffect
from bot.model.effects import Effect, Known, Moment
from bot.model.fight import Grip, Hold
from bot.store.buttons import Button, Field, Form, call_for
from bot.text import Phrase, Refusal, Text, series

SURPRISE_ROUND = 1


class D10Combat(Combat[D10Character]):
    joins_with = ("DEX", "COM", "STA", "PER")
    attack_example = attacks.EXAMPLE
    weapon_damages = tuple((named("weapon"), " ", damage) for damage in range(1, 21))
    grip = Grip.GRAPPLED
    shares_holds = True

    def initiative(self, ctx: Context, who: D10Character, typed: int | None, *, npc: bool) -> Initiative:
        ties = (who.rating("COM"), who.rating("DEX"))
        if typed is not None:
            return Initiative(typed, ties)
        if not npc:
            who.need_initiative()
        (face,) = ctx.dice.throw(1, SIDES)
        terms = who.initiative_with(face)
        rolled = face + total(terms)
        working = initiative_sum(face, terms)
        unknown = [named(name) for name in ("DEX", "COM") if name not in who.ratings]
        if unknown and "initiative" not in who.stated:
            working = Text("d10.turn.initiative-without", working=working, ratings=series(unknown))
        return Initiative(rolled, ties, working)

    def surprise(self, ctx: Context, caught: Sequence[D10Character]) -> Blocks:
        if ctx.running_fight().round:
            raise Refusal(Text("d10.turn.too-late-to-surprise"))
        for who in caught:
            yield AddEffect(who.key, Effect(Known.SURPRISED, ends=Moment(SURPRISE_ROUND + 1)))
            yield Headline(Text("d10.turn.surprised", who=who, round=SURPRISE_ROUND))

    def sits_out(self, who: D10Character, round_number: int) -> bool:
        return round_number == SURPRISE_ROUND and who.effect(Known.SURPRISED) is not None

    def turn_began(self, ctx: Context, who: D10Character) -> Blocks:
        return hazards.begin_turn(ctx, who)

    def turn_ended(self, ctx: Context, who: D10Character) -> Blocks:
        return hazards.end_turn(ctx, who)

    def round_ended(self, ctx: Context) -> Blocks:
        yield from hazards.suffocate(ctx)
        yield from gene_lock.hold_open(ctx)

    def skilled_attacks(self, who: D10Character) -> Iterable[Phrase]:
        return turn_card.skilled_attacks(who)

    def circumstances(self, who: D10Character) -> Mapping[str, Phrase]:
        return turn_card.circumstances(who)

    def vitals(self, who: D10Character) -> Iterable[Phrase]:
        return turn_card.vitals(who)

    def moves(self, ctx: Context, who: D10Character) -> Iterable[Move]:
        return turn_card.moves(ctx, who)

    def moves_when_down(self, who: D10Character) -> Iterable[Move]:
        return turn_card.moves_when_down(who)

    def has_an_action(self, who: D10Character) -> bool:
        return hindrance.can(who, "standard")

    def check_parts(self, who: D10Character) -> Iterable[Field]:
        return turn_card.check_parts(who)

    def attack(
        self, ctx: Context, contest: Contest, who: D10Character, targets: Sequence[D10Character]
    ) -> Iterable[StrikeBlocks]:
        if contest.opponent:
            raise Refusal(Text("d10.attack.is-no-contest", example=attacks.EXAMPLE))
        return obstacles.attack_each(ctx, declare(contest.check), who, targets)

    def repeatable(self, contest: Contest) -> str:
        return turn_card.repeatable(contest.check)

    def grab(
        self, ctx: Context, holder: D10Character, victim: D10Character, margin: int | None, words: str = ""
    ) -> StrikeBlocks:
        return holds.grab(ctx, holder, victim, margin, words)

    def struggle(self, ctx: Context, hold: Hold, mod: int) -> Blocks:
        return holds.struggle(ctx, ctx.character(hold.victim, D10Character), mod)

    def hold_card(self, ctx: Context, hold: Hold) -> tuple[Phrase, list[Button]]:
        holder, victim = parties(ctx, hold, D10Character)
        drag = Button(Text("d10.hold.drag"), call_for(holder.key, "grapple drag"), once="ever")
        obstacle = Field("obstacle", Text("d10.hold.obstacle"), required=False)
        label = Text("d10.hold.throw")
        throw = Button(label, call_for(holder.key, "grapple throw"), form=Form(label, (obstacle,)))
        moves = [replace(each, label=whose(each.label, holder)) for each in (drag, throw)]
        if hold.grip is Grip.PINNED:
            return Text("d10.hold.card.pinned", holder=holder, victim=victim), moves
        pin = Button(whose(Text("d10.hold.pin"), holder), call_for(holder.key, "grapple pin"), once="ever")
        return Text("d10.hold.card.grappled", holder=holder, victim=victim, margin=hold.margin), [pin, *moves]
