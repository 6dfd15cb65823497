"""The flags, keys and results that a release has stored mean the same after an upgrade."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone

from accounts.common.errors import Refused
from games.models import Credit, Game, HandOver, Heartbeat
from games.presenters.people.players import standing_rows
from games.selectors.downloads import record_document
from games.selectors.state import asking_of, intent_of, seats_of
from games.services.groups import hand_overs
from games.services.story.importing import import_record
from games.services.table import presence
from tests.support.links import link_key
from tests.support.tables import awaited, browser_of, fresh, work

from .host import RELEASES

pytestmark = pytest.mark.stack

SOON = timezone.now() + timedelta(days=2)
MISSED = {"autopilot": "missed"}
DESERTED = {"deserted": True, "closing": True, "idle_at": SOON}


@pytest.fixture
def stored(old_host):
    """The games as the last release's own models have them: two running, and one finished."""
    state = MigrationLoader(connection).project_state(("games", "0014_awards_of_stored_games"))
    return list(state.apps.get_model("games.Game").objects.order_by("pk"))


def change(row, **fields):
    type(row).objects.filter(pk=row.pk).update(**fields)


@pytest.mark.parametrize(
    ("flags", "seats", "expected"),
    [
        ({}, [{}, {}, MISSED], ("playing", ["present", "present", "missed"], None, None)),
        (
            {"paused": True},
            [{"autopilot": "chosen"}] * 3,
            ("paused", ["autopilot"] * 3, None, None),
        ),
        (DESERTED, [MISSED] * 3, ("waiting", ["missed"] * 3, SOON, None)),
        (
            DESERTED,
            [MISSED, MISSED, MISSED | {"away_until": SOON}],
            ("waiting", ["missed", "missed", "away"], None, None),
        ),
        (
            {"in_roll_call": True, "starts_at": SOON},
            [{"is_called": True}, {}, {}],
            ("roll_call", ["called", "present", "present"], None, SOON),
        ),
    ],
    ids=["playing", "paused", "deserted", "deserted until a return", "in a roll call"],
)
def test_each_mix_of_flags_becomes_its_phase(old_host, stored, flags, seats, expected):
    change(stored[0], **flags)
    for number, seat in enumerate(seats):
        stored[0].seats.filter(number=number).update(**seat)
    old_host.start()
    game = fresh(stored[0])
    presences = [seat.presence for seat in game.seats.exclude(user=None)]
    assert (game.phase, presences, game.closes_at, game.roll_call_until) == expected
    assert game.starts_at is None
    heartbeat = Heartbeat.objects.get()
    assert heartbeat.counted_until == heartbeat.seen_at
    if game.is_waiting:
        work(until=heartbeat.seen_at)
        assert fresh(game).move_count == game.move_count
        presence.come_back(game, awaited(game).seat.user)
        assert awaited(game).deadline


@pytest.mark.parametrize(
    ("settings", "is_whole_hand", "asking", "is_told"),
    [
        ({}, False, "everything", False),
        ({"roll_for_me": True}, False, "everything", True),
        ({"roll_for_me": True, "orders": "always"}, False, "everything", True),
        ({"roll_for_me": True, "orders": "always"}, True, "when_it_matters", True),
    ],
)
def test_a_plan_keeps_its_cards_and_asks_no_less(
    old_host, stored, settings, is_whole_hand, asking, is_told
):
    game = stored[0]
    old_seat = game.seats.exclude(user=None).exclude(pk__in=game.prompts.values("seat")).first()
    cards = old_seat.hand.cards.split()[: None if is_whole_hand else 2]
    entries = [[20 + place, card, False, False, "ask"] for place, card in enumerate(cards)]
    plans = old_seat._meta.get_field("plan").related_model.objects
    plans.all().delete()
    plans.create(seat=old_seat, cards=entries, **settings)
    old_host.start()
    seat = fresh(game).seats.get(pk=old_seat.pk)
    assert asking_of(seat) == asking
    assert [str(planned.card) for planned in intent_of(seat.plan).cards] == cards
    page = browser_of(seat.user).get(seat.game.get_absolute_url())
    assert seat.plan.was_replaced == is_told
    # A whole hand is first asked for its final guesses.
    assert ('id="hint-replaced_settings"' in page.text) == (is_told and not is_whole_hand)


def test_every_link_that_was_given_out_opens_what_it_did_and_no_more(old_host, stored):
    running, lobby, over = stored
    change(running, spectator_key="watch", screen_key="sscreen", invite_key="oldinvitation")
    running.seats.filter(number=1).update(handover_key="seat")
    running.seats.filter(number=2).update(taken_with_key="used")
    change(lobby, status="lobby", snapshot={}, screen_key="sgscreen", invite_key="invitation")
    lobby.seats.exclude(bot="").delete()
    change(over, share_key="result", screen_key="slongago", ended_at=SOON - timedelta(days=3))
    group_key = lobby.group.link_key
    old_host.start()

    def status(game, page):
        return Client().get(f"/g/{game.code}/{page}").status_code

    assert status(running, "?key=watch") == status(running, "?key=sscreen") == 200
    assert status(over, "story/?key=result") == status(over, "result.png?key=result") == 200
    assert status(over, "?key=watch") == status(running, "?key=result") == 404
    assert status(over, "?key=slongago") == status(running, "?key=invitation") == 404
    assert link_key(fresh(lobby).group) == group_key
    assert group_key in Client().get(f"/g/{lobby.code}/?key=sgscreen").text
    assert "has been used" in Client().get("/seat/used/").text
    assert Client().post("/join/oldinvitation/", {"name": "Sen"}).status_code == 409
    for path, game, is_member in (
        ("/seat/seat/", running, False),
        ("/join/invitation/", lobby, False),
        (f"/join/{group_key}/", lobby, True),
    ):
        browser = Client()
        assert browser.post(path, {"name": path}).url == f"/g/{game.code}/"
        page = browser.get(fresh(game).group.get_absolute_url())
        assert (page.status_code == 200) == is_member


def test_a_place_that_was_handed_over_can_still_be_taken_back(old_host, stored):
    first, second, _over = stored
    member = first.group.members.exclude(user=first.group.host_id).first()
    former = second.seats.get(number=2).user_id
    granted = {"state": "granted", "answered_at": timezone.now(), "number": 123}
    granted["former_since"] = joined = member.since - timedelta(days=30)
    member.claims.create(claimant_id=member.user_id, former_id=former, **granted)
    old_host.start()
    hand_over = HandOver.objects.get()
    assert hand_over.member.since == joined
    hand_overs.undo(hand_over.group, hand_over.former)
    assert fresh(first).seats.filter(user=former).exists()


def test_a_single_game_of_one_person_against_bots_gets_a_group_but_no_season(old_host, stored):
    over = stored[2]
    change(over, group=None)
    over.credits.all().delete()
    over.seats.exclude(number=0).update(user=None, bot="easy")
    old_host.start()
    assert not fresh(over).group.seasons.exists()


def test_an_earlier_import_is_still_recognised(old_host, stored):
    change(stored[2], import_digest="as the release had it")
    old_host.start()
    game = fresh(stored[2])
    with pytest.raises(Refused, match="imported already"):
        import_record(json.dumps(record_document(game, seats_of(game))).encode())


@pytest.mark.parametrize("release", RELEASES)
def test_every_game_has_a_group_its_terms_and_its_results(old_host, release):
    old_host.start()
    work(until=Heartbeat.objects.get().seen_at)
    assert not Game.objects.filter(group=None).exists()
    assert set(Game.objects.values_list("bot_level", flat=True)) == {"easy"}
    over = Game.objects.get(status="finished")
    assert over.length == "short"
    assert list(Credit.objects.values_list("held_to_end", flat=True)) == [True, True]
    assert [row.totals.games for row in standing_rows(over.host)] == [1, 1]
