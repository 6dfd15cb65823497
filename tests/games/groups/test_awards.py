"""Awards in a group's season, and those of games that were stored before there were any."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.awards import Award
from games.models import Credit, Result
from games.rules.table import Table
from games.services.audit import audit
from games.services.checks import ADMIN
from games.services.groups import hand_overs
from games.services.people import account
from games.services.table import seats
from tests.support.friends import deal_to, friends_playing, play_out
from tests.support.pages import text_of
from tests.support.tables import browser_of, guest

MIGRATION = "0014_awards_of_stored_games"


@pytest.fixture
def warlord_in_seat_1(monkeypatch):
    def choose(tallies):
        return [[Award.MOST_WARS] if seat == 1 else [] for seat in range(len(tallies))]

    monkeypatch.setattr("games.services.story.results.choose_awards", choose)


def migrate():
    apps = MigrationLoader(connection).project_state().apps
    migration = import_module(f"games.migrations.{MIGRATION}")
    migration.give_awards(apps, SimpleNamespace(connection=connection))


def credited():
    return {credit.member.name: credit.awards for credit in Credit.objects.all() if credit.awards}


def game_where_dina_took_over():
    _group, game, (_kari, ola, _ase) = friends_playing()
    seats.leave(game, ola)
    hand_overs.give_seat(game, ADMIN, 1, guest("Dina"), is_its_holder=False)
    return play_out(game)


def test_awards_add_up_in_the_season(write_guard):
    group, game, friends = friends_playing()
    play_out(game)
    play_out(deal_to(group, friends))
    Credit.objects.update(awards=[])
    Credit.objects.filter(member__name="Ola").update(awards=[Award.MOST_WARS])
    write_guard.unpublished.clear()
    browser = browser_of(friends[0])
    season = browser.get(f"{group.get_absolute_url()}seasons/1/")
    assert "Warlord Won the most wars Ola ×2" in " ".join(text_of(season).split())
    assert 'aria-label="2 awards"' in browser.get(group.get_absolute_url()).text


def test_only_whoever_held_the_seat_at_the_end_is_credited(warlord_in_seat_1):
    game_where_dina_took_over()
    assert credited() == {"Dina": ["most_wars"]}


@pytest.mark.stack
def test_stored_games_get_the_awards_that_they_would_get_today(write_guard):
    _group, game, _friends = friends_playing(4, Table("SHDC", 1, 3))
    play_out(game)
    account.delete_account(next(one.member.user for one in Credit.objects.all() if one.awards))

    def stored():
        return [dict(model.objects.values_list("pk", "awards")) for model in (Result, Credit)]

    today = stored()
    for model in (Result, Credit):
        model.objects.update(awards=[])
    migrate()
    write_guard.unpublished.clear()
    assert stored() == today
    assert audit(game, rebuild=False).faults == []


@pytest.mark.stack
def test_a_stored_award_goes_to_the_seats_last_holder(write_guard):
    game_where_dina_took_over()
    Credit.objects.update(awards=[])
    Result.objects.update(awards=[], wars_won=0, crowns=0, faces=[0] * 6)
    Result.objects.filter(seat__number=1).update(wars_won=5)
    migrate()
    write_guard.unpublished.clear()
    assert credited() == {"Dina": ["most_wars"]}
