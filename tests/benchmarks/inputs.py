"""Sheets and rolls drawn afresh for each run, so that nothing can be tuned to them."""

import itertools
import random

ATTRIBUTES = ("STR", "DEX", "STA", "INT", "PER", "RES", "PRE", "MAN", "COM")
SPECIALTIES = {
    "Athletics": ("Climbing", "Jumping", "Balance"),
    "Brawl": ("Hands", "Grappling"),
    "Blade": ("Longswords", "Parry"),
    "Firearms": ("Pistols",),
    "Larceny": ("Lockpicking",),
    "Stealth": ("Sneaking",),
    "Investigation": ("Spotting", "Listening"),
}
_SYLLABLES = ("ba", "dor", "fi", "gul", "ka", "lem", "mo", "nur", "ri", "sha", "tor", "ve")
_NAMES = ["".join(parts).title() for parts in itertools.product(_SYLLABLES, repeat=3)]


def stats():
    attributes = [f"{name} {random.randint(1, 5)}" for name in ATTRIBUTES]
    skills = [f"{name} {random.randint(1, 4)} ({', '.join(held)})" for name, held in SPECIALTIES.items()]
    return ", ".join(attributes + skills)


def new_sheet(name):
    return f"/sheet new {name} game:d10 stats:{stats()}"


def check():
    """One of about 7,000."""
    skill = random.choice(list(SPECIALTIES))
    specialty = random.choice(["", *(f"({each})" for each in SPECIALTIES[skill])])
    modifier = random.choice(["", " +1", " +2", " +3", " -1", " -2", " 9again"])
    return f"{random.choice(ATTRIBUTES)}+{skill}{specialty}{modifier} dc{random.randint(1, 6)}"


def part_typed(text):
    return text[: random.randint(0, len(text))]


def names(count):
    return random.sample(_NAMES, count)


def words(length):
    return " ".join(names(length // 6 + 1)).lower()[:length].strip()


def weapons(count):
    return "; ".join(
        f"weapon {name} = Brawl(Hands) weapon {random.randint(1, 4)} # {words(150)}" for name in names(count)
    )


def large_stats(armed_with=25):
    """About 5 kB."""
    return f"{stats()}; {weapons(armed_with)}"


def bestiary(entries, sheet=stats):
    return "\n\n".join(f"Name: {name}ling\n{sheet()}" for name in names(entries))
