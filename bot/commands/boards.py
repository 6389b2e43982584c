"""Redraws the trackers and roll requests that a command has changed."""

from bot.commands import requests
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.markup import bold
from bot.replies.fight import tracker
from bot.replies.message import Board, Button, Message
from bot.rules.character import Character
from bot.rules.encounter import Fight
from bot.store.documents import Documents
from bot.store.shapes import RollRequest


def tracker_key(fight: Fight) -> str:
    return f"fight/{fight.id}"


def tracker_lines(docs: Documents, fight: Fight, *, for_gm: bool = False, whole: bool = False) -> list[str]:
    characters = {who.key: who for who in docs.many(Character, fight.combatants)}
    return tracker(fight, characters, PLAYS[fight.game].health, for_gm=for_gm, whole=whole)


def tracker_board(docs: Documents, fight: Fight) -> Board:
    buttons = [
        Button("End turn" if fight.round else "Begin", "fight next", style="primary", stamp=fight.stamp),
        *([] if fight.locked else [Button("Join", "fight join", fight=fight.id)]),
        Button("GM view", "gm view", fight=fight.id),
    ]
    return Board(
        tracker_key(fight), fight.key, Message(tracker_lines(docs, fight), buttons=buttons), pin=True
    )


def _closed(key: str, channel: str, line: str) -> Board:
    return Board(key, channel, Message([bold(line)]), closed=True)


def redrawn(ctx: Context) -> list[Board]:
    boards = []
    fights = {ctx.place.channel} if (ctx.draft.board or "").startswith("fight/") else set()
    for before, after in list(ctx.docs.changes()):
        match before, after:
            case Fight() as ended, None:
                boards.append(_closed(tracker_key(ended), ended.key, "This fight is over"))
            case _, Fight(key=channel) | Character(fight=str(channel)):
                fights.add(channel)
            case RollRequest() as dropped, None:
                boards.append(
                    _closed(requests.board_key(dropped), dropped.channel, "This request was taken back")
                )
            case _, RollRequest() as request:
                boards.append(board := requests.board(request))
                board.pressed = ctx.button is not None and ctx.button.command in requests.ON_THE_BOARD
    return boards + [tracker_board(ctx.docs, fight) for fight in ctx.docs.many(Fight, sorted(fights))]
