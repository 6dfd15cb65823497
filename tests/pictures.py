"""`./test pictures`: the README's screenshots, and the app icons."""

import tempfile

from tests.support.chromium import DESKTOP, PHONE, chromium, follow_link
from tests.support.site import ROOT, Site

PICTURES = ROOT / "docs/pictures"
ICONS = ROOT / "config/static/icons"


def arrange():
    """A war where somebody must choose, and a turn to play at another table."""
    from accounts.links import personal_link
    from games.models import Seat
    from games.services import talk
    from tests.support.tables import person_at, play_to, play_until, start, view_for

    links = []
    for actions in (("remove", "add", "crown"), ("play",)):
        game = start(seed=3, title="Friday friends")
        play_until(game, lambda _, game=game: len(view_for(game, None).tricks) == 3)
        play_until(game, lambda _, game=game: len(view_for(game, None).plays) == 5)
        user = play_to(game, *actions)[0].seat.user
        for number, text in ((2, "Who keeps crowning diamonds?"), (5, "No idea 🤔")):
            talk.say(game, person_at(game, number), text)
        Seat.objects.update(seen_moves=9999, seen_message=9999)
        links.append(personal_link(user, game.get_absolute_url()))
    return links


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((ICONS / "icon.svg").as_uri())
            page.screenshot(path=ICONS / f"icon-{size}.png")
        site = Site(folder).start()
        try:
            links = site.call("tests.pictures:arrange")
            for link, name, size in zip(links, ("desktop", "phone"), (DESKTOP, PHONE), strict=True):
                page = browser.new_page(viewport=size, reduced_motion="reduce")
                follow_link(page, link).locator("#move [type=radio]").nth(1).check()
                page.screenshot(path=PICTURES / f"{name}.png")
        finally:
            site.kill()
