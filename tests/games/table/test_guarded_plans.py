"""Plans that keep their owner's chances, through the site."""

import pytest

from accounts.models import Delivery
from games.bots import easy
from games.bots.plans import better_card, in_shedding_order
from games.models import Plan
from games.rules.engine import apply
from games.rules.moves import Action, SeatMove
from games.rules.view import view_of
from games.services.audit import audit
from tests.games.table.test_plans import Planner
from tests.support.pages import forms_of, text_of
from tests.support.positions import position
from tests.support.tables import (
    answer,
    awaited,
    browser_of,
    finish,
    fresh,
    play_until,
    start,
    view_for,
)


@pytest.fixture
def me():
    return Planner(start())


@pytest.fixture
def at_stake():
    """The next player, whose lowest rival card will not be their best."""

    def reached(state):
        if len(state.plays) != 3 or state.war:
            return False
        mover, follower = state.yet_to_play[:2]
        card = easy.choose(view_of(state, mover))
        view = view_of(apply(state, SeatMove(mover, Action.PLAY, card))[0], follower)
        return better_card(view, in_shedding_order(view.hand, view.suit)[0])

    return Planner(position(reached))


def stored():
    return Plan.objects.get().cards


def test_the_table_plans_a_guarded_card_and_a_post_without_a_guard_is_refused(me):
    form = next(form for form in forms_of(me.page().text) if "seen" in form.hidden)
    me.client.post(form.action, {**form.hidden, "plan": me.hand[0]})
    blind = me.client.post(form.action, {"seen": me.seen(), "plan": me.hand[1]})
    assert blind.status_code == 400
    assert stored() == [[0, me.hand[0], False, False, "ask"]]


def test_a_card_that_joins_an_unguarded_plan_is_guarded(me):
    me.send(plan=me.hand[0])
    form = next(form for form in forms_of(me.page().text) if "seen" in form.hidden)
    me.client.post(form.action, {**form.hidden, "plan": me.hand[1], "guard_all": "none"})
    assert [entry[4:] for entry in stored()] == [[], ["ask"]]


def test_a_guard_that_asks_says_why_and_sends_an_ordinary_notice(at_stake):
    me = at_stake
    me.send(whole_hand=1)
    answer(me.game)
    assert awaited(me.game).seat.user == me.user
    assert "does more for your suit" in text_of(me.page())
    assert Delivery.objects.filter(kind="turn", about=f"prompt:{awaited(me.game).key}").exists()
    answer(me.game)
    assert sorted(me.planned()) == sorted(map(str, view_for(me.game, me.number).hand))


@pytest.mark.parametrize(("guard", "is_mine"), [("swap", False), ("none", True)])
def test_the_other_guards_ask_nothing(at_stake, guard, is_mine):
    me = at_stake
    me.send(whole_hand=1)
    me.send(guard_all=guard)
    mine = me.planned()[0]
    answer(me.game)
    move = me.game.moves.filter(seat=me.number).last()
    assert (move.by, move.value == mine) == ("plan", is_mine)
    assert Plan.objects.get().guard == guard


def test_the_whole_hand_keeps_what_was_planned_and_then_sheds_rivals_low_cards(me):
    view = view_for(me.game, me.number)
    *others, best = map(str, in_shedding_order(view.hand, view.suit))
    me.send(plan=best)
    me.send(whole_hand=1)
    assert me.planned() == [best, *others]
    assert {entry[4] for entry in stored()} == {"ask"}
    assert others[0][-1] != view.suit


def test_a_plan_is_reordered_and_cleared_in_private(me):
    first, second, third = list(dict.fromkeys(me.hand))[:3]
    for card in (first, second, third):
        me.send(plan=card, guard="ask")
    me.send(first=third)
    assert me.planned() == [third, first, second]
    me.send("plan/", up=2)
    assert [entry[:2] for entry in stored()] == [[0, third], [1, second], [2, first]]
    me.send(clear=1)
    assert stored() == []
    assert fresh(me.game).version == me.game.version


def test_a_bad_tap_is_refused_with_the_reason_and_the_plan_stays(me):
    stale = me.seen()
    me.send(plan=me.hand[0], guard="ask")
    before = stored()
    for form, reason in [
        ({"first": me.hand[-1]}, "no such card"),
        ({"first": "joker"}, "don't hold"),
        ({"guard_all": "maybe"}, "no such order"),
        ({"plan": me.hand[-1], "guard": "maybe"}, "no such order"),
        ({"whole_hand": 1, "seen": stale}, "changed since you saw it"),
        ({"clear": 1, "seen": stale}, "changed since you saw it"),
        ({"whole_hand": 1, "seen": f"{awaited(me.game).seat_id}-0-0"}, "your own seat"),
    ]:
        assert reason in text_of(me.send(**form))
        assert stored() == before


def test_no_tap_that_was_meant_to_plan_plays_on_my_turn(at_stake):
    me = at_stake
    me.send(whole_hand=1)
    seen = me.seen()
    answer(me.game)
    for tap in ({"guard_all": "swap"}, {"first": me.planned()[3]}, {"whole_hand": 1}):
        page = me.client.post(f"/g/{me.game.code}/plan/card/", {"seen": seen, **tap})
        assert "play the card yourself" in text_of(page)


def test_a_whole_hand_lasts_the_game_and_asks_only_when_a_card_is_better(me):
    me.send(whole_hand=1)

    def is_my_card(waiting):
        return (waiting[0].seat.user, waiting[0].action) == (me.user, Action.PLAY)

    while play_until(me.game, is_my_card):
        assert "does more for your suit" in text_of(me.page())
        answer(me.game)
    played = me.game.moves.filter(seat=me.number, action="play")
    assert {"plan", "player"} <= set(played.values_list("by", flat=True))
    assert audit(finish(me.game), rebuild=False).faults == []


def test_others_see_the_same_table_whatever_i_have_planned(me):
    other = browser_of(awaited(me.game).seat.user)

    def what_they_read():
        return text_of(other.get(me.game.get_absolute_url()))

    before = what_they_read()
    me.send(whole_hand=1)
    me.send(guard_all="swap")
    assert what_they_read() == before


def test_the_table_asks_for_my_next_card_once_i_have_played():
    game = start()
    player = browser_of(awaited(game).seat.user)
    assert "Tap your next card" not in text_of(player.get(game.get_absolute_url()))
    answer(game)
    assert "Tap your next card" in text_of(player.get(game.get_absolute_url()))
