"""The pages of /rules that belong to no one game."""

from collections.abc import Iterable, Mapping, Sequence

from bot.engine.games.rulebook import Rulebook
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.text import Phrase, Text

_PARAGRAPHS = {
    "house-rules": ("currents", "ruin", "ties", "crush", "changing"),
    "dice": ("basics", "options", "extras"),
    "many": ("naming", "attacks", "saves", "others"),
    "counters": ("keeping", "changing", "spending"),
    "effects": ("lasting", "figures", "costs"),
}


class SharedRules(Rulebook):
    def contents(self) -> Iterable[tuple[Phrase, Sequence[str]]]:
        return [(Text("help.rules.both"), tuple(_PARAGRAPHS))]

    def title(self, topic: str) -> Phrase:
        return Text(f"help.topic.{topic}")

    def aliases(self) -> Mapping[str, str]:
        return {
            "currents": "house-rules",
            "ruin": "house-rules",
            "ties": "house-rules",
            "村规": "house-rules",
            "plain-dice": "dice",
            "notation": "dice",
            **dict.fromkeys(("spend", "ammo", "gold", "energy-pools", "消耗", "弹药", "能量池"), "counters"),
        }

    def page(self, topic: str) -> Blocks:
        yield Headline(Text(f"help.topic.{topic}.heading"))
        for paragraph in _PARAGRAPHS[topic]:
            yield Line(Text(f"help.topic.{topic}.{paragraph}"))
