"""The forms behind [Something else]. Each is built on demand, for whoever controls the character."""

from typing import Annotated, Literal

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CONTROLLED, CharacterName
from bot.engine.replies.blocks import Blocks, OpenForm
from bot.features.fights.card import targets
from bot.features.fights.card.act import Act, bonus_field, then_field
from bot.model.character import Character
from bot.store.buttons import Button, Call, Field, Form, call_for
from bot.text import Phrase, Refusal, Text

FLEE = "flee"


def _box(ctx: Context, title: Phrase, act: Call, *fields: Field) -> OpenForm:
    call = Act.call(act=act, from_card=True)
    form = Form(title, fields)
    stamp = ctx.running_fight().stamp
    return OpenForm(Button(title, call, users=(ctx.user,), once="ever", stamp=stamp, form=form))


class AskWhom(Action, command="card whom", listed=False, in_fight=True):
    who: Annotated[Character, CharacterName(CONTROLLED)]
    act: Call
    side: Literal["foes", "friends"] = "foes"
    many: bool = False

    def run(self, ctx: Context) -> Blocks:
        foes = targets.foes(ctx, [self.who])
        if self.side == "foes":
            among = targets.likeliest(ctx, foes, targets.last_foe(self.who, foes))
        else:
            others = [each for each in ctx.combatants() if each.key != self.who.key]
            friends_first = sorted(others, key=lambda each: each in foes)
            among = [self.who, *friends_first][: limits.MENU_ENTRIES]
        if not among:
            raise Refusal(Text("card.no-foes"))
        first_is_likely = len(among) == 1 or self.side == "friends"
        whom = Field(
            "target",
            Text("card.on-whom"),
            value="0" if first_is_likely and not self.many else "",
            entries=targets.entries(among),
            many=self.many,
        )
        title = ctx.pressed.label if ctx.pressed else self.who
        yield _box(ctx, title, self.act, whom, then_field())


class AskCheck(Action, command="card check", listed=False, in_fight=True):
    who: Annotated[Character, CharacterName(CONTROLLED)]

    def run(self, ctx: Context) -> Blocks:
        parts = ctx.game(self.who).combat.check_parts(self.who)
        roll = call_for(self.who.key, "roll")
        yield _box(ctx, Text("card.check"), roll, *parts, bonus_field(), then_field())


class AskWhoFlees(Action, command="card flee", listed=False, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True, any_left=True)]

    def run(self, ctx: Context) -> Blocks:
        weakest = sorted(self.who, key=lambda who: who.health_left)[: limits.MENU_ENTRIES]
        which = Field("who", Text("card.who-flees"), entries=targets.entries(weakest), many=True)
        yield _box(ctx, Text("card.flee"), Call(FLEE), which, then_field(ends_turn=False))
