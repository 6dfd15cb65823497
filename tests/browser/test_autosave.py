"""What saves itself, what waits for a button, and what is kept meanwhile."""

from datetime import time

from playwright.sync_api import expect

from accounts.links import new_code
from accounts.models import User
from games.models import Group, Notebook
from games.services.lobby import tables
from tests.support.chromium import notes_of
from tests.support.programs import eventually
from tests.support.tables import answer, guest, open_lobby, start


def test_guesses_and_a_half_typed_note_are_kept_when_i_follow_the_link_back(page_of):
    game = start()
    page = page_of(game.host, f"/g/{game.code}/notebook/")
    for suspect in page.locator(".suspect").all()[:2]:
        suspect.get_by_role("radio").first.check()
    eventually(lambda: [len(notebook.guesses) for notebook in Notebook.objects.all()] == [2])
    notes_of(page).press_sequentially("Åse er")
    page.get_by_role("link", name="Fredagsspill").click()
    eventually(lambda: Notebook.objects.get().text == "Åse er")


def test_a_switch_saves_itself_and_text_with_consequences_waits_for_its_button(page_of):
    page = page_of(guest(address="kari@example.com"), "/me/notices/")
    address, unsaved = page.get_by_label("Address for notices"), page.get_by_text("Not saved yet")
    address.fill("kari@example.co")
    page.get_by_label("Quiet from").fill("22:00")
    page.get_by_label("A game starts or ends: Email").uncheck()
    expect(page.locator(".save-status")).to_have_text("Saved.")
    expect(unsaved.first).to_be_visible()
    expect(unsaved.last).to_contain_text("They need both times")
    page.get_by_role("button", name="Save the quiet hours").click()
    expect(page.get_by_text("This time is missing")).to_be_visible()
    page.get_by_label("Quiet until").fill("07:00")
    page.get_by_role("button", name="Save the quiet hours").click()
    expect(page.locator(".flash")).to_have_text("Saved.")
    expect(address).to_have_value("kari@example.co")
    expect(unsaved.last).to_be_hidden()
    user = User.objects.get()
    assert (user.quiet_hours[:2], user.unwanted) == ((time(22), time(7)), ["email:news"])
    assert user.destinations.get().address == "kari@example.com"


def test_what_was_changed_offline_is_saved_when_the_connection_is_back(page_of):
    page = page_of(guest(), "/me/", expect_errors=True)
    page.context.set_offline(True)
    page.get_by_label("Four-colour deck").uncheck()
    expect(page.locator(".save-status")).to_contain_text("not saved yet")
    page.context.set_offline(False)
    expect(page.locator(".save-status")).to_have_text("Saved.")
    assert not User.objects.get().four_colours


def test_a_groups_switch_saves_itself_and_its_name_waits_for_the_button(page_of):
    group = open_lobby().group
    page = page_of(group.host, group.get_absolute_url())
    page.get_by_role("link", name="Group options").click()
    page.get_by_label("Name of the group").fill("Hytta")
    page.get_by_label("Members without a seat may watch").uncheck()
    expect(page.locator(".save-status")).to_have_text("Saved.")
    assert Group.objects.get().name == group.name
    page.get_by_label("Name of the group").press("Enter")
    expect(page.get_by_role("link", name="Hytta")).to_be_visible()
    assert not Group.objects.get().members_may_watch


def test_a_live_update_undoes_nothing_that_is_typed_opened_or_focused(page_of):
    game = open_lobby()
    page = page_of(game.host, game.get_absolute_url())
    page.locator("#say-text").fill("Hei på")
    page.locator("#fold-table > summary").click()
    focused = page.get_by_role("button", name="Moose")
    focused.focus()
    tables.sit_down(game, guest("Ola"))
    expect(page.get_by_text("Ola").first).to_be_visible()
    assert page.locator("#say-text").input_value() == "Hei på"
    expect(focused).to_be_focused()


def test_an_unsent_message_outlasts_another_page_a_reload_and_a_sign_in_by_code(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    page.get_by_role("link", name="Chat").click()
    page.locator("#say-text").fill("Hei på")
    page.get_by_role("link", name="All, mute, report").click()
    page.get_by_role("link", name="Fredagsspill").click()
    expect(page.locator("#say-text")).to_have_value("Hei på")
    page.reload()
    expect(page.locator("#say-text")).to_have_value("Hei på")
    page.context.clear_cookies(name="partners_session")
    page.reload()
    page.get_by_role("link", name="Sign in with a code").click()
    page.locator("#id_code").fill(new_code(game.host))
    page.keyboard.press("Enter")
    expect(page.locator("#say-text")).to_have_value("Hei på")


def test_an_update_of_my_games_keeps_the_focus(page_of):
    game = start()
    page = page_of(game.host, "/games/")
    link = page.locator(f'#my-games a[href="{game.get_absolute_url()}"]')
    link.focus()
    before = link.inner_text()
    answer(game)
    expect(link).not_to_have_text(before, use_inner_text=True)
    expect(link).to_be_focused()
