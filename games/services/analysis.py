"""Analysing finished games, behind everything that a player waits for."""

import json
import logging
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from accounts.common.limits import DAY, Limit
from accounts.common.wake import wake
from games.models import Analysis, Game, Move
from games.rules.moves import Action
from games.rules.record import write_record
from games.selectors.state import record_of, seats_of

from .checks import require_finished

logger = logging.getLogger(__name__)

# How long a step may take before another worker takes the game over.
LEASE = timedelta(minutes=5)
ATTEMPTS = 3
RETRIES = Limit("analysis retries", 3, DAY)  # a game


def request(game: Game) -> None:
    """Have a finished game analysed, unless it is already. One that has failed is tried again."""
    require_finished(game)
    analysis, is_new = Analysis.objects.get_or_create(game=game)
    if analysis.state == Analysis.State.FAILED:
        RETRIES.spend(game.pk)
        failed = Analysis.objects.filter(pk=game.pk, state=Analysis.State.FAILED)
        failed.update(state=Analysis.State.WAITING, attempts=0, due_at=timezone.now())
    elif not is_new:
        return
    wake("games.analyse")


def analyse_next() -> bool:
    """Analyse the game that has waited longest. Answers whether there was one."""
    if not (analysis := _claim()):
        return False
    stored = Analysis.objects.filter(pk=analysis.pk)
    try:
        _analyse(analysis)
    except Exception as error:  # no game may hold the others up
        logger.error("The analysis of game %s failed with %s", analysis.pk, type(error).__name__)
        stored.update(due_at=timezone.now())
    else:
        stored.update(state=Analysis.State.DONE)
    return True


def _claim() -> Analysis | None:
    now = timezone.now()
    due = Analysis.objects.filter(state=Analysis.State.WAITING, due_at__lte=now)
    for analysis in due.order_by("due_at")[:10]:
        # Of two workers, only one finds it still due.
        mine = due.filter(pk=analysis.pk)
        if analysis.attempts >= ATTEMPTS:
            mine.update(state=Analysis.State.FAILED)
        elif mine.update(due_at=now + LEASE, attempts=F("attempts") + 1):
            return analysis
    return None


def _analyse(analysis: Analysis) -> None:
    """Do the steps that are left, and store each as it comes."""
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
    for step in _steps_of(job):
        if "chances" in step:
            analysis.chances = step["chances"]
        else:
            analysis.reviews[step["seat"]] = step["findings"]
        analysis.steps_done = 1 + len(analysis.reviews)
        analysis.attempts = 1
        analysis.due_at = timezone.now() + LEASE
        analysis.save(force_update=True)


def _own_moves(game: Game, since: dict[int, int]) -> dict[str, list[int]]:
    """The moves that each person decided, by their seat. A plan is a decision too."""
    decided = game.moves.filter(by__in=[Move.By.PLAYER, Move.By.PLAN], seat__in=since)
    moves = defaultdict(list)
    for seat, index in decided.exclude(action=Action.ROLL).values_list("seat", "index"):
        if index >= since[seat]:
            moves[str(seat)].append(index)
    return moves


def _steps_of(job: dict[str, Any]) -> Iterator[dict[str, Any]]:
    command = [sys.executable, "-P", "-m", "games.analysis"]
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    variables = {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | variables) as process:
        assert process.stdin
        assert process.stdout
        with process.stdin:
            process.stdin.write(json.dumps(job).encode())
        yield from map(json.loads, process.stdout)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
