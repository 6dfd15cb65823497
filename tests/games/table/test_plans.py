import re
from datetime import timedelta
from unittest.mock import patch

import pytest

from accounts.models import Delivery
from games.models import Plan
from games.rules.cards import CARDS
from games.rules.table import Table
from games.selectors.state import plan_key
from games.services.audit import audit
from games.services.table import move_batch, plans, unattended
from tests.support.pages import forms_of, text_of
from tests.support.positions import leader_holds_a_king, mid_war
from tests.support.tables import (
    answer,
    awaited,
    browser_of,
    choice_for,
    deliver,
    finish,
    fresh,
    person_at,
    play_to,
    play_until,
    prompts,
    start,
    view_for,
    work,
)


class Planner:
    """The player after the one who is awaited."""

    def __init__(self, game):
        self.game = game
        self.number = (awaited(game).seat.number + 1) % game.size
        self.user = person_at(game, self.number)
        self.client = browser_of(self.user)
        self.hand = [str(card) for card in view_for(game, self.number).hand]

    def page(self):
        return self.client.get(self.game.get_absolute_url())

    def seen(self):
        return next(f.hidden["seen"] for f in forms_of(self.page().text) if "seen" in f.hidden)

    def send(self, path="plan/card/", **form):
        hidden = {"seen": self.seen(), "guard": "none"}
        return self.client.post(f"/g/{self.game.code}/{path}", hidden | form)

    def planned(self):
        return [card for _trick, card, *_ in Plan.objects.get(seat__user=self.user).cards]


@pytest.fixture
def me():
    return Planner(start())


@pytest.mark.stack
def test_a_planned_card_is_played_once_with_no_notice_and_is_marked_for_me_alone(me):
    me.send(plan=me.hand[3])
    assert fresh(me.game).version == me.game.version
    answer(me.game)
    assert me.game.moves.get(seat=me.number).value == me.hand[3]
    assert not Delivery.objects.filter(kind="turn", destination__user=me.user).exists()
    assert "as you planned" in text_of(me.page())
    other = browser_of(awaited(me.game).seat.user).get(me.game.get_absolute_url())
    assert "as you planned" not in text_of(other)
    assert play_until(me.game, lambda now: (now[0].seat.user, now[0].action) == (me.user, "play"))
    assert len(view_for(me.game, None).tricks) == 1


def test_several_tricks_can_be_queued_and_one_cancelled(me):
    for card in me.hand[:3]:
        me.send(plan=card)
    me.send(cancel=1)
    finish(me.game)
    played = me.game.moves.filter(seat=me.number, by="plan").values_list("trick", "value")
    assert list(played) == [(0, me.hand[0]), (1, me.hand[2])]


@pytest.mark.stack
def test_conditions_and_orders_are_saved_together(me):
    me.send(plan=me.hand[0])
    me.send(plan=me.hand[5])
    me.send("plan/", ask_if_king=0, join_war=[0, 1], roll_for_me="on")
    assert Plan.objects.get().cards == [[0, me.hand[0], True, True], [1, me.hand[5], True, False]]
    assert Plan.objects.get().roll_for_me
    page = me.client.get(f"/g/{me.game.code}/plan/").text
    assert re.search(r'name="ask_if_king"\s+value="0"\s+checked', page)


@pytest.mark.stack
def test_a_bad_plan_is_refused_with_the_reason_and_the_earlier_one_stays(me):
    single = next(card for card in me.hand if me.hand.count(card) == 1)
    stale = me.seen()
    me.send(plan=single)
    other_seat = f"{awaited(me.game).seat_id}-0-0"
    for form, reason in [
        ({"plan": min(set(CARDS) - set(me.hand))}, "don't hold"),
        ({"plan": "joker"}, "don't hold"),
        ({"plan": single}, "planned already"),
        ({"plan": me.hand[:2]}, "one card at a time"),
        ({"plan": me.hand[-1], "seen": other_seat}, "only for your own seat"),
        ({"plan": me.hand[-1], "seen": stale}, "changed since you saw it"),
        ({"cancel": 5}, "no such card"),
    ]:
        assert reason in text_of(me.send(**form))
        assert me.planned() == [single]


def test_a_plan_cannot_be_longer_than_the_hand(me):
    for card in me.hand:
        me.send(plan=card)
    assert "longer than your hand" in text_of(me.send(plan=me.hand[0]))
    assert me.planned() == me.hand


def test_a_tap_that_was_meant_to_plan_never_plays(me):
    form = {"seen": me.seen(), "plan": me.hand[0], "guard": "ask"}
    answer(me.game)
    page = me.client.post(f"/g/{me.game.code}/plan/card/", form)
    assert "play the card yourself" in text_of(page)
    answer(me.game)
    assert me.client.post(f"/g/{me.game.code}/plan/card/", form).status_code == 409
    assert not Plan.objects.exists()


def test_the_stand_in_follows_a_plan_that_had_asked(clock):
    game = leader_holds_a_king()
    me = Planner(game)
    me.send(plan=me.hand[0])
    me.send("plan/", ask_if_king=0)
    prompt = awaited(game)
    form = {"prompt": prompt.key, "play": str(kings_of_leader(game)[0])}
    browser_of(prompt.seat.user).post(f"/g/{game.code}/move/", form)
    assert "a king is down, so you are asked" in text_of(me.page())
    deliver()
    clock.shift(timedelta(days=1))
    work()
    assert game.moves.values_list("by", "value").get(seat=me.number) == ("stand_in", me.hand[0])


def kings_of_leader(game):
    return [card for card in view_for(game, awaited(game).seat.number).hand if card.corner == "K"]


def test_roll_for_me_is_offered_at_a_roll_makes_that_roll_and_all_later_ones():
    game = mid_war()
    seat = awaited(game).seat
    client = browser_of(seat.user)
    assert "Roll for me from now on" in text_of(client.get(game.get_absolute_url()))
    page = client.post(f"/g/{game.code}/plan/orders/", {"roll_for_me": 1}, follow=True)
    assert f"{seat} rolled" in text_of(page)
    finish(game)
    rolls = game.moves.filter(seat=seat.number, action="roll")
    assert set(rolls.values_list("by", flat=True)) == {"plan"}


@pytest.mark.parametrize("form", [{"orders": "sometimes"}, {"orders": "ask", "ranking": "SSH"}])
def test_bad_orders_are_refused(me, form):
    assert me.send("plan/", **form).status_code == 400
    assert not Plan.objects.exists()


@pytest.mark.stack
def test_a_long_chain_of_automatic_moves_is_made_in_bounded_steps():
    game = start(table=Table())
    leader = awaited(game)
    for seat in game.seats.all():
        plans.set_orders(game, seat.user, roll_for_me=True, orders="always")
    first = str(choice_for(game, leader))
    for seat in game.seats.all():
        hand = sorted(map(str, view_for(game, seat.number).hand), key=lambda card: card != first)
        cards = [[trick, card, False, False] for trick, card in enumerate(hand)]
        Plan.objects.filter(seat=seat).update(cards=cards)
    Delivery.objects.all().delete()
    answer(game)
    assert fresh(game).move_count == 1 + move_batch.AUTOMATIC_MOVES
    while prompts(game):
        assert awaited(game).unattended
        unattended.move(game.pk)
    assert audit(game, rebuild=False).faults == []
    assert not Delivery.objects.filter(kind="turn").exists()


def test_the_worker_does_not_wake_itself_for_each_bot(monkeypatch):
    game = start(1)
    woken = []
    monkeypatch.setattr(move_batch, "wake", lambda *task: woken.append(task))
    answer(game, play_to(game, "play")[0])
    made = fresh(game).move_count
    unattended.move(game.pk)
    assert fresh(game).move_count > made + 1
    assert woken == [("games.move", game.pk)]


def test_on_my_turn_i_can_change_the_plan_for_later_tricks_but_not_for_this_one():
    game = start()
    me = Planner(game)
    for card in list(dict.fromkeys(me.hand))[:3]:
        me.send(plan=card)
    with patch.object(move_batch, "follow", return_value=None):  # as when a condition says to ask
        answer(game)
    first, _second, third = me.planned()
    seen = plan_key(Plan.objects.get(), view_for(game, me.number))
    for place, status in ((0, 409), (1, 302)):
        page = me.client.post(f"/g/{game.code}/plan/card/", {"seen": seen, "cancel": place})
        assert page.status_code == status
    assert me.planned() == [first, third]


@pytest.mark.stack
@pytest.mark.parametrize("fault", [{"seen": "99999-0-0"}, {"ranking": "XX"}])
def test_a_refused_form_saves_nothing(fault):
    me = Planner(start())
    me.send(plan=me.hand[0])
    before = Plan.objects.values().get()
    assert me.send("plan/", roll_for_me="on", ask_if_king=0, **fault).status_code in (400, 409)
    assert Plan.objects.values().get() == before
