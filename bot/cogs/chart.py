"""Draws an odds chart. It has a background of its own, so it reads alike in both of Discord's themes."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.engine.replies.messages import Chart
from bot.text import percent

# Twice a phone's width, so the text is 13 px there.
_WIDTH = 640
_TEXT_SIZE = 26
_ROW = 34
_MARGIN = 18
_GAP = 12
_BACKGROUND, _INK, _FAINT = "#23252b", "#f2f3f5", "#b5bac1"
# Blue and orange, which colour-blind readers can tell apart too.
_BARS = {True: "#4fb3ff", False: "#e0863d", None: "#9aa4ff"}


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_TEXT_SIZE)


def _share(chance: float) -> str:
    """Return a chance as a percentage.

    The font has no Chinese, so one that takes words gets a sign instead.
    """
    shown = percent(chance)
    if isinstance(shown, str):
        return shown
    return "<0.1%" if chance < 0.5 else ">99.9%"


def draw(chart: Chart) -> bytes:
    image = Image.new("RGB", (_WIDTH, 2 * _MARGIN + _ROW * len(chart.bars)), _BACKGROUND)
    pen, font = ImageDraw.Draw(image), _font()
    # The bundled font has no true minus sign.
    labels = [bar.label.replace("−", "-") for bar in chart.bars]
    shares = [_share(bar.chance) for bar in chart.bars]
    left = min(_WIDTH * 2 / 3, _MARGIN + max(map(font.getlength, labels)) + _GAP)
    longest = _WIDTH - left - font.getlength(">99.9%") - _GAP - _MARGIN
    tallest = max(bar.chance for bar in chart.bars) or 1
    for row, (bar, label, share) in enumerate(zip(chart.bars, labels, shares, strict=True)):
        middle = _MARGIN + _ROW * (row + 0.5)
        right = left + max(2, longest * bar.chance / tallest)
        pen.text((left - _GAP, middle), label, _INK, font, anchor="rm")
        pen.rectangle((left, middle - _ROW * 0.38, right, middle + _ROW * 0.38), _BARS[bar.succeeds])
        pen.text((right + _GAP, middle), share, _FAINT, font, anchor="lm")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
