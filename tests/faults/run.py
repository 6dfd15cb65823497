"""Many games at once over HTTP, while every part of the site is killed and restarted.

The site makes one backup after another meanwhile.
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle
from queue import Empty, Queue

from tests.support.pages import Player, move_form
from tests.support.programs import WHILE_BOTS_THINK, eventually
from tests.support.streams import Stream

from .backups import Backups
from .races import run_race

PEOPLE = 2  # a table of eight, with bots in the other seats
CLIENTS = 6
FEWEST_RACES = 4


class Person(Player):
    """They keep a stream open, and while it pushes they look only when it tells of a change.

    Now and then they move only once a mail has told them to, or send a move twice or late.
    """

    def __init__(self, address, link, run):
        super().__init__(link)
        self.address = address
        self.run = run
        self.chance = random.Random(address)
        self.last_form = None
        self.is_done = False
        self.stream = None
        self._version = self._page = ""
        self._has_moved = False

    def take_turn(self):
        self._listen()
        page = self._poll() if self._has_reason_to_look() else self._page
        self.is_done = "<a download" in page
        if not (form := move_form(page)):
            return
        key = form.hidden["prompt"]
        if random.Random(key).random() < self.run.absent_share:
            self.run.stayed_awaited.add(key)
            inbox = self.run.smtp.to(self.address)
            if not any(f"<prompt.{key}.".encode() in mail.raw for mail in inbox):
                return
            self.run.told.add(key)
        extras = []
        if self.chance.random() < 0.1:
            extras.append(form)
        if self.last_form and self.chance.random() < 0.1:
            extras.append(self.last_form)
        self.last_form = form
        self._has_moved = True
        self.run.count("double or stale moves sent", len(extras))
        with ThreadPoolExecutor() as together:
            list(together.map(self._send, [form, *extras]))

    def is_told_all(self):
        """Whether their stream is open, and has told of all that they have seen."""
        self._listen()
        return self._is_pushed_to() and self._told_version() >= int(self._version or 0)

    def _listen(self):
        if not (self.stream and self.stream.is_open):
            self.stream = Stream(self.table + "events/", self.session.cookies["partners_session"])
            status = self.stream.status
            self.run.count("streams opened" if status == 200 else f"answers {status}")

    def _is_pushed_to(self):
        return self.stream.is_open and self.stream.latest("status") is not None

    def _told_version(self):
        return (self.stream.latest("changed") or {"version": -1})["version"]

    def _has_reason_to_look(self):
        if self._has_moved or not self._version:
            return True
        if not self._is_pushed_to():
            self.run.count("looks by polling")
            return True
        is_told = self._told_version() > int(self._version)
        self.run.count("looks at a stream's word", is_told)
        return is_told

    def _poll(self):
        answer = self.session.get(f"{self.table}poll/?v={self._version}", timeout=30)
        answer.raise_for_status()
        self._has_moved = False
        if answer.status_code == 200:
            self._version = answer.headers["Table-Version"]
            self._page = answer.text
        return self._page

    def _send(self, form):
        status = self.send(form, allow_redirects=False).status_code
        if status == 302:
            self.run.confirmed.append((form.hidden["prompt"], *form.controls[0]))
        elif status != 409:
            self.run.count(f"answers {status}")


class FaultRun:
    def __init__(self, site, smtp, servers, *, games, seconds, pause, absent_share, hurry=False):
        """`servers` are the stack's other parts by name, each with `kill` and `start`.

        In a `hurry`, the claims of a killed worker run out at once, and only the last backup
        is restored.
        """
        self.hurry = hurry
        # With more clients than tables, a table would be polled without a break.
        self.rest = WHILE_BOTS_THINK if games < CLIENTS else 0.05
        self.site = site
        self.smtp = smtp
        self.servers = servers
        self.games = games
        self.pause = pause
        self.absent_share = absent_share
        self.deadline = time.monotonic() + seconds
        self.people = []
        self.confirmed = []
        self.told = set()
        self.stayed_awaited = set()
        self.counts = Counter()
        self._counting = threading.Lock()
        self._tables = Queue()
        self._races = []
        self._backups = Backups(site, self.confirmed)

    def count(self, what, times=1):
        with self._counting:
            self.counts[what] += times

    def run(self):
        """Gives the counts, and the promises that were broken."""
        self.site.override(BACKUP_LOOK_SECONDS=self.pause).start()
        for table in self.site.call("tests.faults.inside:set_tables", self.games, PEOPLE):
            people = [Person(address, link, self) for address, link in table]
            self.people += people
            self._tables.put(people)
        self._races = self.site.call(
            "tests.faults.inside:set_races", max(self.games // 2, FEWEST_RACES)
        )
        work = [self._wreck, self._race, self._collect_backups, *[self._play] * CLIENTS]
        with ThreadPoolExecutor(len(work)) as pool:
            jobs = [pool.submit(job) for job in work]
        for job in jobs:
            job.result()
        return self._judge()

    @property
    def _going(self):
        return self.counts["games played out"] < self.games and time.monotonic() < self.deadline

    @property
    def _sender(self):
        return "worker" if "worker" in self.site.parts else "web"

    def _play(self):
        while self._going:
            try:
                table = self._tables.get(timeout=0.2)
            except Empty:
                continue
            try:
                for person in table:
                    person.take_turn()
            except (OSError, HTTPException) as error:
                status = getattr(getattr(error, "response", None), "status_code", None)
                self.count(f"answers {status}" if status else "lost connections")
                time.sleep(0.3)
            if all(person.is_done for person in table):
                self.count("games played out")
            else:
                time.sleep(self.rest)
                self._tables.put(table)

    def _race(self):
        """Begin each race while the site is up, though it may be killed in the middle."""
        for race in self._races:
            eventually(lambda: self.site.status("/healthz") == 200, 180, pause=0.5)
            run_race(self.site, race, self.count)
            time.sleep(self.pause / 3 if self._going else 0)

    def _collect_backups(self):
        while self._going or not (self._backups.made or time.monotonic() > self.deadline):
            self._backups.collect()
            time.sleep(0.2)

    def _wreck(self):
        parts = [*self.site.parts, *self.servers, "mail server"]
        for done, part in enumerate(cycle(parts)):
            time.sleep(self.pause)
            if not self._going and done >= len(parts):
                return
            if part in self.site.parts:
                self.site.kill(part)
                if self.hurry and part == self._sender:
                    self.site.let_a_lease_pass()
                self.site.start(part)
            else:
                server = self.servers.get(part, self.smtp)
                server.kill()
                time.sleep(2)
                server.start()
            self.count(f"kills of {part}")

    def _count_the_untold(self, seconds=90):
        """How many people's streams never catch up, now that all parts are running."""
        untold = self.people
        deadline = time.monotonic() + seconds
        while untold and time.monotonic() < deadline:
            time.sleep(0.2)
            untold = [person for person in untold if not person.is_told_all()]
        return len(untold)

    def _judge(self):
        def settled():
            outcome = self.site.call("tests.faults.inside:outcome")
            if outcome["unsent"] and time.monotonic() <= self.deadline:
                # Each look starts a process, which takes a core from the worker.
                time.sleep(2)
                return None
            return outcome

        outcome = eventually(settled, self.deadline - time.monotonic() + 120)
        stored = Counter(map(tuple, outcome["moves"]))
        marked = Counter(outcome["sent"])
        received = Counter(mail.to for mail in self.smtp.mails if not mail.to.startswith("race"))
        counts = self.counts | Counter(
            {
                "moves stored, bots' included": outcome["all_moves"],
                "moves confirmed": len(self.confirmed),
                "people who stayed awaited until told": len(self.stayed_awaited),
                "mails received": received.total(),
                "backups made": len(self._backups.made),
            }
        )
        counts["mails repeated"] = (received - marked).total()
        broken = {
            "confirmed moves lost, or confirmed twice": (Counter(self.confirmed) - stored).total(),
            "moves stored twice": len(outcome["moves"]) - len({move[0] for move in stored}),
            "games unfinished": self.games - outcome["finished"],
            "audits failed": self.site.run("audit", check=False).returncode,
            "stayed awaited and never told": len(self.stayed_awaited - self.told),
            "mails marked as sent but not received": (marked - received).total(),
            "notices unsent": outcome["unsent"],
            "streams that never caught up": self._count_the_untold(),
            "server errors": counts["answers 500"],
            # A deadlock is answered with 503, as a database that has been killed is.
            "deadlocks": self.site.log.count("deadlock detected"),
        }
        return counts, broken | self._backups.judge(most=1 if self.hurry else 10)
