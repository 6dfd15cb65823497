import pytest

from games.bots import easy, strong
from games.bots.match import MatchResult, play_game, play_match, random_bot
from games.rules.table import Table
from tests.rules.positions import FOUR_SEATS


@pytest.mark.parametrize(
    ("wins", "games", "margin"), [(500, 1000, 0.0309), (800, 1000, 0.0259), (10, 10, 0.2775)]
)
def test_the_margin_reaches_the_further_end_of_the_wilson_interval(wins, games, margin):
    assert MatchResult(games, wins, 1, 0).margin == pytest.approx(margin, abs=0.0001)


def test_a_result_tells_the_share_its_margin_and_the_mean_time():
    assert str(MatchResult(games=1000, wins=800, decisions=400, seconds=1)) == (
        "won 800 of 1000 games, 80.0% ± 2.6%, 2.50 ms a decision"
    )


def test_the_measured_team_takes_each_suit_in_turn_and_only_its_wins_and_decisions_count():
    suits = []

    def noting(view):
        suits.append(view.suit)
        return easy.choose(view)

    result = play_match(FOUR_SEATS, noting, easy.choose, games=8, seed=3)
    bots = dict.fromkeys("SHDC", easy.choose)
    winners = [play_game(FOUR_SEATS, bots, f"3/{game}").winner for game in range(8)]
    assert result.wins == sum(won == ours for won, ours in zip(winners, "SHDC" * 2, strict=True))
    assert (result.games, result.decisions) == (8, len(suits))
    assert list(dict.fromkeys(suits)) == list("SHDC")


def test_the_seed_decides_the_game():
    def game(seed):
        return play_game(FOUR_SEATS, dict.fromkeys("SHDC", random_bot(1)), seed)

    assert game("a") == game("a") != game("b")


@pytest.mark.parametrize("bot", [easy.choose, strong.choose], ids=["easy", "strong"])
def test_a_bot_wins_most_games_against_random_teams(bot):
    assert play_match(Table(), bot, random_bot(1), games=60, seed=1).share > 0.6
