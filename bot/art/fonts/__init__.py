"""The typeface. Its licence is beside it."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

_FILE = Path(__file__).with_name("RobotoCondensed-Bold.ttf")


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host; Raqm is on only some.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
