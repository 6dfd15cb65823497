"""Deciding ahead through the site: my next card, and how much I am asked."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Delivery, User
from games.bots import easy
from games.bots.plans import Call, Intent, follow
from games.models import Game, Pace, Plan
from games.rules.cards import CARDS
from games.rules.engine import apply
from games.rules.moves import Action, SeatMove
from games.rules.view import view_of
from games.selectors.state import asking_of
from games.services.audit import audit
from games.services.table import move_batch, unattended
from tests.support.pages import forms_of, text_of
from tests.support.positions import asked_to, mid_war, position
from tests.support.tables import (
    address_of,
    answer,
    asking_form,
    awaited,
    browser_of,
    choose_asking,
    deliver,
    finish,
    fresh,
    person_at,
    plan_form,
    play_to,
    play_until,
    prompts,
    seat_of_person,
    start,
    view_for,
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

    def tap(self, **form):
        seen = plan_form(self.game, self.user)["seen"]
        return self.client.post(f"/g/{self.game.code}/plan/card/", {"seen": seen} | form)

    def choose(self, choice, **form):
        form = asking_form(self.game, self.user, choice) | form
        return self.client.post(f"/g/{self.game.code}/plan/", form)

    def planned(self):
        return [card for _trick, card in Plan.objects.get(seat__user=self.user).cards]

    @property
    def asking(self):
        return asking_of(seat_of_person(self.game, self.user))


@pytest.fixture
def me():
    return Planner(start())


@pytest.fixture
def at_stake():
    """The next player, who will hold a card that can help their suit."""

    def reached(state):
        if len(state.plays) != 3 or state.war:
            return False
        mover, follower = state.yet_to_play[:2]
        card = easy.choose(view_of(state, mover))
        view = view_of(apply(state, SeatMove(mover, Action.PLAY, card))[0], follower)
        return isinstance(follow(Intent(only_when_it_matters=True), view), Call)

    return Planner(position(reached))


@pytest.mark.stack
def test_my_next_card_is_played_once_with_no_notice_and_is_marked_for_me_alone(me):
    me.tap(plan=me.hand[0])
    me.tap(plan=me.hand[-1])
    assert (me.planned(), fresh(me.game).version) == ([me.hand[-1]], me.game.version)
    answer(me.game)
    assert me.game.moves.get(seat=me.number).value == me.hand[-1]
    assert not Delivery.objects.filter(kind="turn", destination__user=me.user).exists()
    assert "done for you" in text_of(me.page())
    other = browser_of(awaited(me.game).seat.user).get(me.game.get_absolute_url())
    assert "done for you" not in text_of(other)
    assert play_until(me.game, lambda now: (now[0].seat.user, now[0].action) == (me.user, "play"))
    assert len(view_for(me.game, None).tricks) == 1


def test_a_bad_tap_is_refused_with_the_reason_and_my_card_stays(me):
    me.tap(plan=me.hand[0])
    seat = seat_of_person(me.game, me.user)
    for form, reason in [
        ({"plan": min(set(CARDS) - set(me.hand))}, "don't hold"),
        ({"plan": "joker"}, "don't hold"),
        ({"plan": me.hand[0]}, "so already"),
        ({"plan": me.hand[:2]}, "one card at a time"),
        ({"plan": me.hand[-1], "seen": f"{awaited(me.game).seat_id}-0"}, "your own seat"),
        ({"plan": me.hand[-1], "seen": f"{seat.pk}-5"}, "has moved on"),
        ({"clear": 1, "seen": f"{seat.pk}-5"}, "has moved on"),
    ]:
        assert reason in text_of(me.tap(**form))
        assert me.planned() == [me.hand[0]]


def test_an_older_tab_replaces_no_card_that_it_has_not_seen(me):
    older = plan_form(me.game, me.user)["seen"]
    first, second = list(dict.fromkeys(me.hand))[:2]
    me.tap(plan=first)
    assert "so already" in text_of(me.tap(plan=first, seen=older))
    for form in ({"plan": second}, {"clear": 1}):
        assert "Your choice has changed" in text_of(me.tap(seen=older, **form))
    assert me.planned() == [first]


def test_a_day_of_return_ends_a_stand_in_that_was_chosen_for_the_whole_game(me, clock):
    me.choose("nothing")
    me.choose("nothing", until=(timezone.now() + timedelta(days=2)).date().isoformat())
    assert seat_of_person(me.game, me.user).presence == "away"


def test_a_tap_that_was_meant_to_plan_never_plays(me):
    form = plan_form(me.game, me.user)
    answer(me.game)
    assert "play the card yourself" in text_of(me.tap(**form))
    answer(me.game)
    assert me.tap(**form).status_code == 409
    assert not Plan.objects.exists()


def test_a_stored_plan_is_numbered_in_my_hand_and_can_be_cleared(me):
    cards = [[trick, card] for trick, card in enumerate(me.hand[:3])]
    Plan.objects.create(seat=seat_of_person(me.game, me.user), cards=cards)
    assert "planned as number 3" in text_of(me.page())
    me.tap(clear=1)
    assert me.planned() == []


@pytest.mark.parametrize("has_planned", [False, True])
def test_i_am_called_with_a_reason_and_the_mail_names_no_card(at_stake, smtp, has_planned):
    me = at_stake
    me.choose("when_it_matters")
    if has_planned:
        me.tap(plan=min(me.hand, key=lambda card: CARDS[card].rank))
    answer(me.game)
    assert awaited(me.game).seat.user == me.user
    assert "your suit" in text_of(me.page())
    deliver()
    mail = smtp.to(address_of(me.user))[-1]
    assert ("plan has stopped for a decision" in mail.text) == has_planned
    assert mail.subject == f"Your turn · {me.game.title}"


def test_the_middle_choice_makes_a_waiting_roll_and_calls_me_only_with_a_reason():
    game = mid_war()
    seat = awaited(game).seat
    choose_asking(game, seat.user)
    assert game.moves.filter(seat=seat.number, action="roll", by="plan").exists()
    client = browser_of(seat.user)
    while play_until(game, lambda waiting: waiting[0].seat == seat):
        assert 'class="secret why-called"' in client.get(game.get_absolute_url()).text
        answer(game)
    mine = game.moves.filter(seat=seat.number, index__gte=game.move_count)
    assert set(mine.filter(action="roll").values_list("by", flat=True)) == {"plan"}
    assert {"plan", "player"} <= set(mine.filter(action="play").values_list("by", flat=True))
    assert audit(finish(game), rebuild=False).faults == []


def test_nobody_else_sees_my_choice_unless_it_is_play_for_me(me):
    other = browser_of(awaited(me.game).seat.user)
    before = text_of(other.get(me.game.get_absolute_url()))
    me.choose("when_it_matters")
    me.tap(plan=me.hand[0])
    assert text_of(other.get(me.game.get_absolute_url())) == before
    assert fresh(me.game).version == me.game.version
    me.choose("nothing")
    assert "is on autopilot" in text_of(other.get(me.game.get_absolute_url()))
    me.choose("everything")
    assert me.asking == "everything"


def test_play_for_me_until_a_day_holds_in_all_my_games(me):
    elsewhere = start([me.user])
    day = timezone.localdate() + timedelta(days=3)
    assert "Choose a day" in text_of(me.choose("nothing", until="2001-01-01"))
    me.choose("nothing", until=day.isoformat())
    assert [seat_of_person(game, me.user).presence for game in (me.game, elsewhere)] == ["away"] * 2


@pytest.mark.stack
def test_a_stale_double_or_foreign_choice_is_refused_and_mine_stays(me):
    stale = asking_form(me.game, me.user)["seen"]
    me.choose("when_it_matters")
    theirs = asking_form(me.game, awaited(me.game).seat.user)["seen"]
    for choice, seen, reason in [
        ("when_it_matters", stale, "so already"),
        ("nothing", stale, "changed since you saw it"),
        ("nothing", theirs, "your own seat"),
        ("sometimes", stale, "no such action"),
    ]:
        assert reason in text_of(me.choose(choice, seen=seen))
        assert me.asking == "when_it_matters"


def test_the_choice_is_remembered_among_games_over_days_alone(me):
    me.choose("when_it_matters")
    games = [start([me.user], **terms) for terms in ({}, {"pace": Pace.LIVE}, {"kind": "practice"})]
    found = [asking_of(seat_of_person(game, me.user)) for game in games]
    assert found == ["when_it_matters", "everything", "everything"]
    choose_asking(games[1], me.user)
    choose_asking(games[1], me.user, "everything")
    assert User.objects.get(pk=me.user.pk).only_when_it_matters


@pytest.mark.parametrize("taken", [True, False])
def test_it_is_offered_once_after_my_first_trick_with_the_days_that_it_saves(taken):
    assert "If all let it" not in text_of(Planner(start()).page())
    assert "If all let it" not in text_of(
        Planner(asked_to("play", after_tricks=1, pace=Pace.LIVE)).page()
    )
    me = Planner(asked_to("play", after_tricks=1))
    assert "If all let it, the game takes 2 days, not 10 days." in text_of(me.page())
    ending = "/plan/offer/" if taken else "/hint/"
    form = next(form for form in forms_of(me.page().text) if form.action.endswith(ending))
    me.client.post(form.action, form.hidden | dict(form.controls))
    assert me.asking == ("when_it_matters" if taken else "everything")
    assert "If all let it" not in text_of(browser_of(me.user).get(me.game.get_absolute_url()))


def test_while_i_wait_nothing_reads_as_my_turn(me):
    page = me.page()
    assert not re.search(r'class="[^"]*\bgo\b', page.text)
    assert "my-turn" not in page.text
    assert "Tap the card that should go next." in text_of(page)


@pytest.mark.stack
def test_a_long_chain_of_automatic_moves_is_made_in_bounded_steps(monkeypatch):
    monkeypatch.setattr(move_batch, "follow", lambda intent, view: easy.choose(view))
    game = start()
    Plan.objects.bulk_create(
        Plan(seat=seat, only_when_it_matters=True) for seat in game.seats.all()
    )
    Delivery.objects.all().delete()
    answer(game)
    assert fresh(game).move_count == 1 + move_batch.AUTOMATIC_MOVES
    while prompts(game):
        assert awaited(game).unattended
        unattended.move(game.pk)
    assert audit(Game.objects.get(), rebuild=False).faults == []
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
