"""Each kind of highlight, from a game that has it and from one that only nearly does."""

import pytest
from django.utils import translation

from games.presenters.story.highlights import tell, told_highlights
from games.rules.engine import replay
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster, SeatChange
from games.story.choosing import MOST_HIGHLIGHTS, candidates, highlights_of
from games.story.highlight import Kind
from tests.rules.positions import TABLES, random_game

from .written import written

ROSTER = Roster(("Kari", "Ola", "Åse", "Per", "Liv", "Nils"))
GIFT = "2D QS 3H 4C"
KING_WAR = "KS KH 2D 3C: 6 1, >0"
PAIRS = {"teams": "SHSH"}
SIX = {"teams": "SHDSHD"}
AGAIN = "4 4, "

# What it says, a game where it is true, and one where it must not appear.
CASES = {
    Kind.COMEBACK: (
        "It began with Kari’s Q♠, and spades took 4 of the last 5.",
        written("HHHDSSSCS"),
        written("HSHDSSCS"),
    ),
    Kind.LEAD_LOST: (
        "Hearts led 2–0 here, and never scored again.",
        written("HHSDSCS"),
        written("HHSDSHSS"),
    ),
    Kind.STREAK: ("Kari made it 3 in a row for spades with Q♠.", written("HSSS"), written("SHSS")),
    Kind.CLINCHER: (
        "Kari settled it for spades with Q♠, 2 tricks before the end.",
        written("SSSHD"),
        written("SSHSD"),
    ),
    Kind.EQUALISER: (
        "Ola won with Q♥, and took hearts into the final war.",
        written("SH", final_war="1 3, >0"),
        written("SHSHD", final_war="1 3, >0"),
    ),
    Kind.NEAR_MISS: (
        "Hearts would have drawn level with K♥, but it lost the king war.",
        written("SHS", KING_WAR),
        written("SHSS", KING_WAR),
    ),
    Kind.TOP_SCORER: (
        "Kari played 3 of the team’s 3 winning cards.",
        written("SHSS", **PAIRS),
        written("SHS", "2S 3H QS 4H", **PAIRS),
    ),
    Kind.DECISIVE_WAR: (
        "Kari won the king war with K♠, and put spades ahead for good.",
        written("SH", KING_WAR, "D"),
        written("SS", KING_WAR, "D"),
    ),
    Kind.DECISIVE_CARD: (
        "Kari had kept Q♠, and it won the game without a war.",
        written("SHS"),
        written("SH", KING_WAR),
    ),
    Kind.DECISIVE_OWN_GOAL: (
        "Ola was on hearts, but was left holding Q♠, which won it for spades.",
        written("SH", GIFT),
        written(GIFT, "HS"),
    ),
    Kind.FINAL_CROWN: (
        "Kari rolled the only 1, and crowned spades the winners.",
        written("SH", final_war="1 3, >0"),
        written("SH", final_war="3 1, >0"),
    ),
    Kind.FINAL_STAND: (
        "With only Kari left standing, spades took the game.",
        written("SH", final_war="4 3"),
        written("SH", final_war="1 3, >0"),
    ),
    Kind.GAME_GIVEN_AWAY: (
        "Ola could have won it all for hearts, and crowned spades.",
        written("SH", final_war="3 1, >0"),
        written("SH", final_war="3 1, >1"),
    ),
    Kind.OWN_GOALS: (
        "Ola was on hearts, but won tricks 1, 2 and 4 for spades.",
        written(GIFT, GIFT, "H", GIFT, "SS"),
        written(GIFT, "2D 3H QS 4C", "HSS"),
    ),
    Kind.OWN_CROWN: (
        "Ola could have crowned their own hearts, and chose K♠.",
        written("KS KH 2D 3C: 1 6, >0", "S"),
        written("KS KD 2D 3C: 1 6, >0", "SS"),
    ),
    Kind.KINGMAKER: (
        "Ola crowned spades over diamonds, who would miss that point in the end.",
        written("SD", "KS KD 2D 3C: 1 6, >0"),
        written("SSD", "KS KD 2D 3C: 1 6, >0"),
    ),
    Kind.SIXES: (
        "Kari rolled 3 sixes in a row.",
        written("7S 7H 2D 3C: 6664 3"),
        written("7S 7H 2D 3C: 664 63"),
    ),
    Kind.SAME_DICE: (
        "4 dice were thrown, and every one of them showed 5.",
        written("7S 7H 7D 7C: 5 5 5 5, 4 3 3 3"),
        written("7S 7H 7D 2C: 5 5 5, 4 3 3"),
    ),
    Kind.LONG_WAR: (
        "It took 6 throws before Kari won with 7♠.",
        written(f"7S 7H 2D 3C: {AGAIN * 5} 4 3"),
        written(f"7S 7H 2D 3C: {AGAIN * 4} 4 3"),
    ),
    Kind.BIG_WAR: (
        "5 players piled into a war of sevens, and Kari came out on top.",
        written("7S 7H 7D 7S 7H 2D: 4 3 3 3 3", "S", **SIX),
        written("7S 7H 7D 7S 3H 2D: 4 3 3 3", "S", **SIX),
    ),
    Kind.GATECRASHER: (
        "Kari dragged Åse into a war of queens, and a mere 2♦ won it.",
        written("QS QH 2D 3C: 5 3, >2, 3 4"),
        written("QS QH 2D 3C: 5 3, >2, 4 3"),
    ),
    Kind.GIANT_KILLER: (
        "Åse played a king, and saw Kari take the trick with 2♠.",
        written("2S 2H KD 3C: 4 3"),
        written("2S 2H QD 3C: 4 3"),
    ),
}


def of_kind(kind, state, log):
    return [one for one in candidates(state, (entry[:3] for entry in log)) if one.kind is kind]


def texts(state, log, roster=ROSTER):
    return [told.text.replace("\ufe0e", "") for told in told_highlights(state, log, roster)]


@pytest.mark.parametrize("kind", Kind)
def test_a_highlight_is_told_of_a_game_that_has_it(kind):
    text, (state, log), _other = CASES[kind]
    assert tell(of_kind(kind, state, log)[0], state, ROSTER).text.replace("\ufe0e", "") == text


@pytest.mark.parametrize("kind", Kind)
def test_a_highlight_is_not_told_of_a_game_that_only_comes_near(kind):
    assert of_kind(kind, *CASES[kind][2]) == []


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (written("HHSSS"), "It began with Kari’s Q♠, and spades took all of the last 3."),
        (
            written("H", GIFT, final_war="4 3"),
            "Ola was on hearts, but took spades into the final war with Q♠.",
        ),
        (
            written(*[GIFT] * 5, "SH"),
            "Ola was on hearts, but played 5 of the 6 winning cards for spades.",
        ),
    ],
)
def test_the_sentence_fits_the_case(game, text):
    assert text in texts(*game)


def test_a_dull_game_has_no_highlights():
    assert texts(*written("SSHDSCHS")) == []


def test_a_comeback_on_an_opponents_cards_is_told_in_order_and_each_thing_once():
    assert texts(*written("HHH", GIFT, GIFT, "DH", GIFT, "SDC", KING_WAR)) == [
        "It began with Ola’s Q♠, and spades took 5 of the last 9.",
        "Ola was on hearts, but won tricks 4, 5 and 8 for spades.",
        "Kari won the king war with K♠, and with it the game.",
    ]


def test_a_streak_that_is_the_headline_is_no_highlight():
    state, log = written("HSSSSHD")
    assert of_kind(Kind.STREAK, state, log)
    assert not any("in a row" in text for text in texts(state, log))


def test_a_run_after_the_game_was_settled_is_no_highlight():
    state, log = written("SSDSSCSS", "HHHH")
    assert any(run.suit == "H" for run in of_kind(Kind.STREAK, state, log))
    assert not any("in a row" in text for text in texts(state, log))


def test_a_deed_stays_with_whoever_had_the_seat():
    state, log = written("SH", KING_WAR)
    last_card = max(entry.move for entry in log if entry.event.kind == "played")
    roster = ROSTER._replace(handovers=(SeatChange(1, last_card + 1, 0, 7, "Solveig"),))
    assert texts(state, log, roster) == ["Solveig won the king war with K♠, and with it the game."]


def test_a_stand_ins_crown_is_not_held_against_the_player():
    state, log = written("SH", final_war="3 1, >0")
    log = [one._replace(by="stand_in") if one.event.kind == "crowned" else one for one in log]
    assert texts(state, log)[-1].startswith("Ola’s stand-in could have won it all")


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_table_gets_a_few_whole_sentences_about_different_tricks(table):
    record = random_game(table, 0)
    steps = list(replay(record.deal, record.moves))
    log = [
        LoggedEvent(move, len(steps[move][0].tricks), event)
        for move, (_state, events) in enumerate(steps[1:])
        for event in events
    ]
    state = steps[-1][0]
    chosen = highlights_of(state, (entry[:3] for entry in log))
    assert len({one.round.number for one in chosen}) == len(chosen) <= MOST_HIGHLIGHTS
    roster = Roster(tuple(f"P{seat}" for seat in range(table.seats)))
    for language in ("en", "nb"):
        with translation.override(language):
            for one in candidates(state, (entry[:3] for entry in log)):
                told = tell(one, state, roster)
                assert "None" not in told.text
                assert "  " not in told.text
                assert 0 < told.replay_at <= len(record.moves)
