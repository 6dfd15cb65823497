"""A group's evening, in five browsers and a sixth."""

from playwright.sync_api import expect

from games.models import Game
from games.services.table import unattended
from games.services.table.options import mark_seen
from tests.support.chromium import DESKTOP, PHONE, hurry, make_move
from tests.support.friends import claim_as, deal_to, friends_playing, link_of, place_of, play_out
from tests.support.positions import skip_until
from tests.support.programs import eventually
from tests.support.tables import awaited, fresh, guest, play_until


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def play_a_turn(page, game, name):
    """Take the game on to this person's turn, and have them make it in their browser."""
    unattended.move(game.pk)
    play_until(game, lambda waiting: waiting[0].seat.name == name)
    key = awaited(game).key
    page.reload()
    eventually(lambda: make_move(page))
    assert key not in [prompt.key for prompt in game.prompts.all()]


def test_five_friends_go_from_one_link_through_three_games_to_a_champion(server, new_page):
    pages = []

    def browser(address, size=PHONE):
        hurry(page := new_page(size))
        pages.append(page)
        page.goto(address)
        return page

    def end(game):
        """Play the tricks that are left while nobody watches, and do the worker's part."""
        for page in pages:
            if not page.is_closed():
                page.goto("about:blank")
        play_out(game)
        for seat in game.seats.exclude(user=None):
            mark_seen(fresh(game), seat)

    def arrive(name, button):
        page = browser(link)
        page.get_by_label("Your name").fill(name)
        press(page, button)
        page.wait_for_url(lambda url: "/join/" not in url)
        return page

    kari = browser(server + "/new/", DESKTOP)
    kari.get_by_label("Your name").fill("Kari")
    kari.get_by_label("A short game over days").check()
    kari.get_by_text("More", exact=True).click()
    kari.get_by_label("How many will play?").fill("8")
    press(kari, "Open the table")
    link = kari.get_by_label("Invite link", exact=True).input_value()
    ola, ase, nils = (arrive(name, "Sit down") for name in ("Ola", "Åse", "Nils"))
    kari.reload()
    press(kari, "Or: 4 teams of 2")
    kari.locator("#stage").wait_for()
    first = Game.objects.get()
    group_page = server + first.group.get_absolute_url()
    kari.goto(group_page)
    kari.get_by_role("link", name="Group options").click()
    kari.get_by_label("Games in a season").fill("3")
    kari.get_by_label("Games in a season").press("Enter")
    expect(kari.get_by_text("Saved.")).to_be_visible()

    # Pål joins late, and watches.
    pal = arrive("Pål", "Join the group")
    press(pal, "Watch")
    expect(pal.locator(".seat")).to_have_count(8)

    # Ola's chat app opens the link in a browser of its own, and he has given no address.
    skip_until(first, lambda state: len(state.tricks) == 1)
    ola.close()
    ola = browser(link)
    ola.get_by_label("Your name").fill("ola")
    press(ola, "Join the group")
    press(ola, "Yes, that is me")
    ola.get_by_text("I have neither").click()
    press(ola, "Ask the host")
    number = ola.locator(".big-code").inner_text()
    kari.goto(group_page)
    expect(kari.locator(".claim")).to_contain_text(number)
    press(kari, "Hand the place back")
    ola.wait_for_url(server + first.get_absolute_url())
    play_a_turn(ola, first, "Ola")
    end(first)

    # Åse deals with one tap, Pål has his place, and the others come by the same link.
    ase.goto(link)
    press(ase, "Always in")
    expect(ase.get_by_role("button", name="Always in", pressed=True)).to_be_visible()
    press(ase, "Deal the next game")
    expect(ase.locator(".places")).to_contain_text(["Pål"])
    for page in (kari, ola, nils):
        page.goto(link)
        press(page, "Sit down as")
        page.wait_for_url("**/g/*/")
    second = Game.objects.get(number=2)
    assert (second.is_running, second.seats.exclude(bot="").count()) == (True, 3)
    pal.goto(link)
    play_a_turn(pal, second, "Pål")

    # Nils leaves in mid-game.
    nils.goto(group_page)
    nils.get_by_role("link", name="Group options").click()
    press(nils, "Leave the group")
    expect(nils.get_by_text("Are you sure?")).to_be_visible()
    press(nils, "Leave the group")
    expect(nils.get_by_text("You have left the group.")).to_be_visible()
    end(second)

    for page, button in ((kari, "Rematch"), (ola, "Join the rematch"), (pal, "Join the rematch")):
        page.goto(server + second.get_absolute_url())
        press(page, button)
        page.wait_for_url(lambda url: second.code not in url)
    end(Game.objects.get(number=3))

    tables = set()
    for page in (kari, ola, ase, pal):
        page.goto(link)
        expect(page.locator(".champion")).to_contain_text("of season 1!")
        tables.add(page.locator("#season tbody").inner_text())
    assert len(tables) == 1
    names = kari.locator("#season tbody th bdi").all_inner_texts()
    played = kari.locator("#season tbody td:nth-child(5)").all_inner_texts()
    games = dict(zip(names, played, strict=True))
    assert games == {"Kari": "3", "Ola": "3", "Åse": "3", "Nils": "2", "Pål": "2"}


def test_axe_finds_nothing_on_a_groups_pages(server, page_of, new_page, check_both_sizes):
    group, game, (kari, ola, _ase) = friends_playing(title="W" * 60)
    play_out(game)
    play_out(deal_to(group, [kari, ola, guest("W" * 40)]))
    deal_to(group, [kari])
    _browser, claimant, _claim = claim_as(group, ola)
    here = group.get_absolute_url()
    page = page_of(kari, here)
    for fold in page.locator(".folds > details > summary").all():
        fold.click()
    check_both_sizes(page)
    page.get_by_role("link", name="Group options").click()
    page.get_by_label("Ola").check()
    check_both_sizes(page)
    press(page, "Remove")
    page.get_by_role("button", name="Only remove").wait_for()
    check_both_sizes(page)
    for path in (f"{here}seasons/", f"{here}seasons/1/"):
        page.goto(server + path)
        check_both_sizes(page)
    check_both_sizes(page_of(claimant, f"{here}claim/"))
    stranger = new_page()
    for path in (link_of(group), f"{link_of(group)}as/{place_of(group, ola).pk}/"):
        stranger.goto(server + path)
        check_both_sizes(stranger)
