"""The picture of a table."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.art.furniture import empty_table
from bot.art.layout import lay_out
from bot.art.palette import index
from bot.art.scenes import TableScene


def draw_table(scene: TableScene) -> bytes:
    """A PNG. Threads share only cached images, which nothing changes."""
    layout = lay_out(scene)
    image = empty_table(layout.height).copy()
    pen = ImageDraw.Draw(image)
    for (x, y, width, height), colour in layout.mats:
        pen.rounded_rectangle((x, y, x + width - 1, y + height - 1), 9, index(colour))
    for stamp, x, y in layout.marks:
        image.paste(stamp.image, (x, y), stamp.mask)
    return encode(image)


def encode(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=2)
    return out.getvalue()
