from playwright.sync_api import expect

from games.awards import Award
from games.models import Result
from games.rules.table import Table
from games.services import links
from games.services.groups import settling
from games.services.table import chat
from tests.support.chromium import moves_shown
from tests.support.links import invite_key
from tests.support.positions import finished, skip_to_the_end
from tests.support.tables import account, guest, open_lobby, person_at, plan_next, start


def test_axe_finds_nothing_on_a_visitors_pages(server, new_page, check_page):
    page = new_page()
    paths = ["/", "/rules/", "/new/", "/code/", f"/join/{invite_key(open_lobby())}/"]
    paths += [f"/accounts/{name}/" for name in ("login", "signup", "password/reset")]
    for path in paths:
        page.goto(server + path)
        check_page(page)


def test_axe_finds_nothing_on_a_players_pages(server, page_of, check_both_sizes):
    me = account("W" * 40, four_colours=False)
    over = start([me, *(guest() for _ in range(7))], title="W" * 60)
    chat.say(over, person_at(over, 1), "Lykke til! " + "W" * 200)
    links.share(skip_to_the_end(over), me, shared=True)
    running = start([me, guest("Ola")])
    lobby = open_lobby(me)
    plan_next(running, me)
    page = page_of(me, "/games/")
    paths = ["/games/", "/me/", "/me/notices/", "/history/", "/standings/", f"/players/{me.code}/"]
    paths += [f"/g/{running.code}/{side}" for side in ("", "plan/", "notebook/", "manage/")]
    paths += [f"/g/{over.code}/{side}" for side in ("", "story/", "chat/", "notebook/")]
    for path in [*paths, lobby.get_absolute_url()]:
        page.goto(server + path)
        check_both_sizes(page)


def test_searching_my_games_and_reading_a_full_players_page(server, page_of, check_both_sizes):
    people = [guest(letter * 40) for letter in "WMØÅ"]
    games = [finished(people, Table("SH", 2, 1), title=f"Blåtur {n}") for n in range(3)]
    me = games[0].seats.exclude(hand__team=games[0].winner).first().user
    Result.objects.update(awards=list(Award), faces=[9, 2, 2, 2, 2, 2])
    settling.settle_groups()
    start(people, Table("SHDC", 8, 4), title="W" * 60)
    page = page_of(me, "/games/")
    check_both_sizes(page)
    page.get_by_role("link", name="Search my games").click()
    page.get_by_role("searchbox", name="Title").fill("BLÅTUR 2")
    page.keyboard.press("Enter")
    expect(page.locator(".game-row > b")).to_have_text(["Blåtur 2"])
    check_both_sizes(page)
    page.get_by_role("link", name="My figures").click()
    expect(page.get_by_role("term")).to_have_text(
        ["Games won", "Form", "Awards", "Nemesis", "Luck with the dice"]
    )
    page.get_by_text("All figures").click()
    page.get_by_text("All dice").click()
    check_both_sizes(page)


def test_stepping_through_a_replay(page_of, check_both_sizes):
    game = finished()
    page = page_of(game.host, f"/g/{game.code}/replay/")
    position = page.locator("#position")
    second_trick = game.moves.filter(trick=1).first().index
    expect(page.locator(".open-hands .short-card")).to_have_count(96)
    page.get_by_role("link", name="Next move").click()
    expect(page.locator("#line")).to_contain_text("played the")
    expect(position).to_contain_text("1 /")
    page.keyboard.press("Shift+ArrowRight")
    expect(position).to_have_text(f"{second_trick} / {game.move_count}")
    page.keyboard.press("ArrowLeft")
    page.wait_for_url(f"**/replay/?at={second_trick - 1}")
    check_both_sizes(page)
    page.get_by_label("Whose cards to show").select_option(label="Ola")
    page.wait_for_url("**eyes=1")
    page.reload()
    expect(position).to_contain_text(f"{second_trick - 1} /")
    expect(page.locator(".hand .card")).to_have_count(11)
    check_both_sizes(page)


def test_a_replay_plays_by_itself_through_every_move_to_the_end(page_of):
    game = finished()
    first = game.move_count - 12
    page = page_of(game.host, f"/g/{game.code}/replay/?at={first}&auto=1")
    expect(page.locator("#victory")).to_be_visible()
    expect(page.get_by_label("Play by itself")).to_have_attribute("aria-pressed", "false")
    assert moves_shown(page) == list(range(first, game.move_count + 1))
