import pytest

from games.models import Message, Notebook, Report, Result
from games.services import links
from tests.support.links import spectator_key
from tests.support.pages import forms_of, text_of
from tests.support.positions import finished, heading_for, position, skip_to_the_end
from tests.support.tables import (
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    person_at,
    play_to,
    start,
)

pytestmark = pytest.mark.stack


@pytest.fixture
def game():
    return heading_for("crown")


def post(game, number, path, **form):
    return browser_of(person_at(game, number)).post(f"/g/{game.code}/{path}", form)


def read(game, number, path=""):
    return text_of(browser_of(person_at(game, number)).get(f"/g/{game.code}/{path}"))


def test_everyone_hears_a_message_and_it_is_unread_until_read(game):
    post(game, 0, "say/", text="  Blåbær\x07 \u202e<i>  👨‍👩‍👧\r\n")
    assert Message.objects.get().text == "Blåbær <i> 👨‍👩‍👧"
    assert "Kari Blåbær <i>" in read(game, 5)
    assert ("1 new" in read(game, 5), "1 new" in read(game, 0)) == (True, False)
    post(game, 5, "chat/read/")
    assert "1 new" not in read(game, 5)


def test_past_a_limit_the_player_is_told_and_keeps_the_text(game):
    for _ in range(20):
        post(game, 0, "say/", text="👍")
    page = post(game, 0, "say/", text="one more")
    assert (page.status_code, 'value="one more"' in page.text) == (429, True)
    page = post(game, 0, "notebook/", text="æ" * 5001)
    assert "the limit is 5000" in text_of(page)
    assert "æ" * 5001 in page.text
    assert post(game, 0, "notebook/", text="æ\r\n" * 2500).status_code == 302


def test_muting_is_for_me_alone_and_a_report_reaches_the_admins(game):
    post(game, 0, "say/", text="Rude")
    for _ in range(2):
        post(game, 1, "chat/moderate/", report=Message.objects.get().pk)
    post(game, 1, "chat/moderate/", mute=0)
    assert ("Rude" in read(game, 1), "Rude" in read(game, 2)) == (False, True)
    assert Report.objects.get().reporter == person_at(game, 1)


def test_guesses_are_scored_at_the_unmasking(game):
    teams = list(game.seats.values_list("hand__team", flat=True))
    right, wrong = [n for n, team in enumerate(teams) if team != teams[0]][:2]
    bad = next(suit for suit in "SHDC" if suit not in (teams[0], teams[wrong]))
    post(game, 0, "notebook/", **{f"guess-{right}": teams[right], f"guess-{wrong}": bad})
    assert post(game, 0, "notebook/", **{f"guess-{right}": teams[0]}).status_code == 400
    skip_to_the_end(game)
    assert post(game, 0, "notebook/", **{f"guess-{wrong}": teams[wrong]}).status_code == 409
    assert "You guessed 1 of 2 right." in read(game, 0)
    assert Result.objects.filter(seat__number=0, guesses=2, guesses_right=1).exists()
    assert len(Notebook.objects.get().guesses) == 2


def test_a_spectator_watches_only_while_the_host_allows_it(game, client):
    assert client.get(f"/g/{game.code}/?key=guess").status_code == 404
    links.allow_spectators(game, game.host, allowed=True)
    link = f"/g/{game.code}/?key={spectator_key(game)}"
    page = client.get(link)
    assert "Waiting for" in text_of(page)
    assert [form.action for form in forms_of(page.text)] == ["/language/"]
    links.allow_spectators(game, game.host, allowed=False)
    assert client.get(link).status_code == 404


def test_a_rematch_takes_one_tap_each(smtp):
    game = finished(3)
    post(game, 1, "rematch/")
    deliver()
    assert sum("rematch" in mail.subject for mail in smtp.mails) == 2
    assert "Join the rematch" in read(game, 0)
    for number in (0, 2, 2):
        arrival = post(game, number, "rematch/")
    again = fresh(game).rematch
    assert (again.is_running, again.table) == (True, game.table)
    assert arrival["Location"] == again.get_absolute_url()
    assert again.seed != game.seed


def test_next_game_leads_to_another_table_that_waits_for_me():
    me = guest()
    first = start([me])
    second = start([me])
    for game in (first, second):
        play_to(game, "play")
    page = browser_of(me).get(first.get_absolute_url())
    assert "<title>(2) Your turn" in page.text
    assert "Next game" in page.text
    assert browser_of(me).get(f"/games/next/?after={first.code}").url == second.get_absolute_url()


def test_the_hint_says_whom_a_card_helps_in_the_leading_war():
    def can_join(state):
        ranks = [play.card.rank for play in state.plays]
        wars = [rank for rank in ranks if ranks.count(rank) > 1]
        if state.war or not wars:
            return False
        return max(wars) in [card.rank for card in state.hands[state.yet_to_play[0]]]

    game = position(can_join)
    page = read(game, awaited(game).seat.number)
    assert ": helps " in page


def test_a_muted_flood_pushes_nothing_off_my_table_and_can_be_unmuted(game, clock):
    post(game, 0, "chat/moderate/", mute=1)
    post(game, 1, "say/", text="Spam")
    assert "All, mute, report" in read(game, 0)
    post(game, 2, "say/", text="Viktig")
    Message.objects.bulk_create(
        Message(game=game, seat=1, author=person_at(game, 1), text="Spam") for _ in range(40)
    )
    post(game, 1, "say/", text="Spam")
    assert ("Viktig" in read(game, 0), "Spam" in read(game, 0)) == (True, False)


def test_a_rematch_waits_in_my_games_until_i_have_joined(game):
    post(skip_to_the_end(game), 0, "rematch/")
    client = browser_of(person_at(game, 1))
    assert "The next game is open" in client.get("/games/").text
    post(game, 1, "rematch/")
    assert "The next game is open" not in client.get("/games/").text
