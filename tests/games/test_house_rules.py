"""Each declared house rule is offered, stored, recorded and shown, with no other declaration."""

import pytest

from games.models import Game
from games.rules.chance import Chance
from games.rules.record import Record, read_record, write_record
from games.rules.table import HOUSE_RULE_FIELDS, Table
from tests.support.pages import text_of

each_rule = pytest.mark.parametrize(
    ("name", "rule"), HOUSE_RULE_FIELDS.items(), ids=HOUSE_RULE_FIELDS
)


@each_rule
def test_its_checkbox_opens_a_table_that_plays_by_it_and_says_so(client, name, rule):
    assert f'name="{rule.checkbox}"' in client.get("/new/").text
    # Nine, since spare kings matter there.
    room = client.post(
        "/new/", {"length": "days", "name": "Kari", "players": 9, rule.checkbox: "on"}, follow=True
    )
    game = Game.objects.get()
    assert game.rules[name] == rule.other
    assert game.table.house_rules == [rule]
    assert rule.label in text_of(room)
    assert rule.explanation in text_of(client.get("/rules/"))


@each_rule
def test_a_record_carries_it_and_one_without_it_means_the_usual(name, rule):
    table = Table(**{name: rule.other})
    document = write_record(Record(Chance("seed", ()).deal(table), ()))
    assert read_record(document).deal.table == table
    del document["table"][name]
    assert getattr(read_record(document).deal.table, name) == rule.usual
