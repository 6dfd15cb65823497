"""One person, however many browsers."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts import links
from accounts.common.errors import Refused
from accounts.models import Delivery
from games.models import HandOver, Notebook, Plan
from games.services import tidy
from games.services.checks import ADMIN
from games.services.groups import departures, hand_overs, next_game, settling
from games.services.people import account as accounts
from games.services.table import notebook, plans, seats
from games.streams.recheck import _is_let_in
from tests.support.friends import (
    claim_as,
    deal_to,
    friends_playing,
    join,
    link_of,
    place_of,
    play_out,
    post_to,
    season_table,
    standings_of,
    stored,
)
from tests.support.links import offer, seat_key, share_key
from tests.support.pages import forms_of, text_of
from tests.support.positions import finished
from tests.support.tables import address_of, browser_of, deliver, fresh, guest, person_at


def proof_page(group, user):
    return f"{link_of(group)}as/{place_of(group, user).pk}/"


def handed_back(group, user):
    browser, claimant, claim = claim_as(group, user)
    post_to(group, stored(group).host, do="grant", claim=claim.pk)
    return browser, claimant


def sign_in_over(browser, user):
    """Type a code of the person's, and bring the browser's guest along."""
    offer = browser.post("/code/?next=/games/", {"code": links.new_code(user)}, follow=True)
    form = next(form for form in forms_of(offer.text) if "guest" in form.hidden)
    return browser.post("/me/bring/", form.hidden | {"yes": ""}, follow=True)


def test_a_code_from_another_device_leads_to_my_seat(client):
    group, game, people = friends_playing()
    form = next(f for f in forms_of(client.get(proof_page(group, people[1])).text) if f.action)
    table = client.post(form.action, {"code": links.new_code(people[1]).lower()}, follow=True)
    assert (table.wsgi_request.path, table.wsgi_request.user) == (
        game.get_absolute_url(),
        people[1],
    )


def test_a_typed_address_gets_one_answer_and_only_a_member_gets_mail(client, smtp):
    group, game, people = friends_playing()
    deliver()
    smtp.mails.clear()
    addresses = [address_of(people[1]).upper(), address_of(guest("Outsider")), "no@example.com"]
    path = proof_page(group, people[1])
    assert len({text_of(client.post(path, {"email": a}, follow=True)) for a in addresses}) == 1
    deliver()
    (mail,) = smtp.mails
    assert client.post(mail.link, follow=True).wsgi_request.path == game.get_absolute_url()


def test_typing_an_address_again_and_again_floods_nobody(client, smtp):
    group, _game, people = friends_playing()
    path = proof_page(group, people[1])
    answers = [client.post(path, {"email": address_of(people[1])}).status_code for _ in range(31)]
    assert answers == [302] * 30 + [429]
    assert Delivery.objects.filter(kind="letter").count() == 5


def test_the_host_hands_back_a_seat_and_a_place_and_nothing_else(smtp):
    group, first, people = friends_playing()
    kari, ola, ase = people
    play_out(first)
    game = deal_to(group, people)
    elsewhere = finished([ola, guest("Per")])
    plans.set_orders(game, ola, roll_for_me=True)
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
    assert (Plan.objects.count(), Notebook.objects.count()) == (0, 0)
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


def test_whoever_proves_two_guests_merges_them_with_their_results():
    group, game, (kari, ola, ase) = friends_playing()
    play_out(game)
    browser = Client()
    browser.post(link_of(group), {"name": "Ola"})
    play_out(deal_to(group, [kari, ase]))
    before = season_table(group)
    assert before.keys() == {"Kari", "Ola", "Ola 2", "Åse"}
    sign_in_over(browser, ola)
    assert season_table(group)["Ola"] == tuple(
        map(sum, zip(before["Ola"], before["Ola 2"], strict=True))
    )
    assert group.members.count() == 3


def test_a_handed_place_is_no_proof_for_a_merge():
    group, game, (_kari, ola, ase) = friends_playing()
    play_out(game)
    before = season_table(group)
    browser, claimant = handed_back(group, ola)
    page = sign_in_over(browser, ase)
    assert (page.status_code, "does not prove whose results" in text_of(page)) == (409, True)
    assert (season_table(group), place_of(group, claimant).name) == (before, "Ola")


@pytest.mark.stack
def test_a_claimant_who_later_proves_the_old_browser_is_one_person_again():
    group, game, (_kari, ola, _ase) = friends_playing()
    browser, _claimant = handed_back(group, ola)
    sign_in_over(browser, ola)
    assert (person_at(game, 1), place_of(group, ola).name, HandOver.objects.count()) == (
        ola,
        "Ola",
        0,
    )


def test_tidying_keeps_a_member_who_has_had_no_seat_yet(clock):
    group, _game, _people = friends_playing()
    Client().post(link_of(group), {"name": "Per"})
    clock.shift(timedelta(days=61))
    tidy.tidy()
    assert group.members.get(name="Per").user


def test_an_owner_who_joined_anew_and_then_undoes_is_credited_with_the_seat_that_they_played():
    group, first, (kari, ola, _ase) = friends_playing()
    play_out(first)
    _browser, claimant = handed_back(group, ola)
    game = deal_to(group, [kari, ola, claimant])
    post_to(group, ola, "undo_handover")
    play_out(game)
    assert game.credits.get(member__user=ola).seat == game.seats.get(user=ola).number
    assert place_of(group, ola).since < first.started_at


def test_a_hand_back_leaves_an_earlier_game_that_they_left_in_the_standings():
    group, game, (kari, ola, _ase) = friends_playing()
    seats.leave(game, ola)
    play_out(game)
    handed_back(group, ola)
    assert ("Ola", 1) in standings_of(kari)


def test_a_merge_lifts_no_removal():
    group, _game, (kari, ola, _ase) = friends_playing()
    post_to(group, kari, do="remove", member=place_of(group, ola).pk, sure=1)
    browser = Client()
    browser.post(link_of(group), {"name": "Per"})
    assert "has removed you" in text_of(sign_in_over(browser, ola))
    assert not place_of(group, ola).is_active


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


def test_a_tables_host_who_is_not_the_groups_can_offer_only_a_seat():
    group, first, (kari, ola, ase) = friends_playing()
    play_out(first)
    game = deal_to(group, [ola, kari, ase])
    form = {"do": "offer_back", "seat": game.seats.get(user=ase).number}
    assert browser_of(ola).post(f"/g/{game.code}/manage/", form).status_code == 403


def test_undoing_takes_the_wrong_holders_name_off_the_place():
    group, game, (_kari, ola, _ase) = friends_playing()
    play_out(game)
    _browser, impostor = handed_back(group, ola)
    impostor.name = "Troll"
    impostor.save(update_fields=["name"])
    assert "Troll" in season_table(group)
    post_to(group, ola, "undo_handover")
    assert season_table(group).keys() == {"Kari", "Ola", "Åse"}


def test_a_members_stream_ends_as_their_page_does_when_they_leave_a_running_game():
    _group, game, (_kari, ola, _ase) = friends_playing()
    seats.leave(game, ola)
    assert browser_of(ola).get(game.get_absolute_url()).status_code == 404
    assert not _is_let_in((game.code, ola.pk, ""))


def handed_over(group, holder, voucher, taker=None):
    taker = taker or guest("Ny")
    request = hand_overs.ask(group, place_of(group, holder).pk, taker)
    hand_overs.grant(group, voucher, request.pk)
    return taker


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
def test_a_hand_that_i_have_seen_follows_me_to_a_new_browser():
    group, game, (kari, ola, ase) = friends_playing()
    seats.leave(game, ola)
    new = handed_over(group, ola, kari)
    assert "passed to somebody else" in browser_of(new).get(game.get_absolute_url()).text
    with pytest.raises(Refused, match="seen one hand"):
        hand_overs.take_seat(offer(game, kari, game.seats.get(user=ase).number), new)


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


def test_a_substitute_whose_seat_is_taken_back_is_not_counted():
    group, game, (kari, ola, _ase) = friends_playing()
    hand_overs.take_seat(offer(game, kari, game.seats.get(user=ola).number), guest("Vikar"))
    hand_overs.undo(group, ola)
    play_out(game)
    assert sorted(game.credits.values_list("member__name", flat=True)) == ["Kari", "Ola", "Åse"]
