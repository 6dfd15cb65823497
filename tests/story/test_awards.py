"""Who earns an award."""

import pytest

from games.awards import Award, Deeds, choose_awards

EARNED = {
    Award.MOST_WARS: (Deeds(wars_won=3), Deeds(wars_won=2)),
    Award.MOST_CROWNS: (Deeds(crowns=3), Deeds(crowns=2)),
    Award.MOST_SIXES: (Deeds(sixes=4), Deeds(sixes=3)),
    Award.BEST_GUESSER: (Deeds(guesses_right=2), Deeds(guesses_wrong=4)),
    Award.FOOLED_EVERYBODY: (Deeds(fooled=2), Deeds(fooled=1)),
}


@pytest.mark.parametrize("award", Award)
def test_an_award_needs_enough_and_more_than_anybody_else(award):
    enough, too_little = EARNED[award]
    assert choose_awards([too_little, enough]) == [[], [award]]
    assert choose_awards([too_little, Deeds()]) == [[], []]
    assert choose_awards([enough, enough]) == [[], []]
