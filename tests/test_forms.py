"""Every form, sent from a page that time has passed by. A form with no row here fails."""

import re
from contextlib import contextmanager

import pytest
from allauth.account.models import EmailConfirmationHMAC
from django.apps import apps
from django.contrib import admin
from django.core import signing
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts import first_admin, guests, links
from accounts.delivery import destinations
from accounts.delivery.unsubscribe import unsubscribe_url
from accounts.models import Delivery
from games.models import Game
from games.services.checks import ADMIN
from games.services.groups import hand_overs, membership
from games.services.table import chat, ending
from tests.support.friends import place_of
from tests.support.links import invite_key, link_key, offer
from tests.support.positions import finished
from tests.support.site import ROOT
from tests.support.tables import PASSWORD, account, asking_form, guest, open_lobby, start
from tests.support.writes import watching_writes

# By route, what is sent. Those at a table also say what state it is in.
FOR_ANYBODY = {
    "new_table": {"name": "Per", "length": "days", "players": 8},
    "join": {"name": "Per"},
    "take_seat": {"name": "Per"},
    "prove": {"email": "per@example.com"},
    "practice": {},
    "guide": {},
    "set_language": {"language": "en"},
    "personal_link": {},
    "mail_link": {"email": "per@example.com"},
    "enter_code": {"code": "AAAA AAAA"},
    "confirm_mailbox": {},
    "finish_account": {"password": PASSWORD},
    "first_admin": {"name": "Per", "email": "per@example.org", "password": PASSWORD},
    "unsubscribe": {},
    "account_reset_password": {"email": "per@example.com"},
    "account_logout": {},
    "account_signup": {"name": "Per", "email": "per@example.org", "password1": PASSWORD},
    "account_confirm_email": {},
    "account_reset_password_from_key": {"password1": PASSWORD, "password2": PASSWORD},
    "account_login": {"login": "per@example.com", "password": PASSWORD},
}
FOR_THE_SIGNED_IN = {
    "settings": {"name": "Karin", "theme": "dark"},
    "set_look": {"colour": "sky"},
    "show_code": {},
    "carry_on": {},
    "revoke_link": {},
    "notices": {},
    "set_mailbox": {"email": "new@example.com"},
    "remove_device": {},
    "send_test": {},
    "make_account": {"email": "new@example.com"},
    "account_email": {"email": "new@example.com", "action_add": ""},
    "account_change_password": {"oldpassword": "wrong", "password1": "", "password2": ""},
    "account_set_password": {"password1": PASSWORD, "password2": PASSWORD},
    "account_reauthenticate": {"password": PASSWORD},
    "away": {"back": 1},
    "bring_games": {"yes": ""},
    "delete_account": {},
}
AT_A_TABLE = {
    "remove_from_lobby": ("lobby", {"seat": 0}),
    "change_terms": ("lobby", {"length": "days", "players": 6}),
    "start_with_those_here": ("lobby", {}),
    "here": ("running", {}),
    "suspect": ("running", {"seat": 1, "suit": ""}),
    "tell_me": ("running", {}),
    "look": ("lobby", {"emblem": "salmon"}),
    "move": ("running", {"prompt": "0-0", "roll": 1}),
    "asking": ("running", {"asking": "when_it_matters"}),
    "plan_card": ("running", {}),
    "accept_offer": ("running", {"asking": "when_it_matters"}),
    "lessons": ("running", {"off": 1}),
    "say": ("running", {"text": "Hei"}),
    "mark_read": ("running", {}),
    "moderate": ("running", {}),
    "notebook": ("running", {"text": "Hm"}),
    "manage": ("running", {"do": "pause"}),
    "screen": ("running", {}),
    "nudge": ("running", {}),
    "seen": ("running", {"moves": 0}),
    "dismiss_hint": ("running", {"kind": "called_less"}),
    "rematch": ("finished", {}),
    "share": ("finished", {}),
    "analysis": ("finished", {}),
}
IN_A_GROUP = {
    "deal": {},
    "wish": {"wish": "always"},
    "manage_group": {"do": "renew_link", "sure": 1},
    "group_settings": {"name": "Hytta", "language": "nb"},
    "season_length": {"games": 3},
    "undo_handover": {},
    "withdraw_claim": {},
}
IN_THE_ADMIN = {
    "admin:games_game_import": {},
    "admin:games_game_reveal": {},
    "admin:accounts_user_change": {"is_staff": "on"},
    "admin:accounts_banner_add": {"text": "Hei"},
}
# Each action in the admin's lists is a form too, named as "route action".
ADMIN_ACTIONS = [
    f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist {action.__name__}"
    for model in apps.get_models()
    if admin.site.is_registered(model)
    for action in admin.site.get_model_admin(model).actions
]
ROWS = [*FOR_ANYBODY, *FOR_THE_SIGNED_IN, *AT_A_TABLE, *IN_A_GROUP, *IN_THE_ADMIN, *ADMIN_ACTIONS]
# These rows name no real prompt, card or message, and the site has its admin. So even a current
# page is refused.
REFUSED = {"move": 409, "plan_card": 400, "moderate": 400, "first_admin": 404}
# Text that the next page must show, whether it was stored or refused. A closed table asks no name.
TYPED = {
    **{route: {"name": "Blåbær"} for route in ("new_table", "settings", "group_settings")},
    **{route: {"text": "Blåbær"} for route in ("say", "notebook", "admin:accounts_banner_add")},
    "set_mailbox": {"email": "blueberry@example.com"},
    "notices": {"quiet_from": "21:43"},
}

# The templates with a form that posts to its own page, and that page's route.
OWN_PAGES = {
    "account/email_change": "account_email",
    "account/password_reset": "account_reset_password",
    "accounts/ended_link": "personal_link",
    "accounts/delete": "delete_account",
    **{
        f"accounts/{route}": route
        for route in (
            *("confirm_mailbox", "enter_code", "finish_account", "mail_link", "make_account"),
            *("first_admin", "personal_link", "settings", "unsubscribe"),
        )
    },
    **dict.fromkeys(["table/pages/confirm", "table/pages/options"], "manage"),
    **{
        f"table/pages/options/{part}": "manage"
        for part in ("clock", "my_seat", "seats", "spectators")
    },
    "admin/import": "admin:games_game_import",
    "admin/reveal": "admin:games_game_reveal",
    "admin/confirm_action": ADMIN_ACTIONS[0],
    **dict.fromkeys(["lobby/join", "groups/link"], "join"),
    "groups/prove": "prove",
    **dict.fromkeys(["story/progress", "story/outdated"], "analysis"),
    "lobby/guide": "guide",
}


def test_every_form_has_a_row():
    routes = set()
    for path in (ROOT / "templates").rglob("*.html"):
        name = str(path.relative_to(ROOT / "templates").with_suffix(""))
        if name != "components/action_form":
            named = re.findall(r'{% action_form (?:"(\w+)")?|<form method="post"', path.read_text())
            routes |= {route or OWN_PAGES.get(name, name) for route in named}
    assert routes - set(ROWS) == set()


class World:
    """Kari, with a table in each state, and the address and fields of each form."""

    def __init__(self):
        first_admin_token = first_admin.new_path().split("/")[-2]
        self.kari = kari = account(is_staff=True, is_superuser=True)
        self.games = {"lobby": open_lobby(kari), "running": start([kari])}
        self.games["finished"] = finished([kari])
        per = guest("Per")
        guests.offer_account(per, "per@example.com")
        offered = Delivery.objects.latest("pk").facts["url"]
        theirs = start(1)
        unconfirmed = account("Nils").emailaddress_set.create(email="nils@example.com")
        group = self.games["finished"].group
        handed = membership.enrol(theirs.group, kari)
        hand_overs.grant(theirs.group, theirs.host, hand_overs.ask(theirs.group, handed.pk, per).pk)
        asked_at = start(1).group
        hand_overs.ask(asked_at, place_of(asked_at, asked_at.host).pk, kari)
        self.arguments = {
            **dict.fromkeys(IN_A_GROUP, (group.code,)),
            "undo_handover": [theirs.group.code],
            "withdraw_claim": [asked_at.code],
            "prove": [link_key(theirs.group), place_of(theirs.group, theirs.host).pk],
            "join": [invite_key(open_lobby())],
            "take_seat": [offer(theirs, theirs.host, 1).key],
            "personal_link": [links.token_of(kari)],
            "confirm_mailbox": [
                signing.dumps(destinations.mailbox(per).pk, salt="accounts.confirm")
            ],
            "finish_account": [offered.split("/")[-2]],
            "unsubscribe": [unsubscribe_url(kari).split("/")[-2]],
            "first_admin": [first_admin_token],
            "remove_device": [1],
            "account_confirm_email": [EmailConfirmationHMAC(unconfirmed).key],
            "account_reset_password_from_key": ["1", "old"],
            "admin:games_game_reveal": [theirs.pk],
            "admin:accounts_user_change": [account("Åse").pk],
        }
        chat.say(theirs, theirs.host, "Fy")
        message = theirs.messages.get()
        chat.report(theirs, theirs.host, message.pk)
        delivery = Delivery.objects.latest("pk")
        self.ticked = {"game": theirs, "message": message, "user": per, "delivery": delivery}
        self.ticked["group"] = theirs.group

    def form(self, route):
        if route in AT_A_TABLE:
            state, fields = AT_A_TABLE[route]
            if "asking" in fields:
                fields = asking_form(self.games[state], self.kari)
            return reverse(route, args=[self.games[state].code]), fields
        if route in ADMIN_ACTIONS:
            listing, action = route.split()
            ticked = self.ticked[listing.split("_")[1]].pk
            return reverse(listing), {"action": action, "_selected_action": ticked, "confirmed": 1}
        fields = (FOR_ANYBODY | FOR_THE_SIGNED_IN | IN_A_GROUP | IN_THE_ADMIN)[route]
        return reverse(route, args=self.arguments.get(route)), fields

    def send(self, browser, route, **typed):
        """Post a form from Kari's page as its script does, and follow where that leads."""
        path, fields = self.form(route)
        return post(browser, path, {**fields, **typed, "reader": self.kari.code})


@pytest.fixture
def world(db):
    return World()


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def post(browser, path, fields):
    token = {"csrfmiddlewaretoken": browser.cookies["partners_csrf"].value}
    return browser.post(path, fields | token, follow=True)


def new_browser():
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["partners_csrf"] = "a" * 32
    return browser


def sign_in(browser, user, then="/rules/"):
    return post(
        browser, "/accounts/login/", {"login": user.email, "password": PASSWORD, "next": then}
    )


def is_an_answer(response):
    """A page, or a refusal with its reason. No crash, empty 405 or "that form is too old"."""
    if "/confirm-email/" in response.wsgi_request.path and response.status_code == 404:
        return "no longer works" in response.text
    return response.status_code in (200, 400, 409) or "This link" in response.text


def test_a_form_goes_through_after_a_renewed_sign_in(world):
    statuses = {}
    for route in ROWS:
        with undone_afterwards():
            browser = new_browser()
            sign_in(browser, world.kari)
            post(browser, "/accounts/logout/", {})
            sign_in(browser, world.kari)
            statuses[route] = world.send(browser, route).status_code
    assert {route: status for route, status in statuses.items() if status != 200} == REFUSED


def test_a_stale_form_has_an_answer_and_what_was_typed_is_kept_or_comes_back(world):
    for route in ROWS:
        with undone_afterwards():
            browser = new_browser()
            if route not in FOR_ANYBODY:
                sign_in(browser, world.kari)
            for game in Game.objects.filter(ended_at=None):
                ending.cancel(game, ADMIN)
            answer = world.send(browser, route, **TYPED.get(route, {}))
            assert is_an_answer(answer), route
            for typed in TYPED.get(route, {}).values():
                assert typed in answer.text, route
            assert is_an_answer(world.send(browser, route)), f"{route}, sent again"


def test_a_form_does_nothing_after_an_ended_sign_in_and_signing_in_leads_back(world):
    for route in ROWS:
        with undone_afterwards():
            browser = new_browser()
            with watching_writes() as writes:
                answer = world.send(browser, route)
            assert is_an_answer(answer), route
            if route not in FOR_ANYBODY:
                assert not writes.happened, route
                back = sign_in(browser, world.kari, answer.wsgi_request.GET["next"])
                assert back.status_code == 200, route


def test_no_form_acts_for_somebody_else_who_has_signed_in_since(world):
    browser = new_browser()
    sign_in(browser, account("Ola"))
    for route in ROWS:
        with watching_writes() as writes:
            answer = world.send(browser, route)
        assert (answer.status_code, writes.happened) == (409, False), route
