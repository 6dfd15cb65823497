"""What is typed is never lost: a stale page undoes nothing, and a refused form comes back whole."""

import html
import json
import re

import pytest

from accounts.delivery import destinations
from accounts.links import personal_link
from accounts.models import User
from games.models import Notebook, Plan
from games.selectors.state import plan_key, plan_of, seats_of
from games.services import plans
from tests.support.pages import forms_of, text_of
from tests.support.tables import account, awaited, browser_of, guest, person_at, start, view_for

pytestmark = pytest.mark.django_db


class Tab:
    """A page that has been drawn once, and whose form is posted with all that it showed."""

    def __init__(self, user, path, client=None):
        self.client = client or browser_of(user)
        self.path = path
        page = self.client.get(path).text
        self.hidden = {
            name: html.unescape(value)
            for name, value in re.findall(r'name="(shown|seen)" value="([^"]*)"', page)
        }
        self.shown = json.loads(self.hidden["shown"])

    def save(self, **changed):
        return self.client.post(self.path, self.shown | self.hidden | changed)


@pytest.fixture
def game():
    return start()


@pytest.fixture
def me(game):
    return person_at(game, (awaited(game).seat.number + 4) % 8)


def plan_cards(game, me, count):
    number = me.seats.get().number
    for card in view_for(game, number).hand[:count]:
        key = plan_key(plan_of(seats_of(game)[number]), view_for(game, number))
        plans.add_card(game, me, key, str(card), "none")


def test_a_guess_in_an_older_tab_keeps_the_notes_and_guesses_of_a_newer(game):
    view = view_for(game, 0)
    first, second, *_others = sorted(set(range(1, 8)) - set(view.partners))
    rival = next(suit for suit in "SHDC" if suit != view.suit)
    older, newer = (Tab(game.host, f"/g/{game.code}/notebook/") for _ in range(2))
    newer.save(text="Ola bløffer", **{f"guess-{first}": rival})
    older.save(**{f"guess-{second}": rival})
    notebook = Notebook.objects.get()
    assert notebook.text == "Ola bløffer"
    assert notebook.guesses == {str(first): rival, str(second): rival}


def test_notes_from_two_tabs_are_joined_and_that_is_said(game):
    path = f"/g/{game.code}/notebook/"
    Tab(game.host, path).save(text="Felles")
    older, newer = Tab(game.host, path), Tab(game.host, path)
    newer.save(text="Felles\r\nOla bløffer")
    older.save(text="Felles\r\nÅse er spar")
    assert Notebook.objects.get().text == "Felles\nOla bløffer\nÅse er spar"
    assert "together with what you wrote in another tab" in text_of(older.client.get(path))


def test_joined_notes_keep_a_line_that_is_written_twice_and_repeat_no_save(game):
    path = f"/g/{game.code}/notebook/"
    Tab(game.host, path).save(text="Ola\nhjerter")
    older, newer = Tab(game.host, path), Tab(game.host, path)
    newer.save(text="Ola\nhjerter\nPer")
    for _attempt in range(2):
        older.save(text="Ola\nhjerter\nKari\nhjerter")
        assert Notebook.objects.get().text == "Ola\nhjerter\nPer\nKari\nhjerter"


def test_a_page_that_showed_no_address_revokes_nothing_and_removes_none():
    user = guest()
    page = browser_of(user).post("/me/revoke/", {"address": ""}, follow=True)
    assert "your address has changed" in text_of(page)
    assert destinations.mailbox(user)
    assert User.objects.get().link_key == user.link_key


def test_send_it_again_goes_to_the_address_that_is_stored_now():
    user = guest()
    destinations.set_mailbox(user, "liv@exampel.com")
    client = browser_of(user)
    forms = forms_of(client.get("/me/notices/").text)
    again = next(form for form in forms if form.action == "/me/notices/email/")
    for confirmed in (False, True):
        destinations.set_mailbox(user, "liv@example.com", confirmed=confirmed)
        client.post(again.action, again.hidden)
        mailbox = destinations.mailbox(user)
        assert (mailbox.address, mailbox.confirmed) == ("liv@example.com", confirmed)


def test_cancelling_a_card_keeps_what_was_ticked(game, me):
    plan_cards(game, me, 2)
    Tab(me, f"/g/{game.code}/plan/").save(roll_for_me="on", join_war="1", cancel="0")
    plan = Plan.objects.get()
    assert plan.roll_for_me
    assert [join_war for _trick, _card, join_war, _ask in plan.cards] == [True]


def test_an_older_plan_page_undoes_no_order_and_cancels_no_card_that_it_has_not_seen(game, me):
    plan_cards(game, me, 1)
    older = Tab(me, f"/g/{game.code}/plan/")
    plans.set_orders(game, me, roll_for_me=True)
    plans.cancel_card(game, me, older.hidden["seen"], 0)
    plan_cards(game, me, 2)
    assert older.save(orders="always").status_code == 302
    assert older.save(cancel="0").status_code == 409
    plan = Plan.objects.get()
    assert (plan.roll_for_me, plan.orders, len(plan.cards)) == (True, "always", 2)


def test_an_older_settings_page_undoes_nothing():
    user = guest()
    older, newer = Tab(user, "/me/"), Tab(user, "/me/")
    newer.save(theme="dark", four_colours="on")
    older.save(name="Kåre")
    user.refresh_from_db()
    assert (user.name, user.theme, user.four_colours) == ("Kåre", "dark", True)


def test_one_save_keeps_the_address_and_the_quiet_hours(smtp):
    user = guest()
    Tab(user, "/me/notices/").save(email="ny@example.com", quiet_from="22:00", quiet_until="07:00")
    assert destinations.mailbox(user).address == "ny@example.com"
    assert User.objects.get().quiet_hours


def test_ticks_from_two_tabs_all_count():
    user = guest()
    older, newer = Tab(user, "/me/notices/"), Tab(user, "/me/notices/")
    first, second, *others = older.shown["wanted"]
    newer.save(wanted=[second, *others])
    older.save(wanted=[first, *others])
    assert User.objects.get().unwanted == sorted([first, second])


def test_a_refused_notices_page_comes_back_with_all_that_was_typed():
    tab = Tab(guest(), "/me/notices/")
    page = tab.save(
        email="ikke en adresse", quiet_from="22:00", wanted=tab.shown["wanted"][:1]
    ).text
    assert 'value="ikke en adresse"' in page
    assert 'value="22:00"' in page
    assert len(re.findall(r'name="wanted"[^>]*checked', page)) == 1


def test_a_personal_link_can_set_quiet_hours_but_not_an_accounts_address(client):
    user = account()
    client.post(personal_link(user))
    tab = Tab(user, "/me/notices/", client)
    page = tab.save(email="thief@example.com", quiet_from="22:00", quiet_until="07:00")
    assert "This needs your password" in text_of(page)
    assert destinations.mailbox(user).address == user.email
    assert User.objects.get().quiet_hours


@pytest.mark.parametrize("shown", ["", "[]", "{", '{"name": 1}', "[" * 5000])
def test_a_damaged_form_is_refused_in_words(shown):
    page = browser_of(guest()).post("/me/", {"name": "Kåre", "shown": shown})
    assert (page.status_code, User.objects.get().name) == (400, "Kari")
