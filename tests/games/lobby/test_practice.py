"""Playing alone: the choice of table, advice, and where to go next."""

from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from games.bots import strong
from games.models import Game, Message, Terms
from games.presenters.game import PublicGame
from games.presenters.table.advice import advice_for, explained
from games.rules.cards import CARDS, read_cards
from games.rules.moves import Action, Decision
from games.rules.table import Table
from games.rules.trick import Play
from games.services.lobby import tables
from tests.support.pages import text_of
from tests.support.positions import asked_to, skip_to_the_end
from tests.support.practice import practice_at
from tests.support.secrets import swap_secrets
from tests.support.tables import NAMES, awaited, browser_of, fresh, guest, start, view_for


@pytest.mark.parametrize(
    ("form", "table", "bot"),
    [
        ({}, Table(), "easy"),
        ({"bot": "strong"}, Table(), "strong"),
        ({"table": "3x2", "bot": "strong"}, Table("SHD", 2, 2), "strong"),
        ({"table": "2x1"}, Table("SH", 1, 1), "easy"),
    ],
)
def test_i_choose_the_table_and_the_bots(client, form, table, bot):
    client.post("/practice/", form)
    game = Game.objects.get(status="running")
    assert game.table == table
    assert list(game.seats.values_list("bot", flat=True)) == ["", *[bot] * (table.seats - 1)]


@pytest.mark.parametrize("shape", ["5x2", "4x9", "0x0", "x", "4x2\0"])
def test_a_table_that_does_not_exist_is_refused(client, shape):
    assert client.post("/practice/", {"table": shape}).status_code == 400
    assert not Game.objects.exists()


def test_practice_has_no_chat():
    game = practice_at("play")
    me = browser_of(game.host)
    assert 'id="chat"' not in me.get(game.get_absolute_url()).text
    assert me.post(f"/g/{game.code}/say/", {"text": "Hei"}).status_code == 409
    assert not Message.objects.exists()


@pytest.mark.parametrize("action", ["play", "crown", "remove", "add"])
def test_advice_is_the_strong_bots_choice_from_my_view_and_changes_nothing(action):
    game = practice_at(action)
    view = view_for(game, 0)

    def ask():
        return browser_of(game.host).get(f"/g/{game.code}/advice/")

    page = ask()
    assert f'data-option="{strong.choose(view)}"' in page.text
    assert advice_for(view, NAMES).reason in text_of(page)
    assert fresh(game).version == game.version
    swap_secrets(game, 0)
    assert text_of(ask()) == text_of(page)


def test_a_roll_needs_no_advice():
    game = practice_at("roll")
    assert "Just roll" in browser_of(game.host).get(f"/g/{game.code}/advice/").text


def test_there_is_no_advice_among_people():
    game = asked_to("play")
    me = browser_of(awaited(game).seat.user)
    assert "advice/" not in me.get(game.get_absolute_url()).text
    assert me.get(f"/g/{game.code}/advice/").status_code == 403
    Game.objects.update(kind="practice", version=99)  # as if friends had taken the bots' seats
    assert me.get(f"/g/{game.code}/advice/").status_code == 403


NO_HELP = "No card of yours is likely to help your suit just now."


@pytest.mark.parametrize(
    ("down", "hand", "reason"),
    [
        ("9H", "9S 2D", "War of nines: helps ♠, your suit."),
        ("9H", "QS 2D", "If a later player matches its rank, your suit is in a war."),
        ("9H", "2D QS", f"{NO_HELP} This sheds a rival’s card, and saves your own suit for later."),
        ("9H", "2D 9S", "This sheds a rival’s card, and saves your own suit for later."),
        ("9H 9D", "2S 3S", f"{NO_HELP} Can’t win this trick. It uses up a card of ♠, your suit."),
        (
            "9H",
            "9D 2C",
            "War of nines: helps ♦, a rival. That hurts ♥, who have more points.",
        ),
    ],
)
def test_the_reason_for_the_first_card_is_true_of_the_position(down, hand, reason):
    plays = tuple(Play(seat, card) for seat, card in enumerate(read_cards(down), 1))
    cards = tuple(CARDS[name] for name in hand.split())
    view = replace(
        view_for(start(), 0),
        suit="S",
        plays=plays,
        yet_to_play=(0, 7),
        hand=cards,
        scores={"S": 0, "H": 2, "D": 0, "C": 0},
        decision=Decision(0, Action.PLAY, cards),
    )
    given = explained(view, NAMES, cards[0]).reason
    assert given.replace("\N{VARIATION SELECTOR-15}", "") == reason


def test_practice_ends_in_my_review():
    game = skip_to_the_end(practice_at("play"))
    page = browser_of(game.host).get(game.get_absolute_url()).text
    assert f'<a class="button" href="/g/{game.code}/review/">My review</a>' in page
    assert "advice/" not in page


@pytest.mark.parametrize(
    ("table", "bot", "suggested"),
    [(Table(), "easy", "4x2"), (Table(), "strong", "4x3"), (Table("SHDC", 4, 4), "strong", None)],
)
def test_the_next_step_is_a_stronger_table_or_friends(table, bot, suggested):
    game = tables.open_table(
        guest(), "P", Terms(table, bot_level=bot), bots=table.seats - 1, kind="practice"
    )
    steps = render_to_string("lobby/after_practice.html", {"game": PublicGame(game)})
    assert "Invite friends" in steps
    assert (f'name="table" value="{suggested}"' in steps) == bool(suggested)
    assert ('name="bot" value="strong"' in steps) == bool(suggested)
