"""/party show, and the GM's menu of its sheets."""

from typing import Annotated

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Controlled
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.selectors import names, reach
from bot.features.party.joining import Join
from bot.features.sheets import showing
from bot.model.character import Character, Mention
from bot.model.counters import counter_name
from bot.store.buttons import Button, MenuEntry, menus
from bot.text import Figure, Phrase, Text, commas, dotted


class Show(Action, command="party show"):
    def run(self, ctx: Context) -> Blocks:
        party = names.labelled(who for who in reach.members(ctx) if not permissions.is_hidden(ctx, who))
        yield Headline(Text("party.title" if party else "party.empty"))
        for label, who in party.items():
            yield Line(Text("party.member", who=Mention(who.key, label), status=_status(ctx, who)))
        yield Button(Text("button.join"), Join.call(), "primary")
        entries = [MenuEntry(label, Controlled().store(who)) for label, who in party.items() if ctx.gms]
        yield from menus(Button(Text("party.open"), Open.call(), users=(), or_gm=True, fills="who"), entries)
        yield Result({"party": [*party]})


def _status(ctx: Context, who: Character) -> Phrase:
    """Joining shows this much to the table. A GM's member who is fighting as an NPC is veiled like any other."""
    counters = commas(_counter(who, name) for name in who.counters)
    parts = [ctx.game(who).health.with_state(who), commas(who.burdens), counters]
    status = dotted(filter(None, parts))
    return Figure(who, status, who.look) if permissions.is_npc(ctx, who) else status


def _counter(who: Character, name: str) -> Phrase:
    counter = who.counters[name]
    most = who.most_of(counter)
    return counter_name(name), " ", counter.value, "" if most is None else f"/{most}"


class Open(Action, command="open sheet", audience="caller", listed=False, outlasts_fight=True):
    who: Annotated[Character, Controlled()]

    def run(self, ctx: Context) -> Blocks:
        yield showing.Show.call(who=self.who)
