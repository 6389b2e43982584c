"""Writes docs/commands.md from the catalogue: `make reference`."""

from bot import limits
from bot.app import APP
from bot.text import word

TITLES = {"d10": "Infinite Horror", "gm": "GMs"}
LIMITS = {
    "A roll": f"{limits.EXPRESSION_LENGTH} characters, {limits.NESTING} levels of brackets, {limits.DIGITS} digits a number, {limits.TOTAL_DIGITS} digits a total",
    "A command": f"{limits.ROLLS} rolls, {limits.DICE_ASKED:,} dice asked for and {limits.DICE_THROWN:,} thrown, {limits.SIDES:,} sides",
    "An extended check": f"{limits.PERIODS} periods a command, or as many as its dice allow",
    "Many at once": f"{limits.AT_ONCE} rolls, and {limits.DICE_ASKED_OF_MANY:,} dice asked for between them",
    "A sheet": f"{limits.SHEET_BYTES // 1000} kB of text, {limits.NAME_LENGTH} characters a name, {limits.WEAPONS} weapons, {limits.SPECIALTIES} Specialties, {limits.EFFECTS} effects, each timed for up to {limits.EFFECT_DAYS} days",
    "Traits and items": f"{limits.SOURCES} on a sheet, each with {limits.GRANTS} grants of up to {limits.HIGHEST_GRANT:,}, and reminders of {limits.REMINDER_LENGTH} characters",
    "An Infinite Horror character": f"{limits.STANDING_BONUSES} standing bonuses, {limits.SPECIALTIES} sub-skills, {limits.REST_SAVES} saves against conditions in one rest",
    "A sheet's extras": f"{limits.COUNTERS} counters, {limits.NOTES_LENGTH:,} characters of notes, {limits.PORTRAIT_LENGTH} characters of a portrait's address",
    "A file": f"{limits.FILE_BYTES // 1000} kB, and {limits.SHEET_FILE_BYTES // 1000} kB of text for one sheet; a workbook unpacks to {limits.WORKBOOK_BYTES // 10**6} MB and {limits.WORKBOOK_CELLS:,} cells",
    "A user, on each server": f"{limits.CHARACTERS} characters, {limits.MACROS} macros, {limits.ENTRIES:,} bestiary entries, {limits.ENCOUNTERS} encounters; {limits.BESTIARY_BYTES // 10**6} MB an import",
    "A channel": f"{limits.COMBATANTS} combatants, {limits.REQUEST_ANSWERS} rolls a request",
    "A campaign": f"{limits.GMS} GMs, and {limits.PARTY} party members, of whom {limits.PLACES} can be one player's",
    "Undo": f"{limits.UNDO_DEPTH} changes for each user in each channel, and past up to {limits.LATER_CHANGES} later changes to the same characters",
    "Odds and exports": f"Odds estimated at up to {limits.ODDS_SECONDS} s; the newest {limits.EXPORT_ROWS:,} rows, or as many as Discord's file size allows",
    "A user's time, on Discord": f"{limits.LOOP_SHARE.at_once} s of ordinary commands and autocomplete, which comes back at {limits.LOOP_SHARE.each_second * 60:g} s a minute; {limits.WORKER_SHARE.at_once} s of slow commands, at {limits.WORKER_SHARE.each_second * 60:g} s a minute; {limits.WORKER_SECONDS} s for one command, and {limits.SLOW_COMMANDS_WAITING} slow ones at a time",
    "A user's space": f"{limits.DOCUMENT_BYTES // 10**6} MB of sheets, entries and NPCs on all servers together; on Discord, {limits.DISK_SHARE.at_once // 10**6} MB newly stored, the log included, which comes back at {limits.DISK_SHARE.each_second * limits.DAY / 10**6:g} MB a day",
}


def _option(option):
    values = option.parameter.fixed_choices(APP)
    return f"`{option.name}`: {word(option.help, 'en')}" + (f" ({', '.join(values)})" if values else "")


def _row(action):
    command = f"`{word(action.usage(), 'en')}`<br>`{word(action.title(), 'zh-CN')}`"
    return f"| {command} | {word(action.help(), 'en')} | {'<br>'.join(map(_option, action.options()))} |"


def page():
    lines = [
        "# Commands",
        "",
        "`<x>` is needed and `[x]` is optional. Under each command is its Chinese name. `make reference` writes this page.",
    ]
    for domain, actions in APP.domains.items():
        if rows := [*map(_row, actions)]:
            title = TITLES.get(domain, domain.capitalize())
            lines += ["", f"## {title}", "", "| Command | Does | Options |", "|---|---|---|", *rows]
    lines += [
        "",
        "## Limits",
        "",
        "| For | At most |",
        "|---|---|",
        *(f"| {what} | {most} |" for what, most in LIMITS.items()),
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(page())
