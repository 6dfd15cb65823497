"""Who may do what in a group. `tests/test_routes.py` has the routes that belong to no group."""

import pytest
from django.urls import reverse

from games.services import links
from games.services.groups import departures, next_game
from games.urls import in_group
from tests.support.friends import claim_as, deal_to, friends_playing, place_of, play_out, post_to
from tests.support.links import link_key
from tests.support.tables import account, browser_of, fresh, guest
from tests.support.writes import watching_writes
from tests.test_routes import GET, GROUP_ROUTES, gets_through

# A link holder is signed in, and like everybody but the visitor is given the group's link.
EVERYONE = {"visitor", "link holder", "member", "removed", "host", "admin", "claimant", "former"}
MEMBERS = {"member", "host"}
HOST = {"host"}
WITH_THE_LINK = EVERYONE - {"visitor", "removed"}
ROUTES = [
    # The last two are only led on, to their claim and to undoing one.
    ("group", GET, MEMBERS | {"claimant", "former"}),
    ("seasons", GET, MEMBERS),
    ("season", GET, MEMBERS),
    ("deal", {}, MEMBERS),
    ("wish", {"wish": "in"}, MEMBERS),
    ("group_settings", {"name": "Hytta", "language": "nb"}, HOST),
    ("season_length", {"games": 3}, HOST),
    ("claim", GET, {"claimant"}),
    ("withdraw_claim", {}, {"claimant"}),
    ("undo_handover", {}, {"former"}),
    ("manage_group", {"do": "leave"}, MEMBERS),
    ("manage_group", {"do": "leave", "sure": 1}, MEMBERS),
    *(
        ("manage_group", {"do": option, **sure}, HOST)
        for option in (
            *("remove", "let_back_in", "make_host", "renew_link", "close_link"),
            *("set_chat_hook", "grant", "refuse"),
        )
        for sure in ({}, {"sure": 1})
    ),
    ("join", GET, WITH_THE_LINK),
    ("join", {"name": "Per"}, WITH_THE_LINK),
    ("been_here", GET, WITH_THE_LINK),
    ("prove", GET, WITH_THE_LINK),
    ("prove", {"claim": ""}, WITH_THE_LINK),
    ("invitation_picture", GET, EVERYONE - {"visitor"}),
    ("group_of_game", GET, MEMBERS),
    # A running game of the group's, where the member has no seat.
    *((name, GET, MEMBERS) for name in ("table", "poll", "events", "replay")),
    *((name, GET, HOST) for name in ("chat", "notebook", "manage", "share_nudge")),
]


@pytest.fixture
def world():
    group, first, (kari, ola, ase, bjorn) = friends_playing(4)
    play_out(first)
    running = deal_to(group, [kari])
    links.allow_spectators(running, kari, allowed=True)
    departures.remove(group, kari, place_of(group, ase).pk)
    _browser, successor, claim = claim_as(group, bjorn)
    post_to(group, kari, do="grant", claim=claim.pk)
    _browser, claimant, claim = claim_as(group, successor)
    next_game.deal(group, kari)
    people = {"host": kari, "member": ola, "removed": ase, "former": bjorn, "claimant": claimant}
    people |= {"link holder": guest(), "admin": account(is_staff=True, is_superuser=True)}
    return group, fresh(running), people, {"member": claim.member_id, "claim": claim.pk}


def path_of(name, role, world):
    group, running, _people, ids = world
    key = "0" * 20 if role == "visitor" else link_key(group)
    arguments = {route.name: [group.code] for route in in_group} | {
        "season": [group.code, 1],
        **dict.fromkeys(["join", "been_here", "invitation_picture"], (key,)),
        "prove": [key, ids["member"]],
    }
    return reverse(name, args=arguments.get(name, [running.code]))


def test_every_route_of_a_group_has_a_row():
    assert {route.name for route in in_group} <= GROUP_ROUTES <= {row[0] for row in ROUTES}


def test_who_may_do_what(world):
    _group, _running, people, ids = world
    wrong = {}
    for name, form, allowed in ROUTES:
        sent = form and form | ids
        admitted = {
            role
            for role in EVERYONE
            if gets_through(people.get(role), path_of(name, role, world), sent)
        }
        if admitted != allowed:
            wrong[name, str(form)] = admitted ^ allowed
    assert wrong == {}


def test_looking_writes_nothing(world):
    _group, _running, people, _ids = world
    for role in ("host", "member", "link holder"):
        browser = browser_of(people[role])
        for name in (name for name, form, _allowed in ROUTES if form is GET):
            with watching_writes() as writes:
                browser.get(path_of(name, role, world))
            assert not writes.happened, (role, name)
