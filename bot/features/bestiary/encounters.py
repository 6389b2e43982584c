"""/npc encounter."""

from collections.abc import Iterable
from typing import Annotated

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter
from bot.engine.parameters.new_names import NewName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.engine.selectors import names, reach
from bot.features.fights import npcs
from bot.features.fights.commands.add import Newcomers
from bot.features.fights.commands.lifecycle import Start
from bot.features.fights.commands.parameters import saved_encounter
from bot.store.buttons import Button
from bot.store.shapes import Encounter
from bot.text import Refusal, Text


def save(ctx: Context, name: str, text: str) -> Encounter:
    replaced = saved_encounter(ctx, names.checked_name(name))
    key = replaced.key if replaced else reach.key_for(ctx.user, name)
    if len(text) > limits.NPC_LIST_LENGTH:
        raise Refusal(Text("option.too-long", name=name, most=limits.NPC_LIST_LENGTH))
    if not replaced and len(ctx.docs.owned(Encounter, ctx.user)) >= limits.ENCOUNTERS:
        raise Refusal(Text("encounter.too-many", most=limits.ENCOUNTERS))
    encounter = Encounter(key, ctx.user, name, text)
    ctx.docs.put(encounter)
    return encounter


class _TypedList(Parameter):
    longest = limits.NPC_LIST_LENGTH

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return Newcomers().choices(ctx, typed)


class Save(Action, command="npc encounter", audience="caller"):
    name: Annotated[str, NewName()]
    text: Annotated[str, _TypedList()]

    def run(self, ctx: Context) -> Blocks:
        self._check(ctx)
        encounter = save(ctx, self.name, self.text)
        yield Headline(Text("encounter.saved", name=encounter.name))
        yield Line(encounter.text)
        if not ctx.fight:
            yield Button(Text("encounter.start-it"), Start.call(encounter=encounter.name))

    def _check(self, ctx: Context) -> None:
        """Check the encounter's names as it is saved, so that a slip doesn't first show at the table."""
        game = None
        for listed in npcs.read_list(ctx, self.text):
            if who := npcs.source_of(ctx, listed):
                game = names.of_game(ctx, who, game).game
                if who.unique and listed.is_counted and not listed.called:
                    raise Refusal(Text("npcs.only-one", who=who))
            elif not (names.means_party(listed.name) or names.exactly(listed.name, reach.shared(ctx))):
                near = npcs.near_entries(ctx, listed.name)
                raise Refusal(Text("npc.unknown", typed=listed.name), near or Text("npc.make-one"))
