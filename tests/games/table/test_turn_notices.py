"""What a turn's mail and push show of the table, and the notices that chat gives."""

from datetime import time, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts.delivery.outbox import release_held
from accounts.models import Delivery, User
from games import words
from games.notices.turn import RECAP_LINES
from games.services.table import chat
from tests.support.positions import position
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    guest,
    person_at,
    play_until,
    start,
    view_for,
)

MINUTE = timedelta(minutes=1)

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def game():
    game = start()
    Delivery.objects.all().delete()
    return game


def mid_trick():
    return position(lambda state: (len(state.tricks), len(state.plays)) == (8, 3))


def test_a_turn_mail_shows_the_cards_the_score_and_a_short_recap_with_no_image(smtp):
    game = mid_trick()
    deliver()
    seat = awaited(game).seat
    view = view_for(game, None)
    mail = smtp.to(address_of(seat.user))[-1]
    for _seat, card in view.plays:
        assert f">{words.card_sign(card)}<" in mail.html
        assert words.card_sign(card) in mail.text
    assert f"{words.suit_sign('S')} {view.scores['S']}" in mail.html
    assert 0 < mail.html.count("<li>") <= RECAP_LINES + 1
    assert "<img" not in mail.html


def test_a_push_says_what_is_on_the_table(service):
    game = mid_trick()
    view = view_for(game, None)
    browser_of(person_at(game, view.yet_to_play[1])).post("/me/devices/", service.subscribe())
    answer(game)
    deliver()
    cards = " ".join(words.card_sign(card) for _seat, card in view_for(game, None).plays)
    assert (
        service.posts[-1].payload["body"].startswith(f"Play a card. Trick 9/12: {cards}. Score: ♠")
    )


@pytest.mark.parametrize(
    ("text", "is_told"),
    [("@åse?", True), ("Din tur, ÅSE!", True), ("Åsen er bratt", False), ("Hei alle", False)],
)
def test_i_am_told_when_chat_names_me(game, smtp, text, is_told):
    chat.say(game, game.host, text)
    deliver()
    assert [mail.to for mail in smtp.mails] == [address_of(person_at(game, 2))] * is_told
    assert all(f"Kari: {text}" in mail.text for mail in smtp.mails)


@pytest.mark.stack
def test_chat_sends_one_notice_an_hour_and_the_next_has_what_came_between(game, smtp, clock):
    for minute in range(0, 60, 10):
        chat.say(game, game.host, f"Åse {minute}")
        clock.shift(MINUTE)
        deliver()
        clock.shift(9 * MINUTE)
        release_held(person_at(game, 2).pk)  # as a change of quiet hours does
    assert len(smtp.mails) == 1
    clock.shift(MINUTE)
    deliver()
    assert "Åse 10" in smtp.mails[1].text
    assert "Åse 0" not in smtp.mails[1].text


def test_a_night_of_mentions_is_one_notice_in_the_morning(game, smtp, clock):
    User.objects.update(quiet_from=time(11), quiet_until=time(18), time_zone="UTC")
    for _hour in range(7):
        chat.say(game, game.host, "Åse!")
        deliver()
        clock.shift(60 * MINUTE)
    assert len(smtp.mails) == 1


@pytest.mark.parametrize("how", ["read", "muted", "hidden", "turned off"])
def test_a_mention_that_i_should_not_get_is_dropped(game, smtp, how):
    me = person_at(game, 2)
    chat.say(game, game.host, "Åse!")
    {
        "read": lambda: chat.mark_read(game, me),
        "muted": lambda: chat.set_muted(game, me, 0, muted=True),
        "hidden": lambda: chat.hide(game.messages.get()),
        "turned off": lambda: User.objects.update(unwanted=["email:named"]),
    }[how]()
    deliver()
    assert smtp.mails == []


@pytest.mark.parametrize(("unwanted", "times"), [([], 1), (["email:unread"], 0)])
def test_unread_chat_comes_once_with_a_turn_mail_and_stays_text(smtp, clock, unwanted, times):
    me = guest("Liv", unwanted=unwanted)
    game = start([guest(), me])
    chat.say(game, game.host, "<b>Blåbær</b>")
    for _turn in range(2):
        (prompt, *_others) = play_until(game, lambda waiting: waiting[0].seat.user == me)
        clock.shift(MINUTE)
        deliver()
        answer(game, prompt)
    mails = smtp.to(address_of(me))
    assert sum("Kari: &lt;b&gt;Blåbær" in mail.html for mail in mails) == times


def test_the_upgrade_sends_no_chat_where_somebody_had_stopped_reminders(db):
    stopped, usual = guest(unwanted=["email:reminder", "push:news"]), guest()
    migration = import_module("accounts.migrations.0008_away_and_chat_notices")
    migration.spare_those_who_want_no_reminders(apps, connection.schema_editor())
    assert User.objects.get(pk=stopped.pk).unwanted == [
        "email:named",
        "email:reminder",
        "push:news",
    ]
    assert User.objects.get(pk=usual.pk).unwanted == []
