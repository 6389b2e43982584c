"""Turns a finished action into what each reader gets: the caller, the channel and the journal."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import permissions, secrets, sight
from bot.engine.context import Context
from bot.engine.execution import Execution
from bot.engine.replies.blocks import Board
from bot.engine.replies.layout import render_control, render_lines, split_by_controls
from bot.engine.replies.messages import Message, Redraw, Reply
from bot.engine.replies.pages import Page
from bot.model.fight import Fight
from bot.store.buttons import UNDO, Button, Call
from bot.store.records import Record, Role, StoredLine, StoredPhrase
from bot.text import Text, dotted, word

_MOST_SMALL_PRINT = 4
_BESIDE_THE_TEXT = 10
"""The latest position for [Undo] and [View], since later buttons can spill onto further messages."""


class Composed(NamedTuple):
    reply: Reply
    record: Record
    buttons: list[Button]
    """The new buttons, which the journal has to store."""


def compose(ctx: Context, execution: Execution, *, undoable: bool) -> Composed:
    return _Composer(ctx, execution).compose(undoable=undoable)


class _Composer:
    def __init__(self, ctx: Context, execution: Execution) -> None:
        self._ctx = ctx
        self._execution = execution
        self._page = execution.page
        self._buttons: list[Button] = []

    def compose(self, *, undoable: bool) -> Composed:
        ctx, execution, page = self._ctx, self._execution, self._page
        if undoable:
            self._add_undo_button()
        if page.private or not (page.lines or execution.board or ctx.secret_for):
            reply, record = self._private()
        elif ctx.secret_for is not None:
            reply, record = self._secret(ctx.secret_for)
        else:
            reply, record = self._public()
        self._add_notices(reply)
        reply.boards = self._stale_boards(reply)
        if execution.opens:
            reply.opens = render_control(self._numbered(execution.opens, private=True), ctx.language)
        # Kept buttons are numbered last, so that no visible id tells how many there are.
        for button in page.buttons:
            self._numbered(button, private=True)

        messages = [part for whole in (reply.message, *reply.notices) for part in split_by_controls(whole)]
        reply.message, *reply.notices = messages
        if page.in_place and ctx.pressed and not (page.file or page.chart):
            reply.in_place = ctx.pressed.private == reply.message.private
        if ctx.request.wants_result and (ctx.secret_for is None or ctx.user in ctx.secret_for):
            reply.dice = ctx.dice.faces
            reply.result = execution.result
        reply.is_turn_result = execution.is_turn_result
        reply.ends_fight = _ends_fight(ctx)
        reply.to_gm = ctx.is_gm
        if undoable:
            record = replace(record, as_gm=ctx.is_gm, in_care=permissions.changed_in_care(ctx))
        return Composed(reply, record, self._buttons)

    def _add_undo_button(self) -> None:
        buttons = self._page.buttons
        undo = Button(Text("button.undo"), Call(UNDO, {"interaction": self._ctx.request.id}), rare=True)
        undo.under = _shared_menu(buttons)
        # Only visible buttons count, so that the position doesn't tell how many are kept back.
        visible = [index for index, button in enumerate(buttons) if not button.kept]
        if len(visible) > _BESIDE_THE_TEXT and not undo.under:
            buttons.insert(visible[_BESIDE_THE_TEXT], undo)
        else:
            buttons.append(undo)

    def _add_notices(self, reply: Reply) -> None:
        pressed = self._ctx.pressed
        for page, board in self._execution.notices:
            message = self._message(page, page.lines, page.shown_buttons(), private=page.private)
            message = self._with_board(board, message)
            if page.in_place and page.private and pressed and pressed.private:
                # The notice replaces the pressed message, and the reply proper follows it.
                reply.notices.append(reply.message)
                reply.message = message
                reply.in_place = True
            else:
                reply.notices.append(message)

    def _stale_boards(self, reply: Reply) -> list[Redraw]:
        """Redraw the boards that the command changed, apart from those that the reply itself carries."""
        carried = {message.board.key for message in (reply.message, *reply.notices) if message.board}
        stale = (board for find_stale in self._ctx.app.boards for board in find_stale(self._ctx))
        return [self._redraw(board) for board in stale if board.key not in carried]

    def _record(self, lines: list[StoredLine]) -> Record:
        ctx, details = self._ctx, self._page.details
        lines = [line for line in lines if line.role is not Role.STATUS]
        pressed = ctx.pressed.label if ctx.pressed else None
        return Record(
            lines, self._page.tone, details=details, gms=tuple(ctx.gms) if details else (), pressed=pressed
        )

    @property
    def _callers_details(self) -> list[StoredLine]:
        return self._page.details if self._ctx.is_gm else []

    @property
    def _callers_buttons(self) -> list[Button]:
        return [button for button in self._page.buttons if self._ctx.is_gm or not button.kept]

    def _private(self) -> tuple[Reply, Record]:
        page = self._page
        lines = page.lines + self._callers_details or [StoredLine(Role.LINE, Text("reply.done"))]
        record = replace(self._record(page.lines), private=page.private)
        return Reply(self._message(page, lines, self._callers_buttons, private=True)), record

    def _secret(self, audience: tuple[str, ...]) -> tuple[Reply, Record]:
        """Compose a secret roll: a private answer, and a public note that a roll was made."""
        ctx, page = self._ctx, self._page
        stub = [StoredLine(Role.HEADLINE, Text("secret.made", name=ctx.person.name))]
        rolls = [ctx.request.id]
        for_channel = [secrets.view_button(rolls), secrets.reveal_button(rolls)]
        for_caller = self._callers_buttons
        notices = []
        if ctx.secrecy == secrets.SILENT:
            stub = []
            for_caller.append(secrets.reveal_button(rolls))
        elif not self._execution.on_board:
            notices.append(self._message(Page(ctx), stub, for_channel, private=False))
        for button in page.buttons:
            button.kept = not button.blind
        if ctx.user in audience:
            answer = self._message(page, page.lines + self._callers_details, for_caller, private=True)
        else:
            gone = [
                StoredLine(Role.HEADLINE, Text("secret.sent")),
                StoredLine(Role.LINE, Text("secret.blind")),
            ]
            answer = self._message(
                Page(ctx), gone, [each for each in page.buttons if each.blind], private=True
            )
        record = replace(self._record(stub), secret=page.lines, audience=audience)
        return Reply(answer, notices=notices), record

    def _public(self) -> tuple[Reply, Record]:
        ctx, execution, page = self._ctx, self._execution, self._page
        buttons = page.shown_buttons()
        if page.veils_figures and ctx.gms:
            view = secrets.view_button([ctx.request.id])
            # [View] joins a menu of rare buttons, but never causes one.
            view.rare = sum(button.rare for button in buttons) > 1
            view.under = _shared_menu(buttons)
            buttons.insert(len(buttons) if view.under else _BESIDE_THE_TEXT + 1, view)
        shown = self._with_board(
            execution.board, self._message(page, page.lines, buttons, private=execution.on_board)
        )
        # A private button's label may hold what was typed.
        record = replace(self._record(page.lines), posted_apart=bool(ctx.pressed and ctx.pressed.private))
        kept = [button for button in page.buttons if button.kept and ctx.is_gm]
        # Discord shows anyone the options behind a public reply. A button has none.
        if ctx.pressed is None and (ctx.typed_a_secret or (ctx.typed_figures and self._callers_details)):
            lines = self._callers_details or [StoredLine(Role.LINE, Text("reply.posted-apart"))]
            answer = self._message(Page(ctx), lines, kept, private=True)
            return Reply(answer, notices=[shown]), replace(record, posted_apart=True)
        if page.tells_of_the_hidden and self._callers_details:
            # There may be no [View] to tap, since that would give the hidden away.
            result = self._message(Page(ctx), self._callers_details, kept, private=True)
            return Reply(shown, notices=[result]), record
        return Reply(shown, aside=render_lines(self._callers_details, ctx.language)), record

    def _redraw(self, board: Board) -> Redraw:
        there = self._ctx.for_board(board.key, board.place)
        page = Page(there).extend(board.blocks)
        for button in page.buttons:
            button.board = "pinned" if board.pin else board.key
        message = self._message(page, page.lines, page.shown_buttons(), private=False, there=there)
        place = board.place
        return Redraw(board.key, place.server, place.channel, message, board.pin, board.closed, board.pressed)

    def _with_board(self, board: Board | None, message: Message) -> Message:
        if board is None:
            return message
        drawn = self._redraw(board)
        lines, controls = message.lines + drawn.message.lines, drawn.message.controls + message.controls
        notes = filter(None, [message.small_print, drawn.message.small_print])
        small_print = word(dotted(notes), message.language)
        return replace(message, lines=lines, controls=controls, small_print=small_print, board=drawn)

    def _message(
        self,
        page: Page,
        lines: list[StoredLine],
        buttons: list[Button],
        *,
        private: bool,
        there: Context | None = None,
    ) -> Message:
        ctx = there or self._ctx
        language = ctx.language if private else ctx.channel_language
        buttons = [button for button in buttons if _is_usable(ctx, button, private=private)]
        pinged = () if private else tuple(filter(self._has_played, dict.fromkeys(page.pings)))
        return Message(
            lines=render_lines(lines, language),
            tone=page.tone,
            private=private,
            controls=[
                render_control(self._numbered(button, private=private, there=there), language)
                for button in buttons
            ],
            small_print=word(dotted(page.small_print[:_MOST_SMALL_PRINT]), language),
            pings=pinged,
            chart=page.chart,
            file=page.file,
            language=language,
            picture=page.picture,
            alert=word(dotted(page.alerts), language),
            is_turn_card=page is self._execution.card_page,
        )

    def _has_played(self, user: str) -> bool:
        """Whether a user has used the bot here.

        Only they are pinged, so nobody can make it ping a stranger.
        """
        ctx = self._ctx
        return user == ctx.user or ctx.store.journal.has_acted(ctx.place.server, ctx.place.channels, user)

    def _numbered(self, button: Button, *, private: bool, there: Context | None = None) -> Button:
        """Give a new button its id, and tie it to the fight that it was drawn in."""
        if button.id:
            return button
        ctx = there or self._ctx
        interaction = ctx.request.id
        button.id = f"{interaction}:{len(self._buttons)}"
        button.private = private
        # A token with a colon already has an interaction's id, and is shared with an earlier button.
        if button.once != "no" and ":" not in button.token:
            button.token = f"{interaction}:{button.token}" if button.token else button.id
        outlasts = ctx.app.actions[button.call.command].outlasts_fight
        if button.fight is None and not outlasts and ctx.fight:
            button.fight = ctx.fight.id
        self._buttons.append(button)
        return button


def _shared_menu(buttons: list[Button]) -> StoredPhrase:
    """Return the label of the menu that some of these buttons are in, such as [Something else], if any."""
    return next((button.under for button in buttons if button.under), "")


def _ends_fight(ctx: Context) -> bool:
    return any(
        isinstance(before, Fight) and after is None and before.key == ctx.place.channel
        for before, after in ctx.docs.changes()
    )


def _is_usable(ctx: Context, button: Button, *, private: bool) -> bool:
    """Whether any reader of a message could use this button. A private message has only the caller."""
    if button.call.command not in ctx.app.actions:
        return False
    if ctx.is_gm or (ctx.gms and not private):
        return True
    action = ctx.app.actions[button.call.command]
    if action.gm and (ctx.gms or not action.claims):
        return False
    if button.users is not None:
        has_a_user = ctx.user in button.users if private else bool(button.users)
        if not has_a_user:
            return False
    # Only a GM takes back a roll.
    return not (action.command == UNDO and ctx.gms and _threw_dice(ctx, button.call.arguments["interaction"]))


def _threw_dice(ctx: Context, interaction: int) -> bool:
    entry = ctx.store.journal.of_interaction(interaction)
    return entry.threw_dice if entry else bool(sight.public_faces(ctx))
