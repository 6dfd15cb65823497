"""Where everything goes in an invitation's picture and in a result's."""

from io import BytesIO

from PIL import Image, ImageDraw

from . import props
from .contents import HEIGHT, WIDTH, InvitationPicture, Picture, ResultPicture, TeamLine
from .lettering import Block, fit, width_of
from .props import FAINT_ON_FELT, GOLD, ON_FELT

_MARGIN = 76
_TEAM_HEIGHT = 78


def draw(contents: Picture) -> bytes:
    picture = props.table()
    if isinstance(contents, InvitationPicture):
        _draw_invitation(picture, contents)
    else:
        _draw_result(picture, contents)
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _draw_invitation(picture: Image.Image, invitation: InvitationPicture) -> None:
    fan = (("C", 878, 286, 21), ("D", 928, 264, 7), ("S", 978, 264, -7), ("H", 1028, 286, -21))
    for suit, x, y, tilt in fan:
        props.lay(picture, props.card(suit, 170), x, y, tilt)
    props.lay(picture, props.die(5, 80), 900, 478, 16)
    props.lay(picture, props.die(1, 80), 1012, 490, -12)
    width = 660
    title = fit(invitation.title, width, 88, 72)
    if title.is_cut:
        title = fit(invitation.title, width, 72, 60, 48, lines=2)
    blocks = [
        (fit(invitation.greeting, width, 34, 30), FAINT_ON_FELT),
        (title, GOLD),
        (fit(invitation.company, width, 36, 30, lines=3), ON_FELT),
        (fit(invitation.terms, width, 26, 22, lines=2), FAINT_ON_FELT),
    ]
    gap = 18
    height = sum(block.height + gap for block, _colour in blocks if block.lines) - gap
    _write_down(picture, blocks, (HEIGHT - height) / 2, gap)


def _draw_result(picture: Image.Image, result: ResultPicture) -> None:
    width = WIDTH - 2 * _MARGIN
    # The winners' card and row already show the verdict, so a headline can replace it.
    banner = fit(result.headline or result.verdict, width, 66, 56)
    if banner.is_cut:
        banner = fit(result.headline or result.verdict, width, 52, 44, 38, lines=2)
    blocks = [
        (fit(f"Secret Partners · {result.title}", width, 30, 26), FAINT_ON_FELT),
        (banner, GOLD),
    ]
    bottom = _write_down(picture, blocks, 56, gap=2)
    top = (bottom + HEIGHT - 44 - len(result.teams) * _TEAM_HEIGHT) / 2
    props.lay(picture, props.card(result.teams[0].suit, 190), 1010, (bottom + HEIGHT - 44) / 2, -8)
    for place, team in enumerate(result.teams):
        _draw_team(picture, team, top + (place + 0.5) * _TEAM_HEIGHT, has_won=place == 0)


def _draw_team(picture: Image.Image, team: TeamLine, middle: float, *, has_won: bool) -> None:
    right = 860
    pen = ImageDraw.Draw(picture, "RGBA")
    row = (_MARGIN, middle - 35, right, middle + 35)
    pen.rounded_rectangle(row, 14, "#00000038", GOLD if has_won else None, 2)
    props.lay(picture, props.token(team.suit, 50), _MARGIN + 40, middle)
    colour = GOLD if has_won else ON_FELT
    names = fit(team.names, 610, 34, 28)
    if names.is_cut:
        names = fit(team.names, 610, 24, lines=2)
    names.write(pen, _MARGIN + 82, middle - names.height / 2, colour)
    points = Block([str(team.points)], 44)
    left = right - 24 - width_of(str(team.points), points.size)
    points.write(pen, left, middle - points.height / 2, colour)


def _write_down(
    picture: Image.Image, blocks: list[tuple[Block, str]], top: float, gap: int
) -> float:
    """Write the blocks one under another, and return where the next would begin."""
    pen = ImageDraw.Draw(picture)
    for block, colour in blocks:
        if block.lines:
            block.write(pen, _MARGIN, top, colour)
            top += block.height + gap
    return top
