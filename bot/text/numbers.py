"""Figures, chances and lengths of time."""

from bot.text.lists import joined
from bot.text.phrases import Phrase, Text


def number(value: float) -> str:
    """Write a number with a true minus sign and no trailing .0, as a bare number in a phrase is written."""
    digits = f"{value:.10g}" if isinstance(value, float) else str(value)
    return digits.replace("-", "−")


def thousands(value: float) -> str:
    """Write a number with thousands separators, as a message's `count` is written."""
    return f"{value:,}".replace("-", "−") if isinstance(value, int) else number(value)


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def percent(chance: float) -> Phrase:
    """Write a chance as a percentage, never rounding it to 0% or 100%."""
    if chance <= 0:
        return "0%"
    if chance >= 1 - 1e-12:
        return "100%"
    if chance < 0.0005:
        return Text("chance.under", percent="0.1%")
    if chance >= 0.9995:
        return Text("chance.over", percent="99.9%")
    return f"{100 * chance:.1f}%"


def duration(minutes: int) -> Phrase:
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = {"time.days": days, "time.hours": hours, "time.minutes": minutes}
    return joined((Text(unit, count=amount) for unit, amount in parts.items() if amount), " ")
