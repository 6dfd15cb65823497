"""What a player's page leads with, and what it leaves out."""

from games.awards import Award
from games.models import Credit, Game, Result
from games.presenters.people.players import player_page
from games.selectors import pairs
from games.selectors.pairs import Pair
from games.services.people import account
from games.services.table import seats
from tests.games.people.test_history import DUEL, PAIRS, copy_game
from tests.support.friends import counted, play_out
from tests.support.pages import text_of
from tests.support.tables import browser_of, guest, person_at, start


def read(viewer, player=None):
    return text_of(browser_of(viewer).get(f"/players/{(player or viewer).code}/"))


def winners_and_losers(game):
    ranked = [seat.user for seat in game.seats.order_by("result__place", "number")]
    return ranked[:2], ranked[2:]


def pair(other, together=0, won_together=0, ahead=0, behind=0):
    return Pair(0, other, together, won_together, ahead + behind, ahead, behind)


def test_a_newcomers_page_has_no_empty_part():
    page = read(guest())
    assert "There is nothing to tell" in page
    for part in ("Form", "Awards", "Best partner", "Nemesis", "Luck", "All figures"):
        assert part not in page


def test_one_game_gives_form_and_only_the_figures_that_it_has():
    game = counted(4, PAIRS)
    Credit.objects.update(awards=[])
    Result.objects.update(faces=[1] * 6, guesses=0)
    (winner, _partner), _losers = winners_and_losers(game)
    page = read(winner)
    for part in ("Won 1 of 1 game", "Games won 1 / 1"):
        assert part in page
    for part in ("Awards", "Best partner", "Nemesis", "Luck", "guessed right"):
        assert part not in page


def test_many_games_give_a_best_partner_a_nemesis_awards_and_luck():
    game = counted(4, PAIRS)
    Credit.objects.update(awards=[Award.MOST_WARS])
    Result.objects.update(faces=[3, 1, 1, 1, 0, 0])
    copy_game(game, 6)
    (winner, partner), (loser, _other) = winners_and_losers(game)
    page = read(loser, winner)
    assert "Won 5 of the last 5" in page
    assert "Warlord × 7" in page
    assert f"Best partner {partner.name} Won 7 of 7 together" in page
    assert "Lucky 21 ones, where the odds give 7" in page
    assert "Nemesis" not in page
    nemesis = min(winner, partner, key=lambda user: user.pk)
    assert f"Nemesis {nemesis.name} Ended ahead in 7 of 7 meetings" in read(loser)
    assert "Best partner" not in read(loser)
    account.delete_account(partner)
    assert "Best partner" not in read(winner)


def test_the_best_partner_has_the_most_wins_in_the_fewest_games_and_at_least_two():
    assert pairs.best_partner([pair(1, 1, 1), pair(2, 9, 0)]) is None
    assert pairs.best_partner([pair(1, 2, 2), pair(2, 9, 3), pair(3, 5, 3)]).other == 3


def test_a_nemesis_has_the_greatest_lead_and_has_ended_ahead_three_times():
    assert pairs.nemesis([pair(1, behind=2), pair(2, ahead=5, behind=5)]) is None
    assert pairs.nemesis([pair(1, ahead=8, behind=9), pair(2, ahead=1, behind=4)]).other == 2


def test_games_of_other_groups_and_practice_give_no_form_or_awards():
    me = guest()
    ola = guest("Ola")
    counted([me, ola], DUEL)
    Credit.objects.update(awards=[])
    private = counted([ola, guest("Stranger")], DUEL)
    private.credits.update(awards=[Award.MOST_WARS])
    play_out(start([ola], DUEL, kind=Game.Kind.PRACTICE))
    seen = player_page(me, ola)
    own = player_page(ola, ola)
    assert (len(seen.form), seen.awards) == (1, [])
    assert (len(own.form), [award.times for award in own.awards]) == (2, [1])


def test_a_game_that_i_left_counts_in_my_form():
    game = start(4, PAIRS)
    leaver = person_at(game, 1)
    seats.leave(game, leaver)
    play_out(game)
    assert player_page(leaver, leaver).form == (game.seats.get(number=1).result.won,)
    assert "There is nothing to tell" not in read(leaver)
