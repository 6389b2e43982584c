"""Format 2 kept a d10 sheet's totals among its ratings, and its bonuses in two fields of their own.

A total becomes its difference from the rules' figure, and the bonuses become the grants of a source with no
name. The arithmetic is format 2's, so that no later change to the rules can alter it.
"""

import sqlite3
from typing import Any

from bot.store.migrations.format_3.sheet_shapes import DAMAGE, SheetUpgrade
from bot.store.migrations.format_3.stored import Json

_OLD_FIELDS = ("ratings", "boosts", "bonuses")
_NEW_FIELDS = ("ratings", "sources", "stated")
_DEFENSE_PARTS = (  # noqa: SIM905
    "dodge shield armor natural cover speed-defense equipment deflection force energy morale luck sacred "
    "profane enhancement technique inherent cultivation performance feat insight-bonus perfect circumstance"
).split()


def migrate(connection: sqlite3.Connection) -> None:
    SheetUpgrade(_upgraded, _OLD_FIELDS, _NEW_FIELDS).migrate(connection)


def _upgraded(sheet: Any) -> Any:
    if not isinstance(sheet, dict) or sheet.get("game") != "d10":
        return sheet
    try:
        fields = _new_fields(sheet)
    except DAMAGE:
        return sheet
    kept = {name: value for name, value in sheet.items() if name not in _OLD_FIELDS}
    return kept | {name: value for name, value in fields.items() if value}


def _new_fields(sheet: Json) -> Json:
    in_force = sheet.get("ratings", {})
    by_the_rules = _by_the_rules(in_force)
    stated = {name: in_force[name] - figure for name, figure in by_the_rules.items() if name in in_force}
    if "defense" in stated:
        parts = sum(in_force.get(part, 0) for part in _DEFENSE_PARTS) + _legend(in_force, "PER")
        stated["defense"] = max(0, in_force["defense"] - parts) - by_the_rules["defense"]
    if in_force.get("STA") == 0:
        # With no Health stated, STA 0 would now be death.
        stated.setdefault("health", 0)
    # A penalty that takes an Attribute to 0 would now put them out of play, so it stays in the base.
    boosts = {name: boost for name, boost in sheet.get("boosts", {}).items() if in_force.get(name)}
    grants = [("add", name, "", boost) for name, boost in boosts.items()]
    bonuses = sheet.get("bonuses", ())
    grants += [("bonus", each.get("on", "all"), each.get("type") or "", each["dice"]) for each in bonuses]
    source = {"kind": "trait", "name": "", "grants": [_grant(*each) for each in sorted(grants)]}
    return {
        "ratings": {
            name: each - boosts.get(name, 0) for name, each in in_force.items() if name not in stated
        },
        "sources": [source] if grants else [],
        "stated": stated,
    }


def _grant(kind: str, on: str, bonus_type: str, amount: int) -> Json:
    return {"kind": kind, "on": on, "amount": amount, "type": bonus_type}


def _legend(ratings: dict[str, int], attribute: str) -> int:
    return max(0, ratings.get(attribute, 0) - 1) // 5


def _by_the_rules(ratings: dict[str, int]) -> dict[str, int]:
    """Each total, or 0 where the sheet lacks an Attribute for it. For Defense it is the base part."""
    totals = dict.fromkeys(("health", "willpower", "speed", "initiative", "defense"), 0)
    size, burden = ratings.get("size", 5), ratings.get("armor-penalty", 0)
    if "STA" in ratings:
        legend = _legend(ratings, "STA")
        boxes = ratings["STA"] + size + legend * (legend + 1) // 2
        totals["health"] = 2 * boxes if ratings.get("undead") else boxes
    if ratings.keys() >= {"RES", "COM"}:
        totals["willpower"] = sum(ratings[name] + _legend(ratings, name) for name in ("RES", "COM"))
    if ratings.keys() >= {"STR", "DEX"}:
        totals["speed"] = max(
            0, ratings["STR"] + ratings["DEX"] + size + 3 * _legend(ratings, "DEX") - burden
        )
    if ratings.keys() >= {"DEX", "COM"}:
        totals["initiative"] = ratings["DEX"] + ratings["COM"] + _legend(ratings, "COM")
    if ratings.keys() >= {"DEX", "PER"}:
        totals["defense"] = max(0, min(ratings["DEX"], ratings["PER"]) - burden)
    return totals
