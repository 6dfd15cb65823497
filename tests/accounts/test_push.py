from hashlib import sha256

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts import links
from accounts.delivery import push, web
from accounts.delivery.notice import Notice
from accounts.models import Delivery, Destination
from config import settings as site_settings
from games.rules.table import Table
from tests.support.pages import text_of
from tests.support.tables import answer, awaited, browser_of, deliver, guest, start


def subscribe(user, service):
    assert browser_of(user).post("/me/devices/", service.subscribe()).status_code == 201


@pytest.fixture
def game(service, clock, settings):
    """The awaited player has one device, and one push is pending."""
    settings.NOTICE_DELAY = 60
    people = [guest(), guest("Ola")]
    for person in people:
        subscribe(person, service)
    game = start(people, Table("SH", 1, 1))
    Delivery.objects.exclude(kind="turn", channel="push").delete()
    return game


@pytest.mark.stack
def test_every_device_gets_a_signed_and_encrypted_push_at_once(game, service):
    waiting = game.seats.exclude(pk=awaited(game).seat_id).get().user
    subscribe(waiting, service)
    answer(game)
    deliver()
    first, second = service.posts
    assert first.path != second.path
    assert first.payload == second.payload
    assert first.payload["title"] == "Your turn · Fredagsspill"
    assert first.payload["url"].endswith(game.get_absolute_url())
    assert (first.payload["tag"], first.payload["badge"]) == (f"game-{game.code}", 1)
    assert first.headers["TTL"] == "86400"
    assert service.site_key == browser_of(waiting).get("/me/devices/").json()["key"]


def test_the_longest_notice_fits(game, service):
    push.send(Destination.objects.filter(channel="push")[0], Notice("🎲" * 900, ("🎲" * 9000,)))
    assert service.posts[0].size <= 4096


@pytest.mark.parametrize(
    ("status", "state", "device_is_dead"),
    [
        (404, "failed", True),
        (410, "failed", True),
        (413, "failed", False),
        (307, "pending", False),
        (406, "pending", False),
        (429, "pending", False),
        (500, "pending", False),
        (503, "pending", False),
    ],
)
def test_each_answer_of_the_service(game, service, status, state, device_is_dead):
    service.answer = (status, {"Location": service.origin + "/elsewhere"}, b"")
    deliver()
    delivery = Delivery.objects.get()
    assert (delivery.state, service.requests) == (state, 1)
    assert (delivery.destination.address == "") == device_is_dead
    page = text_of(browser_of(awaited(game).seat.user).get("/games/"))
    assert ("has stopped working" in page) == (device_is_dead or status == 307)


@pytest.mark.stack
@pytest.mark.parametrize("status", [400, 401, 403])
def test_a_refused_push_is_shown_with_its_reason_and_goes_to_the_new_subscription(
    game, service, clock, status
):
    user = awaited(game).seat.user
    device = user.destinations.get(channel="push")
    client = browser_of(user)
    mine = {"device": sha256(device.address.encode()).hexdigest()}
    assert not client.get("/me/devices/", mine).json()["renew"]
    service.answer = (status, {}, b'{"reason": "VapidPkHashMismatch"}')
    deliver()
    assert "VapidPkHashMismatch" in text_of(client.get("/games/"))
    assert client.get("/me/devices/", mine).json()["renew"]
    service.answer = (201, {}, b"")
    renewed = service.subscribe()
    client.post("/me/devices/", renewed)
    clock.shift(2)
    deliver()
    assert [service.origin + post.path for post in service.posts] == [renewed["endpoint"]]
    assert "stopped working" not in text_of(client.get("/games/"))


def test_a_browser_is_not_subscribed_unasked_once_its_device_is_removed(service):
    user = guest()
    client = browser_of(user)
    client.post("/me/devices/", service.subscribe())
    assert client.get("/me/devices/").json()["renew"]
    user.destinations.filter(channel="push").delete()
    assert not client.get("/me/devices/").json()["renew"]


def test_a_token_is_used_again_and_renewed_before_it_runs_out(game, service, clock):
    device = Destination.objects.filter(channel="push")[0]
    for hours in (0, 1, 23):
        clock.shift(hours * 3600)
        push.send(device, Notice("Hei"))
    first, second, third = (post.headers["Authorization"] for post in service.posts)
    assert first == second != third


def test_a_pushs_link_leads_its_signed_in_owner_straight_to_the_table(game, service):
    deliver()
    answer = browser_of(awaited(game).seat.user).get(service.posts[0].payload["url"])
    assert answer.url == game.get_absolute_url()


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed_for_everything_to_that_device(game, service, clock, as_date):
    wait = http_date(timezone.now().timestamp() + 600) if as_date else "600"
    service.answer = (429, {"Retry-After": wait}, b"")
    deliver()
    service.answer = (201, {}, b"")
    browser_of(awaited(game).seat.user).post("/me/notices/test/")
    clock.shift(599)
    deliver()
    assert service.requests == 1
    clock.shift(1)
    deliver()
    assert len(service.posts) == 2


def test_a_hang_is_retried_and_its_error_does_not_quote_the_address(game, service, settings):
    service.hang = True
    settings.SEND_TIMEOUT = 0.2
    deliver()
    delivery = Delivery.objects.get()
    assert delivery.state == "pending"
    assert delivery.last_error == "The service did not answer (ReadTimeout)."


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda s: {"endpoint": s["endpoint"] + "x" * 2000}, "longer than 2000"),
        (lambda s: {"endpoint": s["endpoint"].replace("//", "//me@")}, "not one that"),
        (lambda s: {"endpoint": ""}, "not one that"),
        (lambda s: {"p256dh": s["p256dh"][:-8] + "AAAAAAAA"}, "keys are not valid"),
        (lambda s: {"auth": "æøå"}, "keys are not valid"),
        (lambda s: {"auth": "AAAA"}, "keys are not valid"),
    ],
)
@pytest.mark.stack
def test_a_bad_subscription_is_refused_with_the_reason(service, change, reason):
    subscription = service.subscribe()
    refusal = browser_of(guest()).post("/me/devices/", subscription | change(subscription))
    assert reason in refusal.json()["error"]
    assert not Destination.objects.filter(channel="push").exists()
    assert service.requests == 0


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d", True),
        ("https://web.push.apple.com/QGx", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://example.org\\@fcm.googleapis.com/x", False),
        ("https://example.org/.push.apple.com/x", False),
        ("https://example.org#.push.apple.com/x", False),
        ("https://fcm.googleapis.com/x\n", False),
    ],
)
def test_the_default_allow_list(url, allowed):
    assert web.is_allowed(url, site_settings.PUSH_ORIGINS) == allowed


def test_an_address_that_has_left_the_allow_list_gets_no_request(game, service, settings):
    settings.PUSH_ORIGINS = []
    deliver()
    assert (Delivery.objects.get().state, service.requests) == ("failed", 0)


@pytest.mark.stack
def test_a_browser_belongs_to_whoever_subscribed_last(service):
    subscription = service.subscribe()
    first = guest()
    second = guest()
    for user in (first, second, second):
        browser_of(user).post("/me/devices/", subscription)
    device = Destination.objects.get(channel="push")
    assert device.user == second
    browser_of(first).post(f"/me/devices/{device.pk}/remove/")
    assert second.destinations.filter(channel="push").exists()
    browser_of(second).post(f"/me/devices/{device.pk}/remove/")
    assert not second.destinations.filter(channel="push").exists()


@pytest.mark.parametrize("subscribed_in_this_session", [True, False])
def test_signing_out_stops_push_to_that_browser_alone(service, subscribed_in_this_session):
    user = guest()
    device = service.subscribe()
    subscribe(user, service)
    client = browser_of(user)
    (client if subscribed_in_this_session else browser_of(user)).post("/me/devices/", device)
    if not subscribed_in_this_session:
        client.get("/me/devices/", {"device": sha256(device["endpoint"].encode()).hexdigest()})
    client.post("/accounts/logout/")
    assert user.destinations.get(channel="push").address != device["endpoint"]


@pytest.mark.parametrize("same_person", [True, False])
def test_signing_in_over_somebody_turns_their_push_off_there(service, same_person):
    kari = guest()
    client = browser_of(kari)
    client.post("/me/devices/", service.subscribe())
    client.post(links.personal_link(kari if same_person else guest("Ola")))
    assert kari.destinations.filter(channel="push").exists() == same_person
