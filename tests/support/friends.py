"""Groups, made and played through the site's own services."""

from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.models import Credit, Game, Group, Hand, HandOver, Seat
from games.presenters.people.players import standing_rows
from games.selectors import standings
from games.services.groups import hand_overs, next_game, settling
from games.services.lobby import tables

from .links import link_key
from .positions import SMALL, finished, skip_to_the_end
from .tables import NAMES, browser_of, fill_with_bots, fresh, guest, start


def friends_playing(count=3, table=SMALL, **options):
    """A group in its first game, where bots have the seats that are left. Kari is the host."""
    people = [guest(name) for name in NAMES[:count]]
    game = start(people, table, **options)
    return game.group, game, people


def play_out(game):
    skip_to_the_end(game)
    settling.settle_groups()
    return fresh(game)


def counted(*arguments, **options):
    """A finished game that the worker has put on its players' records."""
    game = finished(*arguments, **options)
    settling.settle_groups()
    return fresh(game)


def standings_of(viewer):
    """Each name and number of games in the viewer's standings."""
    return sorted((row.name, row.totals.games) for row in standing_rows(viewer))


def deal_to(group, people):
    """The next game, dealt by the first of these people and joined by the others."""
    game = next_game.deal(group, people[0])
    for person in people[1:]:
        tables.sit_down(game, person)
    if fresh(game).in_lobby:
        fill_with_bots(game)
    return fresh(game)


def join(group, user):
    return next_game.join(group.links.working().get(purpose="group"), user, "")


def stored(group):
    return Group.objects.get(pk=group.pk)


def link_of(group):
    return reverse("join", args=[link_key(group)])


def place_of(group, user):
    return group.members.get(user=user)


def post_to(group, user, route="manage_group", **form):
    return browser_of(user).post(reverse(route, args=[group.code]), form, follow=True)


def season_table(group, number=1):
    """Wins, tricks and games, by name."""
    season = group.seasons.get(number=number)
    names = {member.pk: str(member) for member in group.members.all()}
    totals = standings.totals_by_member(season.credits.all())
    return {names[member]: tuple(sums) for member, sums in totals.items()}


def claim_as(group, member_user, browser=None):
    """A new browser asks the host for a place. Gives that browser, its person and the claim."""
    browser = browser or Client()
    path = f"{link_of(group)}as/{place_of(group, member_user).pk}/"
    browser.post(path, {"claim": ""})
    claim = HandOver.objects.latest("pk")
    return browser, User.objects.get(pk=claim.taker_id), claim


def proof_page(group, user):
    return f"{link_of(group)}as/{place_of(group, user).pk}/"


def handed_over(group, holder, voucher, taker=None):
    """Hand a place to a new browser on the voucher's word, and give its person."""
    taker = taker or guest("Ny")
    request = hand_overs.ask(group, place_of(group, holder).pk, taker)
    hand_overs.grant(group, voucher, request.pk)
    return taker


def handed_back(group, user):
    """The same through the pages, on the host's word. Gives the new browser and its person."""
    browser, claimant, claim = claim_as(group, user)
    post_to(group, stored(group).host, do="grant", claim=claim.pk)
    return browser, claimant


def repeat_last_game(group, times, season_games):
    """Give a group that has finished one game many more like it, in seasons of this length."""
    game = group.games.get()
    credits = list(
        game.credits.values("member_id", "seat", "team", "place", "tricks", "held_to_end")
    )
    fields = {f.attname: getattr(game, f.attname) for f in Game._meta.fields if not f.unique}
    copies = Game.objects.bulk_create(
        Game(**fields | {"number": number}) for number in range(2, times + 2)
    )
    for seat in game.seats.all():
        seats = Seat.objects.bulk_create(
            Seat(game=copy, number=seat.number, user_id=seat.user_id, name=seat.name)
            for copy in copies
        )
        hand = Hand.objects.values().get(seat=seat)
        Hand.objects.bulk_create(Hand(**hand | {"seat_id": new.pk}) for new in seats)
    games = [game, *copies]
    group.seasons.all().delete()
    for number, first in enumerate(range(0, len(games), season_games), 1):
        played = games[first : first + season_games]
        ended_at = game.ended_at if len(played) == season_games else None
        season = group.seasons.create(number=number, games=len(played), ended_at=ended_at)
        Credit.objects.bulk_create(
            Credit(season=season, game=one, **credit) for one in played for credit in credits
        )
