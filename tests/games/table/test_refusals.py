"""A refusal that may be about the site is seen, is tried again, and costs no player time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.delivery import courier
from accounts.models import Delivery, Destination
from config.ops import doctor
from games.rules.table import Table
from games.services import sweep
from tests.support.pages import text_of
from tests.support.tables import (
    account,
    address_of,
    awaited,
    browser_of,
    deliver,
    guest,
    play_until,
    start,
    work,
)

QUOTA = "550 5.4.5 Daily user sending limit exceeded"
DAY = timedelta(days=1)

pytestmark = pytest.mark.stack


@pytest.fixture
def game(clock):
    sweep.sweep()
    game = start(2, Table("SH", 1, 1))
    Delivery.objects.filter(kind="started").delete()
    return game


@pytest.mark.parametrize("stage", ["MAIL", "RCPT", "DATA"])
def test_a_quota_is_shown_at_once_and_its_time_is_given_back(game, smtp, clock, client, stage):
    user = awaited(game).seat.user
    smtp.refuse[stage] = QUOTA
    deliver()
    assert "by email fail" in client.get("/health").json()["problems"][0]
    with pytest.raises(doctor.CheckFailed, match=QUOTA):
        doctor.refusals()
    boss = account(is_staff=True, is_superuser=True)
    assert QUOTA in text_of(browser_of(boss).get("/admin/"))
    assert "not getting through" in text_of(browser_of(user).get("/games/"))
    Delivery.objects.update(attempts=courier.QUICK_TRIES)
    clock.shift(3 * DAY)
    work()
    smtp.refuse.clear()
    clock.shift(300)
    work()
    assert len(smtp.to(address_of(user))) == 1
    assert awaited(game).deadline == timezone.now() + DAY
    assert doctor.refusals() == "none"
    assert "not getting through" not in text_of(browser_of(user).get("/games/"))


def test_health_names_no_address(game, smtp, client):
    address = address_of(awaited(game).seat.user)
    smtp.refuse["RCPT"] = f"554 <{address}>: Access denied"
    deliver()
    health = client.get("/health")
    assert health.status_code == 503
    assert address not in health.text


def test_no_mailbox_is_given_up_on_vague_words_even_if_other_mail_gets_through(game, smtp, clock):
    smtp.refuse["RCPT"] = "550 Not today"
    clock.shift(8 * DAY)
    browser_of(guest()).post("/me/notices/test/")
    Delivery.objects.filter(kind="test").update(state="sent")
    Delivery.objects.update(attempts=courier.QUICK_TRIES)
    deliver()
    assert Delivery.objects.get(kind="turn").state == "failed"
    assert not Destination.objects.exclude(problem="").exists()


def test_a_refused_push_costs_no_time(service, clock):
    people = [guest(), guest()]
    for person in people:
        person.destinations.all().delete()
        browser_of(person).post("/me/devices/", service.subscribe())
    game = start(people, Table("SH", 1, 1))
    service.answer = (403, {}, b'{"reason": "BadJwtToken"}')
    for _ in range(3):
        work()
        clock.shift(DAY)
    assert not game.moves.exists()
    with pytest.raises(doctor.CheckFailed, match="BadJwtToken"):
        doctor.refusals()


def test_a_quota_that_lets_one_mail_through_is_still_the_sites(game, smtp, clock):
    start(2, Table("SH", 1, 1))
    smtp.refuse["RCPT"] = quota = "451 4.7.1 Hourly quota exceeded"
    deliver()
    clock.shift(3600)
    smtp.refuse.clear()
    courier.deliver(courier.claim("email"))
    smtp.refuse["RCPT"] = quota
    deliver()
    with pytest.raises(doctor.CheckFailed, match=quota):
        doctor.refusals()


def test_a_refusal_is_forgotten_when_its_notice_is_no_longer_needed(game, smtp, clock):
    user = awaited(game).seat.user
    smtp.refuse["DATA"] = QUOTA
    deliver()
    play_until(game, lambda waiting: waiting[0].seat.user != user)
    smtp.refuse.clear()
    clock.shift(600)
    deliver()
    assert "not getting through" not in text_of(browser_of(user).get("/games/"))
