"""A picture of 100 women, some filled in and the rest in outline, so that it reads without colour too."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 96, 132  # pixels of one woman, with the space around her
INK = "#14528c"
_OUTLINE = "#7b8794"
_FINER = 4  # she is drawn this many times larger, for smooth edges
_HEAD = (32, 8, 64, 40)
_BODY = [(34, 45), (62, 45), (78, 98), (62, 98), (60, 124), (36, 124), (34, 98), (18, 98)]


@cache
def hundred_png(filled: int) -> bytes:
    """Ten rows of ten, filled in reading order."""
    picture = Image.new("RGB", (10 * WIDTH, 10 * HEIGHT))
    for place in range(100):
        row, column = divmod(place, 10)
        picture.paste(_woman(place < filled), (column * WIDTH, row * HEIGHT))
    return _png(picture)


def woman_png(is_filled: bool) -> bytes:
    return _png(_woman(is_filled))


@cache
def _woman(is_filled: bool) -> Image.Image:
    picture = Image.new("RGB", (WIDTH * _FINER, HEIGHT * _FINER), "white")
    pen = ImageDraw.Draw(picture)
    fill, outline = (INK, INK) if is_filled else ("white", _OUTLINE)
    pen.ellipse([each * _FINER for each in _HEAD], fill, outline, 3 * _FINER)
    pen.polygon([(x * _FINER, y * _FINER) for x, y in _BODY], fill, outline, 3 * _FINER)
    return picture.reduce(_FINER)


def _png(picture: Image.Image) -> bytes:
    content = BytesIO()
    picture.save(content, "png", compress_level=3)
    return content.getvalue()
