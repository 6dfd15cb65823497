"""Who may do what. A route with no row here fails."""

import logging
from contextlib import suppress

import pytest
from django.db import transaction
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from accounts.delivery.unsubscribe import unsubscribe_url
from accounts.links import personal_link, token_of
from config.logs import RedactingFormatter
from games.services import links
from games.services.groups import settling
from games.urls import at_table, in_group
from tests.support.links import invite_key, offer, spectator_key
from tests.support.positions import finished
from tests.support.tables import account, browser_of, fresh, guest, open_lobby, start
from tests.support.writes import watching_writes

EVERYONE = {"visitor", "guest", "other player", "spectator", "host", "admin"}
SIGNED_IN = EVERYONE - {"visitor", "spectator"}
ACCOUNTS = SIGNED_IN - {"guest"}
SEATED = {"guest", "host"}
WATCHING = SEATED | {"spectator"}
HOST = {"host"}
ADMIN = {"admin"}
GET = None

# A route: the table that it is tried on, the form to post, and who gets through.
ROUTES = {
    **dict.fromkeys(
        [
            *("home", "rules", "guide", "new_table", "join", "take_seat", "healthz", "health"),
            *("privacy", "way_back"),
            *("personal_link", "personal_link_to", "unsubscribe", "enter_code", "mail_link"),
            *("manifest", "service_worker", "account_login", "account_logout", "account_signup"),
            *("account_inactive", "account_email_verification_sent", "account_confirm_email"),
            *("account_reset_password", "account_reset_password_done"),
            *("account_reset_password_from_key", "account_reset_password_from_key_done"),
        ],
        ("", GET, EVERYONE),
    ),
    **dict.fromkeys(["practice", "set_language"], ("", {}, EVERYONE)),
    # Without their token.
    **dict.fromkeys(["confirm_mailbox", "finish_account", "first_admin"], ("", GET, set())),
    # allauth has these, but they are not switched on.
    "account_confirm_login_code": ("", GET, SIGNED_IN),
    "account_request_reauthentication_code": ("", GET, ACCOUNTS),
    "account_confirm_reauthentication_code": ("", GET, ACCOUNTS),
    **dict.fromkeys(
        [
            *(
                "my_games",
                "next_game",
                "waiting",
                "my_events",
                "history",
                "standings",
                "my_data",
                "settings",
                "notices",
            ),
            *("away", "devices", "make_account", "delete_account"),
        ],
        ("", GET, SIGNED_IN),
    ),
    **dict.fromkeys(
        ["bring_games", "revoke_link", "show_code", "set_mailbox", "send_test", "remove_device"],
        ("", {}, SIGNED_IN),
    ),
    **dict.fromkeys(
        [
            "account_email",
            "account_change_password",
            "account_set_password",
            "account_reauthenticate",
        ],
        ("", GET, ACCOUNTS),
    ),
    "carry_on": ("", {}, SIGNED_IN),
    "set_look": ("", {"colour": "sky"}, SIGNED_IN),
    "player": ("", GET, SEATED),
    **dict.fromkeys(["table", "poll", "events", "replay"], ("running", GET, WATCHING)),
    **dict.fromkeys(["asking", "chat", "notebook", "manage"], ("running", GET, SEATED)),
    **dict.fromkeys(
        [
            *("move", "plan_card", "accept_offer", "lessons", "say", "mark_read", "moderate"),
            *("nudge", "seen", "dismiss_hint"),
        ],
        ("running", {}, SEATED),
    ),
    "screen": ("running", {}, HOST),
    "change_terms": ("lobby", GET, HOST),
    "start_with_those_here": ("lobby", {}, HOST),
    **dict.fromkeys(["here", "tell_me"], ("running", {}, SEATED)),
    "share_nudge": ("running", GET, SEATED),
    "result_picture": ("finished", GET, SEATED),
    **dict.fromkeys(["review", "advice"], ("finished", GET, SEATED)),
    "suspect": ("running", GET, SEATED),
    "qr_code": ("lobby", GET, SEATED),
    "look": ("lobby", {"emblem": "salmon"}, SEATED),
    "remove_from_lobby": ("lobby", {"seat": 1}, HOST),
    **dict.fromkeys(["story", "record", "moves", "analysis"], ("finished", GET, WATCHING)),
    **dict.fromkeys(["rematch", "share"], ("finished", {}, SEATED)),
}

# These have their rows in games/groups/test_routes.py, where there are more kinds of people.
GROUP_ROUTES = {"been_here", "prove", "invitation_picture", "group_of_game"}
GROUP_ROUTES |= {route.name for route in in_group}
# What can be posted to a table's options, and by whom.
OPTIONS = {
    **dict.fromkeys(["mute", "unmute", "leave", "claim_host"], SEATED),
    **dict.fromkeys(["pause", "resume", "extend", "cancel"], HOST),
    **dict.fromkeys(["give_to_bot", "offer", "withdraw"], HOST),
    **dict.fromkeys(["allow_spectators", "stop_spectators"], HOST),
}


def routes(patterns=None, namespace=""):
    for route in patterns or get_resolver().url_patterns:
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, route.namespace or namespace)
        else:
            yield namespace, route


@pytest.fixture
def world(db):
    host = account("Host")
    friend = guest("Guest")
    other = account("Other")
    start([other])
    games = {"running": start([host, friend]), "finished": finished([host, friend])}
    games["lobby"] = open_lobby(host)
    browser_of(friend).post(f"/join/{invite_key(games['lobby'])}/")
    settling.settle_groups()
    for game in games.values():
        links.allow_spectators(game, host, allowed=True)
    people = {"guest": friend, "other player": other, "host": host}
    people["admin"] = account("Admin", is_staff=True, is_superuser=True)
    return {name: fresh(game) for name, game in games.items()}, people


def link_for(role, game, path):
    if game and role == "spectator":
        return f"{path}?key={spectator_key(game)}"
    return path


def gets_through(user, path, form):
    """Whatever it does is rolled back."""
    with transaction.atomic():
        client = browser_of(user)
        answer = client.get(path) if form is GET else client.post(path, form)
        transaction.set_rollback(True)
    assert answer.status_code < 500 or path == "/health", path
    assert "unsafe-" not in answer["Content-Security-Policy"]
    turned_away = answer.get("Location", "").startswith(("/accounts/login/", "/admin/login/"))
    if path.startswith("/accounts/") and "signup" not in path:
        turned_away |= answer.get("Location") == "/me/account/"
    return answer.status_code not in (403, 404, 405) and not turned_away


def test_every_route_has_a_row():
    assert {
        route.name for namespace, route in routes() if namespace != "admin"
    } == ROUTES.keys() | GROUP_ROUTES


def test_who_may_do_what(world):
    games, people = world
    host = people["host"]
    arguments = {
        "join": [invite_key(games["lobby"])],
        "take_seat": [offer(games["running"], host, 5).key],
        "personal_link": [token_of(host)],
        "personal_link_to": [token_of(host), "games/"],
        "unsubscribe": [unsubscribe_url(host).split("/")[-2]],
        "player": [host.code],
        "remove_device": [1],
        "account_reset_password_from_key": ["1", "x"],
    } | dict.fromkeys(
        ["confirm_mailbox", "finish_account", "first_admin", "account_confirm_email"], ("x",)
    )
    wrong = {}
    for name, (table, form, allowed) in ROUTES.items():
        path = reverse(name, args=[games[table].code] if table else arguments.get(name))
        admitted = {
            role
            for role in EVERYONE
            if gets_through(people.get(role), link_for(role, games.get(table), path), form)
        }
        if admitted != allowed:
            wrong[name] = admitted
    assert wrong == {}


def test_who_may_post_what_to_a_tables_pages(world):
    games, people = world
    posts = [("manage", {"do": do, "seat": 1, "sure": 1}, who) for do, who in OPTIONS.items()]
    posts += [("asking", {"asking": "everything"}, SEATED), ("notebook", {"text": "Hm"}, SEATED)]
    game = games["running"]
    for name, form, allowed in posts:
        for role in EVERYONE:
            path = link_for(role, game, reverse(name, args=[game.code]))
            assert gets_through(people.get(role), path, form) == (role in allowed), (role, form)


def test_every_page_of_a_game_answers_before_the_deal_and_after_the_end(world):
    games, people = world
    client = browser_of(people["host"])
    for game in (games["lobby"], games["finished"]):
        for route in at_table:
            answer = client.get(reverse(route.name, args=[game.code]))
            assert answer.status_code in (200, 204, 302, 404, 405), (game.status, route.name)


def test_only_an_admin_gets_into_the_admin(world):
    games, people = world
    assert gets_through(people["admin"], "/admin/", GET)
    for namespace, route in routes():
        if namespace != "admin" or route.name in (None, "login", "app_list"):
            continue
        keys = [games["finished"].pk] * route.pattern.regex.groups
        path = reverse(f"admin:{route.name}", args=keys)
        for role in EVERYONE - ADMIN:
            if route.name != "logout":
                assert not gets_through(people.get(role), path, GET), (role, path)
                assert not gets_through(people.get(role), path, {}), (role, path)


def test_too_large_a_form_is_refused_at_once(db, client):
    assert client.post("/new/", {"name": "x" * 100_001}).status_code == 413


def test_guests_and_tables_are_limited_well_above_what_friends_need(db):
    client = browser_of(guest())
    tables = [client.post("/new/", {"length": "days", "players": 8}).status_code for _ in range(31)]
    assert tables == [302] * 30 + [429]
    form = {"name": "Kari", "players": 8}
    guests = [
        browser_of(None).post("/new/", form | {"length": "days"}).status_code for _ in range(121)
    ]
    assert guests == [302] * 120 + [429]


def test_logs_hold_no_link_that_gives_access(db, caplog):
    user = guest()
    secrets = [token_of(user), unsubscribe_url(user).split("/")[-2], "watchme", "hunter2"]
    line = f"{personal_link(user)} {unsubscribe_url(user)} /g/1/?key=watchme smtp://a:hunter2@b"
    caplog.handler.setFormatter(RedactingFormatter())
    logging.getLogger("django.request").error("Failed", exc_info=ValueError(line))
    assert "ValueError: http" in caplog.text
    assert not any(secret in caplog.text for secret in secrets)


def test_looking_at_a_page_writes_nothing_and_so_waits_for_no_lock(world):
    games, people = world
    client = browser_of(people["host"])
    client.cookies["zone"] = "Europe/Oslo"
    pages = {name: table for name, (table, form, _who) in ROUTES.items() if form is GET}
    for name, table in pages.items():
        with suppress(NoReverseMatch), watching_writes() as writes:
            client.get(reverse(name, args=[games[table].code] if table else None))
            # These are no pages: one counts the recap as seen, and the other is rate-limited.
            assert not writes.happened or name == "my_data", name
