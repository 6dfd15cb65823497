"""The former holder takes a place or a seat back."""

import pytest

from accounts.common.errors import Refused
from games.services.groups import departures, hand_overs
from games.services.people import account as accounts
from games.services.table import seats
from tests.support.friends import (
    deal_to,
    friends_playing,
    handed_back,
    handed_over,
    join,
    link_of,
    place_of,
    play_out,
    post_to,
    season_table,
    stored,
)
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.tables import browser_of, guest, person_at


@pytest.mark.stack
def test_the_former_owner_undoes_it_and_every_later_one():
    group, game, (_kari, ola, _ase) = friends_playing()
    _browser, first = handed_back(group, ola)
    browser, _second = handed_back(group, first)
    assert "Take my place back" in text_of(
        browser_of(ola).get(group.get_absolute_url(), follow=True)
    )
    assert "Take my place back" in browser_of(ola).get(link_of(group)).text
    assert "undo that under My games" in browser_of(ola).get(game.get_absolute_url()).text
    post_to(group, ola, "undo_handover")
    assert (person_at(game, 1), place_of(group, ola).name) == (ola, "Ola")
    assert browser.get(game.get_absolute_url()).status_code == 404
    assert "has taken their place back" in text_of(
        browser.get(group.get_absolute_url(), follow=True)
    )
    assert post_to(group, first, "undo_handover").status_code == 409
    play_out(game)
    assert season_table(group).keys() == {"Kari", "Ola", "Åse"}


def test_it_can_be_undone_after_the_claimant_has_deleted_their_account():
    group, _game, (_kari, ola, _ase) = friends_playing()
    _browser, claimant = handed_back(group, ola)
    accounts.delete_account(claimant)
    post_to(group, ola, "undo_handover")
    assert (place_of(group, ola).is_active, place_of(group, ola).name) == (True, "Ola")


def test_an_owner_who_joined_anew_and_then_undoes_is_credited_with_the_seat_that_they_played():
    group, first, (kari, ola, _ase) = friends_playing()
    play_out(first)
    _browser, claimant = handed_back(group, ola)
    game = deal_to(group, [kari, ola, claimant])
    post_to(group, ola, "undo_handover")
    play_out(game)
    assert game.credits.get(member__user=ola).seat == game.seats.get(user=ola).number
    assert place_of(group, ola).since < first.started_at


def test_a_substitute_gets_one_seat_and_its_holder_can_take_it_back():
    group, first, people = friends_playing()
    ola = people[1]
    play_out(first)
    game = deal_to(group, people)
    number = game.seats.get(user=ola).number
    substitute = guest("Per")
    hand_overs.take_seat(offer(game, game.host, number), substitute)
    for path in (group.get_absolute_url(), f"/g/{first.code}/story/"):
        assert browser_of(substitute).get(path).status_code == 404
    assert "Take my place back" in browser_of(ola).get("/games/").text
    post_to(group, ola, "undo_handover")
    assert game.seats.get(number=number).user == ola
    assert "Take my place back" not in browser_of(ola).get("/games/").text


def test_undoing_takes_the_wrong_holders_name_off_the_place():
    group, game, (_kari, ola, _ase) = friends_playing()
    play_out(game)
    _browser, impostor = handed_back(group, ola)
    impostor.name = "Troll"
    impostor.save(update_fields=["name"])
    assert "Troll" in season_table(group)
    post_to(group, ola, "undo_handover")
    assert season_table(group).keys() == {"Kari", "Ola", "Åse"}


def test_a_removal_in_the_hosts_name_does_not_keep_the_host_out():
    group, game, (kari, ola, _ase) = friends_playing()
    usurper = handed_over(group, kari, ola)
    join(group, kari)
    departures.remove(group, usurper, place_of(group, kari).pk)
    assert browser_of(kari).post(f"/groups/{group.code}/undo/").status_code == 302
    assert (stored(group).host, game.seats.filter(user=kari).count()) == (kari, 1)


def test_two_places_that_can_be_taken_back_never_become_one():
    group, _game, (kari, ola, _ase) = friends_playing()
    join(group, latecomer := guest("Sen"))
    taker = handed_over(group, latecomer, kari)
    for browser in (taker, latecomer):
        with pytest.raises(Refused, match="another place"):
            handed_over(group, kari, ola, browser)


@pytest.mark.stack
def test_undoing_gives_me_the_seat_that_the_wrong_holder_has_left():
    group, game, (kari, ola, _ase) = friends_playing()
    number = game.seats.get(user=ola).number
    seats.leave(game, handed_over(group, ola, kari))
    hand_overs.undo(group, ola)
    assert person_at(game, number) == ola


def test_undoing_leaves_a_substitute_their_own_seat():
    group, game, (kari, ola, ase) = friends_playing()
    play_out(game)
    second = deal_to(group, [kari, ase])
    number = second.seats.filter(user=None).first().number
    hand_overs.take_seat(offer(second, kari, number), substitute := guest("Vikar"))
    handed_over(group, ola, kari, substitute)
    hand_overs.undo(group, ola)
    assert person_at(second, number) == substitute


def test_a_substitute_whose_seat_is_taken_back_is_not_counted():
    group, game, (kari, ola, _ase) = friends_playing()
    hand_overs.take_seat(offer(game, kari, game.seats.get(user=ola).number), guest("Vikar"))
    hand_overs.undo(group, ola)
    play_out(game)
    assert sorted(game.credits.values_list("member__name", flat=True)) == ["Kari", "Ola", "Åse"]
