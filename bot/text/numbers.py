"""Figures, chances and lengths of time."""

from bot.text.lists import joined
from bot.text.phrases import Phrase, Text


def number(value: float) -> str:
    """With a true minus sign, and no trailing .0. A bare number in a phrase reads like this."""
    return f"{value:.10g}".replace("-", "−") if isinstance(value, float) else str(value).replace("-", "−")


def thousands(value: float) -> str:
    """1,000. A `count` reads like this."""
    return f"{value:,}".replace("-", "−") if isinstance(value, int) else number(value)


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def percent(chance: float) -> Phrase:
    """Never rounded to certainty, either way."""
    if chance <= 0:
        return "0%"
    if chance >= 1 - 1e-12:
        return "100%"
    if chance < 0.0005:
        return Text("chance.under", percent="0.1%")
    return Text("chance.over", percent="99.9%") if chance >= 0.9995 else f"{100 * chance:.1f}%"


def duration(minutes: int) -> Phrase:
    days, rest = divmod(minutes, 24 * 60)
    parts = zip(("time.days", "time.hours", "time.minutes"), (days, *divmod(rest, 60)), strict=True)
    return joined((Text(unit, count=amount) for unit, amount in parts if amount), " ")
