"""Starting, locking and ending a fight."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine import campaigns, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Blocks, Headline, Line, SmallPrint
from bot.engine.selectors import defaults
from bot.features.fights import npcs, seats, tracker, turn_card
from bot.features.fights.commands.add import Add
from bot.features.fights.commands.parameters import SavedEncounter
from bot.features.fights.phrases import roll_call
from bot.model.character import State
from bot.model.spans import Span
from bot.store.shapes import Encounter
from bot.text import Reading, Refusal, Text, commas, dotted


class Start(Action, command="fight start", claims=True):
    game: Annotated[str | None, GameName()] = None
    encounter: Annotated[Encounter | None, SavedEncounter(gives_away="secret", prefix=True)] = None

    def run(self, ctx: Context) -> Blocks:
        if ctx.fight:
            raise Refusal(Text("fight.already-here"))
        game = self.game or self._encounters_game(ctx) or defaults.usual_game(ctx)
        if game is None:
            readings = [
                Reading(name, label=each.title, option="game") for name, each in ctx.app.games.items()
            ]
            raise Refusal(Text("fight.which-game"), readings=readings)
        yield tracker.board(ctx, seats.open_fight(ctx, game))
        if self.encounter:
            yield Add.call(name=self.encounter.text)
        yield turn_card.facts(ctx)

    def _encounters_game(self, ctx: Context) -> str | None:
        listed = npcs.read_list(ctx, self.encounter.text) if self.encounter else ()
        sources = (npcs.source_of(ctx, each) for each in listed)
        return next((who.game for who in sources if who), None)


class Lock(Action, command="fight lock", gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        ctx.docs.put(replace(fight, locked=not fight.locked))
        if fight.locked:
            yield Headline(Text("fight.unlocked"))
        else:
            yield Headline(Text("fight.locked"))
            yield Line(Text("fight.how-to-unlock"))
        yield turn_card.facts(ctx)


class End(Action, command="fight end", gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        yield Headline(Text("fight.over-after", count=fight.round) if fight.round else Text("fight.over"))
        for who in campaigns.end_span(ctx, Span.SCENE):
            yield from ctx.game(who).conditions.scene_ended(ctx, ctx.current(who))
        yield from _summary(ctx)
        seats.close_fight(ctx)
        yield SmallPrint(Text("fight.wounds-stay"))
        yield turn_card.facts(ctx)


def _summary(ctx: Context) -> Blocks:
    """Show who fell, and how the party stands."""
    everyone = sight.combatants(ctx)
    party = [who for who in everyone if not who.is_npc]
    for fallen, _ in sight.grouped(ctx, ((who, "") for who in everyone if who.state is not State.UP)):
        yield Line(Text("fight.fallen", who=roll_call(fallen)))
    for who in party:
        after = who.leaving_fight(ctx.running_fight().round)
        status = dotted(filter(None, [ctx.game(who).health.with_state(after), commas(after.burdens)]))
        yield Line(Text("party.member", who=who, status=status))
