"""Sending the requests of a race, which `inside.set_races` has set up."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import requests

TOKEN = "a" * 32


def run_race(site, race, count):
    """Send a race's requests in the same instant, and count how each ended."""
    line = Barrier(len(race))

    def send(request):
        what, session, path, form = request
        line.wait()
        try:
            status = requests.post(
                site.url + path,
                {**form, "csrfmiddlewaretoken": TOKEN},
                cookies={"partners_session": session, "partners_csrf": TOKEN},
                allow_redirects=False,
                timeout=60,
            ).status_code
        except requests.RequestException:
            count("lost connections")
        else:
            count(f"answers {status}" if status >= 500 else f"races answered: {what}")

    with ThreadPoolExecutor(len(race)) as together:
        list(together.map(send, race))
