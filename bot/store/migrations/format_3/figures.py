"""Format 2 kept a d10 sheet's totals among its ratings, and its bonuses in two fields of their own.

A total becomes its difference from the rules' figure, and the bonuses become the grants of a source with no
name. The arithmetic is format 2's, so that no later change to the rules can alter it.
"""

import sqlite3
from copy import deepcopy
from typing import Any

from bot.store.migrations.format_2.stored import decoded as decoded_text
from bot.store.migrations.format_3.stored import Json, decoded, encoded
from bot.store.packing import packed

_OLD_FIELDS = ("ratings", "boosts", "bonuses")
_NEW_FIELDS = ("ratings", "sources", "stated")
_DEFENSE_PARTS = (  # noqa: SIM905
    "dodge shield armor natural cover speed-defense equipment deflection force energy morale luck sacred "
    "profane enhancement technique inherent cultivation performance feat insight-bonus perfect circumstance"
).split()
# A damaged document or step stays as it is, and counts as absent in play.
_DAMAGE = (LookupError, TypeError, AttributeError, ValueError)

Steps = list[list[Any]]


def migrate(connection: sqlite3.Connection) -> None:
    for (server,) in connection.execute("SELECT DISTINCT server FROM documents").fetchall():
        rows = connection.execute(
            "SELECT key, CAST(body AS BLOB) FROM documents WHERE server = ? AND kind = 'character'", (server,)
        )
        sheets = {key: decoded_text(body) for key, body in rows}
        for key, sheet in sheets.items():
            if (upgraded := _upgraded(sheet)) != sheet:
                connection.execute(
                    "UPDATE documents SET body = ? WHERE server = ? AND kind = 'character' AND key = ?",
                    (encoded(upgraded), server, key),
                )
        _upgrade_undo(connection, server, sheets)


def _upgraded(sheet: Any) -> Any:
    if not isinstance(sheet, dict) or sheet.get("game") != "d10":
        return sheet
    try:
        fields = _new_fields(sheet)
    except _DAMAGE:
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


def _upgrade_undo(connection: sqlite3.Connection, server: str, sheets: Json) -> None:
    """A difference depends on the whole sheet, so each is wound back through its edits, newest first."""
    rows = connection.execute(
        "SELECT id, interaction, user, undone, undo FROM journal INDEXED BY journal_by_server "
        "WHERE server = ? AND undo IS NOT NULL ORDER BY id DESC",
        (server,),
    )
    for entry, interaction, user, undone, stored in rows:
        edits = decoded(stored, interaction, user)
        before = encoded(edits)
        try:
            for edit in edits or ():
                if edit[0] == "character":
                    _upgrade_edit(edit, sheets, undone=bool(undone))
        except _DAMAGE:
            continue
        if (after := encoded(edits)) != before:
            connection.execute(
                "UPDATE journal SET undo = ? WHERE id = ?", (packed(after, interaction, user), entry)
            )


def _upgrade_edit(edit: list[Any], sheets: Json, *, undone: bool) -> None:
    _, key, _, _, steps, _, redo = edit
    sheet = sheets.get(key)
    if not undone:
        sheets[key] = _stepped(sheet, steps)
        edit[4] = _upgraded_steps(steps, sheet, sheets[key])
    elif redo and "steps" in redo:
        # The sheet may not be there yet, if the row that made it was taken back too.
        sheet = sheet or {"game": "d10"}
        touching = [step for step in redo["steps"] if _is_reshaped(step)]
        redo["steps"] = _upgraded_steps(redo["steps"], sheet, _stepped(sheet, touching))


def _is_reshaped(step: list[Any]) -> bool:
    return not step[0] or step[0][0] in _OLD_FIELDS


def _stepped(sheet: Any, steps: Steps) -> Any:
    holder = [deepcopy(sheet)]
    for step in steps:
        # A step leaves out its last parts where they are the usual.
        value, is_absent = [*step[1:], None, None][:2]
        path: list[Any] = [0, *step[0]]
        part: Any = holder
        for name in path[:-1]:
            part = part[name]
        if is_absent:
            part.pop(path[-1], None)
        else:
            part[path[-1]] = deepcopy(value)
    return holder[0]


def _upgraded_steps(steps: Steps, start: Any, end: Any) -> Steps:
    """Those that lead from one upgraded sheet to the other."""
    if any(not step[0] for step in steps):
        return [[[], _upgraded(end)]]
    if not any(map(_is_reshaped, steps)):
        return steps
    start, end = _upgraded(start), _upgraded(end)
    reshaped = [
        [[name], end.get(name), name not in end] for name in _NEW_FIELDS if start.get(name) != end.get(name)
    ]
    return [*(step for step in steps if not _is_reshaped(step)), *reshaped]
