"""Gives each secret a value that nothing else has, and watches who reads it and who changes what."""

import json
import re
import time
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice
from string import ascii_lowercase

from bot.engine.request import Person, Request
from bot.model.character import Character
from bot.model.fight import Fight
from bot.store.shapes import Campaign, Link
from bot.text.markup import plain

SERVER = "home"
_ROW_NUMBER = re.compile(r'"(made|order)":[0-9]+')
"""In an export. The journal numbers every command on every server, so these tell nothing."""


@dataclass
class Marker:
    kind: str
    clue: str
    """Lower-case text that any match holds, which is quicker to look for."""
    pattern: re.Pattern
    privy: set


def _control_text(control):
    box = control.box
    inputs = box.inputs if box else ()
    fields = [text for each in inputs for text in (each.label, each.hint, each.value, *each.entries)]
    return " | ".join([control.label, *control.entries, box.title if box else "", *fields])


def _message_text(message):
    parts = [*message.lines, message.small_print, message.alert, message.picture, *message.pings]
    parts += [message.tone, *map(_control_text, message.controls)]
    if message.file:
        parts.append(_ROW_NUMBER.sub("", message.file.content.decode()))
    return plain("\n".join(filter(None, parts)))


def posted(reply):
    """The new messages that the channel gets."""
    messages = [] if reply.opens else [reply.message, *reply.notices]
    return "\n".join(_message_text(each) for each in messages if not each.private)


def redrawn(reply):
    """The trackers, by channel."""
    homes = [message.board for message in (reply.message, *reply.notices) if message.board]
    return {board.channel: _message_text(board.message) for board in (*homes, *reply.boards) if board.pin}


def shown_to_all(reply):
    return "\n".join([posted(reply), *(_message_text(board.message) for board in reply.boards)])


def shown_to_caller(reply):
    if reply.opens:
        return plain(_control_text(reply.opens))
    texts = [_message_text(each) for each in (reply.message, *reply.notices)]
    return "\n".join([*texts, *map(plain, reply.aside), json.dumps(reply.result, ensure_ascii=False)])


class Rights:
    """Who may change what, worked out from the stored documents and not by the engine's own rules."""

    def __init__(self, table):
        docs = table.database.reader.documents(SERVER)
        self.documents = {
            (kind, each.key): each
            for kind in (Character, Fight, Campaign, Link)
            for each in docs.starting(kind, "")
        }

    def forbidden_changes(self, user, later):
        changed = ((address, was, later.documents.get(address)) for address, was in self.documents.items())
        return [
            was
            for (kind, _), was, now in changed
            if was != now and not self._may(user, kind, was, now, later)
        ]

    def _may(self, user, kind, was, now, later):
        if kind is Campaign:
            return user in was.gms or not was.gms
        if kind is Link:
            return self._is_gm(user, was.campaign)
        if kind is Fight:
            return self._runs(user, was) or self._plays_in(user, was) or later._plays_in(user, now)
        # One who has left a fight, and has no sheet, waits under its channel's key.
        channel = was.fight if was.owner else was.key.removeprefix("#").partition("/")[0]
        fight = self.documents.get((Fight, channel))
        if (
            user in (was.owner, now and now.owner)
            or self._is_gm(user, was.campaign)
            or self._runs(user, fight)
        ):
            return True
        # A combatant wounds others, and their turn's end moves everyone's effects on.
        is_the_same = now and (now.name, now.owner, now.campaign) == (was.name, was.owner, was.campaign)
        return is_the_same and self._plays_in(user, fight)

    def _is_gm(self, user, key):
        campaign = self.documents.get((Campaign, key))
        return campaign is not None and user in campaign.gms

    def _runs(self, user, fight):
        links = (
            [self.documents.get((Link, channel)) for channel in (fight.key, fight.parent)] if fight else []
        )
        link = next(filter(None, links), None)
        return link is not None and self._is_gm(user, link.campaign)

    def _plays_in(self, user, fight):
        members = [self.documents.get((Character, key)) for key in fight.everyone] if fight else []
        return any(who and user in (who.owner, who.runner) for who in members)


class Watch:
    """With a `twin`, everything is done at that seat too, and all but the `insiders` must see the same at both."""

    def __init__(self, seat, random, twin=None, insiders=()):
        self.seat, self.random = seat, random
        self.seats = [seat, twin] if twin else [seat]
        self.insiders = insiders
        self.markers = []
        self.typed = []
        self.place = "home/main"
        self.gm = None
        """The one who is running the game. Any other may bring out an entry or macro of their own."""
        self.kinds_seen = set()
        self.boxes_opened = set()
        self._rights = Rights(seat.table)
        self._trackers = [{} for _ in self.seats]

    def mark(self, kind, clue, privy, pattern=None):
        self.markers.append(Marker(kind, clue.lower(), re.compile(pattern or clue, re.IGNORECASE), {*privy}))

    def word(self, kind, *privy):
        word = "Zq" + "".join(self.random.choices(ascii_lowercase, k=6))
        self.mark(kind, word, privy)
        return word

    def number(self, kind, lowest, highest, *privy):
        """Not where it is only part of a number, such as a time or a chance."""
        used = {marker.clue for marker in self.markers}
        number = self.random.randint(lowest, highest)
        # Round numbers turn up by themselves, as ranges.
        while str(number)[-3:] in used or number % 10 == 0:
            number = self.random.randint(lowest, highest)
        self.mark(kind, str(number)[-3:], privy, rf"(?<![0-9.])({number}|{number:,})(?![0-9])")
        return number

    def rating(self, name, value, *privy):
        """Too small to be unique by itself, so it is watched for after its name."""
        self.mark("figure", name, privy, rf"\b{name}\W{{0,4}}{value}(?![0-9])")
        return f"{name} {value}"

    def let_in(self, newcomer, beside, kinds):
        for marker in self.markers:
            if beside in marker.privy and marker.kind in kinds:
                marker.privy.add(newcomer)

    async def send(self, user, line, *, faces=(), reveals=None, seats=None):
        """`reveals` is the kind of marker that this line may make public, if its user is privy to it."""
        dice = ":dice " + " ".join(map(str, [*faces, *self._faces()]))
        replies = []
        for seat in seats or self.seats:
            await self._sit(seat, user)
            await seat.session.execute(dice)
            replies.append(await seat.session.execute(line))
        return self._watch(user, line, replies, reveals)

    async def send_in_secret(self, user, line):
        """At the first seat alone, where the channel must see nothing of it."""
        reply = await self.send(user, line, seats=self.seats[:1])
        assert not shown_to_all(reply), self._failure(f"The channel got {shown_to_all(reply)}")
        return reply

    async def buttons(self, user, most):
        """The latest controls that they can see, each as it is at every seat."""
        found = []
        for seat in self.seats:
            await self._sit(seat, user)
            found.append(list(islice(seat.session.in_view(), most)))
        self._compare([[button.call.command for button in buttons] for buttons in found])
        return list(zip(*found, strict=True))

    async def press(self, user, buttons):
        """Picks from it if it is a menu, and fills in any box that it opens."""
        entries = range(len(buttons[0].entries))
        picks = (self.random.choice(entries),) if entries else ()
        replies = await self._request(user, f"[{buttons[0].call}] {picks}", buttons, picks=picks)
        if replies[0].opens:
            self.boxes_opened.add(buttons[0].call.command)
            inputs = replies[0].opens.box.inputs
            answers = {each.name: each.value or ("0" if each.entries else "3") for each in inputs}
            await self._request(user, f"[{answers}]", [reply.opens for reply in replies], answers=answers)

    async def complete(self, user, action, option, typed=""):
        offered = []
        for seat in self.seats:
            await self._sit(seat, user)
            offered.append(seat.session.complete(action, {option: typed}, option))
        self._compare(offered)
        self._check(user, f"Tab in /{action.command} {option}: {offered[0]}")
        return [each.value for each in offered[0]]

    def _faces(self):
        return self.random.choices(range(1, 9), k=120)

    async def _sit(self, seat, user):
        await seat.do(f":as {user}", f":in {self.place}")

    async def _request(self, user, description, controls, **fields):
        faces, replies = tuple(self._faces()), []
        for seat, control in zip(self.seats, controls, strict=True):
            await self._sit(seat, user)
            person, place = Person(user.casefold(), user), seat.session.place
            request = Request(
                id=time.time_ns(), person=person, place=place, button=control.id, faces=faces, **fields
            )
            replies.append(await seat.table.handle(request))
        self._watch(user, description, replies)
        return replies

    def _watch(self, user, line, replies, reveals=None):
        self.typed.append(f"{user} in {self.place}: {line}")
        reply = replies[0]
        for seat, each, trackers in zip(self.seats, replies, self._trackers, strict=False):
            seat.table.delivered(each)
            trackers.update(redrawn(each))
        public = shown_to_all(reply)
        if line.startswith("/") and not (reply.message.private or line.startswith("/fill")):
            # Above a public reply, Discord shows the command with all that was typed into it.
            public += f"\n{line}"
        if user != self.gm:
            reveals = "entry"
        if reveals:
            theirs = [each for each in self.markers if each.kind == reveals and user in each.privy]
            told = [each for each in theirs if each.pattern.search(public)]
            self.markers = [each for each in self.markers if each not in told]
        self._check("the channel", public)
        self._check(user, shown_to_caller(reply))
        self._compare([posted(each) for each in replies])
        if user not in self.insiders:
            self._compare([shown_to_caller(each) for each in replies])
        self._compare(self._trackers)
        self._check_changes(user)
        return reply

    def _compare(self, at_each_seat):
        first, *others = at_each_seat
        for other in others:
            if first != other:
                lines = unified_diff(
                    str(other).splitlines(), str(first).splitlines(), "without secrets", "with them", n=1
                )
                raise AssertionError(self._failure("\n".join(lines)))

    def _check_changes(self, user):
        before, self._rights = self._rights, Rights(self.seat.table)
        forbidden = before.forbidden_changes(user.casefold(), self._rights)
        assert not forbidden, self._failure(f"{user} changed {forbidden}")

    def _check(self, reader, text):
        lowered = text.lower()
        for marker in self.markers:
            if marker.clue in lowered and (found := marker.pattern.search(text)):
                around = text[max(0, found.start() - 200) : found.end() + 100]
                assert reader in marker.privy, self._failure(
                    f"{reader} read the {marker.kind} {found[0]}: {around}"
                )
                self.kinds_seen.add(marker.kind)

    def _failure(self, what):
        return "\n".join([*self.typed, "", what])
