"""A crusher keeps the grab's bonus only while they concentrate, and the GM decides whether they do."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CONTROLLED, REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights import held_by, what_is_left
from bot.model.character import Character, State
from bot.model.fight import Grip
from bot.store.buttons import Button, Call
from bot.text import Refusal, Text


def _is_concentrating(ctx: Context, who: Character) -> bool:
    hold = ctx.fight.hold_by(who.key) if ctx.fight else None
    return hold is not None and hold.margin > 0 and who.state is State.UP


def distractions(ctx: Context, *involved: Character) -> list[Call]:
    """Return a call that asks the GM about each of these characters who is concentrating on a crush."""
    return [AskConcentration.call(who=who) for who in involved if _is_concentrating(ctx, who)]


class AskConcentration(Action, command="ask concentration", follows=True):
    """Asks the GM whether a crusher who was attacked, or did something else, keeps concentrating."""

    who: Annotated[Character, CharacterName(REFERRED)]

    def run(self, ctx: Context) -> Blocks:
        if self.who.key in ctx.asked_about or not _is_concentrating(ctx, self.who):
            return
        # One reply can ask about several holders, and each is answered apart.
        earlier = len(ctx.asked_about)
        ctx.asked_about.append(self.who.key)
        yield Line(Text("soterion.focus.question", who=self.who))
        for answer, action in ((Text("soterion.focus.keep"), Keep), (Text("soterion.focus.lose"), Distract)):
            label = Text("soterion.focus.whose", who=self.who, answer=answer) if earlier else answer
            call = action.call(who=self.who)
            yield Button(label, call, users=(), or_gm=True, once="ever", token=f"focus {earlier}")


class Keep(Action, command="keep concentration", listed=False):
    who: Annotated[Character, CharacterName(CONTROLLED)]

    def run(self, ctx: Context) -> Blocks:
        if not _is_concentrating(ctx, self.who):
            raise Refusal(Text("soterion.focus.none-to-keep", who=self.who))
        yield Headline(Text("soterion.focus.kept", who=self.who))


class Distract(Action, command="grapple distract"):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None

    def run(self, ctx: Context) -> Blocks:
        hold = held_by(ctx, self.who)
        holder = ctx.character(hold.holder, Character)
        if hold.grip is not Grip.CRUSHED:
            raise Refusal(Text("soterion.focus.only-a-crush"))
        if not hold.margin:
            raise Refusal(Text("soterion.focus.none-to-lose", who=holder))
        ctx.docs.put(ctx.running_fight().with_hold(replace(hold, margin=0)))
        yield Headline(Text("soterion.focus.lost", who=holder, bonus=hold.margin))
        yield from what_is_left(ctx, hold)
