"""Chains of rematches from before there were groups."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import Game, Group, Result
from games.services.audit import audit
from games.services.groups import next_game
from games.services.table import seats
from tests.support.friends import SMALL, deal_to, friends_playing, play_out, season_table
from tests.support.positions import finished
from tests.support.tables import browser_of, fresh, guest

NAME = "0012_rematches_become_groups"

pytestmark = pytest.mark.stack


def go_back_and_migrate():
    """Leave only what was stored before, and run the migration."""
    Game.objects.update(group=None, number=0, is_uncounted=False)
    Group.objects.all().delete()
    Result.objects.update(tricks=0)
    apps = MigrationLoader(connection).project_state().apps
    for operation in import_module(f"games.migrations.{NAME}").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))


@pytest.fixture
def chain(write_guard):
    """Two finished games and a lobby. Åse played only the first, and Ola left the second."""
    group, first, (kari, ola, ase) = friends_playing()
    play_out(first)
    second = deal_to(group, [kari, ola, guest("Per")])
    seats.leave(second, ola)
    third = next_game.play_again(play_out(second), kari, "")
    alone = finished([kari, ase], SMALL)
    table = season_table(group)
    go_back_and_migrate()
    write_guard.unpublished.clear()
    games = [fresh(game) for game in (first, second, third)]
    return SimpleNamespace(games=games, alone=fresh(alone), table=table, kari=kari, ase=ase)


def test_a_chain_becomes_one_group_with_its_table_and_a_lone_game_none(chain):
    group = Group.objects.get()
    assert [(game.group, game.number) for game in chain.games] == [(group, n) for n in (1, 2, 3)]
    assert (group.host, group.name, chain.alone.group) == (chain.kari, "Fredagsspill", None)
    assert season_table(group) == chain.table
    assert [audit(game, rebuild=False).faults for game in (*chain.games, chain.alone)] == [[]] * 4
    assert next_game.play_again(chain.games[0], chain.ase, "") == chain.games[2]


def test_it_opens_no_old_game_to_anybody_new_even_once_members_may_watch(chain):
    Group.objects.update(members_may_watch=True)
    browser = browser_of(chain.ase)
    statuses = [browser.get(game.get_absolute_url()).status_code for game in chain.games]
    assert statuses == [200, 404, 404]
