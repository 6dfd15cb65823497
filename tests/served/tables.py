"""Tables that are set in the site's own process, and then used over HTTP."""

import requests

from tests.support.pages import forms_of, move_form
from tests.support.streams import Stream

TOKEN = "x" * 32


def set_tables(site, *positions):
    """A `ServedTable` for each position that is named: see `inside.set_tables`."""
    tables = site.call("tests.served.inside:set_tables", *positions)
    return [ServedTable(site.url, **table) for table in tables]


class ServedTable:
    def __init__(self, site_url, code, version, key, screen_key, invite, sessions, awaited):
        self.site_url = site_url
        self.code = code
        self.version = version
        self.key = key
        self.screen_key = screen_key
        self.invite = invite
        self.sessions = sessions
        self.awaited = awaited

    @property
    def url(self):
        return f"{self.site_url}/g/{self.code}/"

    def listen(self, seat):
        return Stream(self.url + "events/", self.sessions[seat])

    def listen_elsewhere(self, seat):
        return Stream(self.site_url + "/games/events/", self.sessions[seat])

    def watch(self):
        return Stream(f"{self.url}events/?key={self.key}")

    def open_screen(self, signed_in_seat):
        return Stream(f"{self.url}events/?key={self.screen_key}", self.sessions[signed_in_seat])

    def post(self, by, route, /, **form):
        answer = requests.post(
            self.url + route,
            form | {"csrfmiddlewaretoken": TOKEN},
            cookies={"partners_session": self.sessions[by], "partners_csrf": TOKEN},
            allow_redirects=False,
            timeout=60,
        )
        assert answer.status_code in (200, 302), answer.text

    def choose(self, seat, asking):
        cookies = {"partners_session": self.sessions[seat]}
        form = forms_of(requests.get(self.url + "plan/", cookies=cookies, timeout=60).text)[0]
        self.post(seat, "plan/", seen=form.hidden["seen"], asking=asking)

    def say(self, seat=0):
        self.post(seat, "say/", text="Hei!")
        self.version += 1

    def move(self, seat):
        page = requests.get(self.url, cookies={"partners_session": self.sessions[seat]}, timeout=60)
        form = move_form(page.text)
        name, value = form.controls[0]
        self.post(seat, "move/", **form.hidden, **{name: value})
        self.version += 1
