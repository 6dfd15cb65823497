"""The show: every move in order, at the watcher's pace, and the way back in after an absence."""

import pytest
from playwright.sync_api import expect

from games.models import Pace
from games.services import links
from games.services.groups import next_game
from games.services.lobby import tables
from games.services.table import options
from tests.support.chromium import (
    DESKTOP,
    PHONE,
    look_again,
    make_move,
    moves_shown,
    stop_the_clock,
)
from tests.support.links import screen_key
from tests.support.positions import asked_to, finished, mid_war, position, skip_until
from tests.support.programs import eventually
from tests.support.tables import (
    answer,
    awaited,
    fill_with_bots,
    fresh,
    guest,
    open_lobby,
    person_at,
    play_until,
    start,
    view_for,
)


def at_move(page, moves):
    expect(page.locator("#live:not([data-rewind-to]) #stage")).to_have_attribute(
        "data-move", str(moves)
    )


def let_time_pass(page, seconds):
    """A second at a time, so that what the page asks for can arrive."""
    for _second in range(seconds):
        page.clock.run_for(1000)


def play_a_trick(game):
    tricks = len(view_for(game, None).tricks)
    play_until(game, lambda _: len(view_for(game, None).tricks) > tricks)
    return fresh(game)


def test_the_first_new_move_shows_at_once_and_each_of_the_next_after_a_pause(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    for _ in range(4):
        answer(game)
    look_again(page)
    at_move(page, 1)
    page.clock.run_for(499)
    at_move(page, 1)
    page.clock.run_for(1)
    at_move(page, 2)


@pytest.mark.parametrize(("speed", "moves"), [("Slow", 2), ("Fast", 6)])
def test_the_speed_that_i_set_is_kept(page_of, speed, moves):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    page.get_by_role("link", name="More").click()
    page.get_by_label(speed).check()
    stop_the_clock(page)
    for _ in range(7):
        answer(game)
    look_again(page)
    at_move(page, 1)
    page.clock.run_for(1000)
    at_move(page, moves)


def test_one_tap_skips_to_now_and_until_then_nothing_runs_ahead(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    game = skip_until(game, lambda state: state.winner)
    look_again(page)
    at_move(page, 1)
    expect(page.locator(".score b")).to_have_text(["0"] * 4)
    expect(page.locator("a[download], #log li.trick_won, .rank-A")).to_have_count(0)
    page.get_by_role("button", name="Skip to now").click()
    at_move(page, game.move_count)
    expect(page.locator("#end")).to_be_visible()
    expect(page.locator("#skip")).to_be_hidden()


def test_under_a_running_clock_watching_takes_at_most_a_fifth_of_my_turn(page_of):
    game = start(pace=Pace.LIVE)
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    play_until(game, lambda asked: fresh(game).move_count > 22 and asked[0].seat.number == 0)
    look_again(page)
    at_move(page, 1)
    let_time_pass(page, seconds=Pace.LIVE // 5)
    expect(page.locator("form[id^=answer]")).to_be_attached()
    assert moves_shown(page) == list(range(fresh(game).move_count + 1))


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_steps_come_in_order_with_movement_or_without(page_of, motion, moves):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), reduced_motion=motion)
    page.evaluate("""() => {
      window.moved = new Set();
      document.addEventListener("show:frame", () => setTimeout(() => {
        for (const { effect } of document.getAnimations()) moved.add(effect.target.classList[0]);
      }));
    }""")
    while not game.moves.filter(action="roll").exists():
        game = play_a_trick(game)
    look_again(page)
    at_move(page, game.move_count)
    expect(page.locator("#line")).to_contain_text("A point for")
    assert moves_shown(page) == list(range(game.move_count + 1))
    if moves:
        page.wait_for_function("() => ['piece', 'thrown', 'flying'].every((it) => moved.has(it))")
    else:
        assert page.evaluate("moved.size") == 0


@pytest.mark.parametrize("is_on", [True, False])
def test_one_switch_governs_the_sounds_and_the_buzz_on_my_turn(page_of, is_on):
    game = start()
    page = page_of(person_at(game, (awaited(game).seat.number + 1) % 8), game.get_absolute_url())
    page.evaluate("""() => {
      window.heard = new Set();
      navigator.vibrate = () => heard.add("buzz");
      OscillatorNode.prototype.start = () => heard.add("tone");
      AudioBufferSourceNode.prototype.start = () => heard.add("knock");
      AudioScheduledSourceNode.prototype.stop = () => {};
    }""")
    page.get_by_role("link", name="More").click()
    page.get_by_label("Sound and buzz").set_checked(is_on)
    answer(game)
    look_again(page)
    expect(page.locator("form[id^=answer]")).to_be_attached()
    assert page.evaluate("[...heard].sort()") == (["buzz", "knock", "tone"] if is_on else [])


def test_others_rolls_do_not_take_my_roll_button_away(page_of):
    game = mid_war()
    first, *_others, last = game.prompts.order_by("seat__number")
    page = page_of(last.seat.user, game.get_absolute_url())
    page.focus(".go")
    answer(game, first)
    look_again(page)
    at_move(page, game.move_count + 1)
    expect(page.locator(".go")).to_be_focused()


def test_a_failed_request_in_mid_show_skips_nothing_and_is_retried_at_a_steady_pace(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), hurried=False, expect_errors=True)
    stop_the_clock(page)
    game = play_a_trick(play_a_trick(game))
    look_again(page)
    at_move(page, 1)
    failed = []
    page.route("**/poll/*", lambda route: failed.append(route.abort()))
    let_time_pass(page, seconds=20)
    assert len(failed) <= 21
    page.unroute("**/poll/*")
    game = play_a_trick(game)
    eventually(lambda: let_time_pass(page, 3) or moves_shown(page)[-1] == game.move_count)
    assert moves_shown(page) == list(range(game.move_count + 1))


def test_cards_are_planned_one_after_another_while_a_show_plays(page_of):
    game = start()
    last = person_at(game, (awaited(game).seat.number + 7) % 8)
    page = page_of(last, game.get_absolute_url(), hurried=False, expect_errors=True)
    stop_the_clock(page)
    for _ in range(5):
        answer(game)
    look_again(page)
    at_move(page, 1)
    page.route("**/plan/card/", lambda route: route.abort(), times=1)
    page.click("#plan-1")
    expect(page.locator("#offline")).to_contain_text("did not reach the site")
    for card in ("#plan-1", "#plan-5"):
        page.clock.run_for(1)
        page.click(card)
        expect(page.locator(card)).to_have_attribute("aria-pressed", "true")
    at_move(page, 1)


def test_my_next_card_can_be_planned_while_the_end_of_my_trick_plays_out(page_of):
    game = position(lambda state: len(state.plays) == 7 and not state.tricks)
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    assert make_move(page)
    page.locator("#plan-1").press("Enter")
    expect(page.locator("#plan-1")).to_have_attribute("aria-pressed", "true")


def test_a_card_cannot_be_planned_once_the_game_has_come_to_my_turn(page_of):
    game = start()
    last = person_at(game, (awaited(game).seat.number + 7) % 8)
    page = page_of(last, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    for moves in (4, 3):
        for _ in range(moves):
            answer(game)
        look_again(page)
        at_move(page, 1)
    expect(page.locator("#planning")).to_have_attribute("inert", "")
    let_time_pass(page, seconds=4)
    page.clock.resume()
    assert make_move(page)


def test_the_shared_screen_hurries_when_it_is_far_behind(server, new_page):
    game = start()
    links.allow_screen(game, game.host)
    page = new_page(DESKTOP)
    page.goto(f"{server}{game.get_absolute_url()}?key={screen_key(game)}")
    stop_the_clock(page)
    game = skip_until(game, lambda state: len(state.tricks) == 2)
    look_again(page)
    at_move(page, 1)
    let_time_pass(page, seconds=2)
    assert int(page.get_attribute("#stage", "data-move")) > 5


def test_my_suspects_do_not_give_the_teams_away_before_the_unmasking(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    skip_until(game, lambda state: state.winner)
    look_again(page)
    at_move(page, 1)
    page.get_by_role("link", name="Suspects").click()
    expect(page.locator("#suspects")).to_contain_text("One moment")
    page.evaluate("document.getElementById('skip').click()")
    expect(page.locator("#suspects legend .suit")).to_have_count(6)


def test_a_suspended_tab_comes_back_to_a_recap_and_the_latest_trick(page_of, check_page):
    game = start()
    page = page_of(game.host, game.get_absolute_url())
    stop_the_clock(page)
    game = skip_until(game, lambda state: len(state.tricks) == 3 and len(state.plays) == 2)
    page.clock.fast_forward(60_000)
    expect(page.locator(".recap")).to_contain_text(f"Since you were here: {game.move_count} moves")
    let_time_pass(page, seconds=20)
    at_move(page, game.move_count)
    latest_trick = game.moves.filter(trick=2).first().index
    assert moves_shown(page) == [0, *range(latest_trick, game.move_count + 1)]
    page.clock.resume()
    check_page(page)


def test_the_recap_plays_all_that_i_missed_and_is_there_after_back(server, page_of):
    game = asked_to("play", after_tricks=3)
    me = awaited(game).seat
    options.mark_seen(game, me, 2)
    page = page_of(me.user, game.get_absolute_url(), away=True)
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        expect(page.locator(".go")).to_be_in_viewport(ratio=1)
    page.goto(server + "/rules/")
    page.go_back()
    page.wait_for_selector("#live:not([data-rewind-to]) .go")
    page.evaluate("shown.length = 0")
    page.get_by_role("link", name="Watch it all").click()
    page.wait_for_function("() => shown.some(({ move }) => move === 2)")
    at_move(page, game.move_count)
    assert moves_shown(page)[-(game.move_count - 1) :] == list(range(2, game.move_count + 1))
    assert make_move(page)
    expect(page.locator(".recap")).to_have_count(0)


def test_coming_back_to_my_turn_i_can_pick_a_card_while_the_show_plays(page_of):
    game = asked_to("play", after_tricks=3)
    me = awaited(game).seat
    options.mark_seen(game, me, 2)
    page = page_of(me.user, "/rules/", away=True)
    stop_the_clock(page)
    page.goto(page.url.replace("/rules/", game.get_absolute_url()))
    page.wait_for_selector("#live:not([data-rewind-to]) #skip:visible")
    assert int(page.get_attribute("#stage", "data-move")) < game.move_count
    page.locator("#move [name=play]").first.evaluate(
        "(card) => card.closest('[inert]') || card.click()"
    )
    at_move(page, game.move_count)
    expect(page.locator("#move [name=play]").first).to_be_checked()


def test_what_i_have_watched_is_not_recapped_even_on_a_reload(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url())
    game = play_a_trick(game)
    look_again(page)
    at_move(page, game.move_count)
    page.reload()
    at_move(page, game.move_count)
    assert moves_shown(page) == [game.move_count]
    expect(page.locator(".recap")).to_have_count(0)
    eventually(lambda: game.seats.get(number=0).seen_moves == game.move_count)


def test_a_lobby_that_fills_goes_on_to_the_deal_and_keeps_what_i_was_typing(page_of):
    game = open_lobby()
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    page.fill("#say-text", "Lykke t")
    fill_with_bots(game)
    play_until(game, lambda _: True)
    look_again(page)
    expect(page.locator("#deal")).to_contain_text("Your secret suit is")
    let_time_pass(page, seconds=7)
    expect(page.locator(".go")).to_be_visible()
    expect(page.locator("#say-text")).to_have_value("Lykke t")


def test_the_shared_screen_stays_awake_and_follows_the_table_into_its_rematch(
    server, new_page, check_page
):
    game = finished([guest(), guest("Ola")])
    links.allow_screen(game, game.host)
    page = new_page(DESKTOP)
    page.add_init_script("navigator.wakeLock.request = async () => (window.isAwake = true)")
    page.goto(f"{server}{game.get_absolute_url()}?key={screen_key(game)}")
    assert page.evaluate("isAwake")
    check_page(page)
    again = next_game.play_again(game, game.host, "")
    expect(page.get_by_alt_text("QR code of the invite link")).to_be_visible()
    check_page(page)
    tables.sit_down(again, person_at(game, 1))
    expect(page.locator(".seat")).to_have_count(8)
    expect(page.locator(".hand, .secret")).to_have_count(0)
