"""The panel's rows and pages."""

import math
from collections.abc import Iterator, Sequence

from bot import limits
from bot.engine import sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.health import dot
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, SmallPrint
from bot.features.fights import hidden_npcs, tracker, turn_card
from bot.features.fights.phrases import roll_call
from bot.features.panel import npc_form, steps
from bot.model.character import Character
from bot.model.fight import Turn
from bot.store.buttons import Button, MenuEntry
from bot.text import Phrase, Text, bold, dotted, word
from bot.text.markup import clip

ROWS = 20
_LONGEST_ROW = 140
_LONGEST_FIGURES = 400


class Panel(Action, command=tracker.GM_VIEW, audience="caller", listed=False, gm=True, in_fight=True):
    picked: tuple[tuple[str, ...], ...] | None = None
    """The keys of each combatant or group that was picked in the menu. None until the GM picks."""
    page: int | None = None

    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        everyone = sight.combatants(ctx)
        keys = self._picked_keys(ctx)
        picked = [who for who in everyone if who.key in keys]
        pages = max(1, math.ceil(len(everyone) / ROWS))
        page = self.page
        if page is None:
            page = everyone.index(picked[0]) // ROWS if picked else 0
        page = min(page, pages - 1)
        shown = everyone[page * ROWS : (page + 1) * ROWS]
        turn_of = {key: turn for turn in sight.turns(ctx) for key in turn.members}

        yield InPlace()
        yield Headline(tracker.heading(ctx, fight))
        for who in shown:
            yield Line(_row(ctx, who, turn_of[who.key]))
        if not everyone:
            yield Line(Text("tracker.empty"))
        if picked:
            yield from _picked_lines(ctx, picked)
        if shown:
            entries = _pick_entries(shown, [turn_of[who.key] for who in shown])
            yield Button(
                Text("panel.pick"), Panel.call(page=page), entries=entries, fills="picked", many=True
            )
        here = Panel.call(picked=[[who.key for who in picked]], page=page)
        if picked:
            yield from steps.for_the_picked(ctx, picked, here)
        yield from npc_form.add_button(ctx, here)
        if not picked:
            yield from npc_form.ready_made_buttons(ctx, here)
        yield from steps.for_the_fight(ctx, here, nobody_is_picked=not picked)
        yield Button(Text("panel.refresh"), here if picked else Panel.call(page=page))
        if pages > 1:
            yield SmallPrint(Text("panel.page", page=page + 1, pages=pages))
            yield Button(Text("panel.previous"), here.given(page=(page - 1) % pages))
            yield Button(Text("panel.next"), here.given(page=(page + 1) % pages))
        yield turn_card.facts(ctx)

    def _picked_keys(self, ctx: Context) -> set[str]:
        """Return the keys of whoever is picked. At first that is the NPCs who are up, hidden or not."""
        if self.picked is not None:
            return {key for group in self.picked for key in group}
        for turn in (ctx.running_fight().up_now, *hidden_npcs.missed_turns(ctx)):
            if turn and turn.npc:
                return set(turn.members)
        return set()


def _row(ctx: Context, who: Character, turn: Turn) -> Phrase:
    """Return a combatant's row, worded and clipped here so that a page of rows fits in one message."""
    row = (dot(who), " ", tracker.gm_entry(ctx, turn, who))
    return clip(word(row, ctx.language), _LONGEST_ROW)


def _picked_lines(ctx: Context, picked: Sequence[Character]) -> Iterator[Line]:
    is_one_turn = len({ctx.turn_of(who) for who in picked}) == 1
    yield Line("")
    names = roll_call(picked) if len(picked) <= ROWS or is_one_turn else len(picked)
    yield Line(bold(Text("panel.picked", who=names)))
    first = picked[0]
    if is_one_turn:
        weapons = dotted((name, " = ", words) for name, words in first.weapons.items())
        for figures in filter(None, [ctx.game(first).sheets.ratings(first), weapons]):
            yield Line(clip(word(figures, ctx.language), _LONGEST_FIGURES))


def _pick_entries(shown: Sequence[Character], their_turns: Sequence[Turn]) -> tuple[MenuEntry, ...]:
    """Return the menu's entries: as many whole groups as there is room for, and then each combatant."""
    groups = [
        MenuEntry(Text("panel.whole-group", name=turn.name, count=len(turn.members)), turn.members)
        for turn in dict.fromkeys(their_turns)
        if len(turn.members) > 1
    ]
    singles = [MenuEntry(who, [who.key]) for who in shown]
    room = limits.MENU_ENTRIES - len(singles)
    return (*groups[:room], *singles)
