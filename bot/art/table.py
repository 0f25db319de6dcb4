"""The picture of a table."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.art.fonts import font
from bot.art.scenes import TableScene
from rummy_core.cards import notation


def draw_table(scene: TableScene) -> bytes:
    image, out = Image.new("P", (720, 540), (20, 100, 60)), BytesIO()
    lines = [f"Stock {scene.stock} {notation(scene.discards)}"]
    lines += [f"{seat.name} {seat.cards} {seat.score}" for seat in scene.seats]
    lines += [f"{meld.number} {notation(meld.cards)}" for meld in scene.melds]
    ImageDraw.Draw(image).text((20, 20), "\n".join(lines), (255, 255, 255), font(24))
    image.save(out, "PNG")
    return out.getvalue()
