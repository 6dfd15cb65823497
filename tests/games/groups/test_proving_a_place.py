"""Getting a place back by a code or an email, and joining two people who prove to be one."""

import pytest
from django.test import Client

from accounts import links
from accounts.models import Delivery
from games.models import HandOver
from tests.support.friends import (
    deal_to,
    friends_playing,
    handed_back,
    link_of,
    place_of,
    play_out,
    post_to,
    proof_page,
    season_table,
)
from tests.support.pages import forms_of, text_of
from tests.support.tables import address_of, deliver, guest, person_at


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


def test_a_merge_lifts_no_removal():
    group, _game, (kari, ola, _ase) = friends_playing()
    post_to(group, kari, do="remove", member=place_of(group, ola).pk, sure=1)
    browser = Client()
    browser.post(link_of(group), {"name": "Per"})
    assert "has removed you" in text_of(sign_in_over(browser, ola))
    assert not place_of(group, ola).is_active
