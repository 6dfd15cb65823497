"""What the frame of every page shows of whoever is looking at it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings

from accounts.delivery.reach import Reach, reach_of
from accounts.models import Banner, User
from games.selectors.groups import may_open_tables
from games.selectors.my_games import awaiting_games

# The hint that asks how they want to be told. Its dismissal is their "no thanks".
TELLING = "tell_me"


@dataclass
class Viewer:
    """Whoever is looking at a page, signed in or not. A query is made only if the page asks."""

    _user: User | None
    is_veiled: bool  # they have hidden their secrets from whoever looks over their shoulder
    dismissed: Mapping[str, str]  # hints, each with its occasion
    # An open page sends these back from earlier answers, which saves a query each per update.
    known_count: int | None
    is_known_reachable: bool
    is_in_an_app: bool
    may_leave_the_app: bool

    @property
    def is_guest(self) -> bool:
        return bool(self._user and self._user.is_guest)

    @property
    def has_chosen_asking(self) -> bool:
        return bool(self._user and self._user.only_when_it_matters is not None)

    @property
    def lessons_learned(self) -> list[str] | None:
        """None if they want no lessons."""
        return self._user.lessons_learned if self._user and self._user.wants_lessons else None

    @property
    def sends_mail(self) -> bool:
        return settings.SENDS_MAIL

    @cached_property
    def may_open_tables(self) -> bool:
        return may_open_tables(self._user)

    @cached_property
    def banner(self) -> Banner | None:
        return Banner.current()

    @cached_property
    def waiting_games(self) -> int:
        if self.known_count is not None:
            return self.known_count
        return len(awaiting_games(self._user.pk)) if self._user else 0

    @cached_property
    def reach(self) -> Reach | None:
        return reach_of(self._user) if self._user else None

    @property
    def is_hard_to_reach(self) -> bool:
        """Whether a mailbox or device has stopped working, or they have none that works."""
        if self.is_known_reachable or not self.reach:
            return False
        return bool(self.reach.broken) or not self.reach.works

    @property
    def is_yet_to_be_asked(self) -> bool:
        """Whether they have neither given a way to tell them of their turns, nor said no."""
        if self.is_known_reachable or TELLING in self.dismissed:
            return False
        places = self.reach.destinations if self.reach else []
        return bool(self.reach) and not any(place.can_be_sent_to for place in places)

    @property
    def title_prefix(self) -> str:
        return f"({self.waiting_games}) " if self.waiting_games else ""
