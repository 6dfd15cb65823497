"""What is typed is never lost: a stale page undoes nothing, and a refused form comes back whole."""

import html
import json
import re

import pytest
from django.utils.encoding import iri_to_uri

from accounts.delivery import destinations
from accounts.delivery.reach import reach_of
from accounts.links import personal_link
from accounts.models import User
from games.lengths import LENGTHS, resized
from games.models import Notebook, Pace
from games.rules.table import nearest_tables
from games.selectors.chat import muted_by
from games.services import links
from games.services.groups import next_game
from games.services.table import chat
from tests.support.friends import friends_playing, join, play_out
from tests.support.links import invite_key, spectator_key
from tests.support.pages import forms_of, text_of
from tests.support.tables import (
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    person_at,
    start,
    view_for,
)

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


def addresses_of(user):
    return list(destinations.mailboxes(user).values_list("address", "confirmed"))


@pytest.mark.parametrize("typed", ["kari@example.co", "", "ikke en adresse"])
def test_a_working_address_stays_whatever_is_typed_over_it(typed):
    user = guest(address="kari@example.com")
    page = browser_of(user).post("/me/notices/email/", {"email": typed}, follow=True)
    assert addresses_of(user)[0] == ("kari@example.com", True)
    assert reach_of(user).works
    assert typed in page.text


def test_an_address_goes_when_another_is_confirmed_or_it_is_removed(mailoutbox):
    user = guest(address="kari@example.com")
    client = browser_of(user)
    for address in ("liv@exampel.com", " Liv@Example.com "):
        client.post("/me/notices/email/", {"email": address})
        deliver()
    assert addresses_of(user) == [("kari@example.com", True), ("liv@example.com", False)]
    mistyped, right = (re.search(r"http\S+", mail.body)[0] for mail in mailoutbox)
    assert client.post(mistyped).status_code == 404
    client.post(right)
    assert addresses_of(user) == [("liv@example.com", True)]
    client.post("/me/notices/email/", {"remove": destinations.mailbox(user).pk})
    assert addresses_of(user) == []


@pytest.mark.parametrize("button", ["again", "remove"])
def test_an_older_pages_buttons_do_nothing_to_a_newer_address(button):
    user = guest(address="kari@example.com")
    mistyped = destinations.set_mailbox(user, "liv@exampel.com")
    destinations.set_mailbox(user, "liv@example.com", confirmed=True)
    browser_of(user).post("/me/notices/email/", {button: mistyped.pk})
    assert addresses_of(user) == [("liv@example.com", True)]


def test_an_older_settings_page_undoes_nothing():
    user = guest()
    older, newer = Tab(user, "/me/"), Tab(user, "/me/")
    newer.save(theme="dark", four_colours="on")
    older.save(name="Kåre")
    user.refresh_from_db()
    assert (user.name, user.theme, user.four_colours) == ("Kåre", "dark", True)


def test_each_form_of_a_page_saves_its_own_fields_and_no_others():
    user = guest(four_colours=True, unwanted=["email:news"])
    client = browser_of(user)
    client.post("/me/", {"name": "Kåre"})
    client.post("/me/notices/", {"quiet_from": "22:00", "quiet_until": "07:00"})
    Tab(user, "/me/").save(theme="dark")
    Tab(user, "/me/notices/").save()
    user.refresh_from_db()
    assert (user.name, user.theme, user.four_colours) == ("Kåre", "dark", True)
    assert (bool(user.quiet_hours), user.unwanted) == (True, ["email:news"])


def test_ticks_from_two_tabs_all_count():
    user = guest()
    older, newer = Tab(user, "/me/notices/"), Tab(user, "/me/notices/")
    first, second, *others = older.shown["wanted"]
    newer.save(wanted=[second, *others])
    older.save(wanted=[first, *others])
    assert User.objects.get().unwanted == sorted([first, second])


def test_half_of_the_quiet_hours_comes_back_with_word_of_what_is_missing():
    page = browser_of(guest()).post("/me/notices/", {"quiet_from": "22:00", "quiet_until": ""})
    assert 'value="22:00"' in page.text
    assert "Quiet until This time is missing" in text_of(page)


def test_the_pace_and_the_set_time_are_one_form_and_are_saved_together_or_not_at_all(clock):
    game = open_lobby()
    host, path = browser_of(game.host), f"/g/{game.code}/terms/"
    (form,) = (form for form in forms_of(host.get(path).text) if form.action == path)
    assert {"length", "starts_at"} <= {name for name, _value in form.controls}
    tonight = {"players": 8, "length": "tonight"}
    refused = host.post(path, tonight | {"starts_at": "2020-01-11T20:00"})
    assert "within the next 30 days" in text_of(refused)
    assert (fresh(game).pace, fresh(game).starts_at) == (Pace.DAY, None)
    host.post(path, tonight | {"starts_at": "2027-01-11T20:00"})
    assert (fresh(game).pace, fresh(game).starts_at.hour) == (Pace.LIVE, 20)


@pytest.mark.parametrize("tail", [".", ")", ").", ",", "!", "»", '"', "…", "./"])
def test_a_link_that_ended_a_sentence_opens(client, tail):
    tail = iri_to_uri(tail)
    game = open_lobby()
    links.allow_spectators(game, game.host, allowed=True)
    invitation = f"/join/{invite_key(game)}/"
    watching = f"{game.get_absolute_url()}?key={spectator_key(game)}"
    for link in (invitation, invitation[:-1], watching):
        assert game.title in client.get(link + tail, follow=True).text
    signed_in = client.post(personal_link(game.host, game.get_absolute_url()) + tail, follow=True)
    assert signed_in.request["PATH_INFO"] == game.get_absolute_url()


def test_a_rematch_keeps_my_look_and_whom_i_have_muted():
    group, game, (kari, ola, ase) = friends_playing()
    looks = {seat.user: seat.look for seat in game.seats.exclude(user=None)}
    chat.set_muted(game, kari, game.seats.get(user=ola).number, muted=True)
    play_out(game)
    again = next_game.play_again(game, ase, "")
    for person in (kari, ola):
        join(group, person)
    assert {seat.user: seat.look for seat in again.seats.exclude(user=None)} == looks
    chat.set_muted(game, kari, game.seats.get(user=ase).number, muted=True)
    assert again.seats.get(user=kari).muted_people == [ola.pk, ase.pk]
    chat.set_muted(again, kari, again.seats.get(user=ola).number, muted=False)
    assert muted_by(kari) == [ase.pk]


def test_a_group_that_plays_short_games_keeps_them_short_as_it_grows():
    short = LENGTHS["short"].applied_to(nearest_tables(6)[0])
    group, game, _people = friends_playing(6, short, length="short")
    play_out(game)
    seventh = guest("Solveig")
    join(group, seventh)
    larger = next_game.deal(group, seventh)
    assert (larger.size, larger.table.tricks) == (8, 6)
    nine = resized(larger.terms, 9)
    assert nine.table == nine.table.usual
    assert resized(nine, 16).table.tricks < nearest_tables(16)[0].tricks


@pytest.mark.parametrize("shown", ["", "[]", "{", '{"name": 1}', "[" * 5000])
def test_a_damaged_form_is_refused_in_words(shown):
    page = browser_of(guest()).post("/me/", {"name": "Kåre", "shown": shown})
    assert (page.status_code, User.objects.get().name) == (400, "Kari")
