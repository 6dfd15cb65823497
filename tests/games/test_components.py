"""The tags that pages are built from, and what a look at the table costs."""

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from accounts.models import Banner
from games.rules.table import Table
from games.services.table import chat
from tests.support.pages import forms_of
from tests.support.positions import asked_to
from tests.support.tables import awaited, browser_of


def render(source, **values):
    return Template(source).render(Context({"csrf_token": "token", **values}))


def test_an_action_form_posts_to_its_route_with_and_without_htmx():
    page = render(
        '{% action_form "say" "abc" htmx=True data_confirm=question %}'
        '<button name="text" value="Hei">{% endaction_form %}',
        question='Are "you" sure?',
    )
    (form,) = forms_of(page)
    assert form.action == "/g/abc/say/"
    assert form.hidden == {"csrfmiddlewaretoken": "token"}
    assert form.controls == [("text", "Hei")]
    assert 'hx-post="/g/abc/say/"' in page
    assert 'data-confirm="Are &quot;you&quot; sure?"' in page


def test_an_action_form_with_no_route_posts_to_its_own_page():
    page = render("{% action_form data_confirm=nothing %}{% endaction_form %}")
    assert page.startswith('<form method="post" >')


@pytest.mark.parametrize(
    ("table", "tricks", "messages"),
    [(Table("SH", 2, 2), 0, 0), (Table(), 6, 15), (Table("SHDC", 8, 8), 3, 1)],
    ids=["4 seats", "8 seats, late", "32 seats"],
)
def test_the_table_in_mid_war_takes_a_fixed_number_of_queries(table, tricks, messages):
    game = asked_to("roll", table=table, after_tricks=tricks)
    for _ in range(messages):
        chat.say(game, game.host, "Hei")
    client = browser_of(awaited(game).seat.user)
    game.seats.update(seen_moves=game.move_count - 1)
    Banner.current()  # read once in ten seconds, for all pages
    counts = []
    for _look in ("the first after a move", "a reload"):
        with CaptureQueriesContext(connection) as queries:
            client.get(game.get_absolute_url())
        counts.append(len(queries))
    assert counts == [11, 6]


def test_an_update_for_another_tab_reads_only_the_sign_in_the_seat_and_the_hands():
    game = asked_to("play", after_tricks=2)
    poll = f"/g/{game.code}/poll/?v=&since={game.move_count - 1}&waiting=0&reachable=1"
    first, second = (browser_of(seat.user) for seat in game.seats.all()[:2])
    first.get(poll, headers={"HX-Request": "true"})
    with CaptureQueriesContext(connection) as queries:
        assert "data-now" in second.get(poll, headers={"HX-Request": "true"}).text
    assert len(queries) == 4
