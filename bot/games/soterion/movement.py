"""The wording of a character's speed and endurance, for /move and for the sheet."""

from bot.games.soterion.rules.book import BOOK, named, named_pace
from bot.games.soterion.rules.character import WALKING_HOURS, SoterionCharacter
from bot.text import Phrase, Text, dotted, duration


def _endurance(who: SoterionCharacter, pace: str) -> Text | None:
    if pace == "walk":
        return Text("time.hours", count=WALKING_HOURS)
    rounds = who.rounds_before_rest(pace)
    return None if rounds is None else Text("time.rounds", count=rounds)


def journey(who: SoterionCharacter, pace: str, rounds: int) -> Phrase:
    stamina = who.rounds_before_rest(pace)
    if not stamina:
        return Text(f"soterion.move.{pace}", journey=Text("soterion.move.too-weak"))
    wording = Text("soterion.move.rounds", count=rounds, feet=who.feet_a_round(pace) or 0)
    minutes = rounds * BOOK.seconds_a_round // 60
    if minutes > 1:
        wording = Text("soterion.move.about", rounds=wording, time=duration(minutes))
    if rests := (rounds - 1) // stamina:
        wording = Text("soterion.move.rests", rounds=wording, count=rests, span=_endurance(who, pace) or "")
    return Text(f"soterion.move.{pace}", journey=wording)


def _stride(who: SoterionCharacter, pace: str) -> Phrase:
    stride = Text("soterion.move.stride", pace=named_pace(pace), feet=who.feet_a_round(pace) or 0)
    span = _endurance(who, pace)
    return Text("soterion.move.for", stride=stride, span=span) if span else stride


def derived(who: SoterionCharacter) -> list[Phrase]:
    entries: list[Phrase] = []
    if who.height is not None:
        entries += [_stride(who, pace) for pace in BOOK.strides]
    if who.throw:
        bands = ((named(band), " ", end) for band, end in zip(BOOK.ranges, who.throw, strict=True))
        entries.append(Text("soterion.move.throw", bands=dotted(bands)))
    if who.breath_rounds is not None and not who.is_npc:
        entries.append(Text("soterion.move.breath", count=who.breath_rounds))
    if who.maneuvers is not None and "Flight" in who.ranks:
        entries.append(Text("soterion.move.maneuvers", count=who.maneuvers))
    return entries
