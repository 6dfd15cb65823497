import json
import re
from datetime import timedelta
from html import unescape
from io import BytesIO, StringIO
from urllib.parse import urljoin

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command

from accounts.links import personal_link
from accounts.models import Delivery
from games.models import Game, Hand, Message, Move
from games.presenters.story.headline import headline
from games.rules.table import Table
from games.selectors.downloads import record_document
from games.selectors.state import seats_of
from games.services.audit import audit
from games.services.checks import ADMIN
from games.services.groups import hand_overs
from games.services.table import chat, unattended
from tests.support import admin as admins
from tests.support.admin import act
from tests.support.links import invite_key, share_key
from tests.support.pages import text_of
from tests.support.positions import asked_to, finished, heading_for, skip_to_the_end, skip_until
from tests.support.secrets import swap_secrets
from tests.support.tables import (
    account,
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    person_at,
    play_to,
    play_until,
    start,
    view_for,
)


@pytest.fixture
def boss():
    return admins.superuser()


@pytest.fixture
def moderator():
    return admins.moderator()


def crawl(client):
    pages = {}
    todo = ["/admin/", "/admin/games/game/?q=Kari", "/admin/accounts/user/?q=a"]
    while todo:
        if (path := todo.pop()) in pages:
            continue
        page = client.get(path)
        assert page.status_code in (200, 302), path
        pages[path] = re.sub(r'csrfmiddlewaretoken" value="\w+', "", page.text)
        for link in re.findall(r'<a [^>]*href="([^"#]+)"', page.text):
            link = urljoin(path, unescape(link))
            # One filter or ordering at a time: their combinations never end.
            if link.startswith("/admin/") and not re.search(
                r"&.*&|&(?!\w+_at)|o=.*\.|_filters|delivery/\d*[1-9]/", link
            ):
                todo.append(link)
    return pages


def test_a_seated_superusers_crawl_finds_no_secret(boss, clock):
    game = heading_for("crown", [boss, *(guest() for _ in range(7))])
    play_to(game, "crown")
    chat.say(game, boss, "Hei")
    chat.report(game, person_at(game, 1), Message.objects.get().pk)
    person_at(game, 1).destinations.all().delete()
    browser_of(person_at(game, 1)).post("/me/account/", {"email": "new@example.com"})
    client = browser_of(boss)
    before = crawl(client)
    swap_secrets(game, None)
    game.moves.update(by="plan")
    assert crawl(client) == before
    assert len(before) > 40
    everything = "".join(before.values())
    for secret in (game.seed, invite_key(game), boss.link_key, "/p/", "/confirm/"):
        assert secret not in everything


@pytest.mark.parametrize(
    "query",
    [
        "games/game/?seed__startswith=a",
        "games/game/?seats__hand__team=S",
        "games/game/?invite_key__gt=5",
        "games/message/?game__seed__gt=5",
        "accounts/user/?link_key__startswith=a",
        "accounts/delivery/?facts__url__contains=a",
    ],
)
def test_the_address_bar_cannot_filter_on_a_secret(boss, query):
    assert browser_of(boss).get(f"/admin/{query}").status_code == 400


def test_nobody_can_edit_or_delete_a_game(boss):
    game = start()
    client = browser_of(boss)
    for path in (f"{game.pk}/change/", f"{game.pk}/delete/", "add/"):
        assert client.post(f"/admin/games/game/{path}", {"post": "yes"}).status_code == 403
    for model in ("move", "hand", "plan", "notebook"):
        assert client.get(f"/admin/games/{model}/").status_code == 404


@pytest.mark.stack
def test_the_overview(boss, clock):
    finished(1)
    game = start(title="Slow")
    clock.shift(timedelta(days=3))
    Delivery.objects.filter(pk=Delivery.objects.first().pk).update(state="failed")
    page = text_of(browser_of(boss).get("/admin/"))
    for line in ("Running games 1", "Stalled games 1", "Finished games 1", "Failed deliveries 1"):
        assert line in page
    assert f"Slow {awaited(game).seat} play Jan. 11, 2027" in page
    assert "Worker last seen never" in page


@pytest.mark.stack
def test_each_game_action_works_and_the_table_is_told(moderator, smtp):
    game = start()
    newcomer = account("Ny")
    deadline = awaited(game).deadline
    act(moderator, "pause", game)
    assert awaited(game).deadline is None
    act(moderator, "resume", game)
    act(moderator, "extend", game)
    assert awaited(game).deadline >= deadline + timedelta(days=1)
    act(moderator, "remind", game)
    deliver()
    assert "still waiting" in smtp.mails[-1].subject
    act(moderator, "replace_seat", game, seat=awaited(game).seat.number, email=newcomer.email)
    act(moderator, "stand_in", game)
    unattended.move(game.pk)
    assert game.moves.get().by == "stand_in"
    act(moderator, "replace_seat", game, seat=awaited(game).seat.number)
    assert "sound" in act(moderator, "audit", game)
    act(moderator, "cancel", game)
    log = text_of(browser_of(newcomer).get(game.get_absolute_url()))
    for told in (
        "An admin stopped the clocks",
        "An admin started the clocks",
        "An admin gave more time",
        "An admin sent a reminder",
        "Ny took over from",
        "An admin sent for the stand-in",
        "by an admin",
        "The bot",
        "An admin checked the game",
        "The game was cancelled",
    ):
        assert told in log


@pytest.mark.stack
def test_hiding_a_message_and_blocking_its_author(moderator):
    game = start()
    rude = person_at(game, 1)
    reader = person_at(game, 2)
    chat.say(game, rude, "Something rude")
    chat.report(game, reader, Message.objects.get().pk)
    session = browser_of(rude)
    act(moderator, "dismiss", Message.objects.get())
    act(moderator, "hide", Message.objects.get())
    act(moderator, "block", rude)
    page = text_of(browser_of(reader).get(game.get_absolute_url()))
    assert "Something rude" not in page
    assert "An admin hid a message" in page
    assert game.seats.get(number=1).bot
    assert session.get("/games/").status_code == 302
    assert session.post(personal_link(rude)).status_code == 404
    act(moderator, "unblock", rude)
    assert session.post(personal_link(rude)).status_code == 302


@pytest.mark.stack
def test_a_failed_delivery_shows_its_error_and_can_be_retried(moderator, smtp):
    start()
    smtp.refuse["RCPT"] = "550 No such user"
    deliver()
    smtp.refuse.clear()
    assert "550 No such user" in act(moderator, "retry", Delivery.objects.first())
    deliver()
    assert len(smtp.mails) == 1


def test_a_moderator_has_less_than_a_superusers_rights(moderator, boss):
    game = start()
    client = browser_of(moderator)
    for path in (f"games/game/{game.pk}/reveal/", "games/game/import/", "auth/group/"):
        assert client.post(f"/admin/{path}").status_code == 403
    promotion = client.post(f"/admin/accounts/user/{moderator.pk}/change/", {"is_superuser": "on"})
    assert promotion.status_code == 403
    form = {"action": "block", "_selected_action": boss.pk, "confirmed": "Yes"}
    assert "only a superuser" in text_of(client.post("/admin/accounts/user/", form, follow=True))


def test_revealing_is_logged_and_told_and_refused_to_the_seated(moderator, boss, smtp):
    game = start([boss, guest()])
    moderator.user_permissions.add(Permission.objects.get(codename="reveal_game"))
    path = f"/admin/games/game/{game.pk}/reveal/"
    hand = Hand.objects.last().cards
    assert "seated at this table" in text_of(browser_of(boss).post(path, follow=True))
    assert hand not in browser_of(moderator).get(path).text
    page = browser_of(moderator).post(path).text
    assert (hand in page, game.seed in page) == (True, False)
    assert LogEntry.objects.get().user == moderator
    deliver()
    assert sum("has seen the hands" in mail.subject for mail in smtp.mails) == 2
    assert "An admin has looked" in text_of(browser_of(boss).get(game.get_absolute_url()))


def upload(boss, content):
    file = BytesIO(content)
    file.name = "game.json"
    return browser_of(boss).post("/admin/games/game/import/", {"record": file}, follow=True)


@pytest.mark.parametrize(
    "table",
    [
        Table("SH", 1, 1),
        Table("SHDC", 1, 1, lead="rotate"),
        Table(),
        Table("SHD", 3, 2, all_fours="pass"),
        Table("SHDC", 3, 2, False, war_ends="at_once"),
        Table("SHDC", 8, 4),
    ],
    ids=lambda table: f"{table.seats} seats",
)
@pytest.mark.stack
def test_download_import_and_download_again_gives_the_same_game(boss, table):
    game = finished([guest("Åse 🎲")], table)
    first = browser_of(game.host).get(f"/g/{game.code}/record.json").content
    assert "is imported" in text_of(upload(boss, first))
    imported = Game.objects.get(kind="imported")
    again = browser_of(None).get(f"/g/{imported.code}/record.json?key={share_key(imported)}")
    assert again.content == first
    assert not imported.seats.exclude(user=None).exists()
    assert not imported.credits.exists()
    assert audit(imported, rebuild=False).faults == []
    resaved = json.dumps(json.loads(first), indent=1).replace("\n", "\r\n").encode("utf-16")
    assert "imported already" in text_of(upload(boss, resaved))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda record: b"", "empty"),
        (lambda record: json.dumps(record).encode()[:-50], "cut off"),
        (lambda record: b"[" * 999, "nested"),
        (lambda record: b" " * 5_000_001, "larger than 5 MB"),
        (lambda record: b" " * 6_000_001, "too large"),
        (lambda record: record | {"format": 2}, "format 2"),
        (lambda record: record | {"moves": record["moves"][:-1]}, "not finished"),
        (lambda record: record | {"moves": record["moves"][1:], "proof": None}, "move 0"),
    ],
)
@pytest.mark.stack
def test_a_bad_record_is_refused_with_the_cause_and_nothing_is_imported(boss, spoil, cause):
    game = finished(1, Table("SH", 1, 1))
    bad = spoil(browser_of(game.host).get(f"/g/{game.code}/record.json").json())
    assert cause in text_of(
        upload(boss, bad if isinstance(bad, bytes) else json.dumps(bad).encode())
    )
    assert Game.objects.count() == 1


@pytest.mark.stack
def test_odd_extras_in_a_record_are_passed_over(boss):
    game = finished(1, Table("SH", 1, 1))
    record = browser_of(game.host).get(f"/g/{game.code}/record.json").json()
    extras = {"names": ["\ud800\0" + "x" * 99, 7], "title": [], "started": "0001-01-01"}
    assert "is imported" in text_of(upload(boss, json.dumps(record | extras).encode()))
    assert Game.objects.get(kind="imported").seats.last().name == "Seat 1"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda game: Hand.objects.filter(seat__number=3).update(cards="2S"), "hand of seat 3"),
        (lambda game: Game.objects.update(snapshot=game.snapshot | {"tricks": []}), "snapshot"),
        (lambda game: game.prompts.all().delete(), "who is awaited"),
        (lambda game: Move.objects.filter(index=2).update(events=[]), "events of move 2"),
        (lambda game: Move.objects.filter(index=2).update(trick=7), "events of move 2"),
        (lambda game: Game.objects.update(snapshot={}), "snapshot"),
    ],
)
@pytest.mark.stack
def test_the_audit_reports_damage_and_rebuilds_it(damage, fault):
    game = asked_to("play", after_tricks=2)
    damage(fresh(game))
    out = StringIO()
    progress = StringIO()
    with pytest.raises(CommandError):
        call_command("audit", stdout=out, stderr=progress)
    assert fault in out.getvalue()
    assert "1 of 1 checked" in progress.getvalue()
    call_command("audit", "--rebuild", stdout=out, stderr=progress)
    # The site itself must be able to go on from what was rebuilt.
    play_until(game, lambda _: len(view_for(game, None).tricks) == 3)
    assert audit(skip_to_the_end(game), rebuild=False).faults == []


def test_the_audit_does_not_paper_over_a_changed_log():
    game = finished(1)
    roll = game.moves.filter(action="roll").first()
    Move.objects.filter(pk=roll.pk).update(value=[6, *roll.value])
    findings = audit(game, rebuild=True)
    assert (len(findings.faults), findings.rebuilt) == (1, False)


def test_an_admin_can_neither_seat_an_admin_nor_erase_the_log(moderator):
    game = start()
    client = browser_of(moderator)
    form = {"action": "replace_seat", "_selected_action": game.pk, "confirmed": "Yes", "seat": 1}
    page = client.post("/admin/games/game/", form | {"email": moderator.email}, follow=True)
    assert "would show an admin the hand" in text_of(page)
    act(moderator, "pause", game)
    client.post("/me/delete/")
    assert LogEntry.objects.get().user.name == "A former admin"
    story = browser_of(game.host).get(f"/g/{skip_to_the_end(game).code}/story/")
    assert "An admin stopped the clocks" in text_of(story)


def test_the_audit_does_not_take_a_game_back_when_its_last_moves_are_lost():
    game = finished(2, Table("SH", 1, 1))
    game.moves.filter(index__gte=game.move_count - 6).delete()
    assert audit(game, rebuild=True) == (["moves are missing from the log"], False)
    assert fresh(game).is_finished


@pytest.mark.parametrize(
    "query",
    [
        f"seats__user={'9' * 25}",
        f"seats__user=-{'9' * 25}",
        "created_at__gte=0001-01-01 00:00%2B23:00",
        "created_at__lt=9999-12-31 23:59-23:00",
    ],
)
# As on the site, with no transaction around the request for PostgreSQL's refusal to abort.
@pytest.mark.django_db(transaction=True)
@pytest.mark.stack
def test_an_impossible_filter_gets_a_sensible_page(boss, query):
    assert browser_of(boss).get(f"/admin/games/game/?{query}", follow=True).status_code == 200


def test_a_record_with_two_rolls_of_a_throw_swapped_is_the_same_game(boss):
    game = finished()
    record = browser_of(game.host).get(f"/g/{game.code}/record.json").json()
    assert "is imported" in text_of(upload(boss, json.dumps(record).encode()))
    moves = record["moves"]
    first = next(index for index, move in enumerate(moves) if "roll" in move)
    moves[first : first + 2] = moves[first + 1], moves[first]
    assert "imported already" in text_of(upload(boss, json.dumps(record).encode()))


def test_an_import_credits_a_latecomer_with_no_more_than_the_original_did(boss):
    game = skip_until(start(2, Table("SH", 1, 1)), lambda state: len(state.tricks) == 9)
    for seat in game.seats.all():
        hand_overs.give_seat(game, ADMIN, seat.number, guest("Sen"), is_its_holder=False)
    game = skip_to_the_end(game)
    upload(boss, json.dumps(record_document(game, seats_of(game))).encode())
    imported = Game.objects.get(kind="imported")
    assert headline(imported, seats_of(imported)) == headline(game, seats_of(game))
    assert audit(imported, rebuild=False).faults == []
