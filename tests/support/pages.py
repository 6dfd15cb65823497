"""Reading pages as a client with no JavaScript does."""

import html
import re
import time
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

import requests

from .programs import WHILE_BOTS_THINK, eventually

ACTIONS = ("play", "roll", "remove", "add", "crown")


@dataclass
class Form:
    action: str
    hidden: dict = field(default_factory=dict)
    controls: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "form":
            self.forms.append(Form(attrs.get("action", "")))
        elif tag in ("input", "button") and "name" in attrs and self.forms:
            if attrs.get("type") == "hidden":
                self.forms[-1].hidden[attrs["name"]] = attrs.get("value", "")
            elif "disabled" not in attrs:
                self.forms[-1].controls.append((attrs["name"], attrs.get("value", "")))


def forms_of(page):
    parser = _Forms()
    parser.feed("".join(re.findall(r"<form\b.*?</form>", page, re.S)))
    return parser.forms


def move_form(page):
    return next((f for f in forms_of(page) if any(n in ACTIONS for n, _ in f.controls)), None)


def text_of(response):
    """What a person reads, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Player:
    """Somebody with a personal link and a plain HTTP client."""

    def __init__(self, link):
        self.session = requests.Session()
        self.session.trust_env = False
        (form,) = forms_of(self.session.get(link, timeout=30).text)
        arrival = self.session.post(urljoin(link, form.action), form.hidden, timeout=30)
        arrival.raise_for_status()
        self.table = arrival.url

    def look(self):
        page = self.session.get(self.table, timeout=30)
        page.raise_for_status()
        return page.text

    def offered(self):
        return move_form(self.look())

    def send(self, form, choice=0, **options):
        name, value = form.controls[choice]
        address = urljoin(self.table, form.action)
        return self.session.post(address, {**form.hidden, name: value}, timeout=30, **options)

    def post(self, path, **form):
        token = {"csrfmiddlewaretoken": self.session.cookies["partners_csrf"]}
        return self.session.post(urljoin(self.table, path), form | token, timeout=30)

    def add_device(self, service):
        self.post("/me/devices/", **service.subscribe()).raise_for_status()


def play_on(players, until=lambda form: False):
    """Answer every form until one satisfies `until`, which is given back with its player."""

    def one_round():
        moved = False
        for player in players:
            page = player.look()
            while form := move_form(page):
                if until(form):
                    return player, form
                answer = player.send(form)
                assert answer.status_code == 200
                page = answer.text
                moved = True
        if "<a download" in page:
            return True
        if not moved:
            time.sleep(WHILE_BOTS_THINK)
        return False

    return eventually(one_round, 300, pause=0)


def play_the_end(site, players):
    """Play the last trick of the site's games, for a test that is not about the ones before it."""
    play_on(players, lambda form: True)
    site.call("tests.served.inside:skip_to_the_last_trick")
    play_on(players)


def is_roll(form):
    return form.controls[0][0] == "roll"
