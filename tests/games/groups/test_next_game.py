"""Dealing the next game, and being in it."""

from games.models import Group, Member, Move, Terms
from games.rules.table import Table
from games.services.groups import departures, next_game, settling
from games.services.lobby import tables, terms
from games.services.table import ending, presence
from tests.support.friends import (
    deal_to,
    friends_playing,
    join,
    place_of,
    play_out,
    post_to,
)
from tests.support.pages import text_of
from tests.support.tables import address_of, browser_of, deliver, finish, fresh, guest, open_lobby


def people_at(game):
    return {seat.name for seat in game.seats.filter(bot="")}


def test_any_member_deals_a_game_like_the_last_and_the_others_are_called(smtp):
    group, game, (kari, ola, ase) = friends_playing(table=Table("SH", 2, 1, lead="rotate"), pace=60)
    play_out(game)
    late = guest("Pål")
    join(group, late)
    page = post_to(group, ola, "deal", after=1, randomness="c0ffee")
    second = group.games.get(number=2)
    assert page.wsgi_request.path == second.get_absolute_url()
    assert (second.table, second.pace, second.host) == (game.table, 60, ola)
    assert dict(second.seats.values_list("name", "contribution")) == {"Ola": "c0ffee", "Pål": ""}
    deliver()
    last = {person: smtp.to(address_of(person))[-1] for person in (kari, ase, ola, late)}
    assert last[kari].subject == last[ase].subject == "A rematch is waiting · Fredagsspill"
    assert "You have a seat in game 2" in last[late].text
    assert last[ola].subject.startswith("The game is over")


def test_where_all_are_always_in_one_tap_deals_and_a_second_finds_that_game():
    group, game, people = friends_playing()
    play_out(game)
    for person in people:
        post_to(group, person, "wish", wish="always")
    arrivals = [post_to(group, person, "deal", after=1) for person in people[:2]]
    second = group.games.get(number=2)
    assert (second.is_running, group.games.count()) == (True, 2)
    assert {page.wsgi_request.path for page in arrivals} == {second.get_absolute_url()}
    assert set(group.members.values_list("wish", flat=True)) == {"always"}


def test_saying_im_in_seats_me_in_an_open_lobby_and_can_be_taken_back_before_one():
    group, game, (kari, ola, ase) = friends_playing()
    assert "In for the next game: Åse." in text_of(post_to(group, ase, "wish", wish="in"))
    post_to(group, ase, "wish", wish="ask")
    second = next_game.play_again(play_out(game), kari, "")
    post_to(group, ola, "wish", wish="in")
    assert people_at(second) == {"Kari", "Ola"}
    assert post_to(group, ola, "wish", wish="perhaps").status_code == 400


def test_the_next_game_opens_by_itself_and_the_first_to_sit_is_its_host():
    group, game, (_kari, ola, _ase) = friends_playing()
    Group.objects.update(opens_by_itself=True)
    play_out(game)
    second = group.games.get(number=2)
    assert (second.in_lobby, second.host, people_at(second)) == (True, None, set())
    settling.settle_groups()
    assert next_game.deal(group, ola) == second
    assert (fresh(second).host, group.games.count()) == (ola, 2)


def test_a_game_that_nobody_played_opens_no_other():
    group, game, people = friends_playing()
    Group.objects.update(opens_by_itself=True)
    for person in people:
        presence.choose_autopilot(game, person)
    assert not finish(game).moves.filter(by=Move.By.PLAYER).exists()
    settling.settle_groups()
    assert (group.games.count(), group.seasons.get().games) == (1, 1)


def test_several_games_run_at_once_up_to_a_limit(monkeypatch):
    group, first, people = friends_playing()
    second = deal_to(group, people)
    page = text_of(browser_of(people[0]).get(group.get_absolute_url()))
    assert (first.is_running, second.is_running, page.count("Go to the table")) == (True, True, 2)
    monkeypatch.setattr(Group, "MOST_OPEN_GAMES", 2)
    refused = post_to(group, people[0], "deal", after=2)
    assert (refused.status_code, "2 games at once" in text_of(refused)) == (409, True)
    play_out(first)
    assert next_game.play_again(first, people[0], "").number == 3


def test_when_the_rematch_has_started_without_me_the_end_says_what_i_can_do():
    group, game, (kari, ola, ase) = friends_playing()
    play_out(game)
    deal_to(group, [kari, ola])
    browser = browser_of(ase)
    end = browser.get(game.get_absolute_url())
    assert "The next game has started without you" in text_of(end)
    assert ("in next time" in text_of(end), "Rematch" in end.text) == (True, False)
    assert "Go to the next game" in text_of(browser_of(ola).get(game.get_absolute_url()))
    stale = browser.post(f"/g/{game.code}/rematch/", follow=True)
    assert (stale.status_code, place_of(group, ase).wish) == (200, Member.Wish.IN)


def test_a_bot_takes_the_place_of_one_who_has_left_the_group():
    group, game, (kari, ola, _ase) = friends_playing()
    play_out(game)
    departures.leave(group, ola)
    second = next_game.deal(group, kari)
    assert list(second.seats.exclude(bot="").values_list("bot", flat=True)) == ["easy"] * 2


def test_after_a_cancelled_first_table_the_next_keeps_its_seats_for_friends():
    game = open_lobby()
    ending.cancel(game, game.host)
    assert "My groups" not in browser_of(game.host).get("/games/").text
    again = next_game.deal(game.group, game.host)
    assert (again.in_lobby, again.number, again.seats.count()) == (True, 1, 1)


def test_a_practice_game_is_played_again_with_no_group():
    me = guest()
    game = tables.open_table(
        me, "Practice", Terms(Table("SH", 1, 1), bot_level="easy"), bots=1, kind="practice"
    )
    again = next_game.play_again(play_out(game), me, "")
    assert (again.is_running, again.kind, again.group) == (True, "practice", None)
    assert next_game.play_again(game, me, "") == again


def test_a_game_with_fewer_does_not_cost_the_others_their_seats_in_the_next():
    group, game, people = friends_playing()
    second = next_game.play_again(play_out(game), people[0], "")
    tables.sit_down(second, people[1])
    terms.start_with_those_here(second, people[0])
    third = next_game.deal(group, people[0])
    assert fresh(second).seats.filter(bot="").count() == 2
    assert third.size - third.seats.exclude(bot="").count() == 3
