import pytest

from accounts.common.text import as_drawn
from games.services import lobby, people
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import browser_of, fresh, guest, open_lobby, start


def rename(user, name):
    browser_of(user).post("/me/", {"name": name, "theme": "system"})


def table_text(game, user):
    return text_of(browser_of(user).get(game.get_absolute_url()))


@pytest.mark.parametrize(
    "twin",
    ["O\xadla", "Ola\u200d", "Ola\ufe0f", "Ola\u3164", "\u041el\u0430", "OIa", "\uff2fla", "OLA"],
)
def test_names_that_read_the_same_are_told_apart_by_a_number(client, twin):
    game = open_lobby(guest("Ola"))
    client.post(f"/join/{game.invite_key}/", {"name": twin})
    assert game.seats.last().name == f"{twin} 2"


def test_names_that_read_differently_stay_apart():
    names = ["Åse", "Ase", "Bjørn", "Bjorn", "Ola", "O la", "Оля", "👍", "👍🏽"]
    assert len(set(map(as_drawn, names))) == len(names)


@pytest.mark.parametrize("blank", ["\xad", "\u3164", "\u2800 \u2800", "\u115f\u1160"])
def test_a_name_that_cannot_be_seen_is_asked_for_again(client, blank):
    game = open_lobby()
    assert client.post(f"/join/{game.invite_key}/", {"name": blank}).status_code == 200


def test_a_corrected_name_shows_in_the_lobby_beside_the_first():
    game = open_lobby(guest("Kair"), title="Kair’s table")
    lobby.sit_down(game, ola := guest("Ola"))
    rename(game.host, "Ola")
    assert "Ola 2 used to be called Kair." in table_text(game, ola)
    rename(game.host, "Kari")
    assert "Kari used to be called Kair." in table_text(game, ola)
    assert fresh(game).title == "Kari’s table"


def test_a_running_game_logs_a_new_name_and_a_finished_one_keeps_the_old():
    kari, ola = guest("Kair"), guest("Ola")
    running, over = start([kari, ola]), finished([kari, ola])
    rename(kari, "Kari")
    assert "Kari used to be called Kair." in table_text(running, ola)
    assert over.seats.get(user=kari).name == "Kair"
    people.delete_account(kari)
    assert "Kair" not in table_text(running, ola)


def test_whoever_has_only_practised_is_asked_for_a_name_in_any_language(client):
    client.post("/practice/")
    client.post("/language/", {"language": "nb"})
    game = open_lobby()
    link = f"/join/{game.invite_key}/"
    assert client.post(link).status_code == 200
    client.post(link, {"name": "Per"})
    assert game.seats.last().name == "Per"
