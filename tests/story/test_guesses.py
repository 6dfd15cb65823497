from games.story.guesses import Score, Verdict, verdict_on

TEAMS = "SHDSHD"


def test_the_best_guesser_comes_first() -> None:
    verdict = verdict_on({0: {1: "H", 2: "H"}, 1: {0: "S", 2: "D"}, 2: {}}, TEAMS)
    assert verdict.scores == (Score(1, (0, 2), ()), Score(0, (1,), (2,)))
    assert [(score.right, score.made) for score in verdict.scores] == [(2, 2), (1, 2)]


def test_fooling_everybody_takes_two_wrong_guesses_and_no_right_one() -> None:
    verdict = verdict_on({0: {2: "H", 4: "D", 5: "H"}, 1: {2: "S", 5: "D"}}, TEAMS)
    assert verdict.fooled_everybody == (2,)


def test_there_is_no_verdict_without_guesses_or_with_two_teams() -> None:
    assert verdict_on({}, TEAMS) == verdict_on({0: {1: "H"}}, "SHSH") == Verdict()
