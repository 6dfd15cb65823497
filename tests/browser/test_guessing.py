"""Marking suspects at the table, the unmasking, and practice."""

from playwright.sync_api import expect

from games.models import Notebook
from games.rules.engine import waiting
from games.selectors.notebook import strangers_to
from games.words import suit_name
from tests.support.chromium import look_again, make_move
from tests.support.guesses import fool_one_more, guess_at, teams_of
from tests.support.positions import asked_to, skip_to_the_end, skip_until
from tests.support.practice import practice_at
from tests.support.tables import answer, awaited, fresh, guest, start, view_for


def test_two_taps_mark_a_suspect_for_me_alone(page_of, check_page, size):
    game = asked_to("play", after_tricks=3)
    seat = min(strangers_to(view_for(game, 0)))
    suit = suit_name(teams_of(game)[seat])
    page = page_of(game.host, game.get_absolute_url(), size)
    page.click(f"#seat-{seat}")
    expect(page.locator("#suspect")).to_contain_text("Played")
    check_page(page)
    page.get_by_role("button", name=suit).last.click()
    mark = page.locator(f"#seat-{seat} .hunch").get_by_role("img", name=suit)
    expect(mark).to_be_visible()
    expect(page.locator("#suspect")).to_be_hidden()
    answer(game)
    look_again(page)
    expect(page.locator("#stage")).to_have_attribute("data-move", str(fresh(game).move_count))
    expect(mark).to_be_visible()
    check_page(page)
    page.check("#veil")
    expect(mark).to_be_hidden()


def test_a_suspect_is_marked_by_keyboard(page_of):
    game = start()
    seat = min(strangers_to(view_for(game, 0)))
    page = page_of(game.host, game.get_absolute_url())
    page.press(f"#suspicion-{seat}", "Enter")
    page.wait_for_selector("#suspect [name=suit]")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(f"#suspicion-{seat} .suit")).to_be_visible()
    expect(page.locator(f"#suspicion-{seat}")).to_be_focused()


def test_a_suspect_is_marked_without_javascript(page_of):
    game = start()
    seat = min(strangers_to(view_for(game, 0)))
    page = page_of(game.host, game.get_absolute_url(), java_script_enabled=False)
    page.click(f"#seat-{seat}")
    page.locator("[name=suit]").first.click()
    expect(page.locator(f"#suspicion-{seat} .suit")).to_be_visible()


def test_in_a_war_a_card_picks_its_seat_and_a_name_opens_the_suspect(page_of, check_page):
    game = asked_to("add")
    me = awaited(game).seat
    view = view_for(game, me.number)
    seat = min(strangers_to(view) & set(view.decision.options) - set(view.war.seats))
    page = page_of(me.user, game.get_absolute_url())
    page.click(f"#contender-{seat} .card")
    expect(page.locator(f".candidates [value='{seat}']")).to_be_checked()
    expect(page.locator("#suspect")).to_be_hidden()
    check_page(page)
    page.locator(f"#seat-{seat} bdi").click(force=True)
    expect(page.locator("#suspect")).to_contain_text("Played")


def test_final_guesses_come_with_my_last_choice_even_under_a_recap(page_of, check_page, size):
    def is_last_choice(state):
        return waiting(state)[0][:2] == (0, "play") and len(state.hands[0]) == 2

    game = skip_until(start(), is_last_choice)
    page = page_of(game.host, game.get_absolute_url(), size, away=True)
    ask = page.get_by_role("link", name="Make your final guesses")
    page.wait_for_selector("#live:not([data-rewind-to]) form[id^=answer]")
    expect(ask).to_be_visible()
    check_page(page)
    ask.click()
    page.locator("#suspects [type=radio]").first.check()
    expect(page.locator("#seats .hunch .suit")).to_have_count(1)
    page.keyboard.press("Escape")
    assert make_move(page)
    assert len(Notebook.objects.get().guesses) == 1


def test_the_unmasking_shows_who_saw_through_whom(page_of, check_page, size):
    game = skip_until(start(), lambda state: len(state.tricks) == 10)
    fool_one_more(game, guess_at(game, 0, right=2, wrong=1)[-1])
    page = page_of(game.host, game.get_absolute_url(), size)
    skip_to_the_end(game)
    look_again(page)
    page.get_by_role("link", name="You guessed 2 of 3 right.").wait_for()
    told = [state["cue"] for state in page.evaluate("shown") if "saw through" in state["line"]]
    assert list(dict.fromkeys(told)) == ["unmask", "victory"]
    expect(page.locator("#victory")).to_contain_text("fooled everybody")
    assert page.evaluate("line.scrollHeight <= line.clientHeight + 1")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_page(page)
    page.click("#open-guesses")
    expect(page.locator("#unmasked")).to_contain_text("2 of 3")
    check_page(page)


def test_long_names_keep_the_unmasking_between_the_seats(page_of, size):
    game = start([guest(f"Anne-Margrethe Kristiansen {number}") for number in range(8)])
    skip_until(game, lambda state: len(state.tricks) == 10)
    guess_at(game, 0, right=2, wrong=2)
    page = page_of(game.host, game.get_absolute_url(), size)
    page.evaluate("""document.addEventListener("show:frame", ({ detail }) => {
        if (detail.stage.dataset.cue !== "unmask") return;
        window.overflow = line.offsetWidth - centre.offsetWidth;
    })""")
    skip_to_the_end(game)
    look_again(page)
    page.wait_for_selector("#victory")
    assert page.evaluate("overflow") <= 0


def test_practice_begins_at_the_table_that_i_choose(server, new_page, check_both_sizes):
    page = new_page()
    page.goto(server)
    page.get_by_text("Choose what to practise").click()
    page.get_by_label("Players and teams").select_option("3x2")
    page.get_by_label("The bots’ level").select_option("strong")
    check_both_sizes(page)
    page.get_by_role("button", name="Start practising").click()
    expect(page.locator(".seat")).to_have_count(6)
    expect(page.get_by_role("link", name="Chat")).to_have_count(0)


def test_advice_picks_its_card_and_practice_ends_in_my_review(page_of, check_both_sizes):
    game = practice_at("play")
    page = page_of(game.host, game.get_absolute_url())
    page.get_by_role("link", name="Advice").click()
    card = page.locator("#advice").get_attribute("data-option")
    expect(page.locator("[name=play]:checked")).to_have_value(card)
    check_both_sizes(page)
    page.click("#move .go")
    expect(page.locator("#advice")).to_have_count(0)
    page.close()
    skip_to_the_end(game)
    page = page_of(game.host, game.get_absolute_url())
    expect(page.get_by_role("link", name="My review")).to_be_visible()
    check_both_sizes(page)
