"""Runs an action, and processes each block that it yields."""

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
    EraseCaller,
    Fall,
    Notice,
    OpenForm,
    Private,
    Proposal,
    RerollOffer,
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
    """One command in progress: it runs the actions, makes their changes and collects what the reply needs."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.page = Page(ctx)
        self.board: Board | None = None
        self.notices: list[tuple[Page, Board | None]] = []
        self.result: dict[str, Any] = {}
        self.opens: Button | None = None
        """The button whose box is shown in place of a message."""
        self.erasure: EraseCaller | None = None
        self.checkpoints: list[Phrase] = []
        """The phrases for the changes that are kept even if the rest of the command is refused."""
        self.on_board = False
        """Whether a board shows the result, so that the reply itself is private."""
        self.rolled = False
        """Whether any action that ran declares `rolls`."""
        self.card_page: Page | None = None
        """The page that holds a turn's card."""
        self.is_turn_result = False
        self._card: TurnCard | None = None
        self._first_call: Call | None = None
        self._reroll_offers: list[RerollOffer] = []
        self._fallen: set[str] = set()
        """The keys of the characters whose fall has been announced."""

    def run(self, call: Call) -> None:
        """Run the requested action, or one that replaces it. The action decides who gets the reply."""
        action = self._ctx.app.actions[call.command]
        self._ctx.running = call
        if self._first_call is None:
            self._first_call = call
        self._ctx.answers_privately = self.page.private = action.audience == "caller"
        self.on_board = action.audience == "board"
        self._run_step(action, call)

    def _run_step(self, action: type[Action], call: Call) -> None:
        self.process(self._check_access(action))
        self.rolled |= action.rolls
        self.process(action.read(self._ctx, call.arguments).run(self._ctx))

    def _check_access(self, action: type[Action]) -> Iterable[Block]:
        """Make the checks that an action declares, whether it was typed, pressed or yielded."""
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

    def process(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self._process_block(block)
            self._ctx.slow.check_time()

    def _process_block(self, block: Block) -> None:
        ctx = self._ctx
        match block:
            case Change():
                self._process_without_subjects(approval.make_or_hold(ctx, Proposal([block])))
            case Proposal():
                self._process_without_subjects(approval.make_or_hold(ctx, block))
            case Call():
                action = ctx.app.actions[block.command]
                if action.follows:
                    self._run_step(action, block)
                else:
                    self.run(block)
            case Notice():
                self._add_notice(block)
            case Checkpoint():
                ctx.docs.checkpoint()
                self.checkpoints.append(CALLER.settle(ctx, block.phrase) or "")
            case _:
                self._collect(block)

    def _collect(self, block: Block) -> None:
        match block:
            case Result():
                self.result |= block.values
            case RerollOffer():
                self._reroll_offers.append(block)
                if block.tries.rerolls:
                    self._ctx.dice.rerolled = block.mark
            case Board():
                self.board = block
            case TurnCard():
                self._card = block
            case TurnResult():
                self.is_turn_result = True
            case OpenForm(button):
                self.opens = self._with_settled_form(button)
            case EraseCaller():
                self.erasure = block
            case Fall(who):
                self._fallen.add(who.key)
                self.page.add(block)
            case Private():
                self.page.private = True
            case _:
                self.page.add(block)

    def _with_settled_form(self, button: Button) -> Button:
        assert button.form is not None
        if button.id:
            # A button with an id comes from the journal, and was settled when it was drawn.
            return button
        return replace(button, form=settled_form(self._ctx, button.form, CALLER))

    def _process_without_subjects(self, blocks: Iterable[Block]) -> None:
        """Process blocks with no subject, so that a hidden attacker doesn't hide the victim's wound."""
        subjects = self._ctx.subjects
        self._ctx.subjects = ()
        self.process(blocks)
        self._ctx.subjects = subjects

    def _add_notice(self, notice: Notice) -> None:
        """Process a notice's blocks onto a page of their own."""
        page, board = self.page, self.board
        self.page, self.board = Page(self._ctx, private=notice.private), None
        self.process(notice.blocks)
        if self.page.lines or self.board:
            self.notices.append((self.page, self.board))
        self.page, self.board = page, board

    def finish(self) -> None:
        """Add what follows from any command: [Apply], falls, broken holds, [Reroll] and the next turn's card."""
        self.process(approval.apply_buttons(self._ctx))
        self.process(approval.report_silent_falls(self._ctx, self._fallen))
        self.process(approval.end_holds_of_fallen(self._ctx))
        if self._first_call and self._reroll_offers:
            self.process(rerolls.offer(self._ctx, self._first_call, self._reroll_offers))
        self._drop_spent_buttons()
        card = self._card
        # Drawing the card afresh after a secret command would tell the channel what the command did.
        if card is None and self._ctx.secret_for is None:
            card = self._ctx.app.fresh_card(self._ctx)
        if card:
            self._draw_card(card)

    def _draw_card(self, card: TurnCard) -> None:
        """Put a turn's card in a message of its own, which is the reply itself if that is still empty."""
        is_public = not self.page.private and self._ctx.secret_for is None
        if is_public and not (self.page.lines or self.board or self.notices):
            self.process(chain(card.blocks, card.order))
            self.card_page = self.page
            return
        if is_public and self.page.lines:
            self.process(card.order)
            blocks = card.blocks
        else:
            blocks = chain(card.blocks, card.order)
        self.card_page = Page(self._ctx).extend(blocks)
        self.notices.append((self.card_page, None))

    def _drop_spent_buttons(self) -> None:
        """Drop duplicate buttons, those for a turn that has since ended, and those for someone now dead."""
        fight = self._ctx.fight
        this_turn = fight.stamp if fight else None
        live: list[Button] = []
        for button in self.page.buttons:
            who = self._ctx.docs.get(Character, button.unless_dead) if button.unless_dead else None
            if who and who.state is State.DEAD:
                continue
            if button.stamp in (None, this_turn) and button not in live:
                live.append(button)
        self.page.buttons = live
