"""What an admin can see and do to help a person."""

import json

import pytest

from accounts.links import personal_link
from accounts.models import Delivery, Destination
from games.models import Game, Message
from games.selectors.downloads import moves_csv
from games.selectors.state import seats_of
from games.services.story.importing import import_record
from games.services.table import chat, options, seats
from tests.support.admin import act, moderator, superuser, try_to
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    finish,
    fresh,
    guest,
    person_at,
    start,
)


def read(path, admin=None):
    return text_of(browser_of(admin or moderator()).get(path))


def record_of(game):
    return browser_of(game.host).get(f"/g/{game.code}/record.json").content


def test_a_persons_page_tells_two_guests_of_one_name_apart():
    first, second = guest("Ola", "ola@example.com"), guest("Ola", "ola2@example.com")
    start([first, guest("Åse")], title="Hytta")
    Delivery.objects.filter(destination__user=first).update(last_error="550 Mailbox full")
    Destination.objects.filter(user=second).update(confirmed=False)
    page = read(f"/admin/accounts/user/{first.pk}/change/")
    for fact in ("They are told", "ola@example.com", "550 Mailbox full", "Hytta", "Ola, Åse"):
        assert fact in page
    other_page = read(f"/admin/accounts/user/{second.pk}/change/")
    assert "not told of their turns. Email: ola2@example.com (not confirmed)" in other_page


def test_a_link_goes_only_to_a_confirmed_address_and_the_admin_never_sees_it(smtp):
    person = guest(device_language="nb")
    token = personal_link(person).split("/p/")[1].strip("/")
    assert token not in act(moderator(), "send_link", person)
    delivery = Delivery.objects.get(destination__user=person)
    assert token not in read(f"/admin/accounts/delivery/{delivery.pk}/change/", superuser())
    deliver()
    (mail,) = smtp.to(address_of(person))
    assert (mail.link, mail.subject) == (personal_link(person), "Din personlige lenke")
    Destination.objects.update(confirmed=False)
    assert "no confirmed address" in try_to(moderator(), "send_link", person)


def test_a_reported_message_is_hidden_and_its_writer_blocked_in_one_step():
    game = start()
    writer = person_at(game, 1)
    chat.say(game, writer, "Spam")
    chat.report(game, game.host, Message.objects.get().pk)
    act(moderator(), "hide_and_block", Message.objects.get())
    writer.refresh_from_db()
    assert (Message.objects.get().hidden, writer.is_active) == (True, False)
    assert game.seats.get(number=1).bot
    assert "blocked already" in try_to(moderator(), "block", writer)


def test_a_seat_is_chosen_by_name_and_can_go_to_a_guest():
    game = start()
    newcomer = guest("Ny")
    act(moderator(), "replace_seat", game, seat=" åse ", person=newcomer.pk)
    assert person_at(game, 2) == newcomer
    assert "They are: Kari, Ola, Ny," in try_to(moderator(), "replace_seat", game, seat="Åse")


def test_a_name_that_is_another_seats_number_unseats_nobody():
    game = start([guest("Kari"), guest("0")])
    assert "name and another" in try_to(moderator(), "replace_seat", game, seat="0")
    assert game.seats.filter(user__isnull=False).count() == 2


def test_the_games_list_says_who_is_awaited_and_whether_they_can_be_reached():
    game = start()
    seat = awaited(game).seat
    assert f"{seat}, since " in read("/admin/games/game/")
    assert "can't be reached" not in read("/admin/games/game/")
    options.mute_game(game, seat.user, muted=True)
    assert "can't be reached" in read("/admin/games/game/")


def test_only_an_import_can_be_deleted_and_only_by_whoever_may_import():
    game = finished()
    imported = import_record(record_of(game))
    assert "Only an imported game" in try_to(superuser(), "delete_import", game)
    assert "Only whoever may import" in try_to(moderator(), "delete_import", imported)
    act(superuser(), "delete_import", imported)
    assert list(Game.objects.all()) == [game]


def test_the_admin_is_in_english_throughout_for_a_norwegian(db):
    admin = superuser(language="nb")
    assert "Select game to view" in read("/admin/games/game/", admin)


def test_an_import_credits_each_move_to_whoever_made_it():
    game = start()
    for _ in range(10):
        answer(game)
    seats.leave(game, person_at(game, 3))
    game = finish(game)
    imported = fresh(import_record(record_of(game)))

    def movers(game):
        return [row.split(",")[4] for row in moves_csv(game, seats_of(game), ",").splitlines()]

    assert '"Bjørn"' in movers(imported)
    assert movers(imported) == movers(game)


@pytest.mark.parametrize(
    "handovers", [7, [7], [{"seat": 99, "after_moves": 1, "from": 1, "to": 1}]]
)
def test_handovers_that_make_no_sense_are_passed_over(handovers):
    record = json.loads(record_of(finished())) | {"handovers": handovers}
    assert not import_record(json.dumps(record).encode()).announcements.exists()
