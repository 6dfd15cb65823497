"""The table makes one offer at a time, and each can be dismissed."""

import re

from accounts.models import Destination
from games.presenters.table.hints import Hint, HintKind
from tests.support.pages import forms_of
from tests.support.positions import mid_war, skip_until
from tests.support.site import ROOT
from tests.support.tables import answer, awaited, browser_of, play_to, start


def hints_in(page):
    return re.findall(r'id="hint-(\w+)"', page)


def dismiss(client, game):
    forms = forms_of(client.get(game.get_absolute_url()).text)
    (form,) = (form for form in forms if form.action.endswith("/hint/"))
    return client.post(form.action, form.hidden | dict(form.controls), follow=True).text


def test_every_hint_has_its_template():
    drawn = {f"table/hints/{path.name}" for path in (ROOT / "templates/table/hints").iterdir()}
    assert drawn == {Hint(kind).template for kind in HintKind}


def test_they_come_one_at_a_time_the_most_pressing_first():
    game = mid_war()
    me, number = awaited(game).seat.user, awaited(game).seat.number
    Destination.objects.filter(user=me).delete()
    client = browser_of(me)
    assert hints_in(client.get(game.get_absolute_url()).text) == []
    answer(game)
    assert hints_in(client.get(game.get_absolute_url()).text) == ["unreachable"]
    assert "unreachable" not in hints_in(dismiss(client, game))
    skip_until(game, lambda state: len(state.tricks) == 3 and state.yet_to_play[0] != number)
    assert hints_in(client.get(game.get_absolute_url()).text) == ["guest"]


def test_another_table_that_waits_is_offered_once_i_have_moved_here():
    here = start()
    me = awaited(here).seat.user
    play_to(start([me]), "play")
    client = browser_of(me)
    assert hints_in(client.get(here.get_absolute_url()).text) == []
    answer(here)
    assert hints_in(client.get(here.get_absolute_url()).text) == ["next_game"]


def test_a_hint_that_does_not_exist_is_refused():
    game = start()
    answer = browser_of(game.host).post(f"/g/{game.code}/hint/", {"kind": "x" * 50})
    assert answer.status_code == 400
