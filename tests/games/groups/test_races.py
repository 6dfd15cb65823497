"""Real commits from real threads."""

import time
from contextlib import suppress
from functools import partial

import pytest

from accounts.common.errors import Refused
from games.models import Member
from games.services.audit import audit
from games.services.groups import hand_overs, settling
from games.services.people import account as accounts
from games.services.table import seats
from tests.games.test_races import at_once
from tests.support.friends import claim_as, friends_playing, play_out, post_to
from tests.support.links import offer
from tests.support.positions import skip_to_the_end
from tests.support.tables import guest

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.stack]


@pytest.mark.parametrize("wish", [Member.Wish.ASK, Member.Wish.ALWAYS])
def test_members_who_deal_at_the_same_moment_get_one_game(wish):
    group, game, people = friends_playing()
    play_out(game)
    group.members.update(wish=wish)
    at_once(*(partial(post_to, group, person, "deal", after=1) for person in people))
    second = group.games.exclude(pk=game.pk).get()
    assert (second.is_running, second.seats.filter(bot="").count()) == (True, 3)


def test_two_workers_count_a_game_once_while_a_member_deals_and_another_is_deleted():
    group, game, people = friends_playing()
    skip_to_the_end(game)
    group.members.update(wish=Member.Wish.ALWAYS)
    at_once(
        settling.settle_groups,
        settling.settle_groups,
        partial(post_to, group, people[0], "deal", after=1),
        partial(accounts.delete_account, people[1]),
    )
    assert group.seasons.get().games == 1
    assert audit(group.games.get(number=2), rebuild=False).faults == []


def test_of_two_claims_on_one_place_that_are_granted_at_once_one_holds():
    group, game, (kari, ola, _ase) = friends_playing()
    claims = [claim_as(group, ola)[2] for _ in range(2)]
    pages = at_once(*(partial(post_to, group, kari, do="grant", claim=c.pk) for c in claims))
    assert sorted(page.status_code for page in pages) == [200, 409]
    assert game.seats.get(number=1).user == group.members.get(name="Ola").user


def test_a_seats_link_is_opened_while_the_host_gives_that_seat_to_a_bot(monkeypatch):
    _group, game, (kari, ola, _ase) = friends_playing()
    number = game.seats.get(user=ola).number
    link, substitute = offer(game, kari, number), guest("Vikar")
    give = hand_overs._give

    def give_slowly(*arguments, **options):
        time.sleep(0.5)  # so that the host comes while the link's row is locked
        give(*arguments, **options)

    def give_to_bot():
        time.sleep(0.2)
        seats.give_to_bot(game, kari, number)

    def take_seat():
        with suppress(Refused):  # if the host came first after all
            hand_overs.take_seat(link, substitute)

    monkeypatch.setattr(hand_overs, "_give", give_slowly)
    at_once(take_seat, give_to_bot)
    assert game.seats.get(number=number).bot
