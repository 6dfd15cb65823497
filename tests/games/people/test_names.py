from itertools import combinations

import pytest

from accounts.common.text import look_alike, mentions
from games.services.lobby import tables
from games.services.people import account as people
from tests.support.links import invite_key
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import account, browser_of, fresh, guest, open_lobby, start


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
    client.post(f"/join/{invite_key(game)}/", {"name": twin})
    assert game.seats.last().name == f"{twin} 2"


def test_names_that_read_differently_stay_apart():
    names = ["Åse", "Ase", "Bjørn", "Bjorn", "Ola", "O la", "Оля", "👍", "👍🏽"]
    names += ["Lise", "Ilse", "KARI", "Karl", "Łucja", "Lucja", "ガイ", "カイ", "राम", "रमा"]
    assert [pair for pair in combinations(names, 2) if look_alike(*pair)] == []


@pytest.mark.parametrize(
    "pair",
    [
        *(("Вера", "Bepa"), ("вера", "ВЕРА"), ("Ilse", "llse"), ("Ilse", "ilse"), ("Ꭺnne", "Anne")),
        *(("𝓚𝓪𝓻𝓲", "Kari"), ("O’Brien", "O'Brien"), ("Zoë", "Zоё"), ("IŞIK", "Işık")),
    ],
)
def test_names_look_alike_across_scripts_and_ornaments(pair):
    assert look_alike(*pair)


@pytest.mark.parametrize(
    ("name", "naming", "other"),
    [
        ("Ørjan Berg", "din tur, ØRJAN!", "Ørjanes"),
        ("🌸 Kari 🌸", "kari?", "🌸 karismatisk"),
        ("★Kari★", "@Kari", "★"),
        ("𝓚𝓪𝓻𝓲", "Kari's turn", "Karin"),
        ("O’Brien", "hi o'brien", "Brien"),
        ("李明", "轮到李明了", "轮到李了"),
        ("민수", "민수야 네 차례", "민지야"),
        ("राम", "राम की बारी", "रामायण"),
        ("👑", "go 👑", "go"),
        ("K Berg", "k berg?", "k then"),
    ],
)
def test_a_mention_is_found_in_every_script_and_through_any_ornament(name, naming, other):
    assert (mentions(naming, name), mentions(other, name)) == (True, False)


def test_a_search_finds_a_name_however_it_is_typed():
    game = finished([guest("Ørjan"), guest("Ωμέγα")], title="𝓚𝓪𝓻𝓲’s table")
    for typed, is_found in (("kari's", True), ("TABLE Kari´s", True), ("Karin", False)):
        page = browser_of(game.host).get("/history/", {"title": typed})
        assert (game.code in page.text) == is_found
    admin = browser_of(account(is_staff=True, is_superuser=True))
    for listing, typed in (
        ("accounts/user", "ørjan"),
        ("games/game", "ΩΜΈΓΑ kari's"),
        ("games/game", game.code),
        ("games/group", "ørjan"),
    ):
        assert admin.get(f"/admin/{listing}/", {"q": typed}).context["cl"].result_count == 1


@pytest.mark.parametrize("blank", ["\xad", "\u3164", "\u2800 \u2800", "\u115f\u1160"])
def test_a_name_that_cannot_be_seen_is_asked_for_again(client, blank):
    game = open_lobby()
    assert client.post(f"/join/{invite_key(game)}/", {"name": blank}).status_code == 200


def test_a_corrected_name_shows_in_the_lobby_beside_the_first():
    game = open_lobby(guest("Kair"), title="Kair’s table")
    tables.sit_down(game, ola := guest("Ola"))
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
    link = f"/join/{invite_key(game)}/"
    assert client.post(link).status_code == 200
    client.post(link, {"name": "Per"})
    assert game.seats.last().name == "Per"
