"""The deck as application emojis, which Discord shows about 22 px wide."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.art.fonts import font
from rummy_core.cards import JOKER, PACK, Card

ART_VERSION = 1
FACES = (*PACK, JOKER)


def emoji_name(card: Card) -> str:
    return f"card{ART_VERSION}_{'joker' if card.joker else str(card).lower()}"


def emoji_png(card: Card) -> bytes:
    image, out = Image.new("RGB", (128, 128), "white"), BytesIO()
    ImageDraw.Draw(image).text((64, 64), str(card.in_hand), "black", font(96), "mm")
    image.save(out, "PNG")
    return out.getvalue()
