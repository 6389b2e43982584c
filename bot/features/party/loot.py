"""/party award, /party give and /advance buy."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec.structs import replace

from bot import dice, limits
from bot.engine import permissions, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching_last
from bot.engine.parameters.characters import (
    CONTROLLED,
    CharacterName,
    Scope,
    actor,
)
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, SmallPrint
from bot.engine.selectors import names, reach
from bot.model.changes import CharacterChange
from bot.model.character import Character, State
from bot.model.counters import REWARD_POINTS, XP, counter_name
from bot.model.goods import Exchange, Goods, holdings
from bot.model.sources import Source
from bot.sheet_text.goods import GoodsReader
from bot.sheet_text.grants import words_of
from bot.sheet_text.sources import source_entry
from bot.sheet_text.uses import unknown_costs
from bot.store.records import Tone
from bot.text import Figure, Phrase, Refusal, Text, series, word


class _Reason(Parameter):
    longest = limits.REASON_LENGTH

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        reach.refuse_hidden(ctx, typed)
        return typed


Reason = Annotated[str, _Reason(help="option.reason")]


class _Belongings(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        with suppress(Refusal):
            who = actor().value(ctx, ctx.request.options.get("who"), {}, "")
            items = [each.name for each in who.named_sources if each.kind == "item" and each.count]
            counters = [key for key in who.counters if who.counters[key].value and _can_be_given(who, key)]
            return matching_last(
                typed, [*items, *(word((counter_name(key), " 1"), ctx.language) for key in counters)]
            )
        return ()


def _whole_party(ctx: Context, game: str | None) -> list[Character]:
    party = reach.members(ctx)
    if not party:
        raise Refusal(Text("who.no-party"))
    return party


def _read_goods(
    ctx: Context, option: str, typed: str, among: Sequence[Character], *, held: bool = False
) -> Generator[Block, None, Goods]:
    """Read goods for characters of one game. Any dice are rolled once, and shown."""
    who = among[0]
    workings: list[Phrase] = []

    def throw(formula: str) -> int:
        rolled = dice.roll(dice.read_formula(formula), ctx.dice)
        workings.append((dice.working(rolled), " = ", rolled.total))
        return rolled.total

    reader = GoodsReader(
        who,
        throw,
        counters={key for each in among for key in each.counters},
        has_points=REWARD_POINTS in ctx.game(who).growth.payments,
    )
    try:
        goods = reader.read(typed, held=held)
    except Refusal as refusal:
        readings = [each._replace(option=option) for each in refusal.readings]
        raise Refusal(*refusal.sentences, readings=readings) from None
    if not held:
        for source in goods.sources:
            ctx.game(who).sheets.reader(who).check_source(source)
    yield from map(SmallPrint, workings)
    return goods


def _adopted(
    ctx: Context, goods: Goods, written_for: Character, receiver: Character
) -> tuple[Goods, list[CharacterChange[Any]]]:
    """Adapt the goods' uses to the receiver's sheet. Return the goods and the changes that they need."""
    reader = ctx.game(receiver).sheets.reader(receiver)
    sources, changes = [], []
    for source in goods.sources:
        use, needed = reader.adopted(source.use, written_for) if source.use else (None, [])
        sources.append(replace(source, use=use))
        changes += needed
    return replace(goods, sources=tuple(sources)), changes


def _warnings(ctx: Context, exchange: Exchange) -> Blocks:
    who = ctx.character(exchange.key, Character)
    for source in exchange.gains.sources:
        yield from (Line(Figure(who, warning)) for warning in unknown_costs(who, source))


def _describe_sources(who: Character, goods: Goods) -> Blocks:
    for source in goods.sources:
        if source.grants or source.use:
            entry = source_entry(source, words_of(who))
            yield Line(Figure(who, entry) if who.is_npc else entry)


def _holdings_line(ctx: Context, exchange: Exchange) -> Line:
    """Return a line of what the character now has of whatever changed hands."""
    who = ctx.character(exchange.key, Character)
    gains, losses = exchange.gains, exchange.losses
    has = holdings(who, losses.counters | gains.counters, (*losses.sources, *gains.sources))
    return Line(Figure(who, Text("loot.now-has", who=who, goods=has.phrase)) if has else None)


class Award(Action, command="party award", gm=True):
    what: Annotated[str, Parameter()]
    who: Annotated[
        tuple[Character, ...],
        CharacterName(CONTROLLED, several=True, unnamed=_whole_party, help="command.party-award.who"),
    ]
    reason: Reason = ""

    def run(self, ctx: Context) -> Blocks:
        # A dead character gets an award only when named alone.
        living = [who for who in self.who if who.state is not State.DEAD or len(self.who) == 1]
        players = [who for who in living if not who.is_npc]
        for game in dict.fromkeys(who.game for who in players):
            yield from self._award(ctx, [who for who in players if who.game == game])
        # Each NPC has lines of its own, since the table may not know of it.
        for npc in (who for who in living if who.is_npc):
            with ctx.about(npc):
                yield from self._award(ctx, [npc])
        yield from (Line(Text("who.dead-passed-over", who=who)) for who in self.who if who not in living)

    def _award(self, ctx: Context, awardees: Sequence[Character]) -> Blocks:
        goods = yield from _read_goods(ctx, "what", self.what, awardees)
        first = awardees[0]
        yield Headline(
            Exchange(first.key, "award", goods, reason=self.reason).told(series(awardees)), Tone.GOOD
        )
        yield from _describe_sources(first, goods)
        for who in awardees:
            gains, changes = _adopted(ctx, goods, first, who)
            award = Exchange(who.key, "award", gains, reason=self.reason)
            yield from (*changes, award)
            yield _holdings_line(ctx, award)
            yield from _warnings(ctx, award)


def _can_be_given(who: Character, key: str) -> bool:
    """Return whether a counter can change hands.

    XP is earned, and a pool that refills would be a source without end.
    """
    counter = who.counters.get(key)
    return key != XP and not (counter and (counter.rests or counter.most_from))


def _as_received(ctx: Context, receiver: Character, item: Source) -> Source:
    """Return the item, switched off if it has a penalty and the caller doesn't control the receiver."""
    has_a_penalty = any(grant.amount < 0 for grant in item.grants)
    return replace(item, off=has_a_penalty and not permissions.controls(ctx, receiver))


class Give(Action, command="party give"):
    what: Annotated[str, _Belongings()]
    to: Annotated[Character, CharacterName(Scope(reach.affected, find=names.pick), title="loot.to")]
    who: Annotated[Character, actor(game_of="to")]
    reason: Reason = ""

    def run(self, ctx: Context) -> Blocks:
        giver, receiver = self.who, self.to
        permissions.require_rewriter(ctx, giver)
        if giver.key == receiver.key:
            raise Refusal(Text("loot.to-themselves", who=giver))
        for who in (giver, receiver):
            if not sight.public(ctx, [who]):
                raise Refusal(Text("loot.hidden", who=who))
        goods = yield from _read_goods(ctx, "what", self.what, [giver], held=True)
        for key in goods.counters:
            if not _can_be_given(giver, key):
                raise Refusal(Text("loot.cant-be-given", counter=counter_name(key)))
        gains, changes = _adopted(ctx, goods, giver, receiver)
        items = tuple(_as_received(ctx, receiver, item) for item in gains.sources)
        giving = Exchange(giver.key, "gift", losses=goods, other=receiver.name, reason=self.reason)
        getting = Exchange(
            receiver.key, "gift", replace(goods, sources=items), other=giver.name, reason=self.reason
        )
        yield Headline(giving.told(giver))
        yield from (giving, *changes, getting)
        yield _holdings_line(ctx, giving)
        if permissions.controls(ctx, receiver):
            yield _holdings_line(ctx, getting)
            yield from _warnings(ctx, getting)
        yield from (Line(Text("loot.arrives-off", name=item.name)) for item in items if item.off)


class Buy(Action, command="advance buy"):
    what: Annotated[str, Parameter()]
    price: Annotated[str, Parameter()]
    who: Annotated[Character, actor()]
    reason: Reason = ""

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        goods = yield from _read_goods(ctx, "what", self.what, [self.who])
        price = yield from _read_goods(ctx, "price", self.price, [self.who], held=True)
        purchase = Exchange(self.who.key, "purchase", goods, price, reason=self.reason)
        yield Headline(purchase.told(self.who))
        yield from _describe_sources(self.who, goods)
        yield purchase
        yield _holdings_line(ctx, purchase)
        yield from _warnings(ctx, purchase)
