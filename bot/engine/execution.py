"""Runs an action, and deals with each block that it yields."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from bot.engine import approval, campaigns, permissions, rerolls
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.audiences import CALLER
from bot.engine.replies.blocks import (
    Block,
    Board,
    Checkpoint,
    Fall,
    Forget,
    Notice,
    OpenForm,
    Private,
    Proposal,
    Rerollable,
    Result,
    TurnCard,
    TurnResult,
)
from bot.engine.replies.pages import Page, settled_form
from bot.model.changes import Change
from bot.model.character import Character, State
from bot.store.buttons import Button, Call
from bot.text import Phrase


class Execution:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.page = Page(ctx)
        self.board: Board | None = None
        self.notices: list[tuple[Page, Board | None]] = []
        self.result: dict[str, Any] = {}
        self.opens: Button | None = None
        self.forgets: Forget | None = None
        self.standing: list[Phrase] = []
        """What to say of the changes that stand even if the rest is refused."""
        self.on_board = False
        self.rolled = False
        self.card_page: Page | None = None
        """The one that holds a turn's card."""
        self.is_turn_result = False
        self._card: TurnCard | None = None
        self._asked: Call | None = None
        self._rerollable: list[Rerollable] = []
        self._fallen: set[str] = set()
        """Those whose fall has been told."""

    def perform(self, call: Call) -> None:
        """The action that was asked for, or one that takes its place. It decides whom the reply is for."""
        action = self._ctx.app.actions[call.command]
        self._ctx.running = call
        self._asked = self._asked or call
        self._ctx.answers_privately = self.page.private = action.audience == "caller"
        self.on_board = action.audience == "board"
        self._run(action, call)

    def _run(self, action: type[Action], call: Call) -> None:
        self.take(self._admit(action))
        self.rolled |= action.rolls
        self.take(action.read(self._ctx, call.arguments).run(self._ctx))

    def _admit(self, action: type[Action]) -> Iterable[Block]:
        """The checks that an action declares, made however it was reached."""
        ctx = self._ctx
        if action.in_fight:
            ctx.running_fight()
        if action.claims and not ctx.gms:
            campaigns.ask_before_beginning(ctx)
            yield from campaigns.begin(ctx, ctx.person)
        if action.gm:
            if not ctx.campaign.key:
                campaigns.ask_before_beginning(ctx)
            permissions.require_gm(ctx)
            campaigns.accept_invitation(ctx)

    def take(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self._take(block)
            self._ctx.slow.check_time()

    def _take(self, block: Block) -> None:
        ctx = self._ctx
        match block:
            case Change():
                self._aside(approval.made_or_held(ctx, Proposal([block])))
            case Proposal():
                self._aside(approval.made_or_held(ctx, block))
            case Call() if (action := ctx.app.actions[block.command]).follows:
                self._run(action, block)
            case Call():
                self.perform(block)
            case Notice():
                self._notice(block)
            case Checkpoint():
                ctx.docs.keep()
                self.standing.append(CALLER.settle(ctx, block.phrase) or "")
            case _:
                self._keep(block)

    def _keep(self, block: Block) -> None:
        match block:
            case Result():
                self.result |= block.values
            case Rerollable():
                self._rerollable.append(block)
                if block.tries.rerolls:
                    self._ctx.dice.rerolled = block.mark
            case Board():
                self.board = block
            case TurnCard():
                self._card = block
            case TurnResult():
                self.is_turn_result = True
            case OpenForm(button):
                assert button.form is not None
                self.opens = (
                    button
                    if button.id
                    else replace(button, form=settled_form(self._ctx, button.form, CALLER))
                )
            case Forget():
                self.forgets = block
            case Fall(who):
                self._fallen.add(who.key)
                self.page.add(block)
            case Private():
                self.page.private = True
            case _:
                self.page.add(block)

    def _aside(self, blocks: Iterable[Block]) -> None:
        """A wound is news of whoever took it, even if the attacker is hidden."""
        subjects, self._ctx.subjects = self._ctx.subjects, ()
        self.take(blocks)
        self._ctx.subjects = subjects

    def _notice(self, notice: Notice) -> None:
        page, board = self.page, self.board
        self.page, self.board = Page(self._ctx, private=notice.private), None
        self.take(notice.blocks)
        if self.page.lines or self.board:
            self.notices.append((self.page, self.board))
        self.page, self.board = page, board

    def finish(self) -> None:
        """What follows from any change, whichever handler made it."""
        self.take(approval.held_back(self._ctx))
        self.take(approval.tell_of_falls(self._ctx, self._fallen))
        self.take(approval.release_the_fallen(self._ctx))
        if self._asked and self._rerollable:
            self.take(rerolls.offer(self._ctx, self._asked, self._rerollable))
        self._drop_spent_buttons()
        if self._card:
            self._draw_card(self._card)

    def _draw_card(self, card: TurnCard) -> None:
        is_public = not self.page.private and self._ctx.secret_for is None
        if is_public and not (self.page.lines or self.board or self.notices):
            self.take(chain(card.blocks, card.order))
            self.card_page = self.page
            return
        if is_public and self.page.lines:
            self.take(card.order)
            blocks = card.blocks
        else:
            blocks = chain(card.blocks, card.order)
        self.card_page = Page(self._ctx).extend(blocks)
        self.notices.append((self.card_page, None))

    def _drop_spent_buttons(self) -> None:
        """An action that goes on to end the turn may have offered some for that turn, or offer them again."""
        fight, live = self._ctx.fight, list[Button]()
        for button in self.page.buttons:
            who = self._ctx.docs.get(Character, button.unless_dead) if button.unless_dead else None
            if who and who.state is State.DEAD:
                continue
            if button.stamp in (None, fight and fight.stamp) and button not in live:
                live.append(button)
        self.page.buttons = live
