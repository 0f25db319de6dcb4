"""The empty table: felt in a wooden rail."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.art.palette import FELT_SHADES, MAT, WOOD, WOOD_DARK, WOOD_LIGHT, blank, index

# Discord shows a picture about 330 px wide on a phone, and within 400 × 300 on a desktop.
WIDTH, HEIGHT = 720, 540
SIDE_RAIL = 14
_END_RAIL = 34
_CORNER = 84


@lru_cache(maxsize=8)
def empty_table(height: int) -> Image.Image:
    """Shared, so draw on a copy. Bands and not a gradient, which would treble the file."""
    image = blank((WIDTH, height), WOOD_DARK)
    pen = ImageDraw.Draw(image)
    for outset, colour in ((13, WOOD_LIGHT), (11, WOOD), (3, WOOD_DARK), (0, MAT)):
        left, top = SIDE_RAIL - outset, _END_RAIL - outset * (2 if outset > 3 else 1)
        box = (left, top, WIDTH - 1 - left, height - 1 - top)
        pen.rounded_rectangle(box, _CORNER + outset, index(colour))
    for step, shade in enumerate(FELT_SHADES):
        left, top = SIDE_RAIL + 4 + step * step * 3, _END_RAIL + 4 + step * step * 2
        box = (left, top, WIDTH - 1 - left, height - 1 - top)
        pen.rounded_rectangle(box, _CORNER - 4 + step * 12, index(shade))
    return image
