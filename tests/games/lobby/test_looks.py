"""A player's colour and emblem: chosen, remembered, and never the same as another's at a table."""

import re

import pytest

from accounts.models import Colour, Emblem, User
from games.looks import Look, default_look, free_look
from games.models import Seat
from games.rules.table import MAX_SEATS, Table
from games.selectors.roster import roster_of
from games.services.groups import hand_overs
from games.services.lobby import looks, tables
from games.services.people import account as people
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.site import ROOT
from tests.support.tables import (
    account,
    browser_of,
    fresh,
    guest,
    open_lobby,
    start,
)

pytestmark = [pytest.mark.django_db, pytest.mark.stack]

PINK_PUFFIN = {"colour": "rose", "emblem": "puffin"}
HTMX = {"HX-Request": "true"}


def looks_at(game):
    return roster_of(game, list(fresh(game).seats.all())).looks


def choose(game, user, form, **options):
    return browser_of(user).post(f"/g/{game.code}/look/", form, **options)


def remembered(user):
    return User.objects.get(pk=user.pk).look


def test_every_colour_has_a_class_and_every_emblem_a_drawing():
    static = ROOT / "config" / "static"
    classes = re.findall(r"\.colour-(\w+)", (static / "css/components/emblem.css").read_text())
    symbols = re.findall(r'<symbol id="(\w+)"', (static / "drawings/emblems.svg").read_text())
    assert (classes, symbols) == (Colour.values, Emblem.values)


def test_the_largest_table_has_a_default_for_each_seat():
    assert len({default_look(number) for number in range(MAX_SEATS)}) == MAX_SEATS


def test_a_whole_table_can_wish_for_the_same():
    taken = []
    for number in range(MAX_SEATS):
        taken.append(free_look(number, taken, Look(**PINK_PUFFIN)))
    assert len(set(taken)) == MAX_SEATS
    assert {look.emblem for look in taken[: len(Colour)]} == {"puffin"}


def test_at_a_table_of_eight_nobody_is_given_a_colour_or_emblem_that_another_has():
    colours, emblems = zip(*looks_at(start([guest(**PINK_PUFFIN), guest()])), strict=True)
    assert (len(set(colours)), len(set(emblems))) == (8, 8)


def test_seats_from_before_there_were_looks_get_the_defaults():
    game = open_lobby(bots=6)
    Seat.objects.update(colour="", emblem="")
    assert set(looks_at(game)) == {default_look(seat.number) for seat in game.seats.all()}
    choose(game, game.host, {"emblem": "bear"})
    assert looks_at(game)[0] == (default_look(0).colour, "bear")


def test_settings_remember_a_look_for_the_next_seat_and_leave_the_present_ones():
    me = guest()
    earlier = open_lobby(me)
    client = browser_of(me)
    client.post("/me/look/", {"colour": "rose"})
    client.post("/me/look/", {"emblem": "puffin"})
    client.post("/me/", {"name": "Kari", "theme": "dark"})
    client.post("/practice/")
    assert me.seats.exclude(game=earlier).get().look == Look(**PINK_PUFFIN)
    assert looks_at(earlier) == (default_look(0),)


def test_the_second_to_come_with_a_look_keeps_the_emblem_in_another_colour():
    game = open_lobby(guest(**PINK_PUFFIN))
    seat = tables.sit_down(game, guest("Ola", **PINK_PUFFIN))
    assert seat.emblem == "puffin"
    assert seat.colour != "rose"


def test_a_tap_in_the_lobby_is_seen_by_all_and_remembered():
    game = open_lobby()
    page = choose(game, game.host, {"emblem": "moose"}, headers=HTMX)
    chosen = Look(default_look(0).colour, "moose")
    assert "Invite your friends" in page.text
    assert fresh(game).version > game.version
    assert looks_at(game)[0] == remembered(game.host) == chosen


def test_choosing_what_i_have_wakes_no_table():
    game = open_lobby()
    choose(game, game.host, looks_at(game)[0]._asdict())
    assert fresh(game).version == game.version


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["page", "htmx"])
def test_another_persons_pair_is_refused_by_name(headers):
    game = open_lobby()
    tables.sit_down(game, guest("Ola", **PINK_PUFFIN))
    before = looks_at(game)
    page = choose(game, game.host, PINK_PUFFIN, headers=headers)
    assert page.status_code == 409
    assert "Ola already has that colour and emblem." in text_of(page)
    assert looks_at(game) == before
    assert remembered(game.host) == ("", "")


def test_the_picker_crosses_out_only_what_would_give_another_persons_pair():
    game = open_lobby(guest(colour="sky", emblem="puffin"))
    tables.sit_down(game, guest("Ola", **PINK_PUFFIN))
    page = browser_of(game.host).get(game.get_absolute_url()).text
    assert re.findall(r'value="(\w+)"[^>]*disabled', page) == ["rose"]
    assert "Crossed out" in page


def test_a_look_stays_as_it_is_once_the_cards_are_dealt():
    game = start(1)
    before = looks_at(game)
    assert "The game has started." in text_of(choose(game, game.host, PINK_PUFFIN))
    assert looks_at(game) == before


def test_a_bot_gives_its_look_up():
    game = open_lobby(bots=6)
    wanted = looks_at(game)[5]
    choose(game, game.host, wanted._asdict())
    assert looks_at(game)[0] == wanted
    assert len(set(looks_at(game))) == 7


def test_whoever_takes_a_seat_over_brings_their_own_look():
    game = start(1)
    wanted = looks_at(game)[5]
    hand_overs.take_seat(offer(game, game.host, 3), guest("Ola", **wanted._asdict()))
    assert looks_at(game)[3] == wanted
    assert len(set(looks_at(game))) == 8


def test_the_bot_after_a_deleted_account_does_not_keep_its_look():
    leaver = guest("Ola", colour="sand", emblem="longship")
    game = start([guest(), leaver])
    people.delete_account(leaver)
    assert ("sand", "longship") not in looks_at(game)
    assert len(set(looks_at(game))) == 8


@pytest.mark.parametrize("own", [{}, {"colour": "sky", "emblem": "owl"}])
def test_a_guests_look_comes_along_to_an_account_that_has_none(own):
    me = account(**own)
    people.bring_games(guest(**PINK_PUFFIN), me)
    assert remembered(me)._asdict() == (own or PINK_PUFFIN)


def test_my_data_has_my_looks():
    game = open_lobby(guest(**PINK_PUFFIN), Table("SH", 1, 1))
    data = browser_of(game.host).get("/me/data.json").json()
    assert data["profile"].items() >= PINK_PUFFIN.items()
    assert data["games"][0]["look"] == PINK_PUFFIN


@pytest.mark.parametrize("form", [{"colour": "red"}, {"emblem": "crown"}])
def test_only_what_is_offered_can_be_chosen(form):
    game = open_lobby()
    assert choose(game, game.host, form).status_code == 400
    assert browser_of(game.host).post("/me/look/", form).status_code == 400


def test_a_finished_game_keeps_its_looks():
    game = finished()
    before = looks_at(game)
    assert choose(game, game.host, {"emblem": "salmon"}, headers=HTMX).status_code == 409
    assert looks_at(game) == before


def test_changes_are_limited_since_each_wakes_the_whole_table(monkeypatch):
    monkeypatch.setattr(looks, "CHANGES", looks.CHANGES._replace(times=2))
    game = open_lobby()
    answers = [choose(game, game.host, {"emblem": emblem}) for emblem in ("owl", "fox", "hare")]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
