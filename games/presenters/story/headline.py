"""A finished game in one line, for its story, lists, previews and notices."""

from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.models import Game, Seat
from games.rules.state import GameState
from games.selectors.state import state_of
from games.story.plot import PlotKind, plot_of

_LONGEST_NAMES = 26

# No line credits one player's move, since only the log knows if a stand-in made it.
_LINES = {
    PlotKind.SWEEP: gettext_noop("%(who)s took every single trick"),
    PlotKind.COMEBACK_IN_FINAL_WAR: gettext_noop(
        "%(who)s came from %(low)s down, and won the final war"
    ),
    PlotKind.COMEBACK_IN_LAST_WAR: gettext_noop(
        "%(who)s came from %(low)s down to win on a %(war)s in the last trick"
    ),
    PlotKind.COMEBACK_IN_LAST_TRICK: gettext_noop(
        "%(who)s came from %(low)s down to win in the last trick"
    ),
    PlotKind.COMEBACK: gettext_noop("%(who)s came from %(low)s down to win %(score)s"),
    PlotKind.CAUGHT_UP: gettext_noop(
        "%(who)s caught %(rival)s in the last trick, and won the final war"
    ),
    PlotKind.WERE_CAUGHT: gettext_noop(
        "%(who)s got caught in the last trick, but won the final war"
    ),
    PlotKind.CROWDED_FINAL_WAR: gettext_noop(
        "%(n)d teams finished level, and %(who)s won the final war"
    ),
    PlotKind.FINAL_WAR: gettext_noop("%(who)s beat %(rival)s in a final war, after %(score)s"),
    PlotKind.LAST_WAR: gettext_noop("%(who)s snatched it with a %(war)s in the last trick"),
    PlotKind.LAST_TRICK: gettext_noop("%(who)s snatched it %(score)s in the very last trick"),
    PlotKind.CARRIED: gettext_noop("%(who)s won, and opponents played every winning card"),
    PlotKind.HELPED: gettext_noop(
        "%(who)s won, and one opponent played %(n)d of the %(points)d winning cards"
    ),
    PlotKind.RUNAWAY: gettext_noop("%(who)s ran away with it, %(score)s"),
    PlotKind.STREAK: gettext_noop("%(who)s took %(n)d tricks in a row, and won %(score)s"),
    PlotKind.LED_THROUGHOUT: gettext_noop("%(who)s led from the first trick to the last"),
    PlotKind.LATE_LEAD: gettext_noop("%(who)s pulled ahead late to beat %(rival)s %(score)s"),
    PlotKind.NARROW: gettext_noop("%(who)s held off %(rival)s to win %(score)s"),
    PlotKind.PLAIN: gettext_noop("%(who)s won %(score)s"),
}


def headline(game: Game, seats: Sequence[Seat]) -> str:
    """The game's headline, or "" if it is unfinished. Seats with their hands need no query."""
    return headline_of(state_of(game, seats), seats) if game.is_finished else ""


def headline_of(state: GameState, seats: Sequence[Seat]) -> str:
    assert state.winner
    plot = plot_of(state)
    names = _winners_by_name(state, seats)
    line = _(_LINES[plot.kind]) % {
        "who": names or words.suit_name(state.winner),
        "rival": words.suit_name(plot.end.rival),
        "score": f"{plot.end.points}–{plot.end.rival_points}",
        "low": plot.low and f"{plot.low.points}–{plot.low.rival_points}",
        "war": words.war_name(plot.rank).lower(),
        "points": plot.end.points,
        "n": plot.number,
    }
    return line if names else capfirst(line)


def _winners_by_name(state: GameState, seats: Sequence[Seat]) -> str:
    """The winners' names, if those are short and the same people played from the start."""
    winners = [seat for seat in seats if state.teams[seat.number] == state.winner]
    names = words.listed(map(str, winners))
    are_known = all(seat.name and not seat.since_move for seat in winners)
    return names if are_known and len(names) <= _LONGEST_NAMES else ""
