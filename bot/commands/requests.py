"""/ask: one message that fills in as each player rolls."""

from msgspec.structs import replace

from bot import limits
from bot.commands import access, crowds, macros, names, rolling, secrets
from bot.commands.context import Context
from bot.commands.d10.opposition import matchup
from bot.errors import Forbidden, Refusal
from bot.markup import bold, clip, series
from bot.notation.d10.opposed import split_opposed
from bot.notation.rolls import read_outline, read_rolls
from bot.notation.veiling import what_to_roll
from bot.replies.labels import headlines, label_in
from bot.replies.message import Board, Button, Field, Form, Message
from bot.rules.character import Character
from bot.rules.house import Game
from bot.store.shapes import Answer, RollRequest

ON_THE_BOARD = ("answer request", "answer for")
_ANSWERS_WITH_WORKING = 8


def ask(
    ctx: Context, expression: str, who: str | None = None, secret: str | None = None, game: Game | None = None
) -> None:
    access.claim_or_require_gm(ctx, "ask for a roll")
    secrets.refuse_misplaced(expression)
    text = macros.expand(ctx, expression)
    _refuse_hidden_names(ctx, text, secret)
    games = macros.games_of(ctx, text)
    if game and game not in games:
        raise Refusal(f"`{text}` isn't a roll of that game. Leave `game:` out, or change the words.")
    if "d10" in games:
        _check_opponents(ctx, text)
    # Words that both games have are settled by the channel, or else by each player's sheet.
    game = game or (games[0] if len(games) == 1 else fight.game if (fight := ctx.fight) else ctx.setup.game)
    if who:
        players = [each for each in names.present(ctx) if not access.is_npc(ctx, each)]
        asked = crowds.several(ctx, who, players)
    else:
        seated = crowds.party(ctx)
        asked = [each for each in seated or names.at_the_table(ctx) if each.owner not in ctx.gms]
        asked = [each for each in asked if game in (None, each.game)][: limits.REQUEST_ANSWERS]
    if len(asked) > limits.REQUEST_ANSWERS:
        raise Refusal(f"A request can ask {limits.REQUEST_ANSWERS} characters.")
    expected = {each.key: label for label, each in names.labelled(asked).items()}
    request = RollRequest(
        str(ctx.entry),
        ctx.place.channel,
        ctx.person.name,
        text,
        game,
        secret,
        expected,
        not who,
        pools=rolling.plays_d10(ctx),
    )
    ctx.docs.put(request)
    ctx.draft.board = board_key(request)
    ctx.draft.discreet = secret is not None
    ctx.draft.pings = tuple(dict.fromkeys(each.owner for each in asked if each.owner != ctx.user))


def _refuse_hidden_names(ctx: Context, text: str, secret: str | None) -> None:
    rolls = "; ".join(roll for _, roll in read_outline(text).pieces)
    # Only the GM ever reads a blind request's label.
    names.refuse_hidden(ctx, rolls if secret == "blind" else text)


def _check_opponents(ctx: Context, text: str) -> None:
    """A name that is misspelt or cut short would give a hidden NPC away as surely as the whole of it."""
    for roll in dict.fromkeys(read_rolls(text).each):
        if isinstance(roll, str) and (opposed := split_opposed(roll)).other:
            names.refuse_hidden(ctx, matchup(ctx, opposed).opponent.name)


def _as_shown(request: RollRequest) -> str:
    return what_to_roll(request.expression, request.game) if request.secret else request.expression


def board_key(request: RollRequest) -> str:
    return f"request/{request.key}"


def _missing(request: RollRequest) -> dict[str, str]:
    answered = {answer.character for answer in request.answers}
    return {key: name for key, name in request.expected.items() if key not in answered}


def board(request: RollRequest) -> Board:
    missing = _missing(request)
    secrecy = {"gm": ", in secret", "blind": ", blind"}.get(request.secret or "", "")
    lines = [bold(f"{request.asker} asks for a roll{secrecy}"), f"`{_as_shown(request)}`"]
    for answer in request.answers:
        lines += answer.summary.split("\n")[: 2 if len(request.answers) <= _ANSWERS_WITH_WORKING else 1]
    if missing:
        lines.append(f"Waiting for {series(missing.values())}.")
    elif request.expected:
        lines.append("Everyone asked has rolled.")
    options = {"request": request.key}
    buttons = [Button("Roll", "answer request", options, style="primary")]
    if missing:
        form = Form("Roll for someone absent", (Field("who", "Whom?", value=next(iter(missing.values()))),))
        buttons.append(Button("Roll for…", "answer for", options, users=(), or_gm=True, form=form))
    if request.secret and request.answers:
        rolls = [answer.interaction for answer in request.answers]
        buttons += [secrets.view_button(rolls), secrets.reveal_button(rolls)]
    return Board(board_key(request), request.channel, Message(lines, buttons=buttons))


def _open(ctx: Context, key: str) -> RollRequest:
    if (request := ctx.docs.get(RollRequest, key)) is None:
        raise Refusal("That request was taken back.")
    return request


def answer(ctx: Context, request: str) -> None:
    asked = _open(ctx, request)
    theirs = [who for who in ctx.docs.many(Character, asked.expected) if who.owner == ctx.user]
    if waiting := [who for who in theirs if who.key in _missing(asked)]:
        _roll(ctx, asked, waiting[0])
    elif theirs or any(each.user == ctx.user for each in asked.answers):
        raise Refusal("You have already rolled for this request.")
    elif asked.open_to_all:
        _roll(ctx, asked, access.chosen(ctx, ctx.user, asked.game))
    else:
        raise Refusal(f"This request is for {series(asked.expected.values())}.")


def answer_for(ctx: Context, request: str, who: str) -> None:
    asked = _open(ctx, request)
    absent = names.pick(ctx, who, ctx.docs.many(Character, _missing(asked)))
    if not access.controls(ctx, absent):
        raise Refusal(f"You can roll for {absent.name} once {absent.owner_name} has joined a fight of yours.")
    _roll(ctx, asked, absent)


def _summary(lines: list[str]) -> str:
    """The result, and for a single roll, the first line of its working."""
    results, label = headlines(lines), label_in(lines)
    working = [line for line in lines[1:] if line != label][:1] if len(results) == 1 else []
    return "\n".join([clip("; ".join(results), 400), *(clip(line, 150) for line in working)])


def _roll(ctx: Context, request: RollRequest, who: Character | None) -> None:
    if len(request.answers) >= limits.REQUEST_ANSWERS and not (who and who.key in request.expected):
        raise Refusal(f"A request holds {limits.REQUEST_ANSWERS} rolls, and this one is full.")
    secrets.keep(ctx, request.secret)
    ctx.draft.quiet = True
    game = request.game or (who.game if who else "d10")
    name = request.expected.get(who.key, who.name) if who else ctx.person.name
    try:
        rolling.make_rolls(ctx, game, request.expression, who, named=True, pools=request.pools)
    except (Refusal, Forbidden):
        if request.secret and not ctx.is_gm:
            # The reason may quote any word of the request.
            raise Refusal(
                f"{name} can't make this roll as it was asked, and the reason could give it away. "
                f"Check `/sheet show`, or tell {request.asker}."
            ) from None
        raise
    summary = f"{bold(name)} has rolled." if request.secret else _summary(ctx.draft.lines)
    if who and not request.secret:
        summary = summary.replace(who.name, name, 1)
    given = Answer(who.owner if who else ctx.user, who.key if who else None, name, summary, ctx.request.id)
    ctx.docs.put(replace(request, answers=(*request.answers, given)))
