"""What may have been meant by a name that isn't known."""

from collections.abc import Iterable, Sequence

from bot.text import Phrase, Text, choices
from bot.text.scripts import simplified


def _comparable(name: str) -> str:
    return name.casefold() if name.isascii() else simplified(name.casefold())


def nearest(typed: str, known: Iterable[str], cutoff: int = 65) -> list[str]:
    # Imported at the first slip, since it adds 2.4 MB to the bot and to each worker.
    from rapidfuzz import fuzz, process

    found = process.extract(typed, list(known), scorer=fuzz.ratio, processor=_comparable, score_cutoff=cutoff)
    return [name for name, score, _ in found[:3] if score >= found[0][1] - 10]


def did_you_mean(near: Sequence[Phrase]) -> Phrase | None:
    return Text("notation.did-you-mean", names=choices(near)) if near else None


def suggestion(typed: str, known: Iterable[str]) -> Phrase | None:
    """A sentence to follow a refusal, if any name is near."""
    return did_you_mean(nearest(typed, known))
