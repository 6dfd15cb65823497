"""The swap test: change everything that somebody may not see, and they get the same bytes."""

import re
from itertools import product

import pytest
from django.db import transaction

from accounts.models import Delivery
from games.models import Game, Seat
from games.presenters.table import public_table
from games.services import links
from games.services.table import chat
from games.streams.listener import Locale
from games.streams.updates import draw_updates
from games.urls import at_table, in_group
from tests.support.links import invite_key, link_key, screen_key, spectator_key
from tests.support.positions import asked_to, heading_for
from tests.support.secrets import swap_secrets
from tests.support.sharing import AS_TEXT
from tests.support.tables import (
    NAMES,
    asking_form,
    awaited,
    browser_of,
    deliver,
    form_for,
    fresh,
    guest,
    plan_form,
    play_to,
    prompts,
)

HTMX = {"HX-Request": "true"}


def everything_seen(game, client, key, forms):
    here = game.get_absolute_url()
    backdrop = public_table.public_table(fresh(game)).backdrop
    paths = [f"{here}{route.pattern}?key={key}" for route in at_table]
    paths += [
        f"{here}replay/?key={key}&at={at}&eyes={eyes}" for at in (0, 9) for eyes in (0, 5, "all")
    ]
    paths += [
        f"{here}poll/?key={key}&since={since}{more}"
        for since in (0, game.move_count - 1)
        for more in ("", "&rewinds", "&away_since=0", f"&backdrop={backdrop}")
    ]
    paths += [f"{here}replay/?key={key}&at=9&since=8&eyes=5"]
    paths += [f"{here}suspect/?seat={seat}" for seat in (1, 2)]
    paths += ["/games/", "/history/", "/me/data.json", f"/join/{invite_key(game)}/"]
    paths += ["/games/waiting/", "/games/next/", "/standings/", f"/players/{game.host.code}/"]
    invitation = f"/join/{link_key(game.group)}/"
    paths += [invitation, f"{invitation}preview.png"]
    paths += [f"{game.group.get_absolute_url()}{route.pattern}" for route in in_group]
    seen = {}
    for path, form in [*((path, None) for path in paths), *((here + p, f) for p, f in forms)]:
        for headers in ({}, HTMX, AS_TEXT) if "share/" in path else ({}, HTMX):
            with transaction.atomic():
                Seat.objects.update(seen_moves=3)
                page = (client.post if form else client.get)(path, form, headers=headers)
                transaction.set_rollback(True)
            if form:
                public_table._slot_of.cache_clear()
            body = re.sub(
                r'csrfmiddlewaretoken" value="\w+|said-\d+', "", page.content.decode("latin-1")
            )
            assert game.seed not in body
            page.headers.pop("Content-Length")
            asked = path + str(form or ""), "".join(headers)
            seen[asked] = page.status_code, dict(page.headers), body
    return seen


@pytest.mark.parametrize(
    ("who", "action"),
    [
        *product(["awaited", "waiting", "spectator", "screen"], ["play", "roll", "crown"]),
        ("visitor", "crown"),  # who sees no table, so one position will do
    ],
)
def test_nothing_that_i_get_depends_on_what_is_hidden(clock, who, action):
    game = asked_to(action, after_tricks=1)
    links.allow_spectators(game, game.host, allowed=True)
    links.allow_screen(game, game.host)
    chat.say(game, game.host, "Hei!")
    asked = [prompt.seat for prompt in prompts(game)]
    seat = {"awaited": asked[0], "waiting": game.seats.exclude(pk__in=[s.pk for s in asked])[0]}
    me = seat.get(who)
    game = fresh(game)
    group = game.group
    client = browser_of(me and me.user)
    key = {"spectator": spectator_key(game), "screen": screen_key(game)}.get(who, "")
    forms = [
        ("move/", form_for(game, awaited(game)) | {"since": 0}),
        ("move/", {"prompt": awaited(game).key, action: "2S"}),
        ("say/", {"text": "Hei igjen"}),
        *(("suspect/", {"seat": 2, "suit": suit}) for suit in "SH"),
        ("share/", {"on": "1"}),
    ]
    if me:
        forms += [("plan/card/", plan_form(game, me.user)), ("plan/", asking_form(game, me.user))]
    before = everything_seen(game, client, key, forms)
    swap_secrets(game, me and me.number)
    game.moves.exclude(seat=me and me.number).filter(by="player").update(by="plan")
    assert everything_seen(game, client, key, forms) == before
    table = before[f"{game.get_absolute_url()}?key={key}", ""]
    assert table[0] == (302 if who == "visitor" else 200)
    assert table[1]["Cache-Control"] == "no-store"
    assert before[f"/join/{link_key(group)}/preview.png", ""][1]["Content-Type"] == "image/png"
    if who == "waiting":
        assert before[group.get_absolute_url(), ""][0] == 200
        assert link_key(group) in before[f"/g/{game.code}/nudge/share/?key=", "Accept"][2]


@pytest.mark.parametrize("action", ["play", "roll", "crown"])
def test_what_the_stream_carries_depends_on_nobodys_hand_team_or_plan(clock, action):
    game = asked_to(action, after_tricks=1)
    locales = [Locale("en", "UTC"), Locale("nb", "Europe/Oslo")]
    before = draw_updates(game.code, game.move_count - 12, locales)
    swap_secrets(game, None)
    game.moves.filter(by="player").update(by="plan")
    assert draw_updates(game.code, game.move_count - 12, locales) == before
    assert all(update.count('id="centre"') >= 12 for update in before.updates.values())
    assert len(before.updates) == 2


@pytest.mark.parametrize("action", ["play", "roll", "crown"])
def test_no_notice_depends_even_on_its_readers_own_hand_or_team(clock, smtp, service, action):
    people = [guest(name) for name in NAMES]
    for person in people:
        browser_of(person).post("/me/devices/", service.subscribe())
    game = heading_for(action, people)
    play_to(game, action)
    queued = list(Delivery.objects.all())

    def notices():
        smtp.mails.clear()
        service.posts.clear()
        Delivery.objects.bulk_update(queued, ["state", "due_at", "facts"])
        deliver()
        return [(m.subject, m.text, m.html) for m in smtp.mails], [p.payload for p in service.posts]

    mails, pushes = notices()
    swap_secrets(game, None)
    assert notices() == (mails, pushes)
    assert mails
    assert pushes


def test_the_seed_cannot_be_chosen_and_the_record_is_kept_until_the_end(client):
    client.post(
        "/new/",
        {"length": "days", "name": "Kari", "players": 1, "seed": "ab" * 32, "randomness": "c0ffee"},
    )
    game = Game.objects.get()
    assert game.seed != "ab" * 32
    assert game.seats.first().contribution == "c0ffee"
    assert awaited(game)
    assert client.get(f"/g/{game.code}/record.json").status_code == 404
