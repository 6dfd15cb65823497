"""The things in a picture: the table, cards, dice and the suits' signs."""

from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from .contents import HEIGHT, WIDTH

# As in `css/tokens.css`.
GOLD = "#f3c969"
ON_FELT = "#ffffff"
FAINT_ON_FELT = "#d3e6da"
_FELT = "#1f6b49"
_FELT_DARK = "#0f3023"
_WOOD = "#6b4526"
_WOOD_LIGHT = "#96663a"
_CARD_STOCK = "#f6f1e4"
_BLACK = "#1b1b1f"
_RED = "#c0201f"

# Pillow's shapes have jagged edges, so each is drawn this much larger and then reduced.
_FINE = 3
_PIPS = {
    1: [(1, 1)],
    5: [(0, 0), (2, 0), (1, 1), (0, 2), (2, 2)],
}


def table() -> Image.Image:
    """Felt under a lamp, with a wooden rim and a gold inlay."""
    light = Image.radial_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
    picture = ImageOps.colorize(light, _FELT, _FELT_DARK)
    pen = ImageDraw.Draw(picture, "RGBA")
    pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=_WOOD, width=14)
    pen.rectangle((12, 12, WIDTH - 13, HEIGHT - 13), outline=_WOOD_LIGHT, width=3)
    pen.rounded_rectangle((32, 32, WIDTH - 33, HEIGHT - 33), 18, outline=f"{GOLD}80", width=2)
    return picture


def card(suit: str, width: int) -> Image.Image:
    """Draw the ace of a suit, which is the card that shows a player their team."""
    face = _blank(width, round(width * 1.4), width * 0.08)
    _print_sign(face, suit, face.width / 2, face.height / 2, face.width * 0.56)
    for _corner in range(2):
        _print_sign(face, suit, face.width * 0.15, face.width * 0.17, face.width * 0.17)
        face = face.rotate(180)
    return face


def token(suit: str, width: int) -> Image.Image:
    face = _blank(width, width, width / 2)
    _print_sign(face, suit, face.width / 2, face.height / 2, face.width * 0.6)
    return face


def die(number: int, width: int) -> Image.Image:
    face = _blank(width, width, width * 0.2)
    for column, row in _PIPS[number]:
        centre = (face.width * (0.26 + 0.24 * column), face.width * (0.26 + 0.24 * row))
        ImageDraw.Draw(face).circle(centre, face.width * 0.09, _RED if number == 1 else _BLACK)
    return face


def lay(picture: Image.Image, prop: Image.Image, x: float, y: float, tilt: float = 0) -> None:
    """Put a card, token or die down with its middle here, and its shadow under it."""
    turned = prop.rotate(tilt, Image.Resampling.BILINEAR, expand=True).reduce(_FINE)
    turned = ImageOps.expand(turned, 20)
    left = round(x - turned.width / 2)
    top = round(y - turned.height / 2)
    shadow = turned.getchannel("A").filter(ImageFilter.BoxBlur(6)).point(lambda alpha: alpha * 0.4)
    picture.paste("black", (left, top + 4), shadow)
    picture.paste(turned, (left, top), turned)


def _blank(width: int, height: int, radius: float) -> Image.Image:
    face = Image.new("RGBA", (width * _FINE, height * _FINE))
    edges = (0, 0, face.width - 1, face.height - 1)
    ImageDraw.Draw(face).rounded_rectangle(edges, radius * _FINE, _CARD_STOCK)
    return face


def _print_sign(face: Image.Image, suit: str, x: float, y: float, size: float) -> None:
    pen = ImageDraw.Draw(face)
    for outline in _outlines(suit):
        points = [(x + across * size / 2, y + down * size / 2) for across, down in outline]
        pen.polygon(points, _RED if suit in "HD" else _BLACK)


def _outlines(suit: str) -> list[list[tuple[float, float]]]:
    """The shapes of a suit's sign, each from -1 to 1 both ways."""
    turn = [step * pi / 40 for step in range(80)]
    heart = [
        (sin(t) ** 3, (5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 13 * cos(t) - 2) / 15)
        for t in turn
    ]
    stem = [(0.0, -0.2), (0.1, 0.65), (0.36, 1.0), (-0.36, 1.0), (-0.1, 0.65)]
    leaves = [
        [(x + 0.45 * cos(t), y + 0.45 * sin(t)) for t in turn]
        for x, y in ((0, -0.55), (-0.5, 0.17), (0.5, 0.17))
    ]
    return {
        "H": [heart],
        "S": [[(x * 0.92, -y * 0.85 - 0.2) for x, y in heart], stem],
        "D": [[(0, -1.08), (0.8, 0), (0, 1.08), (-0.8, 0)]],
        "C": [*leaves, [(0, -0.5), (0.4, 0.17), (-0.4, 0.17)], stem],
    }[suit]
