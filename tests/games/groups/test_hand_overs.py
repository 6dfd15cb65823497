"""Handing a place or a seat to another browser."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.common.errors import Refused
from accounts.models import Delivery
from games.models import HandOver, Notebook, Plan
from games.services import tidy
from games.services.checks import ADMIN
from games.services.groups import departures, hand_overs, next_game, settling
from games.services.people import account as accounts
from games.services.table import notebook, seats
from games.streams.checks import _is_let_in
from tests.support.friends import (
    claim_as,
    deal_to,
    friends_playing,
    handed_back,
    handed_over,
    join,
    link_of,
    place_of,
    play_out,
    post_to,
    proof_page,
    season_table,
    standings_of,
    stored,
)
from tests.support.links import offer, seat_key, share_key
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import (
    address_of,
    browser_of,
    choose_asking,
    deliver,
    fresh,
    guest,
    person_at,
)


def test_the_host_hands_back_a_seat_and_a_place_and_nothing_else(smtp):
    group, first, people = friends_playing()
    kari, ola, ase = people
    play_out(first)
    game = deal_to(group, people)
    elsewhere = finished([ola, guest("Per")])
    choose_asking(game, ola)
    notebook.write_notes(game, ola, "Åse is hearts")
    browser, claimant, claim = claim_as(group, ola)
    assert str(claim.number) in text_of(browser.get(link_of(group), follow=True))
    assert browser.get(game.get_absolute_url()).status_code == 404
    assert "asks for their place back" in browser_of(kari).get("/games/").text
    assert str(claim.number) in text_of(browser_of(kari).get(group.get_absolute_url()))
    assert post_to(group, ase, do="grant", claim=claim.pk).status_code == 403
    post_to(group, kari, do="grant", claim=claim.pk)
    assert browser.get(f"/groups/{group.code}/claim/").url == game.get_absolute_url()
    assert game.seats.get(name="Ola").user == claimant
    assert not Plan.objects.exists()
    assert not Notebook.objects.filter(seat__game=game).exists()
    assert "asks for their place" not in browser_of(kari).get("/games/").text
    stories = [browser.get(f"/g/{one.code}/story/").status_code for one in (first, elsewhere)]
    assert stories == [200, 404]
    assert first.code in browser.get("/history/").text
    assert "Games won" in browser.get(f"/players/{claimant.code}/").text
    assert address_of(ola) not in browser.get("/me/data.json").text
    deliver()
    assert "A place has been handed over" in smtp.to(address_of(ase))[-1].subject
    assert "Your place has been handed over" in smtp.to(address_of(ola))[-1].subject
    assert not any("asks for" in mail.subject for mail in smtp.to(address_of(ola)))
    play_out(game)
    assert {name: row[2] for name, row in season_table(group).items()} == dict.fromkeys(
        ["Kari", "Ola", "Åse"], 2
    )
    assert standings_of(ase) == [("Kari", 2), ("Ola", 2), ("Åse", 2)]


def test_whoever_has_seen_another_hand_is_refused_and_nothing_changes():
    group, game, (kari, ola, ase) = friends_playing()
    assert browser_of(ase).post(proof_page(group, ola), {"claim": ""}).status_code == 409
    hand_overs.take_seat(offer(game, kari, 3), substitute := guest("Per"))
    seats.leave(game, substitute)
    _browser, _claimant, claim = claim_as(group, ola, browser_of(substitute))
    page = post_to(group, kari, do="grant", claim=claim.pk)
    assert (page.status_code, "seen one hand" in text_of(page)) == (409, True)
    assert (person_at(game, 1), place_of(group, ase).is_active) == (ola, True)


def test_a_double_in_a_lobby_becomes_one_seat():
    group, game, (kari, ola, _ase) = friends_playing(3)
    second = next_game.play_again(play_out(game), ola, "")
    browser = Client()
    browser.post(link_of(group), {"name": "Ola"})
    _browser, claimant, claim = claim_as(group, ola, browser)
    post_to(group, kari, do="grant", claim=claim.pk)
    assert list(second.seats.filter(bot="").values_list("user", "name")) == [(claimant.pk, "Ola")]
    assert (fresh(second).host, group.members.count()) == (claimant, 3)


def test_claims_are_limited_and_lapse_and_never_reach_the_member(clock):
    group, game, (kari, ola, ase) = friends_playing()
    Delivery.objects.all().delete()
    answers = [
        Client().post(proof_page(group, member), {"claim": ""}).status_code
        for member in [ola] * 4 + [ase] * 4
    ]
    assert answers == [302, 302, 302, 429] * 2
    assert list(Delivery.objects.values_list("destination__user", flat=True)) == [kari.pk] * 5
    old = HandOver.objects.first()
    clock.shift(timedelta(days=3))
    assert post_to(group, kari, do="grant", claim=old.pk).status_code == 409
    settling.settle_groups()
    assert "asks for their place" not in browser_of(game.host).get("/games/").text


def test_a_refused_claimant_is_told():
    group, _game, (kari, ola, _ase) = friends_playing()
    browser, _claimant, claim = claim_as(group, ola)
    path = f"/groups/{group.code}/claim/"
    assert browser.get(path, headers={"HX-Request": "true"}).status_code == 204
    post_to(group, kari, do="refuse", claim=claim.pk)
    assert browser.get(path, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "turned down" in text_of(browser.get(path))


def test_tidying_keeps_a_member_who_has_had_no_seat_yet(clock):
    group, _game, _people = friends_playing()
    Client().post(link_of(group), {"name": "Per"})
    clock.shift(timedelta(days=61))
    tidy.tidy()
    assert group.members.get(name="Per").user


def test_a_hand_back_leaves_an_earlier_game_that_they_left_in_the_standings():
    group, game, (kari, ola, _ase) = friends_playing()
    seats.leave(game, ola)
    play_out(game)
    handed_back(group, ola)
    assert ("Ola", 1) in standings_of(kari)


def test_the_host_gets_back_in_on_another_members_word_and_can_undo_a_false_one():
    group, game, (kari, ola, ase) = friends_playing()
    _browser, taker, request = claim_as(group, kari)
    assert str(request.number) in text_of(browser_of(ola).get(group.get_absolute_url()))
    post_to(group, ola, do="grant", claim=request.pk)
    assert (stored(group).host, fresh(game).host) == (taker, taker)
    post_to(group, taker, do="make_host", member=place_of(group, ase).pk, sure=1)
    post_to(group, ase, do="remove", member=place_of(group, taker).pk, sure=1)
    post_to(group, kari, "undo_handover")
    assert (stored(group).host, place_of(group, kari).is_active) == (kari, True)


def test_nobody_answers_their_own_request_and_the_host_takes_no_other_place():
    group, _game, (kari, ola, _ase) = friends_playing()
    latecomer = guest("Per")
    join(group, latecomer)
    _browser, _taker, request = claim_as(group, kari, browser_of(latecomer))
    assert post_to(group, latecomer, do="grant", claim=request.pk).status_code == 403
    assert browser_of(kari).post(proof_page(group, ola), {"claim": ""}).status_code == 409


def give_back(how, group, game, member):
    """Hand a member's place to a new browser in one of the three ways, and give its person."""
    number = game.seats.get(user=member).number
    if how == "the host's word":
        return handed_back(group, member)[1]
    taker = guest(member.name)
    if how == "a seat's link":
        browser_of(game.host).post(f"/g/{game.code}/manage/", {"do": "offer_back", "seat": number})
        browser_of(taker).post(f"/seat/{seat_key(game, number)}/")
    else:
        hand_overs.give_seat(game, ADMIN, number, taker, is_its_holder=True)
    return taker


@pytest.mark.parametrize("how", ["the host's word", "a seat's link", "an admin"])
def test_each_way_back_leaves_one_person_tells_everybody_and_can_be_undone(smtp, how):
    group, first, people = friends_playing()
    kari, ola, ase = people
    notebook.write_notes(first, ola, "Åse is hearts")
    play_out(first)
    game = deal_to(group, people)
    taker = give_back(how, group, game, ola)
    assert game.seats.get(name="Ola").user == place_of(group, taker).user == taker
    data = browser_of(taker).get("/me/data.json")
    assert (data.json()["totals"]["games"], "Åse is hearts" in data.text) == (1, False)
    deliver()
    assert any("has been handed over" in mail.subject for mail in smtp.to(address_of(ase)))
    post_to(group, ola, "undo_handover")
    play_out(game)
    assert standings_of(kari) == [("Kari", 2), ("Ola", 2), ("Åse", 2)]
    assert browser_of(taker).get(f"/g/{first.code}/story/").status_code == 404


def test_a_tables_host_who_is_not_the_groups_can_offer_only_a_seat():
    group, first, (kari, ola, ase) = friends_playing()
    play_out(first)
    game = deal_to(group, [ola, kari, ase])
    form = {"do": "offer_back", "seat": game.seats.get(user=ase).number}
    assert browser_of(ola).post(f"/g/{game.code}/manage/", form).status_code == 403


def test_a_members_stream_ends_as_their_page_does_when_they_leave_a_running_game():
    _group, game, (_kari, ola, _ase) = friends_playing()
    seats.leave(game, ola)
    assert browser_of(ola).get(game.get_absolute_url()).status_code == 404
    assert not _is_let_in((game.code, ola.pk, ""))


@pytest.mark.stack
def test_a_link_to_a_place_ends_with_the_word_that_it_rests_on():
    group, game, (kari, ola, ase) = friends_playing()
    number = game.seats.get(user=ase).number
    usurper = handed_over(group, kari, ola)
    by_usurper = hand_overs.offer_seat(game, usurper, number, to_its_holder=True)
    hand_overs.undo(group, kari)
    assert Client().get(f"/seat/{by_usurper.key}/").status_code == 404
    by_kari = hand_overs.offer_seat(game, kari, number, to_its_holder=True)
    departures.make_host(group, kari, place_of(group, ase).pk)
    assert Client().get(f"/seat/{by_kari.key}/").status_code == 404


@pytest.mark.stack
def test_a_hand_that_i_have_seen_follows_me_to_a_new_browser():
    group, game, (kari, ola, ase) = friends_playing()
    seats.leave(game, ola)
    new = handed_over(group, ola, kari)
    assert "passed to somebody else" in browser_of(new).get(game.get_absolute_url()).text
    with pytest.raises(Refused, match="seen one hand"):
        hand_overs.take_seat(offer(game, kari, game.seats.get(user=ase).number), new)


def test_i_can_share_a_game_from_my_earlier_browser_and_withdraw_that():
    group, game, (kari, ola, _ase) = friends_playing()
    play_out(game)
    browser = browser_of(handed_over(group, ola, kari))
    page = browser.post(f"/g/{game.code}/share/", {"on": 1}, follow=True)
    assert share_key(game) in page.text
    browser.post(f"/g/{game.code}/share/")
    assert not share_key(game)


def test_the_table_shows_a_request_to_whoever_can_answer_and_i_keep_my_look():
    group, game, (kari, ola, ase) = friends_playing()
    look = game.seats.get(user=ola).look

    def is_asked(person):
        return "asks for their place back" in browser_of(person).get(game.get_absolute_url()).text

    assert not is_asked(kari)
    _browser, taker, request = claim_as(group, ola)
    assert (is_asked(kari), is_asked(ase)) == (True, False)
    hand_overs.grant(group, kari, request.pk)
    assert not is_asked(kari)
    assert game.seats.get(user=taker).look == look


@pytest.mark.parametrize("go", [accounts.delete_account, accounts.block])
def test_a_link_to_a_place_ends_when_its_host_is_deleted_or_blocked(go):
    _group, game, (kari, _ola, ase) = friends_playing()
    link = hand_overs.offer_seat(game, kari, game.seats.get(user=ase).number, to_its_holder=True)
    seats.leave(game, kari)
    go(kari)
    assert Client().get(f"/seat/{link.key}/").status_code == 404
