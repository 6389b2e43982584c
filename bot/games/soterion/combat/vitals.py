"""Hit points and Health, in words."""

from bot.games.soterion.rules.character import SoterionCharacter
from bot.text import Phrase, Text, clauses, series


def health(who: SoterionCharacter) -> Phrase:
    parts = []
    if who.hp is not None and who.most_hp is not None:
        hp = Text("soterion.health.hp", left=who.hp, full=who.most_hp)
        parts.append(Text("soterion.health.nonlethal", hp=hp, points=who.nonlethal) if who.nonlethal else hp)
    if who.health is not None and (who.core or not parts):
        parts.append(Text("soterion.health.core", left=who.health, full=who.full_score("Health")))
    return clauses(parts) or Text("soterion.health.unknown")


def wounding(who: SoterionCharacter, points: int, kind: str) -> Phrase:
    wound = Text(f"soterion.damage.{kind or 'lethal'}", count=points)
    return Text("soterion.health.takes", who=who, wounds=wound)


def recovery(before: SoterionCharacter, after: SoterionCharacter) -> Phrase:
    regained = {
        "soterion.health.hp-gained": (after.hp or 0) - (before.hp or 0),
        "soterion.health.core-gained": (after.health or 0) - (before.health or 0),
    }
    if gains := [Text(key, count=points) for key, points in regained.items() if points]:
        return Text("soterion.health.regains", who=after, gains=series(gains))
    return Text("soterion.health.regains-nothing", who=after)
