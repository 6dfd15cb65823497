"""Who earns an award."""

import pytest

from games.awards import Award, Tally, choose_awards

EARNED = {
    Award.MOST_WARS: (Tally(wars_won=3), Tally(wars_won=2)),
    Award.MOST_CROWNS: (Tally(crowns=3), Tally(crowns=2)),
    Award.MOST_SIXES: (Tally(sixes=4), Tally(sixes=3)),
    Award.BEST_GUESSER: (Tally(guesses_right=2), Tally(guesses_right=2, guesses_wrong=4)),
    Award.FOOLED_EVERYBODY: (Tally(fooled=2), Tally(fooled=1)),
}


@pytest.mark.parametrize("award", Award)
def test_an_award_needs_enough_and_more_than_anybody_else(award):
    enough, too_little = EARNED[award]
    assert choose_awards([too_little, enough]) == [[], [award]]
    assert choose_awards([too_little, Tally()]) == [[], []]
    assert choose_awards([enough, enough]) == [[], []]
