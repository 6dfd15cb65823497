"""Whatever happens to a group, every page that shows a count agrees with its games."""

import re
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest

from accounts.common.errors import Refused
from games.models import Game
from games.rules.table import Table
from games.services.groups import departures, hand_overs, next_game
from games.services.lobby import tables
from games.services.people import account as people
from games.services.table import seats
from tests.support.friends import friends_playing, join, place_of, play_out, stored
from tests.support.links import offer
from tests.support.pages import text_of
from tests.support.tables import browser_of, fill_with_bots, fresh, guest, person_at, view_for


class History:
    """Plays random events, and keeps its own book of who sat where.

    The book is by name. A friend keeps theirs from browser to browser, and no two share one.
    """

    def __init__(self, seed):
        self.random = Random(seed)
        self.group, self.game, friends = friends_playing(3, Table("SH", 2, 1), seed=seed)
        self.browsers = {friend.name: friend for friend in friends}
        self.former_browsers = {}
        self.seats_held = defaultdict(dict)
        self.finished = []
        self.note_seats()

    def note_seats(self):
        names = {user.pk: name for name, user in self.browsers.items()}
        for seat in self.game.seats.exclude(user=None):
            self.seats_held[self.game.pk][names[seat.user_id]] = seat.number

    @property
    def host(self):
        return stored(self.group).host

    def members(self):
        active = set(self.group.members.filter(status="active").values_list("user", flat=True))
        return [name for name, user in self.browsers.items() if user.pk in active]

    def somebody(self):
        """A member who is not the host, so that the group always has one."""
        others = [name for name in self.members() if self.browsers[name] != self.host]
        if not others:
            raise Refused
        return self.random.choice(others)

    def newcomer(self):
        name = f"Venn {len(self.seats_held)}-{self.random.randrange(10**6)}"
        self.browsers[name] = guest(name)
        return self.browsers[name]

    # The events

    def joins(self):
        join(self.group, self.newcomer())

    def leaves(self):
        departures.leave(self.group, self.browsers[self.somebody()])

    def leaves_the_table(self):
        seats.leave(self.game, self.browsers[self.somebody()])

    def is_removed(self):
        member = place_of(self.group, self.browsers[self.somebody()])
        departures.remove(self.group, self.host, member.pk)

    def changes_browser(self):
        name = self.random.choice(self.members())
        voucher = self.browsers[self.somebody()] if self.browsers[name] == self.host else self.host
        taker = guest(name)
        request = hand_overs.ask(self.group, place_of(self.group, self.browsers[name]).pk, taker)
        hand_overs.grant(self.group, voucher, request.pk)
        self.former_browsers[name], self.browsers[name] = self.browsers[name], taker

    def undoes_that(self):
        for name, former in list(self.former_browsers.items())[:1]:
            hand_overs.undo(self.group, former)
            self.browsers[name] = self.former_browsers.pop(name)

    def gets_a_substitute(self):
        link = offer(self.game, fresh(self.game).host, self.random.randrange(4))
        former = person_at(self.game, link.seat)
        hand_overs.take_seat(link, self.newcomer())
        if former and self.random.random() < 0.5:
            hand_overs.undo(self.group, former)

    def merges_with_an_account(self):
        name = self.somebody()
        account = guest(name)
        people.bring_games(self.browsers[name], account)
        self.browsers[name] = account

    def deletes_their_account(self):
        name = self.somebody()
        people.delete_account(self.browsers.pop(name))
        self.former_browsers.pop(name, None)
        # A seat that they had lost no longer says whose it was, and nor does one that they leave.
        self.seats_held[self.game.pk].pop(name, None)

    EVENTS = (
        *(joins, joins, leaves, leaves_the_table, is_removed, changes_browser, changes_browser),
        *(undoes_that, gets_a_substitute, merges_with_an_account, deletes_their_account),
    )

    def play_a_game(self):
        for event in self.random.choices(self.EVENTS, k=3):
            with suppress(Refused):
                event(self)
            self.note_seats()
        self.finished.append(play_out(self.game))
        self.game = next_game.deal(self.group, self.host)
        for name in self.members():
            with suppress(Refused):
                tables.sit_down(self.game, self.browsers[name])
        if fresh(self.game).in_lobby:
            fill_with_bots(self.game)
        self.note_seats()

    def totals_of(self, name):
        """Wins, tricks and games, from the games' own teams and logs."""
        wins = tricks = games = 0
        for game in self.finished:
            held = self.seats_held[game.pk]
            if name in held and len(set(held.values())) > 1:
                team = game.seats.get(number=held[name]).hand.team
                wins += team == game.winner
                tricks += sum(
                    trick.winner.card.suit == team for trick in view_for(game, None).tricks
                )
                games += 1
        return wins, tricks, games


def row_in(page, name):
    table = page.text.partition('class="standings"')[2]
    row = re.search(rf"<bdi>{name}</bdi>(.*?)</tr>", table, re.S)
    return tuple(map(int, re.findall(r"<td>(?:<b>)?(\d+)", row[1]))) if row else (0, 0, 0)


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.stack), 1, 2, 3])
def test_every_page_agrees_with_the_games_after_a_random_history(seed):
    history = History(seed)
    for _game in range(4):
        history.play_a_game()
        check_every_count(history)
    assert Game.objects.filter(status="finished").count() == 4


def check_every_count(history):
    host = browser_of(history.host)
    season = host.get(history.group.get_absolute_url())
    standings = host.get("/standings/")
    for name, user in history.browsers.items():
        wins, _tricks, games = totals = history.totals_of(name)
        own = browser_of(user)
        assert row_in(season, name) == row_in(standings, name) == totals, name
        assert row_in(own.get("/standings/"), name) == totals, name
        assert tuple(own.get("/me/data.json").json()["totals"].values()) == totals, name
        found = [own.get("/history/", {"result": result}).text for result in ("won", "lost")]
        assert [page.count('class="game-row"') for page in found] == [wins, games - wins], name
        for viewer in (own, host) if games else ():
            assert f"Games won {wins} / {games}" in text_of(viewer.get(f"/players/{user.code}/"))
