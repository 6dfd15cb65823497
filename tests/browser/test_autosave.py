"""Fields that save themselves."""

from datetime import time

from playwright.sync_api import expect

from accounts.links import new_code
from accounts.models import User
from games.models import Notebook, Plan
from tests.support.programs import eventually
from tests.support.tables import awaited, guest, person_at, start

expect.set_options(timeout=30_000)


def test_guesses_and_a_half_typed_note_are_kept_when_i_follow_the_link_back(page_of):
    game = start()
    page = page_of(game.host, f"/g/{game.code}/notebook/")
    for suspect in page.locator(".suspect").all()[:2]:
        suspect.get_by_role("radio").first.check()
    eventually(lambda: [len(notebook.guesses) for notebook in Notebook.objects.all()] == [2])
    page.get_by_label("My notes").press_sequentially("Åse er")
    page.get_by_role("link", name="Fredagsspill").click()
    eventually(lambda: Notebook.objects.get().text == "Åse er")


def test_one_condition_after_another_is_saved_in_the_plans_sheet(page_of):
    game = start()
    page = page_of(person_at(game, (awaited(game).seat.number + 4) % 8), game.get_absolute_url())
    page.click("#plan-1")
    expect(page.locator(".hand .place")).to_have_count(1)
    page.get_by_role("link", name="Plans").click()
    page.get_by_text("More conditions").click()
    for label in ("Join the highest war", "Ask me if a king", "Roll for me."):
        page.get_by_label(label).check()
    eventually(lambda: page.wait_for_timeout(20) or Plan.objects.get().roll_for_me)
    assert Plan.objects.get().cards[0][2:4] == [True, True]
    expect(page.locator(".planned")).to_contain_text("*")


def test_a_refused_field_says_why_and_does_not_hold_the_others_back(page_of):
    page = page_of(guest(), "/me/", expect_errors=True)
    page.get_by_label("Your name").fill(" ")
    page.keyboard.press("Tab")
    expect(page.locator(".save-status")).to_contain_text("Your name:")
    page.get_by_label("Four-colour deck").check()
    eventually(lambda: page.wait_for_timeout(20) or User.objects.get().four_colours)
    assert User.objects.get().name == "Kari"


def test_what_was_changed_offline_is_saved_when_the_connection_is_back(page_of):
    page = page_of(guest(), "/me/notices/", expect_errors=True)
    page.context.set_offline(True)
    page.get_by_label("Quiet from").fill("22:00")
    page.get_by_label("Quiet until").fill("07:00")
    page.get_by_label("Quiet until").blur()
    expect(page.locator(".save-status")).to_contain_text("not saved yet")
    page.context.set_offline(False)
    expect(page.locator(".save-status")).to_have_text("Saved.")
    assert User.objects.get().quiet_hours


def test_quiet_hours_are_saved_once_when_both_are_changed(page_of):
    page = page_of(guest(quiet_from=time(22), quiet_until=time(7)), "/me/notices/")
    saves = []
    page.on("request", lambda request: request.method == "POST" and saves.append(request))
    page.get_by_label("Quiet from").fill("23:00")
    page.get_by_label("Quiet until").fill("09:00")
    page.get_by_label("Quiet until").blur()
    expect(page.locator(".save-status")).to_have_text("Saved.")
    assert User.objects.get().quiet_hours[:2] == (time(23), time(9))
    assert all("quiet_until=09" in save.post_data for save in saves)


def test_a_name_is_saved_though_the_cursor_never_left_it(page_of):
    page = page_of(guest(), "/me/")
    page.get_by_label("Your name").press_sequentially("n")
    page.reload()
    eventually(lambda: User.objects.get().name != "Kari")


def test_an_unsent_message_outlasts_a_reload_and_a_sign_in_by_code(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    page.get_by_role("button", name="Chat").click()
    page.locator("#say-text").fill("Hei på")
    page.reload()
    expect(page.locator("#say-text")).to_have_value("Hei på")
    page.context.clear_cookies(name="sessionid")
    page.reload()
    page.get_by_role("link", name="Sign in with a code").click()
    page.locator("#id_code").fill(new_code(game.host))
    page.keyboard.press("Enter")
    expect(page.locator("#say-text")).to_have_value("Hei på")
