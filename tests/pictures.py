"""`./test pictures`: the README's animation and screenshots, and the app icons."""

import tempfile
from io import BytesIO

from PIL import Image

from tests.support.chromium import PHONE, chromium, follow_link, look_again, stop_the_clock
from tests.support.site import ROOT, Site

PICTURES = ROOT / "docs/pictures"
ICONS = ROOT / "config/static/icons"
FILM = {"width": 1240, "height": 760}
FILM_SCALE = 0.75
FRAME_MS = 60
LARGEST_FILM = 1_000_000

# The browser's own clock for animations is stopped, and they are wound on by hand.
WIND_ANIMATIONS = """(ms) => {
  for (const animation of document.getAnimations()) {
    const end = animation.effect.getComputedTiming().endTime;
    if (animation.currentTime + ms >= end) animation.finish();
    else animation.currentTime += ms;
  }
}"""


def arrange():
    """Links to two tables: one where a war is about to begin, and one with a card to play."""
    from accounts.links import personal_link
    from games.models import Seat
    from tests.support.positions import position, start_of_a_lively_war
    from tests.support.tables import NAMES, account, awaited

    def people():
        return [account(name) for name in NAMES]

    war = start_of_a_lively_war(people())
    turn = position(lambda state: len(state.tricks) == 3 and len(state.plays) == 6, people())
    Seat.objects.update(seen_moves=9999)
    return [
        personal_link(war.host, war.get_absolute_url()),
        personal_link(awaited(turn).seat.user, turn.get_absolute_url()),
    ]


def fight(code):
    """Play the trick to its end, and give the number of moves."""
    from games.models import Game
    from tests.support.tables import fresh, play_until, view_for

    game = Game.objects.get(code=code)
    tricks = len(view_for(game, None).tricks)
    play_until(game, lambda _: len(view_for(game, None).tricks) > tricks)
    return fresh(game).move_count


def film_a_war(browser, site, link):
    page = browser.new_page(viewport=FILM, device_scale_factor=FILM_SCALE)
    stop_the_clock(follow_link(page, link))
    page.wait_for_selector(".seat[data-here]")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    shots = [page.screenshot()] * (500 // FRAME_MS)
    last_move = site.call("tests.pictures:fight", page.url.split("/")[-2])
    look_again(page)
    page.wait_for_selector("#skip:not([hidden])")
    frames_left = 2200 // FRAME_MS
    while frames_left:
        shots.append(page.screenshot())
        page.clock.run_for(FRAME_MS)
        page.evaluate(WIND_ANIMATIONS, FRAME_MS)
        if page.query_selector(f"#stage[data-move='{last_move}'][data-cue=point]"):
            frames_left -= 1
    first, *others = (Image.open(BytesIO(shot)).convert("RGB") for shot in shots)
    film = PICTURES / "war.webp"
    first.save(film, save_all=True, append_images=others, duration=FRAME_MS, quality=70, kmax=0)
    assert film.stat().st_size < LARGEST_FILM


def draw_icons(browser):
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        draw_icons(browser)
        site = Site(folder).start()
        try:
            war, turn = site.call("tests.pictures:arrange")
            film_a_war(browser, site, war)
            page = browser.new_page(viewport=PHONE, reduced_motion="reduce")
            follow_link(page, turn).locator("#move [type=radio]").nth(3).check()
            page.screenshot(path=PICTURES / "phone.png")
        finally:
            site.kill()
