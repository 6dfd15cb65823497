"""Guesses that are known to be right or wrong."""

from games.selectors.notebook import strangers_to
from games.services.table import notebook

from .tables import person_at, view_for


def teams_of(game):
    return list(game.seats.values_list("hand__team", flat=True))


def guess_at(game, number, *, right=0, wrong=0):
    """Have a seat guess at its first strangers, and give those, the right ones first."""
    teams = teams_of(game)
    suspects = sorted(strangers_to(view_for(game, number)))[: right + wrong]
    guesses = {seat: teams[seat] for seat in suspects[:right]}
    for seat in suspects[right:]:
        guesses[seat] = min(set(teams) - {teams[number], teams[seat]})
    notebook.guess(game, person_at(game, number), guesses)
    return suspects


def fool_one_more(game, suspect):
    """Have the last seat of another team guess wrongly at the suspect, and give that seat."""
    teams = teams_of(game)
    number = max(seat for seat, team in enumerate(teams) if team != teams[suspect])
    wrong = min(set(teams) - {teams[number], teams[suspect]})
    notebook.guess(game, person_at(game, number), {suspect: wrong})
    return number
