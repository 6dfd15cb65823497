"""The first game teaches itself, and never cheers a player for a rival's point."""

import re

import pytest

from accounts.models import Destination, User
from games.models import Prompt
from games.presenters.table.choices import Choices
from games.rules.table import Table
from games.services import sweep
from tests.support.pages import move_form, text_of
from tests.support.positions import asked_to, mid_war, position
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    fresh,
    person_at,
    play_to,
    start,
    view_for,
)


def due_lesson(client, game):
    page = client.get(game.get_absolute_url()).text
    return re.findall(r'data-lesson="(\w+)"\s+data-called-for-by="[^"]*"\s*>', page)


@pytest.mark.parametrize(
    ("table", "who"),
    [(Table(), "You two"), (Table("SHD", 3, 2), "You all"), (Table("SH", 1, 1), "You")],
)
def test_the_deal_says_the_goal(table, who):
    game = start(table=table)
    page = text_of(browser_of(game.host).get(game.get_absolute_url()))
    assert re.search(f"{who} win if [a-z]+ take the most tricks, whoever plays them.", page)


def test_without_a_script_a_lesson_is_shown_until_my_move_and_then_never_again():
    game = mid_war()
    me = awaited(game).seat.user
    client = browser_of(me)
    assert due_lesson(client, game) == ["war"]
    form = move_form(client.get(game.get_absolute_url()).text)
    client.post(form.action, form.hidden | dict(form.controls))
    assert User.objects.get(pk=me.pk).lessons_learned == ["war"]
    assert 'data-lesson="war"' not in browser_of(me).get(game.get_absolute_url()).text


def test_lessons_can_be_turned_off_for_good():
    game = mid_war()
    browser_of(game.host).post(f"/g/{game.code}/lessons/", {"off": 1})
    again = start([game.host])
    assert "data-lesson" not in browser_of(game.host).get(again.get_absolute_url()).text


def test_a_point_that_my_card_gave_to_a_rival_is_explained_to_me_alone():
    def is_own_goal(state):
        won = state.tricks and not state.plays and state.tricks[-1].winner
        return won and state.teams[won.seat] != won.card.suit

    game = position(is_own_goal)
    seat = view_for(game, None).tricks[-1].winner.seat
    scorer, other = (browser_of(person_at(game, number)) for number in (seat, (seat + 1) % 8))
    assert (due_lesson(scorer, game), due_lesson(other, game)) == (["own_goal"], [])
    assert (
        " won " not in re.search(r'id="line">(.*?)<', scorer.get(game.get_absolute_url()).text)[1]
    )


def test_no_hint_is_the_same_for_a_whole_hand():
    game = start()
    for _move in range(60):
        view = view_for(game, awaited(game).seat.number)
        if view.decision.action == "play":
            effects = {held.effect for held in Choices(view, ("",) * 8).playable}
            assert len(effects) > 1 or effects == {""}
        answer(game)


def test_only_a_newcomers_turn_mail_says_that_the_suit_scores(smtp):
    game = start()
    me = awaited(game).seat.user
    deliver()
    assert "It is the suit that scores" in smtp.to(address_of(me))[-1].text
    answer(game)
    while play_to(game, "play")[0].seat.user != me:
        answer(game)
    deliver()
    assert "the suit that scores" not in smtp.to(address_of(me))[-1].text


def test_the_others_get_the_nudge_when_the_table_has_long_waited_for_somebody_unreached(
    clock, smtp
):
    game = asked_to("play")
    prompt = awaited(game)
    Destination.objects.filter(user=prompt.seat.user).delete()
    friend = person_at(game, (prompt.seat.number + 1) % 8)
    client = browser_of(friend)
    assert "hint-nudge" not in client.get(game.get_absolute_url()).text
    clock.shift(fresh(game).long_wait)
    assert "hint-nudge" in client.get(game.get_absolute_url()).text
    clock.move_to(warned_at := Prompt.objects.get().warn_at)
    sweep.settle_due(warned_at)
    deliver()
    assert (
        f"waits for {prompt.seat}, and we can’t reach them" in smtp.to(address_of(friend))[-1].text
    )
