"""Gives each secret a value that nothing else has, and watches who gets to read it."""

import json
import re
from dataclasses import asdict, dataclass
from string import ascii_lowercase

GM = "Gil"


@dataclass
class Marker:
    kind: str
    pattern: re.Pattern
    privy: set


class Watch:
    def __init__(self, seat, random):
        self.seat, self.random = seat, random
        self.markers = []
        self.typed = []
        self.place = "home/main"
        self.kinds_seen_by_gm = set()

    def mark(self, kind, pattern, *privy):
        self.markers.append(Marker(kind, re.compile(pattern, re.IGNORECASE), {GM, *privy}))

    def word(self, kind, *privy):
        word = "Zq" + "".join(self.random.choices(ascii_lowercase, k=6))
        self.mark(kind, word, *privy)
        return word

    def number(self, kind, lowest, highest, *privy):
        """Not where it is only part of a number, such as a time or a chance."""
        number = self.random.randint(lowest, highest)
        self.mark(kind, rf"(?<![0-9.])({number}|{number:,})(?![0-9])", *privy)
        return number

    def rating(self, name, value):
        """Too small to be unique by itself, so it is watched for after its name."""
        self.mark("figure", rf"\b{name}\W{{0,4}}{value}(?![0-9])")
        return f"{name} {value}"

    async def send(self, user, line, *, faces=(), reveals=None):
        """`reveals` is the kind of marker that this line may make public."""
        faces = [*faces, *self.random.choices(range(1, 9), k=150)]
        await self.seat.do(f":as {user}", f":in {self.place}", ":dice " + " ".join(map(str, faces)))
        self.typed.append(f"{user} in {self.place}: {line}")
        seen = await self.seat.send(line)
        # Above a public reply, Discord shows the command with all that was typed into it.
        public = seen.public + ("" if seen.private or line.startswith("/fill") else f"\n{line}")
        self.markers = [
            each for each in self.markers if each.kind != reveals or not each.pattern.search(public)
        ]
        self.check("the channel", public)
        self.check(user, json.dumps(asdict(seen), ensure_ascii=False).replace("\\n", "\n"))
        return seen

    async def complete(self, user, line):
        await self.seat.do(f":as {user}", f":in {self.place}")
        offered = self.seat.complete(line)
        self.check(user, f"Tab after {line}: {offered}")
        return list(offered)

    def check(self, reader, text):
        for marker in self.markers:
            if found := marker.pattern.search(text):
                around = text[max(0, found.start() - 200) : found.end() + 100]
                evening = "\n".join(self.typed)
                assert reader in marker.privy, (
                    f"{evening}\n\n{reader} read the {marker.kind} {found[0]}: {around}"
                )
                if reader == GM:
                    self.kinds_seen_by_gm.add(marker.kind)
