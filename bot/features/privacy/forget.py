"""/privacy forget, which asks before it erases."""

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, EraseCaller, Headline, Line
from bot.features.privacy.erasure import Erasure
from bot.store.buttons import Button
from bot.text import Text


class AskToForget(Action, command="privacy forget", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        yield Headline(Text("privacy.sure"))
        yield Line(Text("privacy.for-good"))
        yield Line(Text("privacy.keep-a-copy"))
        yield Button(Text("privacy.erase"), Erase.call(), "danger", users=(ctx.user,), once="ever")


class Erase(Action, command="erase", audience="caller", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield EraseCaller(Erasure(ctx.app, ctx.request, ctx.now).carry_out)
        yield Headline(Text("privacy.erased"))
