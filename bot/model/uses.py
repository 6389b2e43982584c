"""What using a trait or an item takes from its bearer."""

from msgspec.structs import replace

from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.model.sources import Source
from bot.text import Refusal, Text


def check_is_ready(who: Character, source: Source, times: int = 1) -> None:
    if source.off:
        raise Refusal(Text("use.off", who=who, name=source.name))
    if source.count < 1 or (source.is_used_up and source.count < times):
        raise Refusal(Text("use.too-few", who=who, name=source.name, left=source.count))
    if source.use and source.use.once and (source.use.spent or times > 1):
        raise Refusal(Text(f"use.spent-{source.use.once}", who=who, name=source.name))


class UseUp(CharacterChange[Character], frozen=True, tag="use-up"):
    """Takes from an item's count, and marks a use that comes only once as spent."""

    is_cost = True

    name: str
    times: int = 1

    def apply(self, who: Character) -> Character:
        source = who.source(self.name)
        if source is None:
            raise Refusal(Text("sheet.tap.gone", who=who, name=self.name))
        check_is_ready(who, source, self.times)
        if source.is_used_up:
            source = replace(source, count=source.count - self.times, counted=True)
        if source.use and source.use.once:
            source = replace(source, use=replace(source.use, spent=True))
        return who.with_source(source)
