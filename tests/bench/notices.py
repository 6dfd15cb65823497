"""From a move's POST to the notice's arrival at a local SMTP server and push service."""

import statistics
import tempfile
import time

from tests.support.mailbox import MailServer
from tests.support.pages import Player
from tests.support.programs import eventually
from tests.support.site import Site
from tests.support.web_service import WebService

GAMES = 2


def main():
    smtp = MailServer().start()
    service = WebService()
    delays = {"mail": [], "push": []}
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, EMAIL_URL=smtp.url, PUSH_ORIGINS=service.origin).start()
        try:
            for _ in range(GAMES):
                play(site, smtp, service, delays)
        finally:
            site.kill()
            smtp.stop()
    for channel, seconds in delays.items():
        median = statistics.median(seconds)
        p95 = statistics.quantiles(seconds, n=20)[-1]
        print(f"{channel}: {len(seconds)} notices, median {median:.2f} s, p95 {p95:.2f} s")


def play(site, smtp, service, delays):
    told = len(smtp.mails)
    players = [Player(link) for link in site.demo(8)]
    eventually(lambda: len(smtp.mails) == told + 9)
    for player in players:
        player.add_device(service)
    forms = {player: form for player in players if (form := player.offered())}
    while forms:
        player = next(iter(forms))
        before = {form.hidden["prompt"] for form in forms.values()}
        arrivals = {
            "mail": (smtp.mails, len(smtp.mails)),
            "push": (service.posts, len(service.posts)),
        }
        began = time.monotonic()
        player.send(forms[player], allow_redirects=False)
        forms = {player: form for player in players if (form := player.offered())}
        asked = len({form.hidden["prompt"] for form in forms.values()} - before) if forms else 8
        for channel, (inbox, had) in arrivals.items():
            eventually(lambda inbox=inbox, due=had + asked: len(inbox) >= due)
            delays[channel] += [notice.received - began for notice in inbox[had:]]
