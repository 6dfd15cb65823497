"""Analysing finished games in the background, so that no player waits because of it."""

import json
import logging
import os
import sys
from collections import defaultdict
from collections.abc import Generator
from contextlib import closing
from datetime import timedelta
from selectors import EVENT_READ, DefaultSelector
from subprocess import PIPE, CalledProcessError, Popen
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from accounts.common.limits import DAY, Limit
from accounts.common.wake import wake
from games.models import Analysis, Game, Move
from games.rules.moves import Action
from games.rules.record import write_record
from games.selectors.state import record_of, seats_of
from games.services.checks import require_finished

logger = logging.getLogger(__name__)

# A worker renews its claim every second, so if it dies, another goes on after this long.
LEASE = timedelta(seconds=4)
ATTEMPTS = 3
RETRIES = Limit("analysis retries", 3, DAY)  # a game
_AMONG_FRIENDS = Q(game__kind=Game.Kind.FRIENDS)


def request(game: Game) -> None:
    """Queue a finished game for analysis, unless it is queued or done.

    A failed one is retried, and an outdated one is begun anew.
    """
    require_finished(game)
    analysis, is_new = Analysis.objects.get_or_create(game=game)
    if analysis.is_outdated and analysis.state != Analysis.State.WAITING:
        Analysis.objects.filter(pk=game.pk, is_outdated=True).delete()
        Analysis.objects.get_or_create(game=game)
    elif analysis.state == Analysis.State.FAILED:
        RETRIES.spend(game.pk)
        failed = Analysis.objects.filter(pk=game.pk, state=Analysis.State.FAILED)
        failed.update(state=Analysis.State.WAITING, attempts=0, due_at=timezone.now())
    elif not is_new:
        return
    wake("games.analyse")


def wake_if_due() -> None:
    if _due().exists():
        wake("games.analyse", expires=2)


def analyse_next() -> bool:
    """Analyse the next waiting game, friends' games first. Return whether there was one."""
    if not (analysis := _claim()):
        return False
    stored = Analysis.objects.filter(pk=analysis.pk)
    try:
        is_done = _analyse(analysis)
    except Exception as error:  # no game may hold the others up
        logger.error("The analysis of game %s failed with %s", analysis.pk, type(error).__name__)
        stored.update(due_at=timezone.now())
    else:
        if is_done:
            stored.update(state=Analysis.State.DONE)
        else:
            stored.update(due_at=timezone.now(), attempts=F("attempts") - 1)
    return True


def _due() -> QuerySet[Analysis]:
    return Analysis.objects.filter(state=Analysis.State.WAITING, due_at__lte=timezone.now())


def _claim() -> Analysis | None:
    due = _due()
    friends_first = Case(When(_AMONG_FRIENDS, then=0), default=1)
    for analysis in due.order_by(friends_first, "due_at")[:10]:
        # Of two workers, only one finds it still due.
        mine = due.filter(pk=analysis.pk)
        if analysis.attempts >= ATTEMPTS:
            mine.update(state=Analysis.State.FAILED)
        elif mine.update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1):
            return analysis
    return None


def _analyse(analysis: Analysis) -> bool:
    """Run the remaining steps of an analysis, storing each. Return whether it finished.

    The analysis of a practice or imported game stops early if a game among friends is waiting.
    """
    game = analysis.game
    require_finished(game)
    seats = seats_of(game)
    own_moves = _own_moves(game, {seat.number: seat.since_move for seat in seats if seat.user_id})
    analysis.steps = 1 + len(own_moves)
    job = {
        "record": write_record(record_of(game, seats)),
        "moves": {seat: own_moves[seat] for seat in own_moves if seat not in analysis.reviews},
        "with_chances": not analysis.chances,
    }
    with closing(_steps_of(job)) as steps:
        for step in steps:
            if step:
                _store(analysis, step)
            Analysis.objects.filter(pk=analysis.pk).update(due_at=timezone.now() + LEASE)
            if game.kind != Game.Kind.FRIENDS and _due().filter(_AMONG_FRIENDS).exists():
                return False
    return True


def _store(analysis: Analysis, step: dict[str, Any]) -> None:
    if "chances" in step:
        analysis.chances = step["chances"]
    else:
        analysis.reviews[step["seat"]] = step["findings"]
    analysis.steps_done = 1 + len(analysis.reviews)
    analysis.attempts = 1
    analysis.save(update_fields=["chances", "reviews", "steps", "steps_done", "attempts"])


def _own_moves(game: Game, since: dict[int, int]) -> dict[str, list[int]]:
    """The moves that each person decided, by their seat. A plan is a decision too."""
    decided = game.moves.filter(by__in=[Move.By.PLAYER, Move.By.PLAN], seat__in=since)
    moves = defaultdict(list)
    for seat, index in decided.exclude(action=Action.ROLL).values_list("seat", "index"):
        if index >= since[seat]:
            moves[str(seat)].append(index)
    return moves


def _steps_of(job: dict[str, Any]) -> Generator[dict[str, Any] | None, None, None]:
    """Run the analysis in a subprocess. Yield each step, or None after a second with no output."""
    command = [sys.executable, "-P", "-m", "games.analysis"]
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryFile("w+") as given, DefaultSelector() as output:
        json.dump(job, given)
        given.seek(0)
        # Unbuffered, or the selector would not know of a line that has been read ahead.
        with Popen(command, stdin=given, stdout=PIPE, env=env, bufsize=0) as process:
            assert process.stdout
            output.register(process.stdout, EVENT_READ)
            try:
                while True:
                    if not output.select(timeout=1):
                        yield None
                    elif line := process.stdout.readline():
                        yield json.loads(line)
                    else:
                        break
            except BaseException:
                process.kill()
                raise
    if process.returncode:
        raise CalledProcessError(process.returncode, command)
